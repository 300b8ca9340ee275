"""Lists the pictures that a page draws, with how finely each is shown. Runs inside a helper process."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import ceil, hypot, log2
from typing import Any

import pymupdf
from pymupdf import mupdf

from pipeline.model.geometry import Box
from pipeline.pdf.replay import replay

#: Pixels a point. It and its doubles lie just under what halving a 300 dpi image gives.
COARSEST = 0.9
#: MuPDF stretches an image to whole pixels.
SPARE_PIXELS = 3


@dataclass
class Picture:
    image: mupdf.FzImage
    places: list[Box] = field(default_factory=list)
    #: Points, of its largest use.
    width: float = 0
    height: float = 0

    def shown_at(self, scale: float) -> tuple[int, int]:
        """The pixels that it takes."""
        width, height = (ceil(min(side * scale, 1e6)) + SPARE_PIXELS for side in (self.width, self.height))
        return width, height

    def halvings_at(self, scale: float) -> int:
        """MuPDF halves an image up to six times, while that leaves two pixels to spare."""
        width, height = self.shown_at(scale)
        spare = min(self.image.w() / (width + 2), self.image.h() / (height + 2))
        return min(6, int(log2(max(1, spare))))

    def pixels_at(self, scale: float) -> int:
        """How many are left of it, once it is halved."""
        return int(self.image.w() * self.image.h() / 4 ** self.halvings_at(scale))


class Pictures(mupdf.FzDevice2):  # type: ignore[misc]
    """Those that reach into `area`, or all of the page's."""

    def __init__(self, shown: pymupdf.DisplayList, area: pymupdf.Rect | None = None) -> None:
        super().__init__()
        self.found: dict[int, Picture] = {}
        self.has_patterns = False
        self.use_virtual_fill_image()
        self.use_virtual_fill_image_mask()
        self.use_virtual_clip_image_mask()
        self.use_virtual_begin_tile()
        replay(shown.this, self, area=area)

    def fill_image(self, _context: Any, image: Any, ctm: Any, *_: Any) -> None:
        held = mupdf.FzImage(mupdf.ll_fz_keep_image(image))
        picture = self.found.setdefault(held.m_internal_value(), Picture(held))
        x0, x1 = (ctm.e + pick(0, ctm.a) + pick(0, ctm.c) for pick in (min, max))
        y0, y1 = (ctm.f + pick(0, ctm.b) + pick(0, ctm.d) for pick in (min, max))
        picture.places.append(Box(x0, y0, x1, y1))
        picture.width = max(picture.width, hypot(ctm.a, ctm.b))
        picture.height = max(picture.height, hypot(ctm.c, ctm.d))

    fill_image_mask = clip_image_mask = fill_image

    def begin_tile(self, *_: Any) -> int:
        self.has_patterns = True
        return 0
