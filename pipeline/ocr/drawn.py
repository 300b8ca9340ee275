"""Reads outlined and stroked lettering. Each line is drawn again alone, so no linework crosses it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from pipeline.geometry import Box
from pipeline.ocr.models import STRIP_HEIGHT, recognise
from pipeline.ocr.rows import LONG_ROW, Row, glyph_frames, line_of, rows_of, variety
from pipeline.ocr.scan import Scan
from pipeline.ocr.strips import Line, Reading
from pipeline.pdf.glyphs import SMALLEST_LETTER, Glyphs, stroke_starts

#: Pixels: the pen for stroked letters in a strip.
PEN = 2
#: Bits of a pixel in OpenCV's coordinates.
FRACTION = 3
#: A mark or two are read only if this close in height to a sheet's longer lines, or in a title block's corner.
SAME_HEIGHT, CORNER = 0.1, 0.85
#: The share of a line's points that must show on the page. The rest are clipped or masked.
SHOWING = 0.5
#: A pixel darker than this has ink in it.
INKED = 248


class Drawn(NamedTuple):
    glyphs: Glyphs
    row: Row
    line: Line

    def read(self) -> Reading:
        segments = self.glyphs.of(self.row.first, self.row.last)
        pixels = (self.line.in_strip(segments.reshape(-1, 2)) * 2**FRACTION).round().astype(np.int32)
        strip = np.full((STRIP_HEIGHT, self.line.strip_width), 255, np.uint8)
        if self.glyphs.filled:
            # An outline that is printed twice would cancel itself.
            outlines = {part.tobytes(): part for part in np.split(pixels, 2 * stroke_starts(segments)[1:])}
            cv2.fillPoly(strip, list(outlines.values()), (0,), cv2.LINE_AA, FRACTION)
        else:
            cv2.polylines(strip, list(pixels.reshape(-1, 2, 2)), False, (0,), PEN, cv2.LINE_AA, FRACTION)
        return Reading(self.line, recognise(strip), self._body())

    def shows(self, page: Scan) -> bool:
        points = self.glyphs.of(self.row.first, self.row.last)[:, :2]
        return bool((page.darkest_at(points) < INKED).mean() > SHOWING)

    def _body(self) -> tuple[float, float]:
        """The top and the baseline of the capitals, whatever brackets and tails stand out."""
        frames = glyph_frames(self.glyphs, self.row)
        heights = frames[:, 3] - frames[:, 1]
        letters = frames[heights >= 0.55 * heights.max()]
        return float(np.quantile(letters[:, 1], 0.25)), float(np.quantile(letters[:, 3], 0.4))


def drawn_lines(layers: Sequence[Glyphs], page: Box) -> list[Drawn]:
    """What is worth showing to the recogniser."""
    return [drawn for glyphs in layers if len(glyphs.boxes) for drawn in _likely(glyphs, page)]


def _likely(glyphs: Glyphs, page: Box) -> Iterator[Drawn]:
    smallest = SMALLEST_LETTER * max(page.width, page.height)
    sizes = (glyphs.boxes[:, 2:] - glyphs.boxes[:, :2]).max(axis=1)
    rows = [row for row in rows_of(glyphs) if sizes[row.first : row.last + 1].max() > smallest]
    found = [Drawn(glyphs, row, line_of(glyphs, row)) for row in rows if variety(glyphs, row)]
    found = [drawn for drawn in found if drawn.line.frame.height > smallest]
    worded = [drawn.row.length >= LONG_ROW and variety(glyphs, drawn.row) > 2 for drawn in found]
    counts = Counter(round(d.line.frame.height, 1) for d, word in zip(found, worded, strict=True) if word)
    heights = np.array(list(counts))
    for drawn, word in zip(found, worded, strict=True):
        frame, length = drawn.line.frame, drawn.row.length
        if word:
            yield drawn
        elif length <= 2 * LONG_ROW and 0.15 < frame.width / frame.height < 1.6 * length:
            box = drawn.line.box
            cornered = box.x1 > CORNER * page.width and box.y1 > CORNER * page.height
            if (
                cornered
                or variety(glyphs, drawn.row) > 1
                or (abs(heights / frame.height - 1) < SAME_HEIGHT).any()
            ):
                yield drawn
