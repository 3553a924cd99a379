"""`arsketch run`"""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from arsketch.cli.kept_options import NoSettings, given_and_kept, remember_options
from arsketch.cli.options import (
    Auto,
    Display,
    Exclude,
    Font,
    Hold,
    Kids,
    Labels,
    Language,
    LogFile,
    Models,
    Only,
    Output,
    PreferDrawing,
    RecognizerName,
    Stay,
    Words,
    World,
    ZUpFlag,
    app_settings,
    flag,
    open_world,
)
from arsketch.errors import ArsketchError

if TYPE_CHECKING:
    from arsketch.live.settings import Settings


def _file(help_text: str) -> Any:
    return typer.Option(metavar="FILE", help=help_text)


def run(
    context: typer.Context,
    source: Annotated[
        str, typer.Option(metavar="0|FILE|URL", help="A camera's number, a video, a photo or a stream.")
    ] = "0",
    booth: Annotated[bool, flag("Full screen, --auto and --kids. To leave, type quit and Enter.")] = False,
    auto: Auto = None,
    kids: Kids = None,
    display: Display = None,
    mirror: Annotated[bool, flag("Show the picture as a mirror would.")] = False,
    language: Language = None,
    labels: Labels = None,
    font: Font = None,
    save_dir: Annotated[Path | None, typer.Option(metavar="DIR", help="Where photos, clips and models go.")] = None,
    index: Annotated[
        Path | None, typer.Option("--index", metavar="INDEX", help="Show how others drew it: see `arsketch index`.")
    ] = None,
    world: World = None,
    hold: Hold = False,
    remember: Annotated[bool, typer.Option("--remember", help="Keep these options for later runs.")] = False,
    no_settings: NoSettings = False,
    camera: Annotated[Path | None, _file("The camera's calibration, as OpenCV or ROS write it.")] = None,
    recognizer: RecognizerName = None,
    only: Only = None,
    exclude: Exclude = None,
    words: Words = None,
    models: Models = None,
    prefer_drawing: PreferDrawing = False,
    stay: Stay = False,
    z_up: ZUpFlag = False,
    headless: Annotated[bool, flag("Open no window.")] = False,
    output: Output = None,
    press: Annotated[
        list[str] | None, typer.Option(metavar="FRAME:KEY", help="Press a key on that frame, as in 8:space.")
    ] = None,
    log: LogFile = None,
) -> None:
    """Start the live app: show the sheet to the camera and press space."""
    from arsketch.calibration import read_camera
    from arsketch.calibration.store import recall
    from arsketch.cli.destinations import check_outputs
    from arsketch.frontends.desktop import play
    from arsketch.frontends.frame_log import FrameLog
    from arsketch.io.console import console
    from arsketch.io.files import same_file
    from arsketch.labels.phrases import Phrase
    from arsketch.ui.keys import parse_presses
    from arsketch.ui.window import require_display
    from arsketch.video import Webcam, open_source

    given, kept = given_and_kept(context)
    camera = camera if "camera" in given | kept else None
    kept_log = (context.default_map or {}).get("log")
    auto, kids = ((given | kept).get(name) for name in ("auto", "kids"))
    try:
        presses = parse_presses(press or ())
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--press") from None
    inputs = {"--source": source, "--camera": camera, "--recognizer": recognizer}
    check_outputs({"--output": output, "--log": log}, inputs | {"--labels": labels, "--font": font, "--index": index})
    settings = app_settings(context, auto=auto, kids=kids)
    calibration = read_camera(camera) if camera else None
    with closing(open_source(source, booth)) as frames:
        if not headless:
            require_display()
            display = _connected_display(display, is_kept="display" in kept)
        if remember:
            _try_out(settings)
        folder = open_world(world, hold, bool(settings.kids))
        if booth and not headless:
            console.print(Phrase.LEAVE_BOOTH)
        first_webcam = frames.number if isinstance(frames, Webcam) else None

        def on_started() -> None:
            if remember:  # not sooner: options that do not work must not replace those that do
                remember_options(given, uncalibrated=camera is None and "source" in given)
                if world:
                    console.print("--world is not remembered: drawings are kept only when you ask, each time.")

        count = play(
            frames,
            settings,
            camera=calibration,
            recall=lambda size: recall(frames, source, size),
            windowed=not headless,
            display=display,
            presses=presses,
            output=output,
            log=FrameLog(log, append=kept_log is not None and same_file(log, Path(kept_log))) if log else None,
            world=folder,
            on_started=on_started,
        )
        if remember and count == 0:
            console.print("No picture came, so nothing was remembered.")
        elif remember and isinstance(frames, Webcam) and frames.number != first_webcam:
            remember_options({"source": frames.number}, uncalibrated=True)
    if output and count:
        console.print(f"Wrote {output.absolute()}")


def _connected_display(display: int | None, is_kept: bool) -> int | None:
    """A remembered projector that is not connected today must not stop the app."""
    from arsketch.io.console import console
    from arsketch.ui.window import check_display_number

    try:
        check_display_number(display or 0)
    except ArsketchError as error:
        if not is_kept:
            raise
        console.print(f"{error} Using the main one.")
        return None
    return display


def _try_out(settings: "Settings") -> None:
    """A mistake that was remembered would spoil every later run."""
    from arsketch.io.files import check_writable
    from arsketch.live.engine import Engine
    from arsketch.ui.paint import check_font

    if settings.font_path:
        check_font(settings.font_path)
    if settings.save_dir:
        check_writable(Path(settings.save_dir, "photo.jpg"))
    Engine(settings).load()
