"""A page's linework as straight segments, in drawing order, and the rules among them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from pipeline.model.geometry import Box
from pipeline.model.page import Segments

#: Points. A filled rectangle thinner than this is a line, as word processors draw them.
THIN_FILL = 1.6
#: Points. Exporters round coordinates by about this much.
ROUNDING = 0.3
#: The shortest rule worth keeping, as a share of the page's longer side: about a table row's height.
SHORTEST_RULE = 0.003
#: A colour this light in every channel is the paper's.
WHITE = 0.97

_CURVE_WEIGHTS = [((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3) for t in (0.25, 0.5, 0.75)]


#: A path, as PyMuPDF describes it.
Drawn = dict[str, Any]


def add_strokes(path: Drawn, flat: list[float]) -> None:
    """Appends x0, y0, x1, y1 of each line that the path shows."""
    items, kind = path["items"], path["type"]
    if kind == "f":
        if len(items) == 1 and items[0][0] == "re":
            flat += _centre_line(*path["rect"])
        return
    if kind == "fs" and is_white(path["fill"]) and is_white(path["color"]):
        return  # A mask, whose edge does not show.
    add_edges(items, flat)
    if path["closePath"] and items and items[0][0] in "lc" and items[-1][0] in "lc":
        flat += items[-1][-1]
        flat += items[0][1]


def add_edges(items: list[tuple[Any, ...]], flat: list[float]) -> None:
    for item in items:
        if item[0] == "l":
            flat += item[1]
            flat += item[2]
        else:
            for start, end in pairwise(_points(item)):
                flat += start
                flat += end


def add_boxes(items: list[tuple[Any, ...]], margin: float, flat: list[float]) -> None:
    for item in items:
        xs, ys = zip(*(item[1:] if item[0] in "lc" else _points(item)), strict=True)
        flat += min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def segments_of(flat: Sequence[float], matrix: tuple[float, ...]) -> Segments:
    a, b, c, d, e, f = matrix
    points = np.array(flat, np.float64).reshape(-1, 2)
    x, y = points.T
    if matrix != (1, 0, 0, 1, 0, 0):
        x[:], y[:] = a * x + c * y + e, b * x + d * y + f
    return points.reshape(-1, 4).compress((x[::2] != x[1::2]) | (y[::2] != y[1::2]), axis=0)


def apart(points: np.ndarray, others: np.ndarray) -> np.ndarray:
    """How far each point is from its partner, across plus down. `sum(axis=1)` is several times slower."""
    return np.asarray(np.abs(points[:, 0] - others[:, 0]) + np.abs(points[:, 1] - others[:, 1]))


def extents(segments: Segments) -> tuple[np.ndarray, np.ndarray]:
    """How far each runs across, and down."""
    return np.abs(segments[:, 2] - segments[:, 0]), np.abs(segments[:, 3] - segments[:, 1])


def box_around(points: np.ndarray) -> Box:
    return Box(*points.min(axis=0).tolist(), *points.max(axis=0).tolist())


def is_white(colour: tuple[float, ...] | None) -> bool:
    return min(colour or (0,)) >= WHITE


def rules_of(segments: Segments, page: Box) -> list[Box]:
    shortest = SHORTEST_RULE * max(page.width, page.height)
    across, down = extents(segments)
    level = _merged(segments.compress(down < ROUNDING / 2, axis=0), shortest)
    plumb = _merged(segments.compress(across < ROUNDING / 2, axis=0)[:, [1, 0, 3, 2]], shortest)
    return [Box(x0, y, x1, y) for y, x0, x1 in level] + [Box(x, y0, x, y1) for x, y0, y1 in plumb]


def _merged(level: Segments, shortest: float) -> list[list[float]]:
    """Level segments joined end to end, as rows of y, left, right."""
    if not len(level):
        return []
    y, left, right = level[:, 1], np.minimum(level[:, 0], level[:, 2]), np.maximum(level[:, 0], level[:, 2])
    # Laying the rows end to end lets one running maximum merge them all.
    offset = np.round(y / ROUNDING) * (right.max() - left.min() + 10)
    order = np.argsort(left + offset)
    reach = np.maximum.accumulate((right + offset)[order])
    starts = np.flatnonzero(np.r_[True, (left + offset)[order][1:] > reach[:-1] + ROUNDING])
    rows = np.column_stack([y[order][starts], left[order][starts], np.maximum.reduceat(right[order], starts)])
    merged: list[list[float]] = rows[rows[:, 2] - rows[:, 1] >= shortest].round(2).tolist()
    return merged


def _centre_line(x0: float, y0: float, x1: float, y1: float) -> tuple[float, ...]:
    if y1 - y0 < THIN_FILL < x1 - x0:
        return x0, (y0 + y1) / 2, x1, (y0 + y1) / 2
    if x1 - x0 < THIN_FILL < y1 - y0:
        return (x0 + x1) / 2, y0, (x0 + x1) / 2, y1
    return ()


def _points(item: tuple[Any, ...]) -> list[tuple[float, float]]:
    if item[0] == "re":
        x0, y0, x1, y1 = item[1]
        return [(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)]
    if item[0] == "qu":
        upper_left, upper_right, lower_left, lower_right = item[1]
        return [upper_left, upper_right, lower_right, lower_left, upper_left]
    _, (x0, y0), (x1, y1), (x2, y2), (x3, y3) = item
    between = [
        (a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3)
        for a, b, c, d in _CURVE_WEIGHTS
    ]
    return [(x0, y0), *between, (x3, y3)]
