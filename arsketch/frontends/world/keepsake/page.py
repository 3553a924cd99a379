"""Fills in the page. Its pictures and its font are inside it, and it has no script."""

import base64
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from arsketch.errors import ArsketchError
from arsketch.frontends.world.keepsake.pictures import drawing_and_model, panorama
from arsketch.frontends.world.store import Entry, WorldFolder
from arsketch.io.console import console, progress
from arsketch.io.files import ASSETS, atomic_path, is_foreign
from arsketch.io.folders import report_skipped
from arsketch.labels.phrases import KeepsakePhrase
from arsketch.labels.translation import Translation

MAX_DRAWINGS = 120  # each takes up to half a megabyte


def check_page_path(path: Path) -> None:
    if is_foreign(path, b'content="arsketch keepsake"'):
        raise ArsketchError(f"Not replacing {path}, which arsketch did not write. Choose another name.")


def write_page(folder: WorldFolder, path: Path, translate: Translation) -> None:
    """With the newest MAX_DRAWINGS that are not held. Call it on the main thread, which draws."""
    entries = [entry for entry in folder.entries() if not entry.held]
    if not entries:
        raise ArsketchError(f"{folder.path} has no drawing to show. Add some, or approve those that are held.")
    if is_cut := len(entries) > MAX_DRAWINGS:
        console.print(f"A page holds {MAX_DRAWINGS} drawings, so it gets the newest of these {len(entries):,}.")
    years = dict.fromkeys(str(datetime.fromtimestamp(entry.added).year) for entry in (entries[0], entries[-1]))
    environment = Environment(
        loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    pieces = environment.get_template("page.html").generate(
        language=translate.language,
        title=translate(KeepsakePhrase.TITLE),
        name=folder.path.resolve().name,
        years="–".join(years),
        count=translate(KeepsakePhrase.COUNT, count=len(entries)),
        limit_note=translate(KeepsakePhrase.NEWEST, count=MAX_DRAWINGS) if is_cut else "",
        font=_data_url((ASSETS / "fonts/Manrope-ExtraBold.ttf").read_bytes(), "font/ttf"),
        panorama=_data_url(panorama(folder)),
        cards=_cards(folder, entries[-MAX_DRAWINGS:], translate),
    )
    with atomic_path(path) as partial, partial.open("w", encoding="utf-8", errors="replace") as file:
        file.writelines(pieces)


def _cards(folder: WorldFolder, entries: Sequence[Entry], translate: Translation) -> Iterator[dict[str, str]]:
    for entry in progress(entries, "Drawings"):
        try:
            drawing, model = drawing_and_model(folder, entry)
        except ArsketchError as error:  # it is damaged, or was removed meanwhile
            report_skipped(str(error))
            continue
        name = translate.name(entry.label) if entry.label else translate(KeepsakePhrase.UNNAMED)
        yield {"name": name, "drawing": _data_url(drawing), "model": _data_url(model)}


def _data_url(content: bytes, kind: str = "image/webp") -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
