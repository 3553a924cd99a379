"""`arsketch sheet`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from arsketch.cli.options import Paper, PaperSize, Pdf


def sheet(
    output: Pdf = Path("sheet.pdf"),
    paper: PaperSize = Paper.A4,
    as_json: Annotated[bool, typer.Option("--json", help="Also print the layout.")] = False,
) -> None:
    """Write the drawing sheet, ready to print."""
    from arsketch.io.console import console
    from arsketch.sheet import describe, write_pdf

    write_pdf(output, paper)
    console.print(f"Wrote {output}. Print it on plain white paper, in colour or not.")
    if as_json:
        print(json.dumps(describe(paper)))
