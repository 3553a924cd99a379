"""`arsketch doctor`"""

import json
import sys
from typing import Annotated

import typer

from arsketch.cli.options import Json
from arsketch.io.terminal import unescaped

_MARKS = {"ok": ("ok", "green"), "note": ("note", "yellow"), "failed": ("FAILED", "red")}


def doctor(
    source: Annotated[
        str | None, typer.Option(metavar="0|FILE|URL", help="The source that you give `run`, if it is not remembered.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Try the cameras, the display, OpenGL and the shipped files, and say how to fix each failure."""
    from arsketch.doctor import run_checks

    failed = set()
    for check, (status, text) in run_checks(source):
        if status == "failed":
            failed.add(check)
        if as_json:
            print(json.dumps({"check": check, "status": status, "text": text}))
        else:
            mark, color = _MARKS[status]
            typer.secho(mark.ljust(7), unescaped(sys.stdout), nl=False, fg=color, bold=True)
            typer.echo(f"{check:<13}{text}")
    if not as_json:
        typer.echo(f"\nTo fix: {', '.join(sorted(failed))}." if failed else "\nReady. Run `arsketch`.")
    raise typer.Exit(1 if failed else 0)
