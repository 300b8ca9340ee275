"""Plan views, and where each lies in the frame of its floor."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from pipeline.model.geometry import Box
from pipeline.model.page import Quote
from pipeline.model.parts.walls import Band, Upright


@dataclass(frozen=True, slots=True)
class Edges:
    """A view's long level and plumb edges, as two pictures of one bit a pixel."""

    #: What the pictures cover. Their pixels are square.
    box: Box
    width: int
    height: int
    #: Both pictures, level first: packed, deflated, and in base 64.
    bits: str


class Scaling(NamedTuple):
    """What a page says of a view's scale, in inches of the building to a point."""

    #: By its own dimensions.
    voted: float | None = None
    #: By its note, which holds only at full size.
    noted: float | None = None
    bar: float | None = None
    #: Whether it is marked as not to scale.
    disclaimed: bool = False

    def at(self, ratio: float) -> float | None:
        """On a print that is so many times too small."""
        return self.voted or (self.noted * ratio if self.noted else self.bar)


@dataclass(frozen=True, slots=True)
class PlanView:
    title: Quote
    box: Box
    #: Its place in the sheet's `views`. None where the sheet's own title is all that names it.
    view: int | None = None
    #: Inches of the building to a point of the page. None where that is not known.
    scale: float | None = None
    edges: Edges | None = None
    scaling: Scaling | None = None
    bands: tuple[Band, ...] = ()
    uprights: tuple[Upright, ...] = ()


class Matrix(NamedTuple):
    """As in a PDF: x, y goes to `a x + c y + e`, `b x + d y + f`."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def point(self, x: float, y: float) -> tuple[float, float]:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def box(self, box: Box) -> Box:
        (a, b, c, d, e, f), (x0, y0, x1, y1) = self, box
        xs = a * x0 + c * y0 + e, a * x0 + c * y1 + e, a * x1 + c * y0 + e, a * x1 + c * y1 + e
        ys = b * x0 + d * y0 + f, b * x0 + d * y1 + f, b * x1 + d * y0 + f, b * x1 + d * y1 + f
        return Box(min(xs), min(ys), max(xs), max(ys))

    def then(self, other: Matrix) -> Matrix:
        linear = other._replace(e=0, f=0)
        return Matrix(
            *linear.point(self.a, self.b), *linear.point(self.c, self.d), *other.point(self.e, self.f)
        )

    def inverse(self) -> Matrix:
        size = self.a * self.d - self.b * self.c
        linear = Matrix(self.d / size, -self.b / size, -self.c / size, self.a / size)
        x, y = linear.point(-self.e, -self.f)
        return linear._replace(e=x, f=y)

    @property
    def scale(self) -> float:
        return float(abs(self.a * self.d - self.b * self.c) ** 0.5)
