"""Reads outlined and stroked lettering. Each line is drawn again alone, so no linework crosses it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from pipeline.model.geometry import Box
from pipeline.ocr.fractions import unstacked
from pipeline.ocr.models import STRIP_HEIGHT, Letter, recognise
from pipeline.ocr.rows import LONG_ROW, GlyphRow, glyph_frames, line_of, rows_of, variety
from pipeline.ocr.scan import Scan
from pipeline.ocr.strips import OcrLine, level
from pipeline.pdf.glyphs import SMALLEST_LETTER, Glyphs, glyphs_of, stroke_starts
from pipeline.pdf.strokes import box_around

#: Pixels: the pen for stroked letters in a strip.
PEN = 2
#: Bits of a pixel in OpenCV's coordinates.
FRACTION = 3
#: A mark or two are read only if about as high as some word on the sheet, or in the title block's corner.
SAME_HEIGHT, CORNER = 0.1, 0.85
#: The share of a line's points that must show on the page. The rest are clipped or masked.
SHOWING = 0.5
#: A pixel darker than this has ink in it.
INKED = 248
#: A label is at most this share of the height of the symbol that holds it.
LABEL = 0.6


class Drawn(NamedTuple):
    glyphs: Glyphs
    row: GlyphRow
    line: OcrLine

    @property
    def worded(self) -> bool:
        return self.row.length >= LONG_ROW and variety(self.glyphs, self.row) > 2

    def recognised(self, body: tuple[float, float]) -> list[Letter]:
        points = np.concatenate(self._unstacked(body) or self._marks())
        set_out = OcrLine(box_around(points), 0)
        letters = recognise(_strip(points, set_out, self.glyphs.filled))
        stretch = self.line.strip_width / set_out.strip_width
        return [letter._replace(at=letter.at * stretch) for letter in letters]

    def shows(self, page: Scan) -> bool:
        points = self.glyphs.of(self.row.first, self.row.last)[:, :2]
        return bool((page.darkest_at(points) < INKED).mean() > SHOWING)

    def has_fraction(self, body: tuple[float, float]) -> bool:
        return self._unstacked(body) is not None

    def _unstacked(self, body: tuple[float, float]) -> list[np.ndarray] | None:
        top, baseline = body
        stacked = self.line.frame.height > 1.2 * (baseline - top)
        return unstacked(self._marks(), top, baseline) if stacked else None

    def _marks(self) -> list[np.ndarray]:
        spans = self.glyphs.spans[self.row.first : self.row.last + 1]
        return [level(self.glyphs.segments[a:b].reshape(-1, 2), self.row.angle) for a, b in spans]

    def body(self) -> tuple[float, float]:
        """The top and the baseline of the capitals, whatever brackets, tails and fractions stand out."""
        frames = glyph_frames(self.glyphs, self.row)
        heights = frames[:, 3] - frames[:, 1]
        letters = frames[heights >= 0.55 * heights.max()]
        baseline = np.sort(letters[:, 3])[(len(letters) - 1) // 2]
        standing = letters[np.abs(letters[:, 3] - baseline) <= 0.1 * heights.max()]
        return float(standing[:, 1].min()), float(baseline)


def _strip(points: np.ndarray, line: OcrLine, filled: bool) -> np.ndarray:
    pixels = (line.in_strip(points) * 2**FRACTION).round().astype(np.int32)
    strip = np.full((STRIP_HEIGHT, line.strip_width), 255, np.uint8)
    starts = (2 * stroke_starts(points.reshape(-1, 4))).tolist()
    strokes = [pixels[start:end] for start, end in pairwise([*starts, len(pixels)])]
    if filled:
        # An outline that is printed twice would cancel itself.
        outlines = {stroke.tobytes(): stroke for stroke in strokes if len(stroke) > 2}
        cv2.fillPoly(strip, list(outlines.values()), (0,), cv2.LINE_AA, FRACTION)
        strokes = [stroke for stroke in strokes if len(stroke) == 2]
    cv2.polylines(strip, strokes, False, (0,), PEN, cv2.LINE_AA, FRACTION)
    return strip


def lines_in(glyphs: Glyphs, box: Box) -> list[Drawn]:
    """The rows of several marks that lie wholly in the box."""
    x0, y0, x1, y1 = glyphs.boxes.T
    held = np.flatnonzero((x0 >= box.x0) & (y0 >= box.y0) & (x1 <= box.x1) & (y1 <= box.y1))
    if len(held) < LONG_ROW:
        return []
    glyphs = glyphs._replace(spans=glyphs.spans[held], boxes=glyphs.boxes[held])
    rows = (row for row in rows_of(glyphs, 0)[1] if row.length >= LONG_ROW)
    found = (Drawn(glyphs, row, line_of(glyphs, row)) for row in rows)
    return [drawn for drawn in found if drawn.line.frame.height > min(box.width, box.height) / 2]


class GlyphChooser:
    """Chooses what is worth showing to the recogniser, among a page's filled or stroked marks."""

    def __init__(self, glyphs: Glyphs, page: Box) -> None:
        self._glyphs, self._page = glyphs, page
        self._usual, self._found = self._lines(glyphs)
        self._heights = np.unique(
            [round(drawn.line.frame.height, 1) for drawn in self._found if drawn.worded]
        )

    def lines(self) -> list[Drawn]:
        return list(filter(self._is_likely, self._found))

    def inside(self, symbols: list[Drawn]) -> Iterator[Drawn]:
        """The labels of what proved to be no lettering: a bubble can swallow the letters drawn next."""
        segments, filled, spans, _ = self._glyphs
        for row, line in ((drawn.row, drawn.line) for drawn in symbols if drawn.glyphs is self._glyphs):
            start, end = spans[row.first, 0], spans[row.last, 1]
            largest = LABEL * line.frame.height
            if (self._heights < largest).any():
                parts = glyphs_of(segments[start:end], largest, filled=filled)
                glyphs = parts._replace(segments=segments, spans=parts.spans + start)
                yield from filter(self._is_likely, self._lines(glyphs, self._usual)[1])

    def _lines(self, glyphs: Glyphs, usual: int | None = None) -> tuple[int, list[Drawn]]:
        smallest = SMALLEST_LETTER * max(self._page.width, self._page.height)
        large = ((glyphs.boxes[:, 2:] - glyphs.boxes[:, :2]).max(axis=1) > smallest).tolist()
        usual, rows = rows_of(glyphs, usual)
        rows = [row for row in rows if any(large[row.first : row.last + 1]) and variety(glyphs, row)]
        found = (Drawn(glyphs, row, line_of(glyphs, row)) for row in rows)
        return usual, [drawn for drawn in found if drawn.line.frame.height > smallest]

    def _is_likely(self, drawn: Drawn) -> bool:
        if drawn.worded or drawn.row.angle % 90:
            return True
        frame, box, length = drawn.line.frame, drawn.line.box, drawn.row.length
        if length > 3 * LONG_ROW or not 0.15 < frame.width / frame.height < 1.6 * length:
            return False
        return (
            variety(drawn.glyphs, drawn.row) > 1
            or (box.x1 > CORNER * self._page.width and box.y1 > CORNER * self._page.height)
            or bool((abs(self._heights / frame.height - 1) < SAME_HEIGHT).any())
        )
