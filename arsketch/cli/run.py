"""`arsketch run`"""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from arsketch.cli.options import Exclude, Models, Only, RecognizerName, Words, ending_in

if TYPE_CHECKING:
    from arsketch.live.settings import Settings

Output = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", metavar="F.mp4|F.avi", callback=ending_in(".mp4", ".avi"), help="Record what is shown."
    ),
]
LogFile = Annotated[Path | None, typer.Option(metavar="F.jsonl", help="Write a line of JSON for each frame.")]


def _flag(help_text: str) -> Any:
    return typer.Option(show_default=False, help=help_text)


def _file(help_text: str) -> Any:
    return typer.Option(metavar="FILE", help=help_text)


def _use_settings(context: typer.Context, no_settings: bool) -> None:
    if not no_settings:
        from arsketch.io.settings_file import read_settings

        context.default_map = read_settings()


def run(
    context: typer.Context,
    source: Annotated[
        str, typer.Option(metavar="0|FILE|URL", help="A camera's number, a video file or a stream.")
    ] = "0",
    booth: Annotated[bool, _flag("Full screen, --auto and --kids. To leave, type quit and Enter.")] = False,
    auto: Annotated[bool | None, _flag("Hands-free: name a drawing as soon as it is finished.")] = None,
    kids: Annotated[bool | None, _flag("Leave out weapons, tobacco, alcohol and syringes.")] = None,
    mirror: Annotated[bool, _flag("Show the picture as a mirror would.")] = False,
    labels: Annotated[Path | None, _file("Your own names for the categories: see `arsketch labels`.")] = None,
    font: Annotated[Path | None, _file("A font for names that are not in Latin, Greek or Cyrillic.")] = None,
    save_dir: Annotated[Path | None, typer.Option(metavar="DIR", help="Where photos, clips and models go.")] = None,
    index: Annotated[
        Path | None, typer.Option("--index", metavar="INDEX", help="Show how others drew it: see `arsketch index`.")
    ] = None,
    remember: Annotated[bool, typer.Option("--remember", help="Keep these options for later runs.")] = False,
    no_settings: Annotated[
        bool, typer.Option("--no-settings", is_eager=True, callback=_use_settings, help="Ignore those that are kept.")
    ] = False,
    camera: Annotated[Path | None, _file("The camera's calibration, as OpenCV or ROS write it.")] = None,
    recognizer: RecognizerName = None,
    only: Only = None,
    exclude: Exclude = None,
    words: Words = None,
    models: Models = None,
    prefer_drawing: Annotated[bool, _flag("Always stand up the drawing itself, and not a model.")] = False,
    z_up: Annotated[bool, _flag("In your own models, z points up.")] = False,
    headless: Annotated[bool, _flag("Open no window.")] = False,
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
    from arsketch.io.console import console
    from arsketch.io.files import unused_path
    from arsketch.live.controls.kiosk import EXIT_HINT
    from arsketch.live.settings import Settings
    from arsketch.ui.keys import parse_presses
    from arsketch.ui.window import require_display
    from arsketch.video import Webcam, open_source

    given, kept = _given_and_kept(context)
    camera = camera if "camera" in given | kept else None
    output = unused_path(output) if output and "output" in kept else output  # or each run would replace the last
    auto, kids = ((given | kept).get(name) for name in ("auto", "kids"))
    try:
        presses = parse_presses(press or ())
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--press") from None
    inputs = {"--source": source, "--camera": camera, "--recognizer": recognizer}
    check_outputs({"--output": output, "--log": log}, inputs | {"--labels": labels, "--font": font, "--index": index})
    settings = Settings(
        recognizer=recognizer,
        only=only or (),
        exclude=exclude or (),
        words=words or (),
        models=models or (),
        z_up=z_up,
        prefer_drawing=prefer_drawing,
        mirror=mirror,
        save_dir=save_dir,
        booth=booth,
        auto=auto,
        kids=kids,
        labels=labels,
        font=font,
        index=index,
    )
    lens = read_camera(camera) if camera else None
    with closing(open_source(source, booth)) as frames:
        if not headless:
            require_display()
        if remember:
            _try_out(settings)
            _remember(given, uncalibrated=camera is None and "source" in given)
        if booth and not headless:
            console.print(EXIT_HINT)
        first_webcam = frames.number if isinstance(frames, Webcam) else None
        count = play(
            frames,
            settings,
            camera=lens,
            recall=lambda size: recall(frames, source, size),
            windowed=not headless,
            booth=booth,
            presses=presses,
            output=output,
            log_path=log,
        )
        if remember and isinstance(frames, Webcam) and frames.number != first_webcam:
            _remember({"source": frames.number}, uncalibrated=True)
    if output and count:
        console.print(f"Wrote {output.absolute()}")


def _given_and_kept(context: typer.Context) -> tuple[dict[str, Any], dict[str, Any]]:
    """The options from the command line, and those from the settings file that still hold, which the user is told."""
    from arsketch.io.console import console
    from arsketch.io.settings_file import OPTIONS, in_words, settings_path

    origins = {name: context.get_parameter_source(name) for name in OPTIONS}
    given = {name: context.params[name] for name, origin in origins.items() if origin and origin.name == "COMMANDLINE"}
    saved = context.default_map or {}
    overruled = {*given, *(("auto", "kids") if given.get("booth") else ())}
    if "source" in given and given["source"] != saved.get("source", "0"):
        overruled.add("camera")  # it describes another camera
    kept = {name: value for name, value in saved.items() if name not in overruled}
    if kept:
        console.print(f"From {settings_path()}: {' '.join(in_words(*option) for option in kept.items())}")
    return given, kept


def _try_out(settings: "Settings") -> None:
    """A mistake that was remembered would spoil every later run."""
    from arsketch.live.engine import Engine
    from arsketch.ui.paint import check_font

    if settings.font:
        check_font(Path(settings.font))
    Engine(settings).load()


def _remember(options: dict[str, Any], uncalibrated: bool) -> None:
    from arsketch.io.console import console
    from arsketch.io.settings_file import change_settings, read_settings, settings_path

    # A booth overrules a kept --no-kids. A kept --kids stays, for the day when the booth is turned off.
    overruled = [name for name in ("auto", "kids") if options.get("booth") and read_settings().get(name) is False]
    change_settings(options, forgotten=overruled + ["camera"] * uncalibrated)
    console.print(f"Remembered in {settings_path()}. `arsketch settings` shows what is kept.")
