"""A page's linework, indexed by where each line ends."""

from __future__ import annotations

from itertools import groupby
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

        rows = np.empty((0, 4)) if segments is None else segments
        rows = rows[np.abs(rows[:, 2] - rows[:, 0]) + np.abs(rows[:, 3] - rows[:, 1]) > shortest]
        both = np.concatenate([rows, rows[:, [2, 3, 0, 1]]])
        self._rows = both.take(np.argsort(both[:, 0]), axis=0)
        self._x, self._y = self._rows[:, 0].copy(), self._rows[:, 1].copy()

    def __call__(self, box: Box) -> list[Stroke]:
        """The strokes that start in the box, each once however often it is printed."""
        return _strokes(self._starting_in(box))

    def slanted(self, box: Box, slope: float) -> list[Stroke]:
        """Those of them that are at least this far off both level and plumb."""
        rows = self._starting_in(box)
        across, down = abs(rows[:, 2:] - rows[:, :2]).T
        return _strokes(rows[(across >= slope * down) & (down >= slope * across)])

    def at(self, point: Point, slack: float) -> list[Stroke]:
        return self(Box(*point, *point).grown(slack))

    def _starting_in(self, box: Box) -> Segments:
        first, last = self._x.searchsorted((box.x0, box.x1))
        y = self._y[first:last]
        return self._rows[first:last].compress((y >= box.y0) & (y <= box.y1), axis=0).round(2)


def _strokes(rows: Segments) -> list[Stroke]:
    return [Stroke((a, b), (c, d)) for (a, b, c, d), _ in groupby(sorted(rows.tolist())) if a != c or b != d]
