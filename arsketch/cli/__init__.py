"""The `arsketch` command. Command modules import heavy libraries late, so that `--help` is instant."""

import atexit
import gc
import io
import os
import sys
from typing import Annotated, NoReturn

import typer

from arsketch.cli.calibrate import board, calibrate
from arsketch.cli.demo import demo
from arsketch.cli.doctor import doctor
from arsketch.cli.evaluate import evaluate
from arsketch.cli.index import index
from arsketch.cli.lab import app as lab_app
from arsketch.cli.map import map_
from arsketch.cli.models import app as models_app
from arsketch.cli.recognize import recognize
from arsketch.cli.run import run
from arsketch.cli.search import search
from arsketch.cli.serve import serve
from arsketch.cli.settings import labels, settings
from arsketch.cli.sheet import sheet
from arsketch.cli.teach import teach
from arsketch.cli.train import train
from arsketch.cli.world import world
from arsketch.errors import ArsketchError
from arsketch.io.redact import WithoutPasswords
from arsketch.io.terminal import EscapingStream

_HELP = ["-h", "--help"]

app = typer.Typer(
    help="Draw on a printed sheet, show it to a webcam, press space, and see it in 3D. The default command is run.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": _HELP},
)
for command in (
    *(run, serve, world, demo, doctor, sheet, settings, labels, calibrate, board),
    *(recognize, teach, train, evaluate, index, search, map_),
):
    # Given as the short help, a sentence is wrapped in the list of commands, and not cut off.
    app.command(command.__name__.rstrip("_"), short_help=command.__doc__)(command)
app.add_typer(lab_app, name="lab")
app.add_typer(models_app, name="models")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"arsketch {version('arsketch')}")
        raise typer.Exit


@app.callback()
def _use_remembered_source(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    if context.invoked_subcommand == "calibrate" and set(_HELP).isdisjoint(sys.argv):
        from arsketch.io.settings_file import read_settings

        if source := read_settings().get("source"):
            context.default_map = {"calibrate": {"source": source}}


def _avoid_wasted_cpu() -> None:
    # Idle BLAS and OpenMP threads spin, on the cores that the work needs. Both read these as they are imported.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")  # 2¹⁶ cycles
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    atexit.register(gc.freeze)  # skips the garbage collections at exit, which walk every library's objects


def main() -> None:
    _avoid_wasted_cpu()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A line at a time, so that a closed pipe fails here and not at exit. Any name can be printed.
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    if any("://" in argument for argument in sys.argv):
        sys.stderr = WithoutPasswords(sys.stderr, sys.argv)
    sys.stdout, sys.stderr = (stream and EscapingStream(stream) for stream in (sys.stdout, sys.stderr))
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in (*_HELP, "--version")):
        arguments = ["run", *arguments]
    try:
        app(arguments, prog_name="arsketch")
    except ArsketchError as error:
        _fail(str(error))
    except MemoryError:
        _fail("Cannot go on: there is not enough memory. Close other programs, or give it less at once.")
    except OSError as error:  # even asking whether a path exists can fail
        if error.filename is not None:
            _fail(f"Cannot use {error.filename}: {error.strerror}. Check the path and its permissions.")
        sys.stdout = None  # or what it still holds would fail again as Python exits
        _fail(f"Cannot go on: {error.strerror or error}. Check the disk, and where the output goes.")


def _fail(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(1)
