"""A page's content, indexed for the question that every reader asks: what is near this?"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from statistics import median
from typing import Generic, TypeVar

from pipeline.model.geometry import Box
from pipeline.model.line_ends import LineEnds
from pipeline.model.page import PageContent, Shape, Text

T = TypeVar("T")

#: Cells along the page's longer side.
CELLS = 32


class Nearby(Generic[T]):
    def __init__(self, items: Sequence[T], boxes: Sequence[Box], page: Box) -> None:
        self._items = items
        self._cell = max(page.width, page.height, 1) / CELLS
        #: Each box with its place, as a plain tuple, which unpacks several times faster.
        self._cells: dict[int, list[tuple[float, float, float, float, int]]] = defaultdict(list)
        for index, (x0, y0, x1, y1) in enumerate(boxes):
            entry = x0, y0, x1, y1, index
            for key in self._keys(x0, y0, x1, y1):
                self._cells[key].append(entry)

    def __call__(self, box: Box) -> list[T]:
        """What touches the box, in drawing order."""
        x0, y0, x1, y1 = box
        keys, cell = self._keys(x0, y0, x1, y1), self._cells.get
        found = [
            index
            for key in keys
            for left, top, right, bottom, index in cell(key, ())
            if top <= y1 and bottom >= y0 and left <= x1 and right >= x0
        ]
        if not found:
            return []
        return [self._items[index] for index in (found if len(keys) == 1 else sorted(set(found)))]

    def _keys(self, left: float, top: float, right: float, bottom: float) -> Sequence[int]:
        """Cells are numbered row by row. What is off the page falls to those along its edge."""
        cell = self._cell
        x0, y0, x1, y1 = int(left / cell), int(top / cell), int(right / cell), int(bottom / cell)
        if x0 < 0 or y0 < 0 or x1 >= CELLS or y1 >= CELLS:
            x0, y0, x1, y1 = (min(max(at, 0), CELLS - 1) for at in (x0, y0, x1, y1))
        if y0 == y1:
            return range(y0 * CELLS + x0, y0 * CELLS + x1 + 1)
        if x0 == x1:
            return range(y0 * CELLS + x0, y1 * CELLS + x0 + 1, CELLS)
        return [y * CELLS + x for y in range(y0, y1 + 1) for x in range(x0, x1 + 1)]


class Layout:
    def __init__(self, content: PageContent) -> None:
        self.content = content
        #: What encloses each line, for those that have been asked about. Several readers ask.
        self.enclosures: dict[Text, Shape | None] = {}

    @cached_property
    def texts(self) -> Nearby[Text]:
        return Nearby(self.content.texts, [text.box for text in self.content.texts], self.content.box)

    @cached_property
    def shapes(self) -> Nearby[Shape]:
        return Nearby(self.content.shapes, [shape.box for shape in self.content.shapes], self.content.box)

    @cached_property
    def rules(self) -> Nearby[Box]:
        return Nearby(self.content.rules, self.content.rules, self.content.box)

    @cached_property
    def ends(self) -> LineEnds:
        return LineEnds(self.content.segments, shortest=0.15 * self.body_size)

    @cached_property
    def body_size(self) -> float:
        """The height of the page's ordinary lettering."""
        return median([text.size for text in self.content.texts] or [1.0])
