"""What is printed on one page, before any of it is understood."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from pipeline.model.geometry import Box

if TYPE_CHECKING:
    import numpy as np

#: Rows of x0, y0, x1, y1, in drawing order. Only helper processes load numpy.
Segments: TypeAlias = "np.ndarray"
ReadBy = Literal["text", "ocr", "vision", "reviewer"]
#: The ways of reading that cannot mistake a letter.
EXACT: frozenset[ReadBy] = frozenset({"text", "reviewer"})
Outline = Literal["circle", "oval", "rectangle", "diamond", "triangle", "hexagon", "polygon"]


class PageRef(NamedTuple):
    """A page of the set: the file's base name, and the page in it, counted from 1."""

    file: str
    page: int


class Quote(NamedTuple):
    """Words as the sheet prints them, and where."""

    text: str
    box: Box
    read_by: ReadBy = "text"


class Text(NamedTuple):
    """Words on one baseline, with no gap wider than about a letter's height between them."""

    text: str
    box: Box
    size: float
    #: Degrees anticlockwise from left-to-right. 90 reads up the page.
    angle: int = 0
    read_by: ReadBy = "text"
    #: Where each word starts and ends, as fractions of the line's length. Empty: evenly spaced.
    stops: tuple[float, ...] = ()
    #: Whether some of it was put over the drawing's own text, by an annotation or by retyping.
    markup: bool = False

    @property
    def quote(self) -> Quote:
        return Quote(self.text, self.box, self.read_by)

    def part(self, start: int, end: int) -> Quote:
        """The quote for `text[start:end]`, boxed as tightly as the line's angle allows."""
        if self.angle % 90:
            return Quote(self.text[start:end], self.box, self.read_by)
        x0, y0, x1, y1 = self.box.upright(self.angle)
        left, right = (x0 + (x1 - x0) * self._along(at) for at in (start, end))
        return Quote(self.text[start:end], Box(left, y0, right, y1).upright(-self.angle), self.read_by)

    def words(self) -> list[Quote]:
        return [self.part(*word.span()) for word in re.finditer(r"\S+", self.text)]

    def _along(self, at: int) -> float:
        if not self.stops:
            return at / len(self.text)
        starts = _word_starts(self.text)
        index = bisect_right(starts, at, hi=len(starts) - 1) - 1
        begin, end = self.stops[2 * index : 2 * index + 2]
        return begin + (end - begin) * (at - starts[index]) / (starts[index + 1] - starts[index] - 1)


@lru_cache(maxsize=8)
def _word_starts(text: str) -> list[int]:
    """With one more, past the end. Cached, because a line is quoted word after word."""
    return list(accumulate((len(word) + 1 for word in text.split(" ")), initial=0))


class Shape(NamedTuple):
    """A small closed outline: a bubble, or what encloses a tag."""

    outline: Outline
    box: Box


@dataclass
class PageContent:
    width: float
    height: float
    texts: list[Text] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)
    #: Straight level and plumb lines, joined end to end, as boxes with no height or no width.
    rules: list[Box] = field(default_factory=list)
    #: Every stroked line, with curves flattened.
    segments: Segments | None = None
    pictures: list[Box] = field(default_factory=list)
    #: The pictures that were put over text, and are not blank. However small, they may say something else.
    patches: list[Box] = field(default_factory=list)
    #: Lines whose font does not say which letters it draws.
    garbled: list[Box] = field(default_factory=list)
    #: Words that are drawn as strokes or outlines, where no text says what they are.
    drawn_words: tuple[Box, ...] = ()
    #: Where pictures that tile the page have ink. Looked for only on sheets of plans or several views.
    painted: tuple[Box, ...] = ()

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)
