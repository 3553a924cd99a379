"""`arsketch train`"""

from pathlib import Path
from typing import Annotated

import typer


def train(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Holds a folder of pictures per category.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The recogniser to write.")],
    pipeline: Annotated[str, typer.Option(metavar="NAME", help="The thesis's pipeline to train.")] = "full",
) -> None:
    """Train a recogniser on your own categories."""
    from arsketch.files import atomic_path
    from arsketch.lab.datasets import Example, list_examples, read_examples
    from arsketch.progress import console
    from arsketch.recognition.bovw import PRESETS, Pipeline, save_pipeline

    if pipeline not in PRESETS:
        raise typer.BadParameter(f"choose from: {', '.join(PRESETS)}", param_hint="--pipeline")
    examples = list_examples(folder)
    unreadable: list[Example] = []
    with atomic_path(output) as partial:  # a place that cannot be written fails now, not after the training
        drawings = read_examples(examples, "Reading", unreadable)
        read = [(drawing.sketch.lines, label) for drawing, label in drawings if drawing]
        trained = Pipeline.train(PRESETS[pipeline], [lines for lines, _ in read], [label for _, label in read])
        save_pipeline(trained, partial)
    console.print(f"Trained on {len(read)} drawings of {len(trained.labels)} categories. Use: --recognizer {output}")
    raise typer.Exit(1 if unreadable else 0)
