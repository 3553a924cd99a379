"""`arsketch sheet`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from arsketch.cli.kept_options import with_kept_words
from arsketch.cli.options import Font, Labels, Language, Paper, PaperSize, Pdf


def sheet(
    output: Pdf = Path("sheet.pdf"),
    paper: PaperSize = Paper.A4,
    language: Language = None,
    labels: Labels = None,
    font: Font = None,
    as_json: Annotated[bool, typer.Option("--json", help="Also print the layout.")] = False,
) -> None:
    """Write the drawing sheet, ready to print."""
    from arsketch.io.console import console
    from arsketch.labels.phrases import SheetPhrase
    from arsketch.labels.translation import load_translation
    from arsketch.sheet import describe, write_pdf
    from arsketch.ui.paint import can_draw, check_font

    language, labels, font = with_kept_words(language, labels, font)
    if font:
        check_font(font)
    translation = load_translation(language, labels)
    needs_font = not all(map(can_draw, "".join(map(translation, SheetPhrase))))
    write_pdf(output, paper, translation, font if needs_font else None)
    console.print(f"Wrote {output}. Print it on plain white paper, in colour or not.")
    if as_json:
        print(json.dumps(describe(paper)))
