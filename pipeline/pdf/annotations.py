"""The annotations of a marked-up set that has come back. Safe to import outside a helper process."""

from __future__ import annotations

from typing import NamedTuple

from pipeline.model.geometry import Box, Point
from pipeline.pdf.mark_names import MarkName, PageOrigin


class Annotation(NamedTuple):
    """Places are in the page's own coordinates, as the file has them."""

    #: Unique in its file, and what `parent` names.
    number: int
    #: Its place among its page's annotations.
    order: int
    subtype: str
    rect: Box
    name: str = ""
    author: str = ""
    text: str = ""
    #: Set on one that we wrote.
    ours: MarkName | None = None
    #: Set where it still says that the drawings came with it.
    original: bool = False
    #: What it replies to, or with `grouped` belongs to.
    parent: int | None = None
    grouped: bool = False
    state: str = ""
    model: str = ""
    #: Seconds since 1970.
    created: int | None = None
    modified: int | None = None
    #: Where a callout points.
    tip: Point | None = None
    cloudy: bool = False
    measures: bool = False
    hidden: bool = False

    @property
    def date(self) -> int | None:
        return self.modified if self.created is None else self.created


class ReturnedPage(NamedTuple):
    #: In the returned file, counted from 1.
    number: int
    origin: PageOrigin | None
    annotations: list[Annotation]


class ReturnedFile(NamedTuple):
    #: The key of each job that the file, a page or a mark names.
    jobs: set[str]
    #: Those with annotations. Reading stops once they are past their limit.
    pages: list[ReturnedPage]


class DrawnPage(NamedTuple):
    """A page as it was submitted."""

    matrix: tuple[float, ...]
    annotations: list[Annotation]

    def shown(self, x: float, y: float) -> Point:
        a, b, c, d, e, f = self.matrix
        return a * x + c * y + e, b * x + d * y + f
