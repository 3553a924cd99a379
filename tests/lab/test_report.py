import csv
import re
import shutil

import numpy as np
import pytest
from selenium import webdriver

from arsketch.lab.datasets import Dataset, Lines
from arsketch.lab.report import write_report
from arsketch.lab.report.charts import accuracy_axis, value_axis
from arsketch.lab.trials import NEVER, Trial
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
    "evaluate", "recogniser", "net", 0, 0, np.array([0]), np.array([4]), np.array([NEVER]), other_labels=("dog",)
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
    assert "nan%" not in page


def test_axes_enclose_their_values():
    rng = np.random.default_rng(0)
    for values in ([0], [1], [0, 1], [0.5], *(rng.random(3) ** rng.uniform(0, 4) for _ in range(200))):
        axis = accuracy_axis(values)
        assert 2 <= len(axis.ticks) <= 6
        assert 0 <= axis.low <= min(values) <= max(values) <= axis.high <= 1
    assert [value_axis(values).at(values[1]) for values in ([0.1, 1, 10], [32, 48, 64], [0, 1, 100])] == [50, 50, 1]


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

    middle = "e.getBoundingClientRect().x + e.getBoundingClientRect().width / 2"
    ticks = each("#steps .scale text", f"[{middle}, +e.textContent]")
    marks = each("#steps .row .thesis", middle) + each("#steps .median", middle)
    assert np.interp(marks, *np.transpose(ticks)) == pytest.approx([30, 40, 57.5], abs=0.5)
    encoding, classifier = each(".bar i", "e.getBoundingClientRect().width")
    assert encoding / classifier == pytest.approx(3, abs=0.05)
