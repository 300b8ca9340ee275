"""Sets stacked fractions on the line, as ` 1/2`. The recogniser reads only one tier."""

from __future__ import annotations

import numpy as np

#: In heights of the line's letters: the least height of a numeral, and the widths of a space and a slash.
NUMERAL, SPACE, SLASH = 0.4, 0.9, 0.7


def unstacked(glyphs: list[np.ndarray], top: float, baseline: float) -> list[np.ndarray] | None:
    """Each glyph is its segments' ends, in the line's level frame. None where no fraction is stacked."""
    height, middle = baseline - top, (top + baseline) / 2
    boxes = np.array([(*points.min(axis=0), *points.max(axis=0)) for points in glyphs])
    tall = boxes[:, 3] - boxes[:, 1] > NUMERAL * height
    upper, lower = tall & (boxes[:, 3] < middle + height / 8), tall & (boxes[:, 1] > middle - height / 8)
    for below in np.flatnonzero(lower):
        if (upper & _beside(boxes, boxes[below], 0)).any():
            over, under = (tier & _beside(boxes, boxes[below], height / 3) for tier in (upper, lower))
            levelled = _levelled(glyphs, boxes, over, under, baseline, height)
            return unstacked(levelled, top, baseline) or levelled
    return None


def _beside(boxes: np.ndarray, box: np.ndarray, reach: float) -> np.ndarray:
    return np.asarray((boxes[:, 0] < box[2] + reach) & (boxes[:, 2] > box[0] - reach))


def _levelled(
    glyphs: list[np.ndarray],
    boxes: np.ndarray,
    over: np.ndarray,
    under: np.ndarray,
    baseline: float,
    height: float,
) -> list[np.ndarray]:
    left, right = boxes[over | under, 0].min(), boxes[over | under, 2].max()
    centres = (boxes[:, 0] + boxes[:, 2]) / 2
    line = [glyphs[index] for index in np.flatnonzero(centres < left)]
    at = left + SPACE * height
    for tier in (over, under):
        (x0, y0), (x1, y1) = boxes[tier, :2].min(axis=0), boxes[tier, 2:].max(axis=0)
        scale = height / (y1 - y0)
        line += [(glyphs[index] - (x0, y1)) * scale + (at, baseline) for index in np.flatnonzero(tier)]
        at += (x1 - x0) * scale
        if tier is over:
            line.append(np.array([(0.15, 0.05), (SLASH - 0.15, -1.05)]) * height + (at, baseline))
            at += SLASH * height
    return line + [glyphs[index] + (at - right, 0) for index in np.flatnonzero(centres > right)]
