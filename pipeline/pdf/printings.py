"""The operations that print a page's text, and the page drawn with only some of them."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
import pymupdf
from pymupdf import mupdf

from pipeline.model.geometry import Box
from pipeline.pdf.replay import replay

#: Calls of MuPDF's drawing device. They take most of the time that a page takes to draw.
STROKES_AND_PICTURES = ("stroke_path", "fill_image", "fill_image_mask")


class Printing(NamedTuple):
    """Letters that are printed in one go, so with one colour, one clip and nothing drawn between them."""

    #: MuPDF's `fz_text` and its first span. The display list owns both.
    text: Any
    head: Any
    #: Whether the page's own transform mirrors it. Every ordinary page's does, since y runs down.
    mirrored: bool
    #: As `Page.get_texttrace` gives them.
    spans: list[dict[str, Any]]


class Pixels(NamedTuple):
    shades: np.ndarray
    #: Where the top left pixel lies, in pixels from the page's top left.
    x: int
    y: int
    scale: float

    def within(self, box: Box) -> np.ndarray:
        """At least one pixel, unless the box lies outside."""
        x0, y0 = (max(0, int(at * self.scale) - start) for at, start in ((box.x0, self.x), (box.y0, self.y)))
        x1, y1 = (
            max(0, int(at * self.scale) - start + 1) for at, start in ((box.x1, self.x), (box.y1, self.y))
        )
        return self.shades[y0:y1, x0:x1]


class _Collector(mupdf.FzDevice2):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.found: dict[int, Printing] = {}
        self._spans: list[dict[str, Any]] = []
        self._tracer = pymupdf.extra.JM_new_texttrace_device(self._spans)
        self.use_virtual_fill_text()
        self.use_virtual_stroke_text()
        self.use_virtual_clip_text()
        self.has_pictures = False
        self.use_virtual_fill_image()
        self.use_virtual_fill_image_mask()

    def fill_image(self, *picture: object) -> None:
        self.has_pictures = True

    fill_image_mask = fill_image

    def fill_text(self, context: object, text: Any, matrix: Any, *paint: object) -> None:
        if int(text.this) not in self.found:
            mupdf.ll_fz_ignore_text(self._tracer.m_internal, text, matrix)
            mirrored = matrix.a * matrix.d < matrix.b * matrix.c
            self.found[int(text.this)] = Printing(text, text.head, mirrored, self._spans.copy())
            self._spans.clear()

    clip_text = fill_text

    def stroke_text(self, context: object, text: Any, pen: object, matrix: Any, *paint: object) -> None:
        self.fill_text(context, text, matrix)


class Printer:
    def __init__(self, shown: pymupdf.DisplayList) -> None:
        self.shown = shown
        self.page = Box(*shown.rect)
        collector = _Collector()
        replay(shown.this, collector)
        #: In drawing order.
        self.printings = list(collector.found.values())
        self.has_pictures = collector.has_pictures
        #: Without strokes and pictures: even passing over them takes longer than a close look.
        self.plain = self._copy(without=STROKES_AND_PICTURES)

    def part(self, box: Box) -> mupdf.FzDisplayList:
        """All that is drawn in the box, to be drawn several times. For use inside `no_text`."""
        with self.only(range(len(self.printings))):
            return self._copy(box)

    def _copy(self, box: Box | None = None, without: Collection[str] = ()) -> mupdf.FzDisplayList:
        """It shares the page's printings."""
        copy = mupdf.fz_new_display_list(mupdf.FzRect(*self.page))
        copier = mupdf.fz_new_list_device(copy)
        for call in without:
            setattr(copier.m_internal, call, None)
        replay(self.shown.this, copier, area=box)
        return copy

    def draw(
        self,
        box: Box,
        scale: float,
        copy: mupdf.FzDisplayList | None = None,
        *,
        colour: bool = False,
        rough: bool = False,
    ) -> Pixels:
        """`copy` is `plain` or a `part`. `rough` is faster, but may lose a pale tint."""
        area = (pymupdf.Rect(*box) * scale).irect
        space = pymupdf.csRGB if colour else pymupdf.csGRAY
        # With separations, even none, MuPDF draws in CMYK as a press would, and then converts.
        inks = mupdf.FzSeparations() if rough else mupdf.FzSeparations(0)
        picture = pymupdf.Pixmap(
            "raw", mupdf.fz_new_pixmap_with_bbox(space.this, mupdf.FzIrect(*area), inks, 0)
        )
        picture.clear_with(255)
        device = mupdf.fz_new_draw_device(mupdf.FzMatrix(), picture.this)
        replay(self.shown.this if copy is None else copy, device, scale, area)
        shades = np.frombuffer(picture.samples, np.uint8).reshape(picture.height, picture.width, picture.n)
        return Pixels(shades, area.x0, area.y0, scale)

    @contextmanager
    def no_text(self) -> Iterator[None]:
        """Empties each printing in place. Filtering in a Python device would cost a call for every path."""
        try:
            for printing in self.printings:
                printing.text.head = None
            yield
        finally:
            for printing in self.printings:
                printing.text.head = printing.head

    @contextmanager
    def only(self, chosen: Collection[int]) -> Iterator[None]:
        """For use inside `no_text`."""
        for at in chosen:
            self.printings[at].text.head = self.printings[at].head
        yield
        for at in chosen:
            self.printings[at].text.head = None


@contextmanager
def sharp_edges() -> Iterator[None]:
    """A mask is often cut into triangles, and smoothing would let text show through their seams."""
    level = mupdf.fz_graphics_aa_level()
    mupdf.fz_set_graphics_aa_level(0)
    try:
        yield
    finally:
        mupdf.fz_set_graphics_aa_level(level)
