"""`arsketch sheet`"""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


def sheet(
    output: Annotated[Path, typer.Option("--output", "-o", help="The PDF to write.")] = Path("sheet.pdf"),
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The paper in your printer.")] = Paper.A4,
    as_json: Annotated[bool, typer.Option("--json", help="Also print the layout.")] = False,
) -> None:
    """Write the drawing sheet, ready to print."""
    from arsketch.progress import console
    from arsketch.sheet import describe, write_pdf

    if output.suffix.lower() != ".pdf":
        raise typer.BadParameter("the sheet is a PDF, so give a name that ends in .pdf", param_hint="--output")
    write_pdf(output, paper)
    console.print(f"Wrote {output}. Print it on plain white paper, in colour or not.")
    if as_json:
        print(json.dumps(describe(paper)))
