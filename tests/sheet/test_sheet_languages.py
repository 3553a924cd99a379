"""The sheet in each language."""

import numpy as np
import pypdfium2
import pytest
from typer.testing import CliRunner

from arsketch.cli import app
from arsketch.drawing import read_sheet
from arsketch.geometry import Camera, Sighting
from arsketch.io.settings_file import change_settings
from arsketch.labels.phrases import SheetPhrase
from arsketch.labels.translation import LANGUAGES, Translation, load_translation
from arsketch.sheet import write_pdf
from arsketch.sheet.artwork import Text, artwork
from arsketch.simulation import Webcam, sheet_pose
from tests.figures import FIGURES, draw
from tests.sheet.test_sheet import printed_mm, rasterise

CAMERA, POSE = Camera.typical((1280, 720)), sheet_pose(20, 10, 380)
WORDY = Translation(dict.fromkeys(SheetPhrase, "Ärger, Übung und ¿Qué? " * 4))


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    """Each language's PDF as a picture, with its size in millimetres."""
    folder = tmp_path_factory.mktemp("sheets")
    translations = {code: load_translation(code) for code in LANGUAGES} | {"wordy": WORDY}
    for name, translation in translations.items():
        write_pdf(folder / f"{name}.pdf", "a4", translation)
    return {name: rasterise(folder / f"{name}.pdf", 4) for name in translations}


def read(page):
    return read_sheet([(Webcam(CAMERA).capture(page, POSE), Sighting(POSE, CAMERA))])


def printed_words(path, *options):
    result = CliRunner().invoke(app, ["sheet", "-o", path, *options])
    return pypdfium2.PdfDocument(path)[0].get_textpage().get_text_range() if result.exit_code == 0 else result.exception


@pytest.mark.parametrize("language", [*list(LANGUAGES)[1:], "wordy"])
def test_only_the_small_print_changes_and_it_keeps_clear_of_the_markers_and_the_frame(pages, language):
    (page, size_mm), (english, _) = pages[language], pages["en"]
    changed = np.abs(printed_mm(np.where(page == english, 255, 0), size_mm))
    assert changed[:, 0].max() < 54 and changed[:, 1].min() > 78 and changed[:, 1].max() < 97


@pytest.mark.parametrize("language", LANGUAGES)
def test_shipped_words_fit_at_full_size(language):
    sizes = [shape.size_mm for shape in artwork(load_translation(language)) if isinstance(shape, Text)]
    assert sizes == [11, 4, 4.6, 2.8]


@pytest.mark.parametrize("language", [*LANGUAGES, "wordy"])
def test_the_camera_reads_every_language_s_sheet_alike_whatever_the_system_s(pages, language, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "it")
    page = pages[language][0]
    assert read(page) is None
    drawing = read(draw(page.copy(), FIGURES["sun"], size=140, center=np.array([594, 420 + 170])))  # near the words
    assert drawing.center_mm == pytest.approx((0, -42.5), abs=1) and drawing.size_mm == pytest.approx((35, 35), abs=2)


def test_the_command_takes_the_language_given_or_else_the_kept_one_or_else_the_system_s(tmp_path, monkeypatch):
    path = tmp_path / "sheet.pdf"
    monkeypatch.setenv("LANGUAGE", "es_MX")
    assert "muéstralo a la cámara" in printed_words(path)
    (labels := tmp_path / "labels.txt").write_text("this way up = вверх", "utf-8")
    change_settings({"language": "de", "labels": labels})
    assert "вверх" in (words := printed_words(path)) and "Leertaste drücken" in words
    assert "para cima" in printed_words(path, "--language", "pt_BR.UTF-8")
    assert "no translation for the language 'nl'" in str(printed_words(path, "--language", "nl"))
    labels.write_text("this way up = 上", "utf-8")
    assert "cannot print 上. Give --font" in str(printed_words(path))
