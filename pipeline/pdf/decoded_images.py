"""Makes a page's images draw the same whatever was drawn before. Runs inside a helper process.

MuPDF keeps what it decodes, and draws from any kept copy that is fine enough, so the pixels depend on earlier
calls. Forgetting the copies mends that, but decoding can cost twenty times what drawing does. So each image
is kept whole at one fineness, in a document that is used for nothing else.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from math import ceil, hypot, log2
from typing import Any

import pymupdf
from pymupdf import mupdf

from pipeline.pdf.raster import Shot
from pipeline.pdf.replay import replay

#: Pixels a point. It and its doubles lie just under what halving a 300 dpi image gives.
COARSEST = 0.9
#: MuPDF stretches an image to whole pixels.
SPARE_PIXELS = 3
#: For one page. Well within MuPDF's store, so that keeping one image does not push out another.
MOST_BYTES = 100_000_000


def fineness_for(scale: float) -> float:
    return float(COARSEST * 2 ** max(0, ceil(log2(scale / COARSEST))))


@dataclass
class _Used:
    image: mupdf.FzImage
    places: list[pymupdf.Rect] = field(default_factory=list)
    #: Pixels that its largest use needs.
    width: int = 0
    height: int = 0

    @property
    def size(self) -> int:
        """Bytes. MuPDF halves an image up to six times, while that leaves two pixels to spare."""
        spare = min(self.image.w() / (self.width + 2), self.image.h() / (self.height + 2))
        halvings = min(6, int(log2(max(1, spare))))
        return int(self.image.w() * self.image.h() * self.image.n() / 4**halvings)


class PageImages(mupdf.FzDevice2):  # type: ignore[misc]
    def __init__(self, shown: pymupdf.DisplayList, fineness: float) -> None:
        super().__init__()
        self._fineness = fineness
        self._used: dict[int, _Used] = {}
        self.use_virtual_fill_image()
        self.use_virtual_fill_image_mask()
        self.use_virtual_clip_image_mask()
        self.use_virtual_begin_tile()
        self._has_patterns = False
        replay(shown.this, self)

    def fill_image(self, _context: Any, image: Any, ctm: Any, *_: Any) -> None:
        held = mupdf.FzImage(mupdf.ll_fz_keep_image(image))
        used = self._used.setdefault(held.m_internal_value(), _Used(held))
        used.places.append(
            pymupdf.Rect(0, 0, 1, 1) * pymupdf.Matrix(ctm.a, ctm.b, ctm.c, ctm.d, ctm.e, ctm.f)
        )
        used.width = max(used.width, self._pixels(ctm.a, ctm.b))
        used.height = max(used.height, self._pixels(ctm.c, ctm.d))

    fill_image_mask = clip_image_mask = fill_image

    def begin_tile(self, *_: Any) -> int:
        self._has_patterns = True
        return 0

    def _pixels(self, x: float, y: float) -> int:
        return ceil(min(hypot(x, y) * self._fineness, 1e6)) + SPARE_PIXELS

    def settle(self, shot: Shot) -> None:
        """Call just before taking it."""
        # Drawn patterns are kept too, and their images lie wherever they repeat.
        if self._has_patterns or sum(used.size for used in self._used.values()) > MOST_BYTES:
            pymupdf.TOOLS.store_shrink(100)
            return
        edge = SPARE_PIXELS / shot.scale
        clip = pymupdf.Rect(*shot.box) + pymupdf.Rect(-edge, -edge, edge, edge)
        for used in self._used.values():
            if any(place.intersects(clip) for place in used.places):
                size = mupdf.FzMatrix(used.width, 0, 0, used.height, 0, 0)
                whole = mupdf.FzIrect(0, 0, used.image.w(), used.image.h())
                mupdf.fz_get_pixmap_from_image(used.image, whole, size)
