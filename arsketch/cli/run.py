"""`arsketch run`"""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from arsketch.cli.options import Exclude, Models, Only, RecognizerName, Words, ZUp, ending_in

Headless = Annotated[bool, typer.Option("--headless", help="Open no window.")]
Output = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", metavar="F.mp4|F.avi", callback=ending_in(".mp4", ".avi"), help="Record what is shown."
    ),
]
LogFile = Annotated[Path | None, typer.Option(metavar="F.jsonl", help="Write a line of JSON for each frame.")]


def run(
    source: Annotated[
        str, typer.Option(metavar="0|FILE|URL", help="A camera's number, a video file or a stream.")
    ] = "0",
    camera: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The camera's calibration, as OpenCV or ROS write it.")
    ] = None,
    recognizer: RecognizerName = None,
    only: Only = None,
    exclude: Exclude = None,
    words: Words = None,
    models: Models = None,
    z_up: ZUp = False,
    mirror: Annotated[bool, typer.Option("--mirror", help="Show the picture as a mirror would.")] = False,
    save_dir: Annotated[Path, typer.Option(metavar="DIR", help="Where the S key saves models.")] = Path(),
    headless: Headless = False,
    output: Output = None,
    press: Annotated[
        list[str] | None, typer.Option(metavar="FRAME:KEY", help="Press a key on that frame, as in 8:space.")
    ] = None,
    log: LogFile = None,
) -> None:
    """Start the live app: show the sheet to the camera and press space."""
    from arsketch.calibration import read_camera
    from arsketch.calibration.memory import recall
    from arsketch.live.keys import parse_presses
    from arsketch.live.loop import play
    from arsketch.live.recording import check_outputs
    from arsketch.live.sources import open_source
    from arsketch.live.studio import Settings
    from arsketch.live.window import require_display
    from arsketch.progress import console

    try:
        presses = parse_presses(press or ())
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--press") from None
    inputs = {"--source": source, "--camera": camera, "--recognizer": recognizer}
    check_outputs({"--output": output, "--log": log}, inputs)
    settings = Settings(
        recognizer,
        tuple(only or ()),
        tuple(exclude or ()),
        tuple(words or ()),
        tuple(models or ()),
        z_up,
        mirror,
        save_dir,
    )
    given = read_camera(camera) if camera else None
    with closing(open_source(source)) as frames:
        if not headless:
            require_display()
        count = play(
            frames,
            settings,
            camera=given,
            recall=lambda size: recall(frames, source, size),
            windowed=not headless,
            presses=presses,
            output=output,
            log_path=log,
        )
    if output and count:
        console.print(f"Wrote {output.absolute()}")
