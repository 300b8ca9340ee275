"""A page's linework, indexed by where each line ends."""

from __future__ import annotations

from math import dist
from typing import NamedTuple

from pipeline.model.geometry import Box
from pipeline.model.page import Segments

Point = tuple[float, float]


class Stroke(NamedTuple):
    """A segment, as seen from one of its ends."""

    near: Point
    far: Point

    @property
    def length(self) -> float:
        return dist(self.near, self.far)

    def bend(self, following: Stroke) -> float:
        """The cosine of the turn from this stroke to another: 1 is straight on, -1 is straight back."""
        dot = sum((self.far[i] - self.near[i]) * (following.far[i] - following.near[i]) for i in (0, 1))
        return dot / (self.length * following.length)


class LineEnds:
    def __init__(self, segments: Segments | None, shortest: float) -> None:
        import numpy as np

        rows = np.empty((0, 4)) if segments is None else segments.astype(float, copy=False)
        long = np.abs(rows[:, 2] - rows[:, 0]) + np.abs(rows[:, 3] - rows[:, 1]) > shortest
        rows = rows.compress(long, axis=0)
        x0, y0, x1, y1 = rows.round(2).T
        rows = rows.compress((x0 != x1) | (y0 != y1), axis=0)
        both = np.concatenate([rows, np.roll(rows, 2, axis=1)])
        order = np.argsort(both[:, 0])
        self._x, self._y = both[:, 0].take(order), both[:, 1].take(order)
        self._rows = both.take(order, axis=0).round(2) + 0.0  # No -0.0, so that equal rows have equal bytes.

    def __call__(self, box: Box) -> list[Stroke]:
        """The strokes that start in the box, each once however often it is printed."""
        return _strokes(self._starting_in(box))

    def uncrowded(self, box: Box, most: int, *, whole: bool = False) -> list[Stroke]:
        """Those, or none where there are more than `most`. `whole` keeps those that end in the box too."""
        rows = self._starting_in(box)
        if len(rows) > most and len(set(rows.view("V32").ravel().tolist())) > most:
            return []
        if whole and len(rows):
            x, y = rows[:, 2], rows[:, 3]
            rows = rows.compress((x >= box.x0) & (x <= box.x1) & (y >= box.y0) & (y <= box.y1), axis=0)
        return _strokes(rows)

    def slanted(self, box: Box, slope: float) -> list[Stroke]:
        """Those of them that are at least this far off both level and plumb."""
        rows = self._starting_in(box)
        across, down = abs(rows[:, 2] - rows[:, 0]), abs(rows[:, 3] - rows[:, 1])
        return _strokes(rows.compress((across >= slope * down) & (down >= slope * across), axis=0))

    def at(self, point: Point, slack: float) -> list[Stroke]:
        x, y = point
        return self(Box(x - slack, y - slack, x + slack, y + slack))

    def _starting_in(self, box: Box) -> Segments:
        x0, y0, x1, y1 = box
        first, last = self._x.searchsorted(x0), self._x.searchsorted(x1)
        y = self._y[first:last]
        return self._rows[first:last].compress((y >= y0) & (y <= y1), axis=0)


def _strokes(rows: Segments) -> list[Stroke]:
    return [Stroke((a, b), (c, d)) for a, b, c, d in sorted(set(map(tuple, rows.tolist())))]
