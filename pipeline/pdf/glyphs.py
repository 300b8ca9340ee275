"""Small marks in a page's linework that may be letters. Exporters draw them in reading order."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from pipeline.model.geometry import Box
from pipeline.model.page import Segments
from pipeline.pdf.strokes import ROUNDING, apart

#: Shares of the page's longer side: the height of the finest print, and of the largest sheet number.
SMALLEST_LETTER, LARGEST_LETTER = 0.0008, 0.045
#: Points between the end of one segment and the start of the next, within one stroke.
JOINED = 0.02
#: The strokes of one letter touch one of the next few.
STROKES_AHEAD = 5
#: A stroke this far inside another on all sides, as a share of its size, is a label in a bubble.
ENCLOSED = 0.04
#: In letter heights: how unevenly the letters of a word may stand, and how far apart.
UNEVEN, LETTER_GAP = 0.08, 0.7
#: Letters in a row that make a word, and how many of them differ from the one before.
WORD_LETTERS, CHANGES = 4, 3


class Glyphs(NamedTuple):
    segments: Segments
    #: Whether the segments are outlines to be filled, or strokes of a pen.
    filled: bool
    #: For each glyph: its first segment and the one after its last.
    spans: np.ndarray
    boxes: np.ndarray

    def of(self, first: int, last: int) -> Segments:
        """The segments of `first` to `last`, without any long line that was drawn between them."""
        return np.concatenate([self.segments[start:end] for start, end in self.spans[first : last + 1]])


def stroke_starts(segments: Segments) -> np.ndarray:
    return np.flatnonzero(np.r_[True, apart(segments[1:, :2], segments[:-1, 2:]) > JOINED])


def page_glyphs(fills: Segments, strokes: Segments, page: Box) -> tuple[Glyphs, Glyphs]:
    largest = LARGEST_LETTER * max(page.width, page.height)
    return glyphs_of(fills, largest, filled=True), glyphs_of(strokes, largest, filled=False)


def glyphs_of(segments: Segments, largest: float, *, filled: bool) -> Glyphs:
    if not len(segments):
        return Glyphs(segments, filled, np.empty((0, 2), int), np.empty((0, 4)))
    starts = stroke_starts(segments)
    x0, y0, x1, y1 = segments.T
    strokes = _merged(
        [np.minimum(x0, x1), np.minimum(y0, y1), np.maximum(x0, x1), np.maximum(y0, y1)], starts
    )
    # The inner outline of a filled letter is a hole. Only a pen's loop can ring a label.
    heads, tails = segments.take(starts, axis=0), segments.take(np.r_[starts[1:], 0] - 1, axis=0)
    firsts = _glyph_starts(strokes, largest, (apart(heads[:, :2], tails[:, 2:]) < ROUNDING) & (not filled))
    boxes = _merged(list(strokes), firsts)
    spans = np.column_stack([starts[firsts], np.r_[starts[firsts][1:], len(segments)]])
    small = _sizes(boxes) <= largest
    return Glyphs(segments, filled, spans.compress(small, axis=0), boxes.compress(small, axis=1).T)


def _merged(edges: list[np.ndarray], starts: np.ndarray) -> np.ndarray:
    """Here boxes are four rows, of x0, y0, x1 and y1, which NumPy goes through much faster than columns."""
    ways = np.minimum, np.minimum, np.maximum, np.maximum
    return np.array([way.reduceat(edge, starts) for way, edge in zip(ways, edges, strict=True)])


def _sizes(boxes: np.ndarray) -> np.ndarray:
    return np.asarray(np.maximum(boxes[2] - boxes[0], boxes[3] - boxes[1]))


def _glyph_starts(strokes: np.ndarray, largest: float, rings: np.ndarray) -> np.ndarray:
    x0, y0, x1, y1 = strokes
    sizes = _sizes(strokes)
    joined, small = np.zeros(len(sizes), bool), sizes <= largest
    for ahead in range(1, min(STROKES_AHEAD + 1, len(sizes))):
        a, b = slice(None, -ahead), slice(ahead, None)
        gap = np.maximum(np.maximum(x0[a] - x1[b], x0[b] - x1[a]), np.maximum(y0[a] - y1[b], y0[b] - y1[a]))
        touch = (gap <= JOINED) & small[a] & small[b]
        at = np.flatnonzero(touch & (rings[a] | rings[b]))
        inset = (strokes.take(at + ahead, axis=1) - strokes.take(at, axis=1)) * [[1], [1], [-1], [-1]]
        ringed = rings[at] & (inset.min(axis=0) > ENCLOSED * sizes[at])
        ringed |= rings[at + ahead] & (-inset.max(axis=0) > ENCLOSED * sizes[at + ahead])
        touch[at[ringed]] = False
        for step in range(1, ahead + 1):
            joined[step : step + len(touch)] |= touch
    return np.flatnonzero(~joined)


def drawn_words(glyphs: Glyphs, page: Box) -> list[Box]:
    """Rows of differing marks on one baseline. Enough to tell that there is lettering, not to find it all."""
    if len(glyphs.boxes) < WORD_LETTERS:
        return []
    smallest = SMALLEST_LETTER * max(page.width, page.height)
    x0, y0, x1, y1 = glyphs.boxes.T
    parts = glyphs.spans[:, 1] - glyphs.spans[:, 0]
    frames = ((x0, y0, x1, y1), (-y1, x0, -y0, x1), (-x1, -y1, -x0, -y0), (y0, -x1, y1, -x0))
    rows = (
        glyphs.boxes[first : last + 1] for frame in frames for first, last in _rows(frame, parts, smallest)
    )
    words = (Box(*row[:, :2].min(axis=0).tolist(), *row[:, 2:].max(axis=0).tolist()) for row in rows)
    return [word.rounded() for word in words if page.holds(word)]


def _rows(frame: tuple[np.ndarray, ...], parts: np.ndarray, smallest: float) -> list[list[int]]:
    left, top, right, bottom = frame
    heights = bottom - top
    taller, shorter = np.maximum(heights[1:], heights[:-1]), np.minimum(heights[1:], heights[:-1])
    gap = left[1:] - right[:-1]
    follows = (shorter > smallest) & (shorter > 0.6 * taller) & (np.abs(np.diff(bottom)) < UNEVEN * taller)
    follows &= (gap > 0) & (gap < LETTER_GAP * taller) & ((right - left)[1:] < 2 * taller)
    # A row of boxes, bolts or dashes repeats itself, and its marks are simple.
    changes = np.r_[0, np.cumsum((np.diff(parts) != 0) & (np.maximum(parts[1:], parts[:-1]) > 4))]
    rows = np.flatnonzero(np.diff(np.r_[False, follows, False])).reshape(-1, 2)
    first, last = rows.T
    worded = (last - first >= WORD_LETTERS - 1) & (changes[last] - changes[first] >= CHANGES)
    found: list[list[int]] = rows[worded].tolist()
    return found
