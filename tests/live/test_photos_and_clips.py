import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import cv2
import numpy as np
import pytest

from arsketch.live.saving import photos_and_clips as module
from arsketch.live.saving.photos_and_clips import PhotosAndClips
from arsketch.video.background_writer import MAX_QUEUED_PICTURES
from arsketch.video.ffmpeg import load_av
from tests.live.support import largest_file, little_room, read_video, wait_until
from tests.video.support import killed_after

ORANGE = np.full((49, 65, 3), (20, 120, 230), np.uint8)
NOISE = np.random.default_rng(0).integers(0, 256, (120, 160, 3), np.uint8)


def paths(saver):
    return [file.path for file in saver.saved()]


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_photo_is_the_picture_as_it_was_and_any_label_stays_in_the_folder(tmp_path):
    folder, picture = tmp_path / "école 100%d", ORANGE.copy()
    with closing(PhotosAndClips(folder)) as saver:
        for label in ("bear (animal)", "bear (animal)", "../up/é", None):
            saver.photo(picture, label)
        picture[:] = 0
    saved = ["arsketch-bear-animal.jpg", "arsketch-bear-animal-2.jpg", "arsketch-up-é.jpg", "arsketch-photo.jpg"]
    assert names(folder) == sorted(saved) and paths(saver) == [folder / name for name in saved]
    assert paths(saver) == []
    assert cv2.absdiff(cv2.imdecode(np.fromfile(folder / saved[0], np.uint8), 1), ORANGE).max() < 4


def test_a_clip_is_what_phones_play_and_lasts_as_long_as_it_was_on(tmp_path):
    with closing(PhotosAndClips(tmp_path, blocking=True)) as saver:
        for count in range(50):
            if count in (10, 30):
                saver.toggle_clip("cat" if count == 30 else None)
            assert saver.recording == (10 <= count < 30)
            saver.feed(ORANGE, count / 10)
    path = tmp_path / "arsketch-cat.mp4"
    assert names(tmp_path) == [path.name] and paths(saver) == [path]
    with load_av().open(path) as video:
        codec = video.streams.video[0].codec_context
        assert (codec.name, codec.pix_fmt, codec.profile) == ("h264", "yuv420p", "Constrained Baseline")
        assert video.streams.video[0].frames == 58  # it has an index, as an ordinary MP4 does
        assert video.duration / 1e6 == pytest.approx(2, abs=0.1)
    assert cv2.absdiff(read_video(path)[-1], ORANGE[:48, :64]).max() < 6


def test_a_clip_ends_by_itself_and_when_the_app_does(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "MAX_CLIP_S", 1.0)
    with closing(PhotosAndClips(tmp_path, blocking=True)) as saver:
        for start in (0, 50):
            saver.toggle_clip("cat")
            for count in range(start, min(start + 50, 57)):
                saver.feed(ORANGE, count / 30)
    assert [len(read_video(tmp_path / name)) for name in names(tmp_path)] == [7, 30]
    assert [file.cut_short for file in saver.saved()] == [True, False]


def test_a_clip_with_no_pictures_leaves_nothing(tmp_path):
    with closing(PhotosAndClips(tmp_path)) as saver:
        saver.toggle_clip("cat")
    assert names(tmp_path) == paths(saver) == saver.failures() == []


def test_apps_that_share_a_folder_never_take_the_same_name(tmp_path):
    def save(level):
        with closing(PhotosAndClips(tmp_path, blocking=True)) as saver:
            for _ in range(25):
                saver.photo(np.full((8, 8, 3), level, np.uint8), "cat")

    with ThreadPoolExecutor(4) as apps:
        list(apps.map(save, (0, 80, 160, 240)))
    levels = [cv2.imread(str(path))[0, 0, 0] for path in tmp_path.iterdir()]
    assert sorted(levels) == [0] * 25 + [80] * 25 + [160] * 25 + [240] * 25


def test_a_disk_that_fills_ends_the_clip_while_it_still_plays(tmp_path):
    with closing(PhotosAndClips(tmp_path, blocking=True)) as saver, little_room(after=20):
        saver.toggle_clip("cat")
        for count in range(60):
            saver.feed(ORANGE, count / 30)
        (message,) = wait_until(saver.failures)
        assert "disk is full" in message and not saver.recording
        saver.toggle_clip("dog")
        saver.feed(ORANGE, 3)
        assert "disk is full" in wait_until(saver.failures)[0]
    assert names(tmp_path) == ["arsketch-cat.mp4"] and len(read_video(tmp_path / "arsketch-cat.mp4")) == 20


def test_a_write_that_fails_is_told_once_leaves_nothing_and_can_be_tried_again(tmp_path):
    with closing(PhotosAndClips(tmp_path, blocking=True)) as saver:
        with largest_file(2000):
            saver.photo(NOISE, "cat")
            assert "Cannot write" in wait_until(saver.failures)[0]
            saver.toggle_clip("cat")
            for count in range(90):
                saver.feed(np.roll(NOISE, 999 * count), count / 30)
            assert "Cannot write" in wait_until(saver.failures)[0]
        assert names(tmp_path) == [] and not saver.recording
        saver.photo(NOISE, "cat")
    assert paths(saver) == [tmp_path / "arsketch-cat.jpg"]


def test_a_stuck_disk_neither_blocks_nor_piles_up_pictures(tmp_path, monkeypatch):
    unstuck, saved = threading.Event(), []
    monkeypatch.setattr(module, "_save_photo", lambda picture, path: saved.append(unstuck.wait(20)))
    with closing(PhotosAndClips(tmp_path)) as saver:
        for _ in range(MAX_QUEUED_PICTURES + 1):
            saver.photo(ORANGE, "cat")
        assert "too busy" in saver.failures()[0]
        unstuck.set()
    assert saved == [True] * MAX_QUEUED_PICTURES


def test_a_clip_plays_under_its_own_name_after_the_app_is_killed(tmp_path):
    killed_after(f"""
        from arsketch.live.saving.photos_and_clips import PhotosAndClips
        saver = PhotosAndClips(Path({str(tmp_path)!r}), blocking=True)
        saver.toggle_clip("cat")
        for count in range(120):
            saver.feed(np.full((48, 64, 3), count, np.uint8), count / 30)
    """)
    assert names(tmp_path) == ["arsketch-cat.mp4"] and len(read_video(tmp_path / "arsketch-cat.mp4")) >= 90
