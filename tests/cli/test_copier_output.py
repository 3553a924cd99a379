"""What a school's copier makes: many pages in a file, and two sheets on a page. No command may lose a drawing."""

import json
import zipfile

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from arsketch.cli import app
from arsketch.drawing import read_file
from arsketch.lab.datasets import load_dataset
from arsketch.recognition import taught_categories
from arsketch.retrieval import open_index, update_index
from arsketch.simulation import printed_page
from tests.figures import FIGURES, clean, draw, likeness, white


def sheet(name):
    return draw(printed_page(), FIGURES[name], medium="marker") if name else printed_page()


def save_pages(pages, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    first, *rest = map(Image.fromarray, pages)
    first.save(path, save_all=True, append_images=rest)
    return path


def arsketch(*arguments):
    done = CliRunner().invoke(app, list(map(str, arguments)))
    assert done.exit_code == 0, done.output
    return done


@pytest.fixture(scope="module")
def scan(tmp_path_factory):
    """A house; an empty back; a sun and a ladder side by side."""
    pages = [clean("house"), white(), np.hstack([sheet("sun"), sheet("ladder")])]
    return save_pages(pages, tmp_path_factory.mktemp("copier") / "class" / "scan.pdf")


def test_recognize_gives_a_line_for_each_and_counts_what_it_skips(scan, tmp_path):
    (tmp_path / "scan.pdf").write_bytes(scan.read_bytes())
    for name in ("notes.docx", "photo.cr2", ".DS_Store"):
        (tmp_path / name).touch()
    done = arsketch("recognize", tmp_path, "--json", "--recognizer", "net")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    said = [(line["page"], line["sheet_number"], line["guesses"] and line["guesses"][0]["label"]) for line in lines]
    assert said == [(1, 1, "house"), (2, 1, []), (3, 1, "sun"), (3, 2, "ladder")]
    assert "2 (notes.docx, photo.cr2)" in done.stderr


def test_index_and_search_know_each_by_its_page(scan, tmp_path):
    assert update_index(scan.parent, tmp_path / "index", "hausdorff").sketches == 3
    assert update_index(scan.parent, tmp_path / "index").read == 0
    lines = map(json.loads, arsketch("search", tmp_path / "index", scan, "--json", "--top", 1).stdout.splitlines())
    found = [[(one["page"], one["sheet_number"], one["distance"]) for one in line["results"]] for line in lines]
    assert found == [[(1, 1, 0)], [], [(3, 1, 0)], [(3, 2, 0)]]


def test_a_file_that_is_saved_again_with_another_page_is_not_doubled(tmp_path):
    for names in (["house", "sun"], ["house", "sun", "ladder"]):
        save_pages(map(clean, names), tmp_path / "all" / "scan.tif")
        update_index(tmp_path / "all", tmp_path / "index", "hausdorff")
    assert len(open_index(tmp_path / "index")) == 3


def test_teach_takes_each_and_passes_over_empty_pages(scan):
    arsketch("teach", "things", scan)
    assert [category.count for category in taught_categories()] == [3]


def test_a_data_set_has_an_example_for_each(scan, tmp_path):
    with zipfile.ZipFile(tmp_path / "data.zip", "w") as archive:
        archive.write(scan, "things/scan.pdf")
    places = ["(page 1)", "(page 3, sheet 1)", "(page 3, sheet 2)"]
    assert load_dataset(tmp_path / "data.zip").names == [f"things/scan.pdf {place}" for place in places]
    assert len(load_dataset(scan.parents[1], per_category=2).names) == 2


@pytest.mark.parametrize("mirrored", [False, True])
def test_sheets_come_in_reading_order_and_a_blank_one_hides_none(tmp_path, mirrored):
    rows = [["house", None], ["sun", "ladder"]]
    page = np.vstack([np.hstack([sheet(name)[:, :: -1 if mirrored else 1] for name in row]) for row in rows])
    house, blank, sun, ladder = (one.drawing for one in read_file(save_pages([page], tmp_path / "four.tif")))
    assert blank is None and min(likeness(house, "house"), likeness(sun, "sun"), likeness(ladder, "ladder")) > 0.9


def test_a_sheet_that_only_peeks_into_the_picture_is_not_read(tmp_path):
    page = np.hstack([sheet("house"), sheet("sun")[:, :250]])
    [reading] = read_file(save_pages([page], tmp_path / "one.tif"))
    assert likeness(reading.drawing, "house") > 0.9
