"""`arsketch demo`"""

from contextlib import closing
from pathlib import Path

from arsketch.cli.kept_options import with_kept_words
from arsketch.cli.options import Display, Font, Frames, Headless, Labels, Language, LogFile, Output


def demo(
    headless: Headless = False,
    display: Display = None,
    language: Language = None,
    labels: Labels = None,
    font: Font = None,
    output: Output = None,
    log: LogFile = None,
    frames: Frames = None,
) -> None:
    """Watch the app work on a simulated camera: no printer or webcam needed."""
    from arsketch.cli.destinations import check_outputs
    from arsketch.frontends.desktop import play
    from arsketch.frontends.frame_log import FrameLog
    from arsketch.io.console import console
    from arsketch.io.files import unused_path
    from arsketch.labels.translation import load_translation
    from arsketch.live.settings import Settings
    from arsketch.simulation.demo import DemoSource
    from arsketch.ui.window import check_display_number, display_problem

    language, labels, font = with_kept_words(language, labels, font)
    check_outputs({"--output": output, "--log": log}, {"--labels": labels, "--font": font})
    with closing(DemoSource(frames, load_translation(language).language)) as source:
        windowed = not headless and display_problem() is None
        if not windowed:
            output = output or unused_path(Path("arsketch-demo.mp4"))
            console.print(f"{'' if headless else 'No window can open here. '}Recording the demo…")
        elif display is not None:
            check_display_number(display)
        count = play(
            source,
            Settings(language=language, labels=labels, font=font),
            windowed=windowed,
            display=display,
            presses=source.presses,
            output=output,
            log=FrameLog(log) if log else None,
        )
    if output and count:
        console.print(f"Wrote {output.absolute()}")
