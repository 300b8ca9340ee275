"""A page's content, indexed for the question that every reader asks: what is near this?"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from statistics import median
from typing import Generic, TypeVar

from pipeline.geometry import Box
from pipeline.page import PageContent, Shape, Text

T = TypeVar("T")

#: Cells along the page's longer side.
CELLS = 32


class Nearby(Generic[T]):
    def __init__(self, items: Sequence[T], boxes: Sequence[Box], page: Box) -> None:
        self._items, self._boxes = items, boxes
        self._cell = max(page.width, page.height, 1) / CELLS
        self._cells: dict[tuple[int, int], list[int]] = defaultdict(list)
        for index, box in enumerate(boxes):
            for key in self._keys(box):
                self._cells[key].append(index)

    def __call__(self, box: Box) -> list[T]:
        """What touches the box, in drawing order."""
        found = {index for key in self._keys(box) for index in self._cells.get(key, ())}
        return [self._items[index] for index in sorted(found) if self._boxes[index].touches(box)]

    def _keys(self, box: Box) -> Iterator[tuple[int, int]]:
        x0, y0, x1, y1 = (min(max(int(edge / self._cell), 0), CELLS) for edge in box)
        return ((x, y) for x in range(x0, x1 + 1) for y in range(y0, y1 + 1))


class Layout:
    def __init__(self, content: PageContent) -> None:
        self.content = content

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
    def body_size(self) -> float:
        """The height of the page's ordinary lettering."""
        return median([text.size for text in self.content.texts] or [1.0])
