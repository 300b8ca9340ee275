"""Frames a part of a sheet as pictures for a model."""

from math import ceil
from typing import NamedTuple

from pipeline.model.geometry import Box
from pipeline.model.page import PageRef
from pipeline.model.parts.plans import Matrix
from pipeline.model.sheet import Sheet

#: Pixels a side. Providers shrink anything larger.
SIDE = 1070
#: The height in pixels of a sheet's small lettering: the least that is legible, and the most that helps.
LEAST_LETTER = 11
MOST_LETTER = 24
#: Lettering as a share of the page's longer side, where a page has no text to measure: 1/8 in on 42 in.
USUAL_LETTER = 0.003
PIXELS_A_TOKEN = 750


class Layer(NamedTuple):
    """Another plan, laid over a picture in one colour."""

    ref: PageRef
    #: From the picture's page to its own.
    way: Matrix
    #: Its view, outside which nothing of its page is shown.
    box: Box
    colour: str


class Picture(NamedTuple):
    ref: PageRef
    box: Box
    #: Pixels a point.
    scale: float
    #: Degrees by which it is turned clockwise, to lie as another discipline's plan does.
    turn: int = 0
    #: Its subject, in words.
    shows: str = ""
    layers: tuple[Layer, ...] = ()

    @property
    def tokens(self) -> int:
        return ceil(self.box.area * self.scale**2 / PIXELS_A_TOKEN)

    def at_most(self, pixels: int) -> "Picture":
        return self._replace(scale=min(self.scale, pixels / max(self.box.width, self.box.height)))

    def on_page(self, part: Box) -> Box:
        """From thousandths of this picture's width and height."""
        frame = self.box.upright(self.turn)
        x0, x1 = (frame.x0 + frame.width * x / 1000 for x in (part.x0, part.x1))
        y0, y1 = (frame.y0 + frame.height * y / 1000 for y in (part.y0, part.y1))
        return Box(x0, y0, x1, y1).upright(-self.turn)


def small_letter(sheet: Sheet) -> float:
    """The size in points that four fifths of the sheet's lines reach."""
    sizes = sorted(text.size for text in sheet.texts)
    usual = USUAL_LETTER * max(sheet.width, sheet.height, 1)
    return max(sizes[len(sizes) // 5], usual / 2) if sizes else usual


def legible_side(sheet: Sheet) -> float:
    """The most points that one picture can span."""
    # A clip that starts between pixels gains one at each edge.
    return (SIDE - 2) * small_letter(sheet) / LEAST_LETTER


def whole_picture(sheet: Sheet, box: Box, shows: str = "", letter: float = LEAST_LETTER) -> Picture | None:
    """One picture, however small that makes the lettering. None where the box is off the page."""
    box = box.within(Box(0, 0, sheet.width, sheet.height))
    if box.width < 1 or box.height < 1:
        return None
    scale = min(letter / small_letter(sheet), (SIDE - 2) / max(box.width, box.height))
    return Picture(sheet.ref, box, scale, shows=shows)


def pictures_of(sheet: Sheet, box: Box) -> list[Picture]:
    """One picture, or several that overlap where one would be too small to read."""
    box = box.within(Box(0, 0, sheet.width, sheet.height))
    if box.width < 1 or box.height < 1:
        return []
    largest = MOST_LETTER / small_letter(sheet)
    return [
        Picture(sheet.ref, tile, min(largest, (SIDE - 2) / max(tile.width, tile.height)))
        for tile in tiles(box, legible_side(sheet))
    ]


def tiles(box: Box, side: float) -> list[Box]:
    """Equal parts of at most `side`, which overlap a little so that a word is whole in one of them."""
    rows, columns = _spans(box.y0, box.y1, side), _spans(box.x0, box.x1, side)
    return [Box(x0, y0, x1, y1) for y0, y1 in rows for x0, x1 in columns]


def _spans(start: float, end: float, most: float) -> list[tuple[float, float]]:
    overlap = most / 20
    count = max(1, ceil((end - start - overlap) / (most - overlap) - 1e-6))
    step = (end - start - overlap) / count
    return [(start + n * step, start + (n + 1) * step + overlap) for n in range(count)]
