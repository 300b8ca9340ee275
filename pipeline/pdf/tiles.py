"""Square pieces of a page at doubling scales, for the viewer. Runs inside a helper process."""

from __future__ import annotations

from functools import lru_cache
from io import BytesIO
from pathlib import Path

import pymupdf
from PIL import Image

from pipeline.model.geometry import Box
from pipeline.pdf.documents import open_page
from pipeline.pdf.reduced import pixels_of

#: Pages kept interpreted: those of the finding on screen, and of the next.
WARM_PAGES = 8


def render_tile(path: Path, page: int, box: Box, scale: float) -> bytes | None:
    """A PNG of what the page shows within `box`, or None where that lies off the page."""
    _, shown = interpreted(path, page)
    box = box.within(Box(*shown.rect))
    if box.width <= 0 or box.height <= 0:
        return None
    pixels = pixels_of(shown, pymupdf.Matrix(scale, scale), pymupdf.Rect(*box), pymupdf.csRGB)
    png = BytesIO()
    # Someone is waiting, and harder packing costs more time than drawing does.
    Image.frombytes("RGB", (pixels.width, pixels.height), pixels.samples).save(png, "PNG", compress_level=1)
    return png.getvalue()


@lru_cache(maxsize=WARM_PAGES)
def interpreted(path: Path, page: int) -> tuple[pymupdf.Document, pymupdf.DisplayList]:
    """A stored file never changes, so its path is key enough. The list needs its document kept open."""
    loaded = open_page(path, page)
    return loaded.parent, loaded.get_displaylist()
