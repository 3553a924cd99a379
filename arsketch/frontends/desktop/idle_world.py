"""Shows the world in a booth while nobody is at the camera."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from arsketch.frontends.world.view import WorldView
from arsketch.live.app import Step
from arsketch.ui import panels
from arsketch.ui.hud import MARGIN, text_scale
from arsketch.ui.inputs import Input
from arsketch.ui.paint import Sprite, TextMetrics
from arsketch.ui.screen import Message, Prompt

ABANDONED_S = 30.0  # nothing moves for this long round a sheet that was left lying there
AFTER_KEY_S = 5.0
FADE_S = 0.3
INSET_SHARE = 0.15  # of the picture's width
_MOTION_SIZE, _MOTION_LEVELS, _MOTION_SHARE = (64, 36), 20, 0.004


class Presence:
    """Whether somebody is at the booth: a key was pressed, or a sheet is in view and something moves now and then."""

    def __init__(self) -> None:
        self._key_at = self._moved_at = -np.inf
        self._reference: np.ndarray | None = None

    def update(self, frame: np.ndarray, is_inviting: bool, inputs: Sequence[Input], time: float) -> bool:
        small = cv2.resize(frame[::4, ::4, 1], _MOTION_SIZE, interpolation=cv2.INTER_AREA).astype(np.float32)
        small *= 128 / (small.mean() + 1)  # a passing cloud is no visitor
        if self._reference is None or (np.abs(small - self._reference) > _MOTION_LEVELS).mean() > _MOTION_SHARE:
            self._reference, self._moved_at = small, time
        if inputs:
            self._key_at = self._moved_at = time
        return time < self._key_at + AFTER_KEY_S or (not is_inviting and time < self._moved_at + ABANDONED_S)


class IdleWorld:
    """The world's clock runs only while it is shown, so a child sees their drawing arrive once they step back.

    No click reaches the world: a booth is unattended, and a visitor must not remove other children's drawings.
    """

    def __init__(self, view: WorldView, mirror: bool, font: Path | None) -> None:
        self._view, self._mirror, self._font = view, mirror, font
        self._presence = Presence()
        self._last_time: float | None = None
        self._world_time = self._opacity = 0.0

    def picture(self, frame: np.ndarray, step: Step, inputs: Sequence[Input], time: float) -> np.ndarray:
        """What to show in place of the step's picture. Both are (h, w, 3) uint8 BGR, as the camera's `frame` is."""
        elapsed, self._last_time = 0 if self._last_time is None else time - self._last_time, time
        is_present = self._presence.update(frame, step.screen.invitation is not None, inputs, time)
        self._opacity = float(np.clip(self._opacity + (-elapsed if is_present else elapsed) / FADE_S, 0, 1))
        if self._opacity == 0:
            return step.picture
        self._world_time += elapsed
        world = self._view.frame(self._world_time, frame.shape[1::-1]).copy()
        self._add_viewfinder(world, frame)
        for sprite, left, top in _words(step.screen.invitation, step.screen.notice, frame.shape[1::-1], self._font):
            sprite.composite(world, left, top)
        return (
            world if self._opacity == 1 else cv2.addWeighted(world, self._opacity, step.picture, 1 - self._opacity, 0)
        )

    def close(self) -> None:
        self._view.close()

    def _add_viewfinder(self, picture: np.ndarray, frame: np.ndarray) -> None:
        """Without it, a visitor could not tell where to hold the sheet."""
        height, width = picture.shape[:2]
        margin = round(MARGIN * text_scale(width, height))
        inset = cv2.resize(frame, None, fx=INSET_SHARE, fy=INSET_SHARE)
        inset = cv2.flip(inset, 1) if self._mirror else inset
        inset = cv2.copyMakeBorder(inset, *[margin // 6] * 4, cv2.BORDER_CONSTANT, value=(255, 255, 255))
        picture[margin : margin + inset.shape[0], width - margin - inset.shape[1] : width - margin] = inset


@lru_cache(maxsize=1)
def _words(
    invitation: Prompt | None, notice: Message | None, size: tuple[int, int], font: Path | None
) -> list[tuple[Sprite, int, int]]:
    """Each panel with its left and top. They go in the top corner, since the world writes its names at the bottom."""
    metrics = TextMetrics(text_scale(*size), font)
    room, margin = 0.7 * size[0] / metrics.scale, round(MARGIN * metrics.scale)
    sprites = [panels.prompt(Prompt(invitation.title), metrics, room)] if invitation else []
    sprites += [panels.notice(*notice, metrics, room, True)] if notice else []
    tops = np.cumsum([margin, *(sprite.height + margin // 2 for sprite in sprites)]).tolist()
    return [(sprite, margin, top) for sprite, top in zip(sprites, tops, strict=False)]
