"""The sheet as a vector PDF."""

from io import BytesIO
from pathlib import Path

from arsketch.io.files import atomic_path
from arsketch.sheet.artwork import Text, artwork, font_bytes
from arsketch.sheet.layout import LAYOUT_VERSION, paper_mm

POINTS_PER_MM = 72 / 25.4


def write_pdf(path: Path, paper: str = "a4") -> None:
    """Write one landscape page. The same libraries always give the same bytes."""
    # Late, because tracking imports this package on the way to the app's first picture.
    from reportlab.pdfbase.pdfmetrics import registerFont
    from reportlab.pdfbase.ttfonts import TTFont
    from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas

    width, height = (side * POINTS_PER_MM for side in paper_mm(paper))
    registerFont(TTFont("Aileron", BytesIO(font_bytes())))
    canvas = Canvas(None, (width, height), invariant=True, pageCompression=0, initialFontName="Aileron")
    canvas.setTitle(f"arsketch drawing sheet {LAYOUT_VERSION}")
    canvas.setAuthor("arsketch")
    canvas.setSubject("Print on plain white paper")
    canvas.translate(width / 2, height / 2)
    canvas.scale(POINTS_PER_MM, POINTS_PER_MM)
    for shape in artwork():
        canvas.setFillColorRGB(*(channel / 255 for channel in shape.color))
        if isinstance(shape, Text):
            canvas.setFont("Aileron", shape.size_mm)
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
