"""`arsketch lab study`, `sweep` and `sizes`"""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arsketch.cli.options import Changes, Data, Json, PerCategory, Photos, PipelineName, Seed, split_commas

if TYPE_CHECKING:
    from arsketch.lab.experiments.plans import Run
    from arsketch.lab.workers import Workers

app = typer.Typer(help="Run the experiments of Scheer's thesis.", no_args_is_help=True)

Folder = Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="For the report, results and cache.")]
Sketches = Annotated[int, typer.Option(min=2, metavar="N", help="Cross-validate on this many of each category.")]
Folds = Annotated[int, typer.Option(min=2, max=100, metavar="N", help="The parts of the cross-validation.")]
Repeats = Annotated[int, typer.Option(min=1, max=10, metavar="N", help="Run each fold this many times.")]
Jobs = Annotated[int | None, typer.Option(min=1, metavar="N", help="Processes. [default: as many as fit in 6 GB]")]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to run on, or `local`.")]
CacheGb = Annotated[float, typer.Option(min=0, max=1e6, metavar="GB", help="The most disk space for shared stages.")]
FOLDER, CACHE_GB = Path("arsketch-lab"), 4.0


@app.command()
def study(
    data: Data,
    output: Folder = FOLDER,
    step: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this step. Repeatable.")] = None,
    changes: Changes = None,
    sketches: Sketches = 24,
    folds: Folds = 3,
    repeats: Repeats = 1,
    seed: Seed = 0,
    per_category: PerCategory = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    cache_gb: CacheGb = CACHE_GB,
    as_json: Json = False,
) -> None:
    """Compare the variants of each step, as section 4 does."""
    from arsketch.lab.experiments import plans
    from arsketch.lab.workers import Workers
    from arsketch.recognition.bovw.config import parse_changes

    protocol = plans.Protocol(folds, repeats, seed)
    variants = plans.study_variants(step or (), parse_changes(changes or ()))
    _run_experiment(
        lambda labels: plans.study(protocol.split(labels, sketches), variants),
        f"Study{_with(changes)}: {protocol}, on up to {sketches} sketches of each category.",
        data=data,
        photos=False,
        per_category=per_category,
        folder=output,
        cache_gb=cache_gb,
        workers=Workers(jobs, cluster),
        as_json=as_json,
    )


@app.command()
def sweep(
    data: Data,
    setting: Annotated[str, typer.Argument(help="Such as patch, step, sigma, words, lambda, C or encoding.")],
    values: Annotated[list[str], typer.Argument(help="Such as 100,250,500.")],
    output: Folder = FOLDER,
    pipeline: PipelineName = "full",
    changes: Changes = None,
    sketches: Sketches = 24,
    folds: Folds = 3,
    repeats: Repeats = 1,
    seed: Seed = 0,
    photos: Photos = False,
    per_category: PerCategory = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    cache_gb: CacheGb = CACHE_GB,
    as_json: Json = False,
) -> None:
    """Try one pipeline with several values of one setting."""
    from arsketch.lab.experiments import plans
    from arsketch.lab.workers import Workers
    from arsketch.recognition.bovw.config import choose_steps, parse_value, setting_name

    protocol, name = plans.Protocol(folds, repeats, seed), setting_name(setting)
    listed = split_commas(values)
    if not listed:
        raise typer.BadParameter("give at least one", param_hint="VALUES")
    variants = {parse_value(value): choose_steps(pipeline, [*(changes or ()), f"{name}={value}"]) for value in listed}
    _run_experiment(
        lambda labels: plans.sweep(protocol.split(labels, sketches), name, variants),
        f"Sweep of {name} in {Path(pipeline).stem}{_with(changes)}: {protocol}, on up to {sketches} of each category.",
        data=data,
        photos=photos,
        per_category=per_category,
        folder=output,
        cache_gb=cache_gb,
        workers=Workers(jobs, cluster),
        as_json=as_json,
    )


@app.command()
def sizes(
    data: Data,
    output: Folder = FOLDER,
    pipeline: Annotated[
        list[str] | None, typer.Option(metavar="NAME|FILE", help="Repeatable. [default: the five presets]")
    ] = None,
    changes: Changes = None,
    sketches: Annotated[
        list[int] | None, typer.Option(min=2, metavar="N", help="A size to try. Repeatable. [default: four quarters]")
    ] = None,
    folds: Folds = 4,
    repeats: Repeats = 1,
    seed: Seed = 0,
    photos: Photos = False,
    per_category: PerCategory = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    cache_gb: CacheGb = CACHE_GB,
    as_json: Json = False,
) -> None:
    """Cross-validate on more and more of the data, as section 5 does."""
    from arsketch.lab.experiments import plans
    from arsketch.lab.workers import Workers
    from arsketch.recognition.bovw import PRESETS
    from arsketch.recognition.bovw.config import choose_steps

    protocol = plans.Protocol(folds, repeats, seed)
    names = pipeline or [name for name in PRESETS if not (photos and name == "baseline")]
    pipelines = {name.removesuffix(".toml") + _with(changes): choose_steps(name, changes or ()) for name in names}
    _run_experiment(
        lambda labels: plans.sizes(labels, protocol, pipelines, sketches or ()),
        f"Sizes: {protocol}.",
        data=data,
        photos=photos,
        per_category=per_category,
        folder=output,
        cache_gb=cache_gb,
        workers=Workers(jobs, cluster),
        as_json=as_json,
    )


def _with(changes: list[str] | None) -> str:
    return f" with {', '.join(changes)}" if changes else ""


def _run_experiment(
    plan: Callable[[list[str]], Iterable["Run"]],
    method: str,
    *,
    data: Path,
    photos: bool,
    per_category: int | None,
    folder: Path,
    cache_gb: float,
    workers: "Workers",
    as_json: bool,
) -> None:
    import json

    from arsketch.io.console import console
    from arsketch.lab.experiments.results_store import ResultsStore, without_file_names
    from arsketch.lab.experiments.runner import Runner
    from arsketch.lab.experiments.summary import summarize
    from arsketch.lab.report import check_report_folder, write_report

    check_report_folder(folder)
    try:
        runner = Runner(data, folder, int(cache_gb * 1e9), photos, per_category)
        store = ResultsStore(folder, runner.data)
        runs = list(plan(runner.dataset.labels))
        trials = runner.run(runs, workers)
    except KeyboardInterrupt:
        console.print("Stopped. The same command goes on from here.")
        raise typer.Exit(130) from None
    store.write([run.section for run in runs], trials, method)
    for row in summarize(trials):
        typer.echo(json.dumps(vars(row)) if as_json else row)

    everything, methods, aliases = without_file_names(*store.read())
    for name, alias in aliases.items():
        console.print(f"The report calls {name} “{alias}”.")
    report = write_report(folder, "Bag-of-words experiments", methods, runner.dataset, everything)
    console.print(f"The report is {report}")
    raise typer.Exit(1 if runner.dataset.unreadable else 0)
