import re
from contextlib import closing, suppress

import cv2
import pytest

from arsketch.errors import ArsketchError
from arsketch.video import open_source
from tests.live.support import grey, write_phone_video, write_video


def test_a_file_gives_every_frame_timed_by_its_rate(tmp_path):
    video = write_video(tmp_path / "plain.avi", [grey(40 * n) for n in range(5)], fps=10)
    with closing(open_source(str(video.rename(tmp_path / "vidéo 100%d: б.avi")))) as source:
        frames = [source.read() for _ in range(5)]
        with pytest.raises(EOFError):
            source.read()
    assert [frame.time for frame in frames] == pytest.approx([0, 0.1, 0.2, 0.3, 0.4])
    assert [frame.picture.mean() for frame in frames] == pytest.approx([0, 40, 80, 120, 160], abs=4)


@pytest.mark.parametrize(
    ("name", "content"),
    [("empty.mp4", b""), ("noise.avi", b"RIFF" * 99), ("notes.txt", b"some words\n" * 999)],
)
def test_what_is_not_a_video_is_refused(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ArsketchError, match=f"{name} is not a video"):
        open_source(str(tmp_path / name))


def levels(path):
    with closing(open_source(str(path))) as source, suppress(EOFError):
        while True:
            yield source.read().picture.mean()


@pytest.mark.parametrize(
    ("damaged", "expected"), [([0], [40, 40, 80, 120, 160]), ([2, 3], [0, 40, 160, 160, 160]), ([3, 4], [0, 40, 80])]
)
def test_damage_in_a_file_is_told_and_does_not_hide_what_follows(tmp_path, capsys, damaged, expected):
    video = write_video(tmp_path / "in.avi", [grey(40 * n) for n in range(5)])
    data = bytearray(video.read_bytes())
    jpegs = [found.span() for found in re.finditer(b"\xff\xd8.*?\xff\xd9", data, re.DOTALL)]
    for start, end in (jpegs[number] for number in damaged):
        data[start:end] = bytes(end - start)
    video.write_bytes(data)
    assert list(levels(video)) == pytest.approx(expected, abs=4)
    assert ("3 of 5 frames" if 4 in damaged else f"damaged at frame {damaged[0]}") in capsys.readouterr().err


def test_a_phone_s_rotated_video_is_upright(tmp_path):
    picture = grey(0)
    picture[:, :32] = 255
    video = write_phone_video(tmp_path / "phone.mov", [picture] * 2)
    with closing(open_source(str(video))) as source:
        assert cv2.absdiff(source.read().picture, cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)).mean() < 4


def test_a_missing_file_is_named_unless_it_looks_like_a_login():
    with pytest.raises(ArsketchError, match=r"no video file gone\.mp4"):
        open_source("gone.mp4")
    with pytest.raises(ArsketchError) as refusal:
        open_source("rtsp:/admin:hunter2@camera/live")
    assert "hunter2" not in str(refusal.value)
