import itertools
import json
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pypdfium2
import pytest

from arsketch.errors import ArsketchError
from arsketch.sheet import DRAWING_MM, MARKERS, PAPERS_MM, marker_cells, write_pdf
from arsketch.simulation import printed_page


def rasterise(path, px_per_mm=5):
    page = pypdfium2.PdfDocument(path)[0]
    size_mm = np.array(page.get_size()) * 25.4 / 72
    return page.render(scale=px_per_mm * 25.4 / 72 - 1e-6).to_numpy()[..., :3].copy(), size_mm


def printed_mm(picture, size_mm):
    """Sheet coordinates of every pixel that is not white."""
    rows, columns = np.nonzero(picture.min(axis=2) < 250)
    return (np.c_[columns + 0.5, rows + 0.5] / picture.shape[1::-1] - 0.5) * size_mm * (1, -1)


@pytest.mark.parametrize("paper", PAPERS_MM)
def test_stock_aruco_finds_the_markers_where_the_json_says(paper, tmp_path):
    command = [
        sys.executable,
        "-m",
        "arsketch",
        "sheet",
        "--paper",
        paper,
        "-o",
        tmp_path / "é.pdf",
        "--json",
    ]
    layout = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    picture, size_mm = rasterise(tmp_path / "é.pdf")
    assert size_mm == pytest.approx(layout["paper_mm"], abs=0.01)
    dictionary = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, layout["dictionary"]))
    corners, ids, _ = cv2.aruco.ArucoDetector(dictionary).detectMarkers(picture)
    found = dict(zip(ids.ravel(), corners, strict=True))
    assert sorted(found) == sorted(marker["id"] for marker in layout["markers"])
    for marker in layout["markers"]:
        seen = ((found[marker["id"]][0] + 0.5) / picture.shape[1::-1] - 0.5) * size_mm * (1, -1)
        assert np.abs(seen - marker["corners_mm"]).max() < 0.4


@pytest.mark.parametrize("paper", PAPERS_MM)
def test_the_kept_pdf_is_current_and_clear_of_margins_and_the_drawing_area(paper, tmp_path):
    write_pdf(tmp_path / "a.pdf", paper)
    write_pdf(tmp_path / "b.pdf", paper)
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()
    assert b"/Subtype /Image" not in (tmp_path / "a.pdf").read_bytes()
    picture, size_mm = rasterise(tmp_path / "a.pdf")
    kept, _ = rasterise(Path(__file__).parents[2] / "markers" / f"sheet-{paper}.pdf")
    assert np.abs(picture.astype(int) - kept).mean() < 0.05
    ink = np.abs(printed_mm(picture, size_mm))
    smallest_paper = np.min(list(PAPERS_MM.values()), axis=0)
    assert (ink.max(axis=0) < smallest_paper / 2 - (12.4, 7.7)).all()
    assert np.linalg.norm((ink - np.divide(DRAWING_MM, 2)).clip(0), axis=1).min() > 2.4


def test_the_simulated_page_matches_the_pdf(tmp_path):
    write_pdf(tmp_path / "sheet.pdf")
    picture, _ = rasterise(tmp_path / "sheet.pdf", 10)
    difference = cv2.resize(picture, None, fx=0.2, fy=0.2, interpolation=cv2.INTER_AREA).astype(int)
    difference = np.abs(difference - printed_page("a4", 2))
    assert difference.mean() < 0.5
    assert np.percentile(difference, 99.9) < 60


def test_no_marker_resembles_another_or_a_mirror_image():
    patterns = [cells for marker in MARKERS for cells in (marker_cells(marker), marker_cells(marker)[:, ::-1])]
    turned = [np.rot90(cells, turns) for cells in patterns for turns in range(4)]
    assert min((a != b).sum() for a, b in itertools.combinations(turned, 2)) >= 4


def test_unknown_paper_is_refused(tmp_path):
    with pytest.raises(ArsketchError, match="a4 or letter"):
        write_pdf(tmp_path / "sheet.pdf", "a3")
