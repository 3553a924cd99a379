"""`arsketch calibrate` and `arsketch board`"""

import json
import os
import re
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arsketch.cli.options import Json, Paper, PaperSize, Pdf, ending_in
from arsketch.errors import ArsketchError
from arsketch.io.terminal import first_few

if TYPE_CHECKING:
    from arsketch.calibration.boards import Finder
    from arsketch.calibration.collect import Collection

_MAX_NAMES = 20


def board(output: Pdf = Path("board.pdf"), paper: PaperSize = Paper.A4) -> None:
    """Write the calibration board, ready to print. The drawing sheet will also do."""
    from arsketch.calibration.boards import write_board
    from arsketch.io.console import console

    write_board(output, paper)
    console.print(f"Wrote {output}. Print it, lay it on something stiff, and run `arsketch calibrate`.")


def calibrate(
    source: Annotated[str, typer.Argument(help="A camera's number, a stream, a video or a folder of photos.")] = "0",
    chessboard: Annotated[str | None, typer.Option(metavar="9x6", help="A chessboard's inner corners.")] = None,
    charuco: Annotated[str | None, typer.Option(metavar="8x8", help="A ChArUco board's squares.")] = None,
    marker: Annotated[float | None, typer.Option(metavar="MM", help="The side of a ChArUco marker.")] = None,
    dictionary: Annotated[str | None, typer.Option(metavar="DICT_…", help="The ChArUco markers' dictionary.")] = None,
    square: Annotated[float | None, typer.Option(metavar="MM", help="The side of a square.")] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="F.yml",
            callback=ending_in(".yml", ".yaml"),
            help="The camera file to write. Without it, a live camera's calibration is remembered for `run`.",
        ),
    ] = None,
    ros: Annotated[bool, typer.Option("--ros", help="Write ROS's camera_info in place of OpenCV's form.")] = False,
    picture: Annotated[
        Path | None,
        typer.Option(metavar="F.png", callback=ending_in(".png"), help="Where to write the verdict as a picture."),
    ] = None,
    mirror: Annotated[bool, typer.Option("--mirror", help="Show the live picture as a mirror would.")] = False,
    headless: Annotated[bool, typer.Option("--headless", help="Guide a live calibration in text only.")] = False,
    as_json: Json = False,
) -> None:
    """Measure the camera's lens, from the drawing sheet, a ChArUco board or a chessboard."""
    from arsketch.calibration.camera_files import write_camera
    from arsketch.calibration.collect import Collection, from_folder
    from arsketch.calibration.guide import Guide
    from arsketch.calibration.live_loop import guide_live, show_verdict
    from arsketch.calibration.overlay import verdict_picture
    from arsketch.calibration.quality import assess
    from arsketch.calibration.video import from_video
    from arsketch.cli.destinations import check_outputs
    from arsketch.io.console import console
    from arsketch.io.files import same_file, unused_path
    from arsketch.io.images import save_picture
    from arsketch.io.redact import safe_name
    from arsketch.ui.window import Window, display_problem
    from arsketch.video import is_live, open_source

    live = is_live(source)
    find, asked = _finder(chessboard, charuco, marker, dictionary, square, live)
    check_outputs({"--output": output, "--picture": picture}, {"the source": source})
    with ExitStack() as stack:
        window, afterwards = None, ""
        if live:
            from arsketch.calibration.store import identify

            if not headless and (problem := display_problem()):
                raise ArsketchError(f"{problem}, or be guided in text with --headless, or give a video or a folder.")
            window = None if headless else stack.enter_context(closing(Window("arsketch calibration")))
            guide = Guide(find, mirror)
            with closing(open_source(source)) as frames:
                guide_live(frames, guide, window, mirror)
                if output is None:
                    identity = identify(frames, source)
                    output, afterwards = identity.path, f"Remembered for {identity.name}: `arsketch run` will use it."
            collection = Collection(guide.views, guide.size, 0)
        elif not os.path.exists(source):  # noqa: PTH110 (Path.exists raises for an over-long name)
            raise ArsketchError(
                f"There is no video or folder {safe_name(source)}. Check the path, or give a camera's number."
            )
        else:
            collection = (from_folder if Path(source).is_dir() else from_video)(Path(source), find)
            if picture and any(same_file(picture, Path(source, view.name)) for view in collection.views):
                raise ArsketchError(f"--picture {picture} is one of the photos. Choose another name.")

        verdict = assess(collection.views, collection.size)
        for view in verdict.estimate.dropped_views if verdict.estimate and not live else ():
            collection.note("Unlike the others, so left out", view.name)
        _report_views(collection, asked)
        console.print(verdict.text())
        written = kept = None
        if verdict.grade != "refused" and (fit := verdict.estimate):
            written = output or unused_path(Path("camera.yml"))
            if verdict.grade == "rough" and _may_be_better(written, fit.focal_margin):
                kept, written = written, unused_path(written.with_stem(f"{written.stem}-rough"))
                afterwards = f"The earlier calibration may be better, so it stays in {kept}."
                afterwards += " To replace it, put the new file in its place."
            write_camera(written, fit.camera, ros, verdict.figures())
            picture = picture or written.with_suffix(".verdict.png")
            afterwards = afterwards or f"Use it with `arsketch run --camera {written}`."
        outcome = f"Wrote {written}. {afterwards}" if written else "No camera file was written."
        if picture:
            save_picture(verdict_picture(verdict)[..., ::-1], picture)
            console.print(f"The verdict as a picture: {picture}")
        console.print(outcome)
        if as_json:
            print(json.dumps(verdict.record() | {"path": written and str(written)}), flush=True)
        if window:
            shown = "The earlier calibration stays." if kept else afterwards.replace("`", "") if written else ""
            show_verdict(window, verdict_picture(verdict, shown, "Press any key"))
    if not written:
        raise typer.Exit(1)


