import os
from functools import cache

import numpy as np
import pypdfium2
import pytest

from arsketch.sheet import write_pdf
from arsketch.simulation.demo.doodles import Doodle, pen
from arsketch.simulation.demo.drawing_animation import DrawingAnimation
from arsketch.simulation.pens import USUAL_RGB

PX_PER_MM = 4

os.environ["LANGUAGE"] = "en"  # whatever the machine has; set here so that every fixture and subprocess sees it


@pytest.fixture(scope="session")
def drawn_on(tmp_path_factory):
    """The real PDF as a BGR picture, with a doodle's lines on it in an ordinary pen."""
    path = tmp_path_factory.mktemp("sheet") / "sheet.pdf"
    write_pdf(path, "a4")
    printed = np.array(pypdfium2.PdfDocument(path)[0].render(scale=PX_PER_MM * 25.4 / 72).to_numpy()[..., :3])

    @cache
    def draw(doodle, medium="marker", size_mm=100, center_mm=(0, 0), colored=False):
        if doodle is None:
            return printed
        doodle = Doodle(doodle.lines, pen(medium, USUAL_RGB[medium]), doodle.colors if colored else ())
        animation = DrawingAnimation(printed, PX_PER_MM, doodle.layers(size_mm, center_mm))
        animation.draw_until(1)
        return animation.page

    return draw


@pytest.fixture(autouse=True)
def private_user_data(tmp_path_factory, monkeypatch):
    """Keep every test, and the commands it starts, out of the real user's folder."""
    monkeypatch.setenv("ARSKETCH_DATA", str(tmp_path_factory.mktemp("user-data")))
