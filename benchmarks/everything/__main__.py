"""`python -m benchmarks.everything`: one table of every command, endpoint and API entry. Linux and macOS only.

A command's times include starting Python. An endpoint's or an API entry's leave out the start and the preparation.
"""

import compileall
import json
import os
import re
from dataclasses import replace
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory, mkdtemp
from typing import Annotated

import typer

import arsketch
from benchmarks.everything.measure import Cost, run_module
from benchmarks.everything.rows import CALLS, COMMANDS, REQUESTS, SCALES, Call, Command

HEADER = """\
| | Small input | Wall time, s | Processor time, s | Large / small | Peak memory, MB |
|---|---|---|---|---|---|"""


class Bench:
    """Runs each row in a new process and an empty folder. This process stays small: a child inherits its peak."""

    def __init__(self, inputs: Path, scratch: Path) -> None:
        self._inputs, self._scratch = inputs.absolute(), scratch
        self._env = os.environ | {
            "PYTHONPATH": os.pathsep.join([str(Path(arsketch.__file__).parents[1]), str(Path(__file__).parents[2])]),
            "NUMBA_CACHE_DIR": str(self._inputs / "numba"),
        }

    def command(self, row: Command) -> list[Cost]:
        costs = []
        for scale in SCALES if row.count else SCALES[:1]:
            inputs, arguments = {name: self._input(name, scale) for name in row.inputs}, []
            for word in row.line.replace("{count}", str(row.count * scale)).split():
                arguments += inputs[word[1:-1]] if word.startswith("{") else [word]
            costs.append(self._run([row.module, *arguments], row.first_use, row.may_fail)[0])
        return costs

    def call(self, row: Call) -> list[Cost]:
        sizes = [[row.count * scale, *(self._input(name, scale) for name in row.inputs)] for scale in SCALES]
        whole, output = self._run([row.module, row.function, json.dumps(sizes)])
        return [replace(whole, wall_s=wall, processor_s=processor) for wall, processor in json.loads(output)]

    def _input(self, name: str, scale: int) -> list[str]:
        scale = SCALES[0] if name in ("photo", "compiled") else scale
        # Numba's cache goes stale with the code, so it is filled in each run.
        record = (self._scratch if name == "compiled" else self._inputs) / str(scale) / f"{name}.json"
        if not record.exists():
            self._run(["benchmarks.everything.inputs", str(record.parent), str(scale), name])
        if name == "world":  # rows change it
            return [copytree(record.with_suffix(""), Path(mkdtemp(dir=self._scratch), name)).as_posix()]
        return json.loads(record.read_text())

    def _run(self, arguments: list[str], first_use: bool = False, may_fail: bool = False) -> tuple[Cost, str]:
        folder = Path(mkdtemp(dir=self._scratch))
        env = self._env | {"ARSKETCH_DATA": str(folder / "data")}
        return run_module(arguments, folder, env | ({"NUMBA_CACHE_DIR": str(folder)} if first_use else {}), may_fail)


def table_line(row: Command | Call, costs: list[Cost]) -> str:
    """Times are for the small and then the large input. The ratio is of wall time, and the memory is the larger's."""
    small, large = costs[0], costs[-1]
    cells = [
        row.name,
        f"{row.count:,} {row.unit}" if row.count else "",
        " → ".join(_figure(cost.wall_s) for cost in costs),
        " → ".join(_figure(cost.processor_s) for cost in costs),
        f"{large.wall_s / small.wall_s:.1f}" if row.count else "",
        f"{large.memory_mb:.0f}",
    ]
    return f"| {' | '.join(cells)} |"


def _figure(seconds: float) -> str:
    return f"{seconds:.2g}" if seconds < 1 else f"{seconds:.1f}"


def _has(row: Command | Call, names: list[str]) -> bool:
    plain = row.name.replace("`", "")
    return any(re.search(rf"(?<!\w){re.escape(words.replace('`', ''))}(?!\w)", plain) for words in names)


def main(
    only: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only the rows with these words. Repeatable.")
    ] = None,
    skip: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Not the rows with these. Repeatable.")] = None,
    inputs: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep the inputs here, for the next run.")] = None,
) -> None:
    rows = [
        row for row in [*COMMANDS, *REQUESTS, *CALLS] if _has(row, only or [row.name]) and not _has(row, skip or [])
    ]
    if not rows:
        raise typer.BadParameter("no row has these words", param_hint="--only")
    compileall.compile_dir(Path(arsketch.__file__).parent, quiet=1)  # as pip does
    with TemporaryDirectory() as scratch:
        bench = Bench(inputs or Path(scratch, "inputs"), Path(scratch))
        print(HEADER)
        for row in rows:
            print(table_line(row, bench.command(row) if isinstance(row, Command) else bench.call(row)), flush=True)


if __name__ == "__main__":
    typer.run(main)
