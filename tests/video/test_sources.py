import re
from contextlib import closing, suppress
from fractions import Fraction

import cv2
import numpy as np
import pytest
from PIL import Image

from arsketch.errors import ArsketchError
from arsketch.video import Photo, open_source
from tests.live.support import grey, write_phone_video, write_video
from tests.video.support import disc, encode, frame_times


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
    assert ("0.10 of 0.17 seconds" if 4 in damaged else f"damaged at frame {damaged[0]}") in capsys.readouterr().err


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


@pytest.mark.parametrize("name", ["in.mp4", "in.mkv", "in.ts", "in.avi"])
@pytest.mark.parametrize(("stored", "aspect"), [((96, 72), Fraction(4, 3)), ((128, 54), Fraction(3, 4))])
def test_pixels_that_are_not_square_are_made_square(tmp_path, name, stored, aspect):
    video = encode(tmp_path / name, [cv2.resize(disc(), stored, interpolation=cv2.INTER_AREA)] * 3, aspect=aspect)
    with closing(open_source(str(video))) as source:
        assert cv2.absdiff(source.read().picture, disc()).mean() < 4


@pytest.mark.parametrize(("name", "codec"), [("in.webm", "libvpx"), ("in.mkv", "libx264"), ("in.mp4", "libx264")])
def test_timestamps_outrank_the_stated_rate(tmp_path, capsys, name, codec):
    times = np.cumsum([0, *np.random.default_rng(0).integers(20, 47, 39)]) / 1000
    video = encode(tmp_path / name, [grey(9)] * 40, codec, fps=1000, times=times)
    assert frame_times(video) == pytest.approx(times, abs=0.001) and capsys.readouterr().err == ""
    with closing(open_source(str(video))) as source:
        assert source.fps == pytest.approx(30, rel=0.1) and source.stated_frames == pytest.approx(40, abs=4)


@pytest.mark.parametrize("name", ["in.h264", "in.avi", "in.ts"])
def test_reordered_frames_with_poor_timestamps_or_none_follow_the_rate(tmp_path, name):
    video = encode(tmp_path / name, [grey(8 * n) for n in range(20)], fps=25)
    assert frame_times(video) == pytest.approx(np.arange(20) / 25)


def test_time_goes_on_evenly_where_recordings_were_joined(tmp_path):
    parts = [
        encode(tmp_path / "part.ts", [grey(9)] * 10, times=start + np.arange(10) / 30).read_bytes()
        for start in (50, 5, 90)
    ]
    (tmp_path / "joined.ts").write_bytes(b"".join(parts))
    assert frame_times(tmp_path / "joined.ts") == pytest.approx(np.arange(30) / 30, abs=0.01)


def test_a_title_that_is_not_utf_8_does_no_harm(tmp_path):
    video = encode(tmp_path / "in.mkv", [grey(9)] * 3)
    video.write_bytes(video.read_bytes().replace(b"Lavf", b"\xe9\xe8\xff!"))
    assert len(frame_times(video)) == 3


@pytest.mark.parametrize(("name", "kind"), [("a.JPG", "JPEG"), ("a.png", "PNG"), ("a.gif", "GIF"), ("a", "JPEG")])
def test_a_photo_is_a_camera_that_holds_still(tmp_path, name, kind):
    Image.new("RGB", (65, 48), (230, 120, 20)).save(tmp_path / name, kind)
    with closing(open_source(str(tmp_path / name))) as source:
        frames = [source.read() for _ in range(31)]
    assert isinstance(source, Photo) and frames[-1].time == 1 and frames[-1].size == (64, 48)
    assert frames[-1].picture[9, 9] == pytest.approx((20, 120, 230), abs=3)


def test_an_animated_picture_is_a_video(tmp_path):
    first, *rest = (Image.fromarray(grey(level)) for level in (0, 100, 200))
    first.save(tmp_path / "a.gif", save_all=True, append_images=rest, duration=200)
    assert frame_times(tmp_path / "a.gif") == pytest.approx([0, 0.2, 0.4])
