"""What every command shares: however its surroundings fail, there is no traceback."""

import json
import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from tests.live.support import ARSKETCH


def arsketch(*arguments, stdout=subprocess.PIPE, **env):
    env = os.environ | {"PYTHONUNBUFFERED": ""} | env
    command = [*ARSKETCH, *map(str, arguments)]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True, timeout=120, env=env)


@pytest.mark.parametrize("call", [["models", "list", "--models"], ["run", "--models"], ["evaluate"]])
def test_a_path_that_the_system_refuses_is_one_message(call):
    done = arsketch(*call, "x" * 300)
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "x" * 300 in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="has no broken pipes")
def test_a_closed_pipe_ends_it_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        done = arsketch("models", "list", stdout=pipe)
    assert (done.returncode, done.stderr) == (1, "")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_under_standard_output_is_one_message():
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = arsketch("models", "list", stdout=full)
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "No space" in done.stderr


def test_without_a_command_it_helps_tells_its_version_or_runs():
    listed = arsketch("-h").stdout.partition("Commands:")[2]
    assert "  map  " in listed and "..." not in listed
    assert arsketch("--version").stdout == f"arsketch {version('arsketch')}\n"
    assert "ends in .mp4" in arsketch("-o", "film.txt").stderr


def test_a_name_that_the_terminal_cannot_show_is_escaped(tmp_path):
    (tmp_path / "ёж.stl").touch()
    done = arsketch("models", "list", "--models", tmp_path, PYTHONIOENCODING="cp1252")
    assert done.returncode == 0 and r"\u0451\u0436" in done.stdout.splitlines()


def test_a_batch_goes_on_past_a_path_that_the_system_refuses():
    done = arsketch("recognize", "x" * 300, "gone.png", "--json", "--recognizer", "full")
    assert done.returncode == 1 and [json.loads(line)["status"] for line in done.stdout.splitlines()] == ["error"] * 2
