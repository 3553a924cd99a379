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
    from arsketch.lab.datasets import load_dataset
    from arsketch.progress import console
    from arsketch.recognition.bovw import PRESETS, Pipeline, save_pipeline

    if pipeline not in PRESETS:
        raise typer.BadParameter(f"choose from: {', '.join(PRESETS)}", param_hint="--pipeline")
    with atomic_path(output) as partial:  # a place that cannot be written fails now, not after the training
        dataset = load_dataset(folder)
        read = dataset.lines
        trained = Pipeline.train(PRESETS[pipeline], read, dataset.labels)
        save_pipeline(trained, partial)
    console.print(f"Trained on {len(read)} drawings of {len(trained.labels)} categories. Use: --recognizer {output}")
    raise typer.Exit(1 if dataset.unreadable else 0)
