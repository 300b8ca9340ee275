"""Lines of drawn lettering, found from the order and places of their glyphs, with no detector."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from pipeline.ocr.strips import OcrLine, level
from pipeline.pdf.glyphs import Glyphs, stroke_starts
from pipeline.pdf.strokes import box_around

# Distances are in letter heights.
#: A wider gap parts two labels.
WIDEST_SPACE = 1.45
#: How far a glyph may lie back over those before it: by kerning, or as a piece of a letter or a fraction.
KERNED, PIECE = 0.3, 1.3
#: How far punctuation stands above or below the letters.
STRAY = 0.2
#: A numeral of a stacked fraction is level with the letters for this much of its height.
RAISED = 0.15
#: No glyph is this much taller than the letters before it.
TALLEST = 1.8
#: Some letters of any word stand closer than this.
LOOSE = 0.5
#: Glyphs that show which way a line runs.
LONG_ROW = 4
#: A word has this many segments. A slanted one fills at most this share of its level box.
WORD_SEGMENTS, SLANTED_AREA = 16, 0.55
#: A row that runs an unusual way must be this much longer to take glyphs from another.
USUAL_WORTH = {0: 1.5, 90: 1.2, 180: 0.5, 270: 0.8}
SLANTED_WORTH = 1.6


class GlyphRow(NamedTuple):
    first: int
    last: int
    angle: int

    @property
    def length(self) -> int:
        return self.last - self.first + 1


def rows_of(glyphs: Glyphs, usual: int | None) -> tuple[int, list[GlyphRow]]:
    """The way that most rows run, unless given, and the rows. A glyph goes to the longest that claims it."""
    boxes = glyphs.boxes
    frames = {angle: _upright(boxes, angle).tolist() for angle in USUAL_WORTH}
    claims = [row for angle in USUAL_WORTH for row in _grown(frames[angle], angle, glyphs.filled)]
    usual = _usual_angle(glyphs, claims) if usual is None else usual
    worth = {(angle + usual) % 360: value for angle, value in USUAL_WORTH.items()}
    claims = [
        row
        for row in claims
        if row.angle == usual or not _is_column(frames[row.angle][row.first : row.last + 1])
    ]
    claims += _slanted(glyphs)
    claims.sort(key=lambda row: -row.length * worth.get(row.angle, SLANTED_WORTH))
    free, rows = [True] * len(boxes), []
    for claim in claims:
        left = [index for index in range(claim.first, claim.last + 1) if free[index]]
        if len(left) == claim.length or (len(left) > 1 and left[-1] - left[0] == len(left) - 1):
            rows.append(GlyphRow(left[0], left[-1], claim.angle))
            free[left[0] : left[-1] + 1] = [False] * len(left)
    return usual, rows + [GlyphRow(index, index, usual) for index, alone in enumerate(free) if alone]


def line_of(glyphs: Glyphs, row: GlyphRow) -> OcrLine:
    return OcrLine(box_around(level(glyphs.of(row.first, row.last).reshape(-1, 2), row.angle)), row.angle)


def glyph_frames(glyphs: Glyphs, row: GlyphRow) -> np.ndarray:
    """The boxes of the row's glyphs, in the frame where it reads left to right."""
    if row.angle % 90 == 0:
        return _upright(glyphs.boxes[row.first : row.last + 1], row.angle)
    spans = glyphs.spans[row.first : row.last + 1]
    points = level(glyphs.of(row.first, row.last).reshape(-1, 2), row.angle)
    starts = 2 * np.r_[0, np.cumsum(spans[:-1, 1] - spans[:-1, 0])]
    return np.hstack([np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)])


def variety(glyphs: Glyphs, row: GlyphRow) -> int:
    """How many kinds of mark it has, leaving out plain lines. Hatching has one or none."""
    return len({end - start for start, end in glyphs.spans[row.first : row.last + 1].tolist()} - {1})


def _is_column(frames: list[list[float]]) -> bool:
    """Single letters in the rows of a table follow each other too, but none stands close to the next."""
    closest = min(after[0] - before[2] for before, after in pairwise(frames))
    return closest > LOOSE * max(y1 - y0 for _, y0, _, y1 in frames)


def _usual_angle(glyphs: Glyphs, rows: list[GlyphRow]) -> int:
    """Not 0 where the whole sheet lies on its side."""
    votes: Counter[int] = Counter()
    for row in rows:
        if row.length >= 2 * LONG_ROW and variety(glyphs, row) >= LONG_ROW:
            votes[row.angle] += row.length
    return max(USUAL_WORTH, key=lambda angle: votes[angle] * USUAL_WORTH[angle])


def _upright(boxes: np.ndarray, angle: int) -> np.ndarray:
    one, other = level(boxes[:, :2], angle), level(boxes[:, 2:], angle)
    return np.hstack([np.minimum(one, other), np.maximum(one, other)])


def _grown(frames: list[list[float]], angle: int, filled: bool) -> Iterator[GlyphRow]:
    """The rows of two or more glyphs that follow each other from left to right in this frame."""
    first, end, top, bottom = 0, -math.inf, 0.0, 0.0
    for index, (x0, y0, x1, y1) in enumerate([*frames, [math.inf] * 4]):
        so_far, own = bottom - top, y1 - y0
        height = max(so_far, own)
        young, forward = index - first <= 2, x0 - end > -KERNED * height
        shared = min(y1, bottom) - max(y0, top)
        if (
            -PIECE * height < x0 - end < WIDEST_SPACE * height
            and (forward or filled or index - first > 1)
            and shared > (RAISED * own if own > 0.6 * so_far > 0.36 * own else -STRAY * height)
            and (own < TALLEST * so_far or (young and forward))
            and x1 - x0 < (4 * height if own > height / 2 else 1.5 * height)
        ):
            end = max(end, x1)
            if own > TALLEST * so_far or (own > 0.85 * so_far and shared > 0.65 * so_far):
                top, bottom = y0, y1
        else:
            if index - first > 1:
                yield GlyphRow(first, index - 1, angle)
            first, end, top, bottom = index, x1, y0, y1


def _slanted(glyphs: Glyphs) -> Iterator[GlyphRow]:
    """The boxes of slanted letters overlap, so a glyph can be a whole word. Only their outline tells."""
    boxes = glyphs.boxes
    gaps = np.maximum(boxes[1:, :2] - boxes[:-1, 2:], boxes[:-1, :2] - boxes[1:, 2:]).max(axis=1)
    sizes = (boxes[:, 2:] - boxes[:, :2]).max(axis=1)
    apart = gaps > np.minimum(np.maximum(sizes[1:], sizes[:-1]), 3 * np.minimum(sizes[1:], sizes[:-1]))
    for first, end in pairwise(np.flatnonzero(np.r_[True, apart, True]).tolist() if len(boxes) else []):
        if glyphs.spans[end - 1, 1] - glyphs.spans[first, 0] < WORD_SEGMENTS:
            continue
        segments = glyphs.of(first, end - 1)
        points = segments.reshape(-1, 2)
        _, (width, height), turn = cv2.minAreaRect(points.astype(np.float32))
        if width * height > SLANTED_AREA * np.ptp(points, axis=0).prod():
            continue
        kinds = set(np.diff(np.r_[stroke_starts(segments), len(segments)]).tolist())
        if len(kinds) > 2:
            angle = round(-turn if width > height else 90 - turn)
            start, finish = level(points[[0, -1]], angle)[:, 0]
            yield GlyphRow(first, end - 1, (angle + 180 * bool(finish < start)) % 360)
