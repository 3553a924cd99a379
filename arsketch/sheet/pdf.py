"""The sheet as a vector PDF."""

from io import BytesIO
from pathlib import Path

from arsketch.errors import ArsketchError
from arsketch.io.files import atomic_path
from arsketch.labels.translation import Translation
from arsketch.sheet.artwork import Text, artwork, font_bytes
from arsketch.sheet.layout import LAYOUT_VERSION, paper_mm

POINTS_PER_MM = 72 / 25.4


def write_pdf(path: Path, paper: str = "a4", translation: Translation | None = None, font: Path | None = None) -> None:
    """Write one landscape page, by default in English. The same libraries always give the same bytes."""
    # Late, because tracking imports this package on the way to the app's first picture.
    from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas

    width, height = (side * POINTS_PER_MM for side in paper_mm(paper))
    canvas = Canvas(None, (width, height), invariant=True, pageCompression=0, initialFontName=_registered(None))
    canvas.setTitle(f"arsketch drawing sheet {LAYOUT_VERSION}")
    canvas.setAuthor("arsketch")
    canvas.setSubject("Print on plain white paper")
    canvas.translate(width / 2, height / 2)
    canvas.scale(POINTS_PER_MM, POINTS_PER_MM)
    for shape in artwork(translation, font):
        canvas.setFillColorRGB(*(channel / 255 for channel in shape.color))
        if isinstance(shape, Text):
            canvas.setFont(_registered(shape.font, shape.words), shape.size_mm)
            canvas.drawCentredString(shape.x, shape.y, shape.words)
            continue
        outline = canvas.beginPath()
        for first, *others in shape.polygons:
            outline.moveTo(*first)
            for point in others:
                outline.lineTo(*point)
            outline.close()
        canvas.drawPath(outline, stroke=0, fill=1, fillMode=FILL_NON_ZERO)
    with atomic_path(Path(path)) as partial:
        partial.write_bytes(canvas.getpdfdata())


def _registered(font: Path | None, words: str = "") -> str:
    """The font's name in ReportLab, once it is known to have the letters of `words`."""
    from reportlab.pdfbase.pdfmetrics import registerFont
    from reportlab.pdfbase.ttfonts import TTFError, TTFont

    name, remedy = str(font or "Aileron"), "Give --font a .ttf file that has the sheet's letters."
    try:
        loaded = TTFont(name, BytesIO(font_bytes(font)))
    except TTFError as error:
        raise ArsketchError(f"Cannot print with the font {font}: {error}. {remedy}") from error
    if missing := sorted({letter for letter in words if ord(letter) not in loaded.face.charToGlyph}):
        raise ArsketchError(f"The font cannot print {' '.join(missing[:9])}. {remedy}")
    registerFont(loaded)
    return name
