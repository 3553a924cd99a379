from contextlib import closing

import numpy as np
import pytest

from arsketch.cli.destinations import check_outputs
from arsketch.errors import ArsketchError
from arsketch.frontends.frame_log import FrameLog
from arsketch.frontends.run_outputs import RunOutputs
from arsketch.io.files import unused_path
from arsketch.video import open_source
from arsketch.video.recorder import Recorder
from tests.live.support import grey, largest_file, little_room, read_log, read_video
from tests.video.support import frame_times, killed_after


@pytest.mark.parametrize("name", ["clip.mp4", "new folder/клип.AVI"])
def test_each_picture_becomes_one_frame_at_the_first_size(tmp_path, name):
    with closing(Recorder(tmp_path / name, 30)) as recorder:
        for picture in (grey(50), grey(100), grey(200, (96, 64))):
            recorder.write(picture, 0)
    frames = read_video((tmp_path / name).rename(tmp_path / "moved"))
    assert [frame[24, 32, 1] for frame in frames] == pytest.approx([50, 100, 200], abs=6)
    assert frames[2].shape == (48, 64, 3) and frames[2][24, 4].max() < 10
    assert not list(tmp_path.rglob(".partial*"))


@pytest.mark.parametrize("camera_fps", [10, 15, 29, 30, 60])
def test_a_live_recording_lasts_as_long_as_the_run(tmp_path, camera_fps):
    with closing(Recorder(tmp_path / "clip.avi", 30, constant_rate=True)) as recorder:
        for count in range(2 * camera_fps + 1):
            recorder.write(grey(9), 5 + count / camera_fps)
    assert len(read_video(tmp_path / "clip.avi")) == pytest.approx(61, abs=1)


def test_a_run_with_no_frames_leaves_older_files_alone(tmp_path):
    for path, kind in ((tmp_path / "clip.mp4", lambda path: Recorder(path, 30)), (tmp_path / "log", FrameLog)):
        path.write_text("precious")
        kind(path).close()
        assert path.read_text() == "precious"


def test_the_log_can_be_followed_while_it_is_open(tmp_path):
    with closing(FrameLog(tmp_path / "log.jsonl")) as log:
        log.write({"label": "poire à 2"})
        assert read_log(tmp_path / "log.jsonl") == [{"label": "poire à 2"}]


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ArsketchError, match="Cannot write"):
        Recorder(tmp_path / "file/clip.mp4", 30).write(grey(0), 0)
    with pytest.raises(ArsketchError, match="Cannot write"):
        FrameLog(tmp_path / "file/log").write({})


def test_no_output_may_replace_an_input_or_another_output(tmp_path):
    video = tmp_path / "in.mp4"
    video.touch()
    (tmp_path / "soft.mp4").symlink_to(video)
    (tmp_path / "hard.mp4").hardlink_to(video)
    for name in ("in.mp4", "soft.mp4", "hard.mp4", "absent/../in.mp4"):
        with pytest.raises(ArsketchError, match="same file as --source"):
            check_outputs({"--output": tmp_path / name}, {"--source": str(video)})
    with pytest.raises(ArsketchError, match="same file as --output"):
        check_outputs({"--output": tmp_path / "new.mp4", "--log": tmp_path / "new.mp4"}, {})


def test_names_never_collide(tmp_path):
    for _ in range(3):
        unused_path(tmp_path / "cat.glb").touch(exist_ok=False)
    assert {path.name for path in tmp_path.iterdir()} == {"cat.glb", "cat-2.glb", "cat-3.glb"}


@pytest.mark.parametrize("name", ["clip.mp4", "clip.avi"])
@pytest.mark.parametrize("shape", [(48, 64), (49, 64), (48, 65), (49, 65)])
@pytest.mark.parametrize("fps", [29.97, 119.877, 959.041])
def test_any_size_and_rate_is_kept(tmp_path, capfd, name, shape, fps):
    with closing(Recorder(tmp_path / name, fps)) as recorder:
        for count, level in enumerate((50, 100, 150, 200)):
            recorder.write(grey(level, shape), count / fps)
    frames = np.array(read_video(tmp_path / name))
    assert frames.shape == (4, *shape, 3)
    assert frames[:, -1, -1, 1] == pytest.approx([50, 100, 150, 200], abs=6)
    with closing(open_source(str(tmp_path / name))) as video:
        assert video.fps == pytest.approx(fps, rel=0.001)
    assert capfd.readouterr() == ("", "")


def test_an_output_that_cannot_be_written_is_refused_before_the_work(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ArsketchError, match="file is not a folder"):
        check_outputs({"--output": tmp_path / "file/new/camera.yml"}, {})
    check_outputs({"--output": tmp_path / "new/camera.yml"}, {})
    assert not (tmp_path / "new").exists()


