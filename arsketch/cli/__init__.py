"""The `arsketch` command. Command modules import heavy libraries late, so that `--help` is instant."""

import sys

import typer

from arsketch.cli.calibrate import board, calibrate
from arsketch.cli.demo import demo
from arsketch.cli.evaluate import evaluate
from arsketch.cli.models import app as models_app
from arsketch.cli.recognize import recognize
from arsketch.cli.run import run
from arsketch.cli.sheet import sheet
from arsketch.cli.teach import teach
from arsketch.cli.train import train
from arsketch.errors import ArsketchError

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
app.add_typer(models_app, name="models")
app.callback()(lambda: None)  # keeps the commands named, however few


def main() -> None:
    try:
        app(sys.argv[1:] or ["run"], prog_name="arsketch")
    except ArsketchError as error:
        print(error, file=sys.stderr)
        sys.exit(1)
