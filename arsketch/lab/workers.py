"""Where the lab's jobs run: this computer's cores, or a Dask cluster."""

import multiprocessing
import os
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

from joblib import Parallel, cpu_count, parallel_config

from arsketch.errors import ArsketchError, missing_extra

MAX_MEMORY_BYTES = 6_000_000_000
PROCESS_BYTES = 400_000_000  # the libraries alone
CONNECT_TIMEOUT_S = 10
PARENT_POLL_S = 0.25


@dataclass(frozen=True)
class Workers:
    """`cluster` is a Dask scheduler's address, or `local`. By default, as many `jobs` run as fit in 6 GB."""

    jobs: int | None = None
    cluster: str | None = None

    @contextmanager
    def started(self) -> Iterator[None]:
        if self.cluster is None:
            yield
            return
        if not find_spec("distributed"):
            raise missing_extra("--cluster needs Dask", "cluster")
        from distributed import Client

        local = {"n_workers": self.jobs or 2, "threads_per_worker": 1, "dashboard_address": None}
        try:
            client = Client(**local) if self.cluster == "local" else Client(self.cluster, timeout=CONNECT_TIMEOUT_S)
        except (OSError, ValueError) as error:
            raise ArsketchError(
                f"No Dask scheduler answers at {self.cluster}. Give its address, such as tcp://host:8786, or `local`."
            ) from error
        with client, parallel_config("dask"):
            yield

    def run(self, calls: Iterable[Any], count: int, bytes_each: int) -> Iterator[Any]:
        """The results of joblib's delayed `calls`, as they finish."""
        fitting = max(1, (MAX_MEMORY_BYTES - PROCESS_BYTES) // (PROCESS_BYTES + bytes_each))
        jobs = -1 if self.cluster else max(1, min(count, self.jobs or min(cpu_count(), fitting)))
        return in_processes(calls, jobs, "generator_unordered")


def in_processes(calls: Iterable[Any], jobs: int, return_as: str) -> Iterator[Any]:
    """Run joblib's delayed `calls` in worker processes that end with this one, even if it is killed."""
    watchdog = {"initializer": _exit_with_parent, "initargs": (os.getpid(),)}
    return Parallel(jobs, return_as=return_as, batch_size=1, max_nbytes=None, **watchdog)(calls)


def _exit_with_parent(parent_pid: int) -> None:
    def watch() -> None:
        if sys.platform == "win32":  # where an orphan keeps its parent's id, but joblib gives it a handle to wait on
            multiprocessing.parent_process().join()
        while sys.platform != "win32" and os.getppid() == parent_pid:
            time.sleep(PARENT_POLL_S)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
