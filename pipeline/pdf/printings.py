"""The operations that print a page's text, and the page drawn with only some of them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
import pymupdf
from pymupdf import mupdf

from pipeline.model.geometry import Box

#: Calls of MuPDF's drawing device. They take most of the time that a page takes to draw.
STROKES, PICTURES = ("stroke_path",), ("fill_image", "fill_image_mask")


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
        self._run(collector, 1, mupdf.FzRect(mupdf.FzRect.Fixed_INFINITE))
        #: In drawing order.
        self.printings = list(collector.found.values())
        self.has_pictures = collector.has_pictures

    def draw(
        self,
        box: Box,
        scale: float,
        *,
        colour: bool = False,
        inks: bool = False,
        without: Collection[str] = (),
    ) -> Pixels:
        """`without` may be `STROKES`, `PICTURES` or both. For `inks`, see `blank`."""
        area = (pymupdf.Rect(*box) * scale).irect
        picture = blank(area, colour=colour, inks=inks)
        device = mupdf.fz_new_draw_device(mupdf.FzMatrix(), picture)
        for call in without:
            setattr(device.m_internal, call, None)
        self._run(device, scale, mupdf.FzRect(*area))
        return Pixels(shades_of(picture), area.x0, area.y0, scale)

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

    def _run(self, device: Any, scale: float, area: Any) -> None:
        matrix = mupdf.FzMatrix(scale, 0, 0, scale, 0, 0)
        mupdf.fz_run_display_list(self.shown.this, device, matrix, area, mupdf.FzCookie())
        mupdf.fz_close_device(device)


def blank(area: Iterable[int], *, colour: bool = False, inks: bool = False) -> mupdf.FzPixmap:
    """White paper. With `inks` it is printed in CMYK and converted: slower, but yellow shows in grey."""
    space = mupdf.fz_device_rgb() if colour else mupdf.fz_device_gray()
    plates = mupdf.FzSeparations(0) if inks else mupdf.FzSeparations()
    picture = mupdf.fz_new_pixmap_with_bbox(space, mupdf.FzIrect(*area), plates, 0)
    mupdf.fz_clear_pixmap_with_value(picture, 255)
    return picture


def shades_of(picture: mupdf.FzPixmap) -> np.ndarray:
    samples = np.array(mupdf.fz_pixmap_samples_memoryview(picture), np.uint8)
    return samples.reshape(picture.h(), picture.w(), picture.n())


@contextmanager
def sharp_edges() -> Iterator[None]:
    """A mask is often cut into triangles, and smoothing would let text show through their seams."""
    level = mupdf.fz_graphics_aa_level()
    mupdf.fz_set_graphics_aa_level(0)
    try:
        yield
    finally:
        mupdf.fz_set_graphics_aa_level(level)