def test_a_log_on_a_full_disk_has_only_whole_lines_and_resumes(tmp_path):
    outputs, told = RunOutputs(None, FrameLog(tmp_path / "log"), 30, "live"), []
    with largest_file(45):
        for frame in range(6):
            told += outputs.write(grey(0), 0, {"frame": frame})
    outputs.write(grey(0), 0, {"frame": 6})
    with pytest.raises(ArsketchError, match="Not all of this run was kept"):
        outputs.close()
    assert (tmp_path / "log").read_text().splitlines() == [f'{{"frame": {frame}}}' for frame in (0, 1, 2, 6)]
    assert len(told) == 1 and "Cannot write" in told[0]


@pytest.mark.parametrize(("timing", "shown"), [("batch", 5), ("paced", 40)])
@pytest.mark.parametrize("name", ["out.mp4", "out.avi"])
def test_a_full_disk_ends_the_video_playable_and_only_a_batch_with_it(tmp_path, timing, shown, name):
    count = 0
    with (
        little_room(after=5),
        pytest.raises(ArsketchError, match="disk is full"),
        closing(RunOutputs(tmp_path / name, None, 30, timing)) as outputs,
    ):
        while count < 40:
            outputs.write(grey(9), count / 30, {})
            count += 1
    assert count == shown and len(read_video(tmp_path / name)) == 5


@pytest.mark.parametrize("name", ["out.mp4", "out.avi"])
@pytest.mark.parametrize("room", [100, 100_000])
def test_a_write_that_fails_keeps_what_plays_and_nothing_else(tmp_path, name, room):
    noise = np.random.default_rng(0).integers(0, 256, (200, 48, 64, 3), np.uint8)
    with (
        pytest.raises(ArsketchError, match="Cannot write"),
        largest_file(room),
        closing(Recorder(tmp_path / name, 30)) as recorder,
    ):
        for count, picture in enumerate(noise):
            recorder.write(picture, count / 30)
    assert len(read_video(tmp_path / name)) > 10 if room > 100 else not list(tmp_path.iterdir())


def test_a_recording_plays_under_its_own_name_after_the_process_is_killed(tmp_path):
    written = {"long.mp4": 100, "short.mp4": 3, "long.avi": 100}
    killed_after(f"""
        from arsketch.video.recorder import Recorder
        recorders = {{Recorder(Path({str(tmp_path)!r}, name), 30): count for name, count in {written}.items()}}
        for recorder, count in recorders.items():
            for number in range(count):
                recorder.write(np.full((48, 64, 3), 2 * number, np.uint8), number / 30)
    """)
    assert {path.name for path in tmp_path.iterdir()} == set(written)
    for name, count in written.items():
        levels = [frame.mean() for frame in read_video(tmp_path / name)]
        assert len(levels) >= max(count - 16, 1) and levels == pytest.approx(2 * np.arange(len(levels)), abs=4)


@pytest.mark.parametrize("name", ["out.mp4", "out.avi"])
def test_after_a_power_cut_all_plays_up_to_the_last_sync(tmp_path, monkeypatch, name):
    path, synced = tmp_path / name, []
    monkeypatch.setattr("os.fsync", lambda _: synced.append(path.read_bytes()))
    with closing(Recorder(path, 30)) as recorder:
        for count in range(100):
            monkeypatch.setattr("time.monotonic", lambda count=count: count / 30)
            recorder.write(grey(count), count / 30)
        assert len(synced) == 2
    # What the disk holds beyond that point may be zeros, or half a fragment.
    for tail in (b"", bytes(5000), path.read_bytes()[len(synced[1]) :][:400]):
        (tmp_path / "cut").write_bytes(synced[1] + tail)
        assert len(read_video(tmp_path / "cut")) >= 45


@pytest.mark.parametrize(("name", "tolerance"), [("out.mp4", 0.001), ("out.avi", 0.06)])
def test_each_picture_keeps_its_own_time(tmp_path, name, tolerance):
    times = np.cumsum([0, 0.02, 0.05, 0.03, 0.4, 0.033, 0.07, 1.5, 0.03])
    with closing(Recorder(tmp_path / name, 30)) as recorder:
        for time in times:
            recorder.write(grey(9), 7 + time)
    assert frame_times(tmp_path / name) == pytest.approx(times, abs=tolerance)


def test_a_log_that_is_added_to_keeps_its_lines_apart(tmp_path):
    (path := tmp_path / "log").write_text('{"frame": 0}\n{"fra')
    for _ in range(2):
        with closing(FrameLog(path, append=True)) as log:
            log.write({"frame": 0})
    assert path.read_text().splitlines() == ['{"frame": 0}', '{"fra', '{"frame": 0}', '{"frame": 0}']
