"""The app opens no network connection and leaves no other program's files, whatever its native libraries do.

strace sees every `socket` call of the process and its children, and makes each one fail, so nothing can get out.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import cv2
import pytest

from arsketch.simulation.demo.doodles import HOUSE

pytestmark = pytest.mark.skipif(not shutil.which("strace"), reason="needs strace, which is for Linux")

ROOT = Path(__file__).parents[1]
FOLDER_VARIABLES = ("HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME")
# Not the whole environment: ONNX Runtime keeps quiet when it sees a CI system's variables, or the one that we set.
INHERITED = ("PATH", "LD_", "OMP_", "OPENBLAS_", "ARSKETCH_")
SHADER_CACHE = "mesa_shader_cache"  # the graphics driver keeps one for every OpenGL program; it holds only shaders


def observe(folder, *arguments):
    """Run Python in `folder`. Returns its output, the network sockets that it asked for, and the files that it left."""
    home, trace = folder / "home", folder / "trace"
    home.mkdir()
    environment = {name: value for name, value in os.environ.items() if name.startswith(INHERITED)}
    environment |= dict.fromkeys(FOLDER_VARIABLES, str(home)) | {"PYTHONPATH": str(ROOT)}
    strace = ["strace", "-f", "--seccomp-bpf", "-e", "trace=socket", "-e", "inject=socket:error=EACCES", "-o", trace]
    done = subprocess.run(
        [*strace, sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True, timeout=300
    )
    sockets = re.findall(r"socket\((AF_INET6?|AF_PACKET)", trace.read_text())
    files = [str(path) for path in home.rglob("*") if path.is_file() and SHADER_CACHE not in str(path)]
    return done.stdout + done.stderr, sockets, files


def test_a_native_socket_in_a_child_process_and_a_stray_file_would_be_noticed(tmp_path):
    child = "import ctypes, pathlib; print(ctypes.CDLL(None).socket(2, 1, 0)); (pathlib.Path.home() / '.id').touch()"
    output, sockets, files = observe(
        tmp_path, "-c", f"import subprocess; subprocess.run({[sys.executable, '-c', child]})"
    )
    assert (output, sockets, files) == ("-1\n", ["AF_INET"], [str(tmp_path / "home/.id")])


@pytest.mark.parametrize(
    ("arguments", "proof"),
    [
        (["-m", "arsketch", "demo", "--headless", "--frames", "3", "--output", "demo.mp4"], "demo.mp4"),
        (["-m", "arsketch", "recognize", "photo.png"], "house"),
        (["-m", "arsketch", "doctor"], "house is recognised"),
        (["-c", "import arsketch; print(arsketch.load_recognizer().labels)"], "house"),
    ],
    ids=["demo", "recognize", "doctor", "api"],
)
def test_nothing_is_sent_or_left_behind(arguments, proof, tmp_path, drawn_on):
    cv2.imwrite(str(tmp_path / "photo.png"), drawn_on(HOUSE))
    output, sockets, files = observe(tmp_path, *arguments)
    assert proof in output and "Traceback" not in output
    assert sockets == [] and files == []
