"""Listens to a session's events, and saves the photos, clips and models that they ask for."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from arsketch.animation.layout import standing_transforms
from arsketch.io.console import console
from arsketch.io.files import atomic_path, claimed_path, free_bytes, labelled_path
from arsketch.labels.phrases import Phrase
from arsketch.labels.translation import Translation
from arsketch.live.controls.actions import Command
from arsketch.live.events import Event, SaveRequested
from arsketch.live.jobs import Job, JobQueue
from arsketch.live.notices import Notices
from arsketch.live.saving.photos_and_clips import MAX_CLIP_S, PhotosAndClips, SavedFile
from arsketch.live.settings import Settings
from arsketch.scene import Scene, SceneObject

FLASH_S, FLASH_STRENGTH = 0.25, 0.7
BOOTH_RESERVE_BYTES = 10**9
SCENE_NAME = "scene"  # in the name of a file that holds several things


class Saver:
    """In a booth it saves only while a model is shown, and leaves some of the disk free."""

    def __init__(self, settings: Settings, translation: Translation, jobs: JobQueue, notices: Notices) -> None:
        self._folder, self._booth, self._kids = settings.save_folder, settings.booth, settings.kids
        self._translation, self._jobs, self._notices = translation, jobs, notices
        self._files = PhotosAndClips(self._folder, blocking=jobs.timing != "live")
        self._photo_at = self._clip_began_at = -np.inf

    def update(
        self, events: Iterable[Event], scene: Scene, make_picture: Callable[[], np.ndarray], time: float
    ) -> None:
        """Call it for every frame. `make_picture` gives it as (h, w, 3) uint8 BGR, and is called only when needed."""
        for event in events:
            if not (isinstance(event, SaveRequested) and self._allows(event)):
                continue
            name = self._name(scene.objects if len(scene.objects) > 1 or event.object is None else [event.object])
            if event.command is Command.SAVE_PHOTO:
                self._files.photo(make_picture(), self._name(scene.objects))
                self._photo_at = time
            elif event.command is Command.TOGGLE_CLIP:
                self._files.toggle_clip(name)
                self._clip_began_at = time
            elif event.object and name:
                things = [(self._translation(one.label), one) for one in scene.objects or [event.object]]
                work = partial(_save_models, things, labelled_path(self._folder, name, ".glb"))
                self._jobs.add(Job(work, time, self._announce, self._notices.report))
        if self._files.recording:
            self._files.feed(make_picture(), time)
        self._show_messages()

    def flash(self, time: float) -> float:
        """How white the picture is after a photo, from 0 to 1."""
        return FLASH_STRENGTH * max(1 - abs(time - self._photo_at) / FLASH_S, 0)

    def clip_seconds(self, time: float) -> int | None:
        return int(time - self._clip_began_at) if self._files.recording else None

    def close(self) -> None:
        self._files.close()
        self._show_messages()

    def _allows(self, request: SaveRequested) -> bool:
        """If not, the user is told why."""
        if request.command is Command.TOGGLE_CLIP and self._files.recording:
            return True
        if request.object is None and (request.command is Command.SAVE_MODEL or self._booth):
            self._notices.show(Phrase.NOTHING_TO_SAVE)
            return False
        if self._booth and free_bytes(self._folder) < BOOTH_RESERVE_BYTES:
            self._notices.show_and_print(Phrase.DISK_FULL, is_error=True)
            return False
        return True

    def _name(self, shown: Sequence[SceneObject]) -> str | None:
        return file_label(shown, self._translation) if shown else None

    def _show_messages(self) -> None:
        for file in self._files.saved():
            self._announce(file)
        for failure in self._files.failures():
            self._notices.show_and_print(failure, is_error=True)

    def _announce(self, file: SavedFile) -> None:
        """The terminal names the file in English, even where the window leaves its path out for children."""
        console.print(_saved_text(file, Phrase.SAVED_AS, Translation()))
        self._notices.show(_saved_text(file, Phrase.SAVED if self._kids else Phrase.SAVED_AS, self._translation))


def file_label(shown: Sequence[SceneObject], translate: Translation) -> str:
    """What a file that holds one or more things is named after."""
    return SCENE_NAME if len(shown) > 1 else translate(shown[0].label)


def _saved_text(file: SavedFile, phrase: Phrase, translate: Translation) -> str:
    text = translate(phrase, path=file.path)
    return f"{text} {translate(Phrase.CLIP_LIMIT, seconds=f'{MAX_CLIP_S:g}')}" if file.cut_short else text


def _save_models(things: Sequence[tuple[str, SceneObject]], wanted: Path) -> SavedFile:
    with claimed_path(wanted) as path, atomic_path(path) as unfinished:
        unfinished.write_bytes(encode_things(things))
    return SavedFile(path)


def encode_things(things: Sequence[tuple[str, SceneObject]]) -> bytes:
    """A GLB file of the models as they stand. Each thing comes with its name."""
    from arsketch.models.formats.glb_writer import SAVED_METRES, encode_glb, encode_scene_glb

    if len(things) == 1:
        return encode_glb(things[0][1].model, scale=SAVED_METRES)
    transforms = standing_transforms([one.animator for _, one in things])
    return encode_scene_glb([(name, one.model, at) for (name, one), at in zip(things, transforms, strict=True)])
