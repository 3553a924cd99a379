"""Rasterises a PDF's pages with PDFium."""

import io
import threading
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image

from arsketch.errors import ArsketchError

DEFAULT_SIDE = 2400  # pixels along a page's longer side: 200 dpi on A4
_LOCK = threading.Lock()  # PDFium is not thread-safe, even across documents


class Pdf:
    """An open document. A damaged one raises `PdfiumError`, which is a `RuntimeError`."""

    def __init__(self, path: Path, source: Path | io.BytesIO) -> None:
        with _LOCK:
            try:
                # As an absolute path, so that a name that starts with `~` is not taken for a home folder.
                self._document = pdfium.PdfDocument(source.absolute() if isinstance(source, Path) else source)
            except pdfium.PdfiumError as error:
                if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
                    raise ArsketchError(f"{path} needs a password. Scan or save it again without one.") from error
                raise
            self.page_count = len(self._document)

    def render(self, index: int, max_side: int, max_source_pixels: int) -> Image.Image:
        """RGB, upright. A page that is one scanned picture keeps that picture's resolution, up to `max_side`."""
        with _LOCK:
            page = self._document[index]
            try:
                images = list(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
                if any(width * height > max_source_pixels for width, height in (one.get_px_size() for one in images)):
                    raise Image.DecompressionBombError
                page_side, side = max(page.get_size()), float(DEFAULT_SIDE)
                if len(images) == 1 == pdfium.raw.FPDFPage_CountObjects(page) and images[0].level == 0:
                    left, bottom, right, top = images[0].get_bounds()
                    side = max(images[0].get_px_size()) * page_side / max(right - left, top - bottom, 1e-6)
                # PDFium's sizes round up, and one pixel more would resample the whole scan.
                bitmap = page.render((min(max(side, 1), max_side) - 0.01) / page_side)
                image = bitmap.to_pil().copy()
                bitmap.close()
                return image
            finally:
                page.close()

    def close(self) -> None:
        with _LOCK:
            self._document.close()
