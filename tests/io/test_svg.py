import base64
import gzip
import io
import re

import numpy as np
import pytest
import resvg_py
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
    "compressed": gzip.compress(HOUSE.encode()),
    "entities": HOUSE.replace('.dtd">', '.dtd" [<!ENTITY pen "black">]>').replace('="black', '="&pen;').encode(),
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


PATHS = "".join(re.findall("<path[^>]*>", HOUSE))
LINES = 'fill="none" stroke="#000" stroke-width=".5"'
PAGE = 'viewBox="-10 -10 120 120"'


def styled(attributes=LINES, before="", page=PAGE, paths=PATHS):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {page}>{before}<g {attributes}>{paths}</g></svg>'


def with_css(css):
    return styled('class="a" stroke-width=".5"', f"<style>{css}</style>")


STYLED = {
    "light-dark": styled(f'{LINES} style="stroke:light-dark(#000,#fff);fill:light-dark(transparent,#111)"'),
    "modern-colours": styled('stroke-width=".5" style="stroke:oklch(30% .1 250);fill:rgb(0 0 0 / 0%)"'),
    "colour-mix": styled('stroke-width=".5" stroke="color-mix(in oklab, red 40%, blue)" fill="NONE"'),
    "unknown-colours": styled('stroke-width=".5" stroke="pantone(7)" fill="var(--paper)"'),
    "unknown-over-known": styled(f'{LINES} style="stroke:future(1);fill:future(2);opacity:calc(1)"'),
    "current-colour": styled('stroke-width=".5" stroke="currentcolor" fill="none" color="CanvasText"'),
    "variables": with_css(":root{--ink:#00f;--no:none} .a{stroke:var(--ink,#fff);fill:var(--x,var(--no,rgb(0,0,0)))}"),
    "dark-theme": with_css(".a{stroke:#000;fill:none} @media (prefers-color-scheme:dark){.a{fill:#000}}"),
    "nested-rules": with_css("@media screen{@layer b{svg>g:not(.b){stroke:#000;fill:none!important}}} .a{fill:red}"),
    "drawing-itself": with_css(".a{stroke:#000;fill:none;stroke-dasharray:999;stroke-dashoffset:999;animation:go 2s}"),
    "fading-in": with_css(".a{stroke:#000;fill:none;opacity:0;animation:show 2s forwards}"),
    "other-file": styled("", "<style>@import 'a.css';</style>", paths=PATHS.replace("<path", '<path class="a"')),
    "filter": styled(f'{LINES} filter="url(#f)"', '<filter id="f"><feDropShadow/></filter>'),
    "filter-by-css": with_css(".a{stroke:#000;fill:none;filter:url(#gone) blur(99px)}"),
    "pattern": styled('stroke-width=".5" stroke="url(#p)" fill="url(#p)"', '<pattern id="p"><rect/></pattern>'),
    "picture-mask": styled(f'{LINES} mask="url(#m)"', '<mask id="m"><image href="a.png"/></mask>'),
    "lost-mask": styled(f'{LINES} mask="url(#gone)" clip-path="url(#gone)"'),
    "unknown-background": styled(before='<rect x="-10" y="-10" width="120" height="120" fill="var(--page)"/>'),
    "hairline": styled(LINES.replace(".5", ".002"), page=f'{PAGE} width="210mm" height="297mm"'),
    "hairline-copy": styled(
        'fill="none" stroke="#000" transform="scale(.001)"',
        f'<symbol id="s" viewBox="0 0 100 100"><g stroke-width=".01">{PATHS}</g></symbol>',
        paths='<use href="#s" width="99000" height="99000"/>',
    ),
    "non-scaling": styled(
        'fill="none" stroke="#000" stroke-width="2"',
        "<style>path{vector-effect:non-scaling-stroke} g{transform:scale(100) rotate(0deg)}</style>",
        'width="600" height="600" viewBox="-1000 -1000 12000 12000"',
    ),
    "small-on-its-page": styled(page='viewBox="-700 -700 1500 1500"'),
}


@pytest.mark.parametrize("name", STYLED)
def test_no_styling_hides_the_lines_or_fills_the_shapes(name, tmp_path):
    (tmp_path / "a.svg").write_text(STYLED[name])
    assert likeness(read_picture(tmp_path / "a.svg"), "house") > 0.95
    picture = load_picture(tmp_path / "a.svg")
    assert (picture.min(axis=2) < 128).mean() < 0.05


@pytest.mark.parametrize(
    ("paint", "rgb"),
    [
        ("light-dark(rgb(10, 20, 30), var(--dark, #fff))", (10, 20, 30)),
        ("oklch(62.8% 0.2577 29.23)", (255, 0, 0)),
        ("hsl(120deg 100% 25%)", (0, 128, 0)),
        ("color-mix(in srgb, red 25%, blue)", (64, 0, 191)),
        ("#f00 icc-color(press, 0, 1, 1, 0)", (255, 0, 0)),
        ("url(#gone) teal", (0, 128, 128)),
        ("url('#g')", (0, 0, 255)),
    ],
)
def test_colours_keep_their_values(tmp_path, paint, rgb):
    gradient = '<linearGradient id="g"><stop style="stop-color:light-dark(blue,red)"/></linearGradient>'
    text = f'{OPENING}{gradient}<rect width="100" height="100" style="fill:{paint}"/></svg>'
    assert load_picture(tmp_path / "a.svg", text.encode())[400, 400] == pytest.approx(rgb, abs=1)


def test_what_is_understood_is_drawn_as_resvg_draws_it(tmp_path):
    text = f"""{OPENING}<rect width="100" height="100" fill="#fff"/><style>.b{{fill:#08f}}</style>
    <defs><circle id="c" r="9" class="b"/><symbol id="s" viewBox="0 0 2 2"><rect width="2" height="1"/></symbol></defs>
    <clipPath id="k"><use href="#c" x="70" y="70"/></clipPath>
    <mask id="m"><rect width="30" height="99" fill="#fff"/></mask>
    <use href="#c" x="20" y="15" transform="scale(1.5)" stroke="red" stroke-width="2" opacity=".5"/>
    <use href="#s" x="50" y="10" width="30" height="30" fill="green"/><path d="M0 0 99 99" stroke="red" display="none"/>
    <rect x="50" y="50" width="22" height="40" clip-path="url(#k)"/>
    <path d="M5 80H60" stroke="#000" stroke-dasharray="5 3" mask="url(#m)"/></svg>"""
    expected = Image.open(io.BytesIO(resvg_py.svg_to_bytes(text, width=800, height=800))).convert("RGB")
    assert np.abs(load_picture(tmp_path / "a.svg", text.encode()).astype(int) - expected).max() <= 1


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
    "external-entity": (f'<!DOCTYPE svg [<!ENTITY a SYSTEM "other.txt">]>{OPENING}&a;</svg>', "entities"),
    "nested-entity": (f'<!DOCTYPE svg [<!ENTITY a "b"><!ENTITY c "&#38;a;">]>{OPENING}&c;</svg>', "entities"),
    "repeated-entity": (f'<!DOCTYPE svg [<!ENTITY a "{"b" * 9999}">]>{OPENING}{"&a;" * 9999}</svg>', "entities"),
    "long-default": (f'<!DOCTYPE svg [<!ATTLIST g a CDATA "{"b" * 9999}">]>{OPENING}{"<g/>" * 9999}</svg>', "entities"),
    "variables": (f'{OPENING}<path d="M0 0" style="--a:var(--a) var(--a);fill:var(--a)"/></svg>', None),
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
