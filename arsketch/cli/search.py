"""`arsketch search`"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arsketch.cli.options import Json, Pictures, ending_in
from arsketch.errors import ArsketchError
from arsketch.io.terminal import one_line

if TYPE_CHECKING:
    from arsketch.retrieval import Match

is_picture_name = ending_in(".png", ".jpg", ".jpeg")


def search(
    index: Annotated[Path, typer.Argument(metavar="INDEX", help="A file from `arsketch index`.")],
    paths: Pictures,
    top: Annotated[int, typer.Option(min=1, metavar="K", help="How many sketches to find for each.")] = 10,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="F.png", callback=is_picture_name, help="Draw the results too."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Find the sketches in a collection that resemble a drawing."""
    from arsketch.drawing import read_pictures
    from arsketch.drawing.batch import json_place
    from arsketch.io.console import console
    from arsketch.io.files import check_writable, same_file
    from arsketch.io.images import pictures_in, save_picture
    from arsketch.retrieval import open_index
    from arsketch.retrieval.results_image import ResultsImage

    queries = list(pictures_in(paths))
    if output:
        if any(same_file(output, read) for read in [index, *map(Path, queries)]):
            raise ArsketchError(f"The results would replace {output}, which this search reads. Choose another name.")
        check_writable(output)
    opened = open_index(index)
    if output:
        opened.check_output(output)
    image, failed = ResultsImage(opened), False
    for reading in read_pictures(queries):
        answer = json_place(reading.path, reading.page, reading.sheet_number) | {"status": "error", "results": []}
        try:
            if reading.error:
                raise reading.error
            matches = opened.search(reading.drawing, top)
            results = [
                json_place(one.path, one.page, one.sheet_number) | {"label": one.label, "distance": one.distance}
                for one in matches
            ]
            answer |= {"status": "ok" if reading.drawing else "blank", "results": results}
            if output:
                image.add(Path(reading.path).name + reading.place, reading.drawing, matches)
            if not as_json:
                print(_in_words(reading.name, matches, blank=reading.drawing is None))
        except ArsketchError as error:
            console.print(str(error))
            failed, answer["error"] = True, str(error)
        if as_json:
            print(json.dumps(answer), flush=True)
    if output and image.shown:
        save_picture(image.picture(), output)
        console.print(f"Wrote {output}" + (f", with the first {image.shown} queries." if image.omitted else "."))
    if failed:
        raise typer.Exit(1)


def _in_words(query: str, matches: "list[Match]", blank: bool) -> str:
    if not matches:
        return f"{one_line(query)}: {'blank' if blank else 'nothing like it'}"
    labels = [one_line(match.label or "") for match in matches]
    width = max(map(len, labels))
    lines = [
        f"{rank:4}  {match.distance:.3f}  {label.ljust(width + 2 * bool(width))}{one_line(match.path)}{match.place}"
        for rank, (match, label) in enumerate(zip(matches, labels, strict=True), 1)
    ]
    return "\n".join([f"{one_line(query)}:", *lines])
