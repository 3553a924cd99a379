"""`arsketch train`"""

from pathlib import Path
from typing import Annotated

import typer

Data = Annotated[
    Path, typer.Argument(metavar="DIR", help="A folder per category, a zip of one, or Quick, Draw! files.")
]
PipelineName = Annotated[
    str, typer.Option(metavar="NAME|FILE", help="full, fast, full-llc, full-soft, baseline, or a TOML file.")
]
Changes = Annotated[
    list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Change a step or a setting. Repeatable.")
]
Photos = Annotated[bool, typer.Option("--photos", help="The pictures are ordinary photographs, not drawings.")]
PerCategory = Annotated[int | None, typer.Option(min=1, metavar="N", help="Read only this many of each category.")]
Seed = Annotated[int, typer.Option(min=0, max=1_000_000, metavar="N", help="For all that is drawn at random.")]


def train(
    data: Data,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The recogniser to write.")],
    pipeline: PipelineName = "full",
    changes: Changes = None,
    photos: Photos = False,
    per_category: PerCategory = None,
    seed: Seed = 0,
) -> None:
    """Train a recogniser on your own categories."""
    from arsketch.errors import ArsketchError
    from arsketch.files import atomic_path, same_file
    from arsketch.lab.containers import list_files
    from arsketch.lab.datasets import load_dataset
    from arsketch.pictures import SUFFIXES
    from arsketch.progress import console
    from arsketch.recognition.bovw import PRESETS, Pipeline, save_pipeline
    from arsketch.recognition.bovw.choosing import choose_steps

    if pipeline not in PRESETS and not (Path(pipeline).suffix or Path(pipeline).exists()):
        raise typer.BadParameter(f"give a TOML file, or choose from: {', '.join(PRESETS)}", param_hint="--pipeline")
    steps = choose_steps(pipeline, changes or ())
    if photos:
        steps.check_for_photos()
    inputs = [data] + [Path(pipeline)] * (pipeline not in PRESETS)
    if output.suffix.lower() in (*SUFFIXES, ".ndjson") and output.exists():
        inputs += [file.path for file in list_files(data).values()]
    if output.is_dir() or any(same_file(output, read) for read in inputs):
        raise ArsketchError(f"{output} is a folder, or one of the inputs. Give -o a new file's name.")
    with atomic_path(output) as partial:  # a place that cannot be written fails now, not after the training
        dataset = load_dataset(data, photos, per_category)
        trained = Pipeline.train(steps, dataset.lines, dataset.labels, photos=photos, seed=seed)
        save_pipeline(trained, partial)
    kind = "photographs" if photos else "drawings"
    console.print(
        f"Trained on {len(dataset.labels)} {kind} of {len(trained.labels)} categories. Use: --recognizer {output}"
    )
    raise typer.Exit(1 if dataset.unreadable else 0)