def _may_be_better(earlier: Path, margin: float) -> bool:
    """Whether there is a file that is not known to be rougher than a calibration with this focal margin."""
    from arsketch.calibration.camera_files import rough_margin

    return earlier.exists() and (rough_margin(earlier) or 0) < margin


def _counts(text: str, option: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([0-9]{1,2})\s*[xX×*,]\s*([0-9]{1,2})\s*", text)
    if not match or min(int(match[1]), int(match[2])) < 3:
        raise typer.BadParameter("give two counts from 3 to 99, as in 9x6", param_hint=option)
    return int(match[1]), int(match[2])


def _finder(
    chessboard: str | None,
    charuco: str | None,
    marker: float | None,
    dictionary: str | None,
    square: float | None,
    live: bool,
) -> tuple["Finder", str | None]:
    """What to look for, and its name if the user described it."""
    from arsketch.calibration import boards
    from arsketch.calibration.boards.charuco import DICTIONARIES, charuco_name
    from arsketch.calibration.boards.chessboard import chessboard_name

    for option, length in (("--marker", marker), ("--square", square)):
        if length is not None and not 0 < length < float("inf"):
            raise typer.BadParameter("give a length above zero", param_hint=option)
    if chessboard and charuco:
        raise typer.BadParameter("give --chessboard or --charuco, and not both")
    if not charuco and (marker or dictionary):
        raise typer.BadParameter("--marker and --dictionary describe a ChArUco board: give --charuco too, as in 8x8")
    if chessboard:
        corners = _counts(chessboard, "--chessboard")
        return boards.Chessboard(corners), chessboard_name(corners)
    if not charuco:
        usual = (boards.Sheet(), boards.own_board())
        return boards.FirstOf(*usual) if live else boards.FirstOf(*usual, boards.Chessboard()), None
    squares = _counts(charuco, "--charuco")
    if marker and square and marker >= square:
        raise typer.BadParameter("a marker is smaller than its square: are the two swapped?", param_hint="--marker")
    known = {name.upper(): name for name in DICTIONARIES}
    if dictionary and not (dictionary := known.get("DICT_" + dictionary.upper().removeprefix("DICT_"))):
        raise typer.BadParameter("give one of OpenCV's names, such as DICT_4X4_50", param_hint="--dictionary")
    ratio = marker / square if marker and square else 0.7
    return boards.Charuco(squares, dictionary, ratio), charuco_name(squares, dictionary)


def _report_views(collection: "Collection", asked: str | None) -> None:
    from arsketch.io.console import console

    for what, names in collection.notes.items():
        console.print(f"{what}: {first_few(names, _MAX_NAMES)}" if names else what)
    if not collection.views:
        raise ArsketchError(
            f"Found no {asked or 'drawing sheet, calibration board or chessboard'}, so nothing was written. "
            "The board must be sharp, evenly lit and a fifth of the picture wide at least. Describe your own with "
            "--chessboard (inner corners) or --charuco (squares)."
        )
    boards = Counter(view.board for view in collection.views)  # part of a chessboard has a smaller count
    found = max(boards, key=lambda board: (board == asked, boards[board]))
    searched = f" of {collection.searched}" if collection.searched else ""
    console.print(f"Found the {found} in {len(collection.views)}{searched} pictures.")
    if asked and not found.startswith(asked):
        console.print(
            f"That is not the {asked} that was asked for, so it was used as found. "
            "--chessboard counts inner corners, and --charuco counts squares across, then down."
        )
