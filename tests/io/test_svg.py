import base64
import io

import numpy as np
import pytest
from PIL import Image

from arsketch.drawing import read_picture
from arsketch.errors import ArsketchError
from arsketch.io.images import load_picture
from tests.figures import FIGURES, clean, likeness, svg

HOUSE = svg(FIGURES["house"])
OPENING = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">'
SAVED = {
    "tu-berlin": HOUSE.encode(),
    "bom-crlf": HOUSE.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": HOUSE.replace("utf-8", "utf-16").encode("utf-16"),
    "notepad-utf-16": HOUSE.encode("utf-16"),
    "blank-first-line": f"\n{HOUSE}".encode(),
    "no-namespace": HOUSE.replace('xmlns="http://www.w3.org/2000/svg"', "").encode(),
    "millimetres": HOUSE.replace("<svg ", '<svg width="210mm" height="297mm" ').encode(),
    "no-size": HOUSE.replace('viewBox="0 0 800 800"', "").encode(),
    "huge-page": HOUSE.replace("<svg ", '<svg width="900000" height="900000" ').encode(),
    "white-pen": HOUSE.replace("black", "white").encode(),
    "style-sheet": HOUSE.replace('stroke="black"', "")
    .replace("</svg>", "<style>path{stroke:red}</style></svg>")
    .encode(),
}


@pytest.mark.parametrize("name", SAVED)
def test_an_svg_gives_the_sketch_that_its_picture_does(name, tmp_path):
    (tmp_path / "Häuschen 家.SVG").write_bytes(SAVED[name])
    assert likeness(read_picture(tmp_path / "Häuschen 家.SVG"), "house") > 0.95


def copies(levels):
    groups = (f'<g id="g{level + 1}">' + f'<use href="#g{level}"/>' * 10 + "</g>" for level in range(levels))
    return f'{OPENING}<path id="g0" d="M0 0 9 9"/>{"".join(groups)}</svg>'


def wrapped_picture():
    Image.fromarray(clean("sun")).save(png := io.BytesIO(), "PNG")
    data = base64.b64encode(png.getvalue()).decode()
    return f'{OPENING}<image width="99" height="99" href="data:image/png;base64,{data}"/></svg>'


BAD = {
    "empty": ("", "not an SVG"),
    "short": (HOUSE[:500], "cut short"),
    "html": ("<html/>", "not an SVG"),
    "entities": (f'<!DOCTYPE svg [<!ENTITY a "b">]>{OPENING}&a;</svg>', "entities"),
    "copies": (copies(12), "shapes"),
    "loop": (f'{OPENING}<g id="a"><use href="#a"/></g></svg>', "too deeply"),
    "deep": (OPENING + "<g>" * 20_000 + "</g>" * 20_000 + "</svg>", "too deeply"),
    "large": (HOUSE + " " * 20_000_000, "20 MB"),
    "no-area": ('<svg width="0" height="0"/>', "cannot be drawn"),
    "sliver": ('<svg width="1e9" height="1e-9"/>', None),
    "picture": (wrapped_picture(), "only a picture"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_svg_is_refused_with_the_cause(name, tmp_path):
    text, cause = BAD[name]
    (tmp_path / "bad.svg").write_text(text)
    if cause is None:
        assert read_picture(tmp_path / "bad.svg") is None
        return
    with pytest.raises(ArsketchError, match=cause):
        load_picture(tmp_path / "bad.svg")


def test_an_svg_cannot_show_another_file(tmp_path):
    Image.new("RGB", (9, 9)).save(tmp_path / "private.png")
    link = f'<image width="800" height="800" href="{tmp_path / "private.png"}"/></svg>'
    linking = load_picture(tmp_path / "a.svg", HOUSE.replace("</svg>", link).encode())
    assert np.array_equal(linking, load_picture(tmp_path / "a.svg", HOUSE.encode()))
