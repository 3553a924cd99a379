import csv
import json
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from typer.testing import CliRunner

from arsketch.cli import app
from arsketch.errors import ArsketchError
from arsketch.io.files import ASSETS
from arsketch.lab.cache import Cache, code_digest
from arsketch.lab.experiments import plans, stages
from arsketch.lab.experiments.results_store import ResultsStore
from arsketch.lab.experiments.runner import Runner
from arsketch.lab.experiments.study import STUDY
from arsketch.lab.workers import Workers
from arsketch.recognition.bovw.config import choose_steps
from arsketch.recognition.bovw.step import VARIANTS

SMALL = ["words=12", "samples=1000", "iterations=2"]
SET_SMALL = [part for change in SMALL for part in ("--set", change)]


def lab(*arguments):
    done = CliRunner().invoke(app, ["lab", *map(str, arguments), *SET_SMALL, "--json"], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return [json.loads(line) for line in done.stdout.splitlines()]


def sweep_of(runner, name, values):
    variants = {value: choose_steps("fast", [*SMALL, f"{name}={value}"]) for value in values}
    return list(plans.sweep(plans.Protocol(2).split(runner.dataset.labels, 6), name, variants))


@pytest.mark.parametrize("seed", range(5))
def test_folds_are_even_disjoint_and_nested(seed):
    rng = np.random.default_rng(seed)
    labels = rng.permutation(np.repeat(list("abcde"), rng.integers(4, 20, 5)))
    protocol = plans.Protocol(4, seed=seed)
    few, many = protocol.split(labels, 8), protocol.split(labels, 100)
    assert sorted(np.concatenate([fold.test for fold in many])) == list(range(len(labels)))
    assert set(few[0].train) | set(few[0].test) <= set(many[0].train) | set(many[0].test)
    for fold in few + many:
        assert not set(fold.train) & set(fold.test)
    for label in "abcde":
        counts = [(labels[fold.test] == label).sum() for fold in few]
        assert max(counts) - min(counts) <= 1
        assert sum(counts) == min(8, (labels == label).sum())


def test_the_study_tries_every_variant():
    tried = {(step.role, step.name) for each in STUDY.values() for variant in each for step in variant.steps.active()}
    assert tried == {(role, name) for role in VARIANTS for name in VARIANTS[role]}


def test_a_dictionary_sees_only_its_fold_s_training_sketches_and_is_shared(drawings, tmp_path, monkeypatch):
    seen, learn = [], stages.learn_words
    monkeypatch.setattr(
        stages, "learn_words", lambda steps, lines, seed: seen.append(lines) or learn(steps, lines, seed)
    )
    runner = Runner(drawings, tmp_path, 10**8)
    runs = sweep_of(runner, "encoding", ["hard", "llc"])
    trials = runner.run(runs, Workers(1))
    assert [lines.packed for lines in seen] == [runner.dataset.lines.take(run.fold.train).packed for run in runs[:2]]
    assert min(trial.accuracy for trial in trials) > 0.8

    monkeypatch.setattr(stages, "Vectorizer", None)  # another C needs neither words nor vectors again
    assert len(runner.run(sweep_of(runner, "c", [0.5, 2]), Workers(1))) == 4
    assert len(seen) == 2


def test_the_cache_keeps_the_newest_within_its_limit(tmp_path):
    cache = Cache(tmp_path, 30_000)
    for number in range(6):
        cache.put(str(number), {"values": np.full(1000, number, float)})
        os.utime(tmp_path / f"{number}.stage", (number, number))
        assert sum(path.stat().st_size for path in tmp_path.iterdir()) <= 30_000
    cache.put("huge", {"values": np.zeros(10_000)})
    assert [number for number in range(6) if cache.get(str(number))] == [3, 4, 5]
    (tmp_path / "5.stage").write_bytes((tmp_path / "5.stage").read_bytes()[:500])
    assert (cache.get("4")["values"][0], cache.get("5"), cache.get("huge")) == (4, None, None)


def test_an_edit_in_a_subpackage_of_drawing_makes_the_data_be_read_again(drawings, tmp_path, monkeypatch):
    (module := tmp_path / "code/drawing/plain/reading.py").parent.mkdir(parents=True)
    monkeypatch.setattr("arsketch.lab.cache.PACKAGE", tmp_path / "code")
    monkeypatch.setattr("arsketch.lab.experiments.runner.code_digest", code_digest.__wrapped__)
    readings = []
    for text in ("SIDE = 800", "SIDE = 800", "SIDE = 600"):
        module.write_text(text)
        Runner(drawings, tmp_path / "lab", 10**8, False, 1)
        readings.append(len(list((tmp_path / "lab/cache").iterdir())))
    assert readings == [1, 1, 2]


def test_one_folder_gathers_all_three_experiments(drawings, tmp_path):
    where = [drawings, "-o", tmp_path, "--folds", 2, "--jobs", 1]
    studied = lab("study", *where, "--step", "sampling", "--set", "trees=20")
    swept = lab("sweep", *where, "σ", "1,3", "--pipeline", "fast")
    sized = lab("sizes", *where, "--pipeline", "fast")
    assert [(row["variant"], row["thesis"]) for row in studied] == [("grid", None), ("point", None)]
    assert [(row["group"], row["variant"]) for row in swept] == [("sigma", "1"), ("sigma", "3")]
    assert [row["train_size"] for row in sized] == [1, 1.5, 2, 3]
    assert sized[0]["accuracy"] > 0.8
    with (tmp_path / "trials.csv").open(encoding="utf-8-sig") as file:
        assert len(list(csv.DictReader(file))) == 2 * (2 + 2 + 4)
    with pytest.raises(ArsketchError, match="other data"):
        ResultsStore(tmp_path, "another data set")


def test_nothing_in_a_report_names_a_file(drawings, tmp_path):
    data, out = shutil.copytree(drawings, tmp_path / "zelda-class"), tmp_path / "zelda-out"
    for picture in list(data.glob("*/*.png")):
        picture.rename(picture.with_stem(f"zelda{picture.stem}"))
    (pipeline := tmp_path / "zelda with love.toml").write_text('preset = "fast"')
    where = [data, "-o", out, "--folds", 2, "--jobs", 1, "--pipeline", pipeline]
    lab("sweep", *where, "C", "1")
    lab("sizes", *where, "--sketches", 4)
    mine = shutil.copy(ASSETS / "fast.npz", tmp_path / "zelda.npz")
    CliRunner().invoke(app, list(map(str, ["evaluate", data, "--recognizer", mine, "--report", out / "evaluation"])))

    shared = [*out.rglob("*.html"), *out.rglob("*.csv"), *out.glob("cache/*")]
    assert len(shared) > 10
    assert not [path for path in shared if b"zelda" in path.read_bytes() or tmp_path.name.encode() in path.read_bytes()]
    page = (out / "report.html").read_text(encoding="utf-8")
    assert "custom 1" in page and "in a custom pipeline with words=12" in page


def test_a_dask_cluster_gives_the_same_results(drawings, tmp_path):
    runners = [Runner(drawings, tmp_path / name, 0) for name in "ab"]
    here, there = (
        runner.run(sweep_of(runner, "levels", [1, 2]), workers)
        for runner, workers in zip(runners, (Workers(1), Workers(2, "local")), strict=True)
    )
    assert [trial.ranks.tolist() for trial in here] == [trial.ranks.tolist() for trial in there]
    assert not list(tmp_path.rglob("cache/*"))


CTRL_C_AFTER_THE_FIRST_RUN = """
import os, signal
from arsketch.cli import main
signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background jobs ignore it
replace = os.replace
def replace_then_interrupt(source, target):
    replace(source, target)
    if os.path.basename(os.path.dirname(target)) == "runs":
        signal.raise_signal(signal.SIGINT)
os.replace = replace_then_interrupt
main()
"""


def test_it_resumes_after_ctrl_c(drawings, tmp_path):
    call = ["sweep", drawings, "sigma", "1,2", "--pipeline", "fast", "--folds", 2, "--cache-gb", 0]
    command = [sys.executable, "-c", CTRL_C_AFTER_THE_FIRST_RUN, "lab", *map(str, call), *SET_SMALL, "--jobs", "1"]
    finished = tmp_path / "results" / "runs"
    assert "goes on from here" in subprocess.run([*command, "-o", tmp_path], capture_output=True, text=True).stderr
    before = {path: path.read_bytes() for path in finished.glob("[!.]*")}
    assert len(before) == 1
    resumed, fresh = (lab(*call, "-o", folder, "--jobs", 1) for folder in (tmp_path, tmp_path / "fresh"))
    assert all(path.read_bytes() == content for path, content in before.items())
    assert [row["accuracy"] for row in resumed] == [row["accuracy"] for row in fresh]
