"""Text that prints nothing, but says what a scan or drawn lettering reads. It counts where that shows."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from pipeline.model.geometry import Box
from pipeline.pdf.glyphs import Glyphs
from pipeline.pdf.ink import FAINTEST
from pipeline.pdf.lettering import TextRun
from pipeline.pdf.printings import Pixels, Printer

#: Pixels along the page's longer side.
BACKDROP_PIXELS = 2600


class Backdrop:
    """The page without its text. It is drawn only for a page that asks."""

    def __init__(self, printer: Printer, pictures: list[Box], glyphs: Sequence[Glyphs]) -> None:
        self._printer, self._pictures, self._glyphs = printer, pictures, glyphs

    def is_picture(self, box: Box) -> bool:
        return any(picture.holds(box) for picture in self._pictures)

    def is_transcribed_by(self, run: TextRun) -> bool:
        return (self.is_picture(run.box) or self._is_lettered(run)) and self.shows(run.box)

    def shows(self, box: Box) -> bool:
        """Whether there is anything but one flat shade here."""
        shades = self._pixels.within(box.grown(-0.15 * min(box.width, box.height)))
        return bool(shades.size) and int(np.ptp(shades)) >= FAINTEST

    def _is_lettered(self, run: TextRun) -> bool:
        """Drawn letters take a short line each at the least. Hatching and walls have long ones."""
        x0, y0, x1, y1 = run.box.grown(run.size / 4)
        first, last = np.searchsorted(self._lines[1], (y0, y1))
        x, _, length = self._lines[:, first:last]
        short = (x > x0) & (x < x1) & (length < run.size)
        return int(short.sum()) >= sum(len(word.text) for word in run.words)

    @cached_property
    def _lines(self) -> np.ndarray:
        """The middle and length of every stroke and edge, from the top down."""
        x0, y0, x1, y1 = np.vstack([glyphs.segments for glyphs in self._glyphs]).T
        return np.array([(x0 + x1) / 2, (y0 + y1) / 2, np.hypot(x1 - x0, y1 - y0)])[:, np.argsort(y0 + y1)]

    @cached_property
    def _pixels(self) -> Pixels:
        page = self._printer.page
        with self._printer.no_text():
            return self._printer.draw(page, BACKDROP_PIXELS / max(page.width, page.height), rough=True)
