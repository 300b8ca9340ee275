"""Makes a page's images draw the same whatever was drawn before. Runs inside a helper process.

MuPDF keeps what it decodes, and draws from any kept copy that is fine enough, so the pixels depend on earlier
calls. Forgetting the copies mends that, but decoding can cost twenty times what drawing does. So each image
that `reduced.py` leaves to MuPDF is kept whole at one fineness, in a document that is used for nothing else.
"""

from __future__ import annotations

from math import ceil, log2

import pymupdf
from pymupdf import mupdf

from pipeline.pdf.pictures import COARSEST, SPARE_PIXELS, Pictures
from pipeline.pdf.raster import Shot
from pipeline.pdf.reduced import has_copy

#: For one page. Well within MuPDF's store, so that keeping one image does not push out another.
MOST_BYTES = 100_000_000


def fineness_for(scale: float) -> float:
    return float(COARSEST * 2 ** max(0, ceil(log2(scale / COARSEST))))


class PageImages:
    def __init__(self, shown: pymupdf.DisplayList, fineness: float) -> None:
        pictures = Pictures(shown)
        self._fineness = fineness
        self._left = [picture for picture in pictures.found.values() if not has_copy(picture, fineness)]
        size = sum(picture.pixels_at(fineness) * picture.image.n() for picture in self._left)
        # Drawn patterns are kept too, and their images lie wherever they repeat.
        self._can_keep = size <= MOST_BYTES and not pictures.has_patterns

    def settle(self, shot: Shot) -> None:
        """Call just before taking it."""
        if not self._can_keep:
            pymupdf.TOOLS.store_shrink(100)
            return
        clip = shot.box.grown(SPARE_PIXELS / shot.scale)
        for picture in self._left:
            if any(map(clip.shared_area, picture.places)):
                image, (width, height) = picture.image, picture.shown_at(self._fineness)
                whole = mupdf.FzIrect(0, 0, image.w(), image.h())
                mupdf.fz_get_pixmap_from_image(image, whole, mupdf.FzMatrix(width, 0, 0, height, 0, 0))
