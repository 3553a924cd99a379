import csv
import re
import shutil

import numpy as np
import pytest
from selenium import webdriver

from arsketch.lab.datasets import Dataset, Lines
from arsketch.lab.report import charts, write_report
from arsketch.lab.report.results import group_results
from arsketch.lab.trials import UNRANKED, Trial
from tests.figures import true_lines

NAMES = ['<img src=x onerror="alert(1)">', "=1+1", "cat", "家" + "W" * 90]
LINES = Lines([Lines.pack(true_lines("house").astype(np.uint8) * 255)] * 40)
DATASET = Dataset(LINES, [name for name in NAMES for _ in range(10)], [f'"><b>{n}.png' for n in range(40)])


def trial(right, experiment="study", group="encoding", variant="hard", size=10.0, **more):
    """The first `right` of the 40 are right. The rest are taken for the first category, with the truth third."""
    tested = np.arange(40)
    guesses, ranks = np.where(tested < right, tested // 10, 0), np.where(tested < right, 0, 2)
    return Trial(experiment, group, variant, 0, size, tested, guesses, ranks, **more)


STUDY = [trial(right, thesis=0.3, seconds={"encoding": 3.0, "classifier": 1.0}) for right in (12, 16, 20)]
STUDY += [trial(right, variant="<soft>") for right in (22, 24)]
SWEEP = [trial(right, "sweep", "C", str(c), value=c) for right, c in ((12, 0.1), (20, 1.0), (16, 10.0))]
CHOICE = [trial(12, "sweep", "pyramid", choice) for choice in ("True", "False")]
SIZES = [trial(10 + size, "sizes", "size", name, size) for name in ("full", "fast") for size in (8, 4, 2, 2)]


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))[1:]


def test_the_tables_hold_the_best_variants_figures_as_text(tmp_path):
    write_report(tmp_path, "Title", "Method", DATASET, STUDY)
    assert [row[7] for row in table(tmp_path / "trials.csv")] == ["0.3", "0.4", "0.5", "0.55", "0.6"]
    assert table(tmp_path / "top-k.csv") == [["1", "0.575"], ["2", "0.575"], ["3", "1"]]
    assert table(tmp_path / "categories.csv")[1:3] == [["'=1+1", "20", "20", "1"], ["cat", "20", "6", "0.3"]]
    assert table(tmp_path / "confusions.csv") == [["cat", NAMES[0], "14"], [NAMES[3], NAMES[0], "20"]]


NOTHING_RIGHT = Trial(
    "evaluate", "recogniser", "net", 0, 0, np.array([0]), np.array([4]), np.array([UNRANKED]), other_labels=("dog",)
)


@pytest.mark.parametrize(
    ("trials", "own"),
    [
        (STUDY, ["steps", "time"]),
        (SWEEP, ["sweep"]),
        (SWEEP[:1], ["sweep"]),
        (CHOICE, ["sweep"]),
        (SIZES, ["sizes"]),
        ([NOTHING_RIGHT], []),
    ],
)
def test_a_section_stands_only_with_its_data(trials, own, tmp_path):
    page = write_report(tmp_path, "Title", "Method", DATASET, trials).read_text(encoding="utf-8")
    assert set(re.findall(r'<section id="(.*?)"', page)) == {*own, "top-k", "categories"}
    assert "nan%" not in page and ".png" not in page and "://" not in page


def test_a_box_plot_marks_the_medians_and_the_thesis():
    axes = charts.box_plot(group_results(STUDY))
    medians = [line.get_xdata()[0] for line in axes.lines if line.get_linewidth() == 2]
    assert medians == pytest.approx([0.4, 0.575])
    assert [line.get_xydata().tolist() for line in axes.lines if line.get_marker() == "D"] == [[[0.3, 0]]]
    assert [label.get_text() for label in axes.get_yticklabels()] == ["hard", "<soft>"]


def test_time_bars_stack_the_steps():
    axes = charts.time_bars(group_results(STUDY[:3]), ["encoding", "classifier"])
    assert [(bar.get_x(), bar.get_width()) for bar in axes.patches] == [(0, 3), (3, 1)]


@pytest.mark.parametrize(("values", "log"), [([0.1, 1, 10], True), ([32, 48, 64], False), ([0, 1, 100], False)])
def test_a_sweep_is_logarithmic_if_that_spaces_it_evenly(values, log):
    trials = [trial(12, "sweep", "C", str(value), value=value) for value in values]
    assert charts.sweep_curves(group_results(trials)).log == log


@pytest.mark.parametrize("rights", [[0], [40], [20], [0, 40], [39, 40]])
def test_an_accuracy_axis_encloses_its_values_with_ticks_at_whole_percents(rights):
    axes = charts.box_plot(group_results(map(trial, rights)))
    low, high = axes.get_xlim()
    ticks = np.array([100 * tick for tick in axes.get_xticks() if low <= tick <= high])
    assert low < min(rights) / 40 <= max(rights) / 40 < high
    assert len(ticks) and ticks == pytest.approx(ticks.round().clip(0, 100))


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromedriver"):
        pytest.skip("needs Chromium and its driver: scripts/system-packages test")
    options = webdriver.ChromeOptions()
    for argument in ("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--host-resolver-rules=MAP * ~NOTFOUND"):
        options.add_argument(argument)
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as chromium:
        yield chromium


@pytest.mark.parametrize("width", [360, 1280])
def test_the_page_in_a_browser(width, browser, tmp_path):
    page = write_report(tmp_path, "</title><h1>", "<script>", DATASET, STUDY + SWEEP + CHOICE + SIZES)
    size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    browser.get(page.as_uri())

    def each(selector, value):
        return browser.execute_script(f"return [...document.querySelectorAll('{selector}')].map(e => {value})")

    assert browser.get_log("browser") == []  # anything fetched would be blocked, and logged
    assert each("html", "e.scrollWidth <= e.clientWidth") == [True]
    assert (browser.title, each("script", "1")) == ("</title><h1>", [])
    assert sorted(each("h4 span", "e.textContent")) == NAMES
    assert each("img", "e.naturalWidth") == [192] * 24
    assert {"hard", "<soft>", "57.5%"} <= set(each("#steps svg text", "e.textContent"))
