"""`arsketch train`"""

from pathlib import Path
from typing import Annotated

import typer

from arsketch.cli.options import Changes, Data, PerCategory, Photos, PipelineName, Seed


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
    from arsketch.io.console import console
    from arsketch.io.files import check_writable, same_file
    from arsketch.io.images import SUFFIXES
    from arsketch.lab.containers import list_files
    from arsketch.lab.datasets import load_dataset
    from arsketch.recognition.bovw import PRESETS, Pipeline, save_pipeline
    from arsketch.recognition.bovw.config import choose_steps, names_a_file

    if pipeline not in PRESETS and not names_a_file(pipeline):
        raise typer.BadParameter(f"give a TOML file, or choose from: {', '.join(PRESETS)}", param_hint="--pipeline")
    steps = choose_steps(pipeline, changes or ())
    if photos:
        steps.check_for_photos()
    inputs = [data] + [Path(pipeline)] * (pipeline not in PRESETS)
    if output.suffix.lower() in (*SUFFIXES, ".ndjson") and output.exists():
        inputs += [file.path for file in list_files(data).values()]
    if output.is_dir() or any(same_file(output, read) for read in inputs):
        raise ArsketchError(f"{output} is a folder, or one of the inputs. Give -o a new file's name.")
    check_writable(output)
    dataset = load_dataset(data, photos, per_category)
    trained = Pipeline.train(steps, dataset.lines, dataset.labels, photos=photos, seed=seed)
    save_pipeline(trained, output)
    kind = "photographs" if photos else "drawings"
    console.print(
        f"Trained on {len(dataset.labels)} {kind} of {len(trained.labels)} categories. Use: --recognizer {output}"
    )
    raise typer.Exit(1 if dataset.unreadable else 0)
