"""What one run of a program costs."""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

import psutil

SAMPLING_S = 0.25


@dataclass(frozen=True)
class Cost:
    wall_s: float
    processor_s: float
    memory_mb: float


def process_tree(process: psutil.Process) -> list[psutil.Process]:
    return [process, *process.children(recursive=True)]


def run_module(arguments: list[str], folder: Path, env: dict[str, str], may_fail: bool = False) -> tuple[Cost, str]:
    """The cost of `python -m …` with its workers, and its standard output."""
    with TemporaryFile("w+") as output, TemporaryFile("w+") as messages:
        began = time.perf_counter()
        child = subprocess.Popen(
            [sys.executable, "-m", *arguments], cwd=folder, env=env, stdout=output, stderr=messages
        )
        together, done = [0], threading.Event()
        threading.Thread(target=_sample_memory, args=(psutil.Process(child.pid), together, done), daemon=True).start()
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - began
        done.set()
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        messages.seek(0)
        if child.returncode and not may_fail:
            raise SystemExit(f"{' '.join(arguments)} failed:\n{messages.read()}")
        largest = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Cost(wall, usage.ru_utime + usage.ru_stime, max(largest, *together) / 1e6), output.read()


def _sample_memory(process: psutil.Process, samples: list[int], done: threading.Event) -> None:
    while not done.wait(SAMPLING_S):
        with suppress(psutil.Error):
            samples.append(sum(member.memory_info().rss for member in process_tree(process)))
