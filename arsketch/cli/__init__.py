"""The `arsketch` command. Command modules import heavy libraries late, so that `--help` is instant."""

import io
import sys
from typing import NoReturn

import typer

from arsketch.cli.calibrate import board, calibrate
from arsketch.cli.demo import demo
from arsketch.cli.evaluate import evaluate
from arsketch.cli.index import index
from arsketch.cli.map import map_
from arsketch.cli.lab import app as lab_app
from arsketch.cli.models import app as models_app
from arsketch.cli.recognize import recognize
from arsketch.cli.run import run
from arsketch.cli.search import search
from arsketch.cli.sheet import sheet
from arsketch.cli.teach import teach
from arsketch.cli.train import train
from arsketch.errors import ArsketchError
from arsketch.passwords import WithoutPasswords

app = typer.Typer(
    help="Draw on a printed sheet, show it to a webcam, press space, and see it in 3D.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(run)
app.command()(demo)
app.command()(sheet)
app.command()(calibrate)
app.command()(board)
app.command()(recognize)
app.command()(teach)
app.command()(train)
app.command()(evaluate)
app.command()(index)
app.command()(search)
app.command("map")(map_)
app.add_typer(lab_app, name="lab")
app.add_typer(models_app, name="models")
app.callback()(lambda: None)  # keeps the commands named, however few


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A line at a time, so that a closed pipe is met here and not as Python exits. Any name can be printed.
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    if any("://" in argument for argument in sys.argv):
        sys.stderr = WithoutPasswords(sys.stderr, sys.argv)
    try:
        app(sys.argv[1:] or ["run"], prog_name="arsketch")
    except ArsketchError as error:
        _fail(str(error))
    except OSError as error:  # even asking whether a path exists can fail
        if error.filename is not None:
            _fail(f"Cannot use {error.filename}: {error.strerror}. Check the path and its permissions.")
        sys.stdout = None  # or what it still holds would fail again as Python exits
        _fail(f"Cannot go on: {error.strerror or error}. Check the disk, and where the output goes.")


def _fail(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(1)
