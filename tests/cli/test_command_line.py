"""What every command shares: however its surroundings fail, there is no traceback."""

import json
import os
import subprocess
import sys
from importlib.metadata import version

import pytest
from PIL import Image
from typer.main import get_command

from arsketch.cli import app
from arsketch.cli.options import expand_wildcards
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


@pytest.mark.skipif(sys.platform == "win32", reason="allows no such names")
@pytest.mark.parametrize("call", [["recognize", "--recognizer", "net"], ["models", "list", "--models"], ["settings"]])
def test_escape_codes_in_a_name_never_reach_the_terminal(tmp_path, call):
    folder = tmp_path / "a\x1b]0;title\x07\x9b2J\r"
    folder.mkdir()
    Image.new("L", (9, 9), 255).save(folder / "b\x1b[2J.png")
    for name in ("c\x1b]52;c;eA==\x07.png", "d\x1b]0;title\x07.stl"):
        (folder / name).touch()
    done = arsketch(*call, folder, FORCE_COLOR="1", PYTHONIOENCODING="ascii")
    said = done.stdout + done.stderr
    assert r"\x1b]0;title\x07" in said and all(line.isprintable() for line in said.split("\n"))


def test_wildcards_are_expanded_where_the_shell_leaves_them(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.jpg", "a[1].jpg", "a1.jpg", ".hidden.jpg", "c.png"):
        (tmp_path / name).touch()
    assert expand_wildcards(["*.jpg", "*.gif", "cat"]) == ["a1.jpg", "a[1].jpg", "b.jpg", "*.gif", "cat"]
    assert expand_wildcards([tmp_path / "a[1].*"]) == [tmp_path / "a[1].jpg"]


def test_every_command_that_takes_several_files_expands_wildcards():
    def commands(group):
        for command in group.commands.values():
            yield from commands(command) if hasattr(command, "commands") else [command]

    lists = [one for command in commands(get_command(app)) for one in command.params if one.nargs == -1]
    assert [one.name for one in lists if one.callback is None] == ["values"]  # of `lab sweep`
