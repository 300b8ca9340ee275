"""How a crop is put together, in pixels. It is then painted as a PNG, or written as SVG."""

from collections.abc import Sequence
from typing import NamedTuple

from pipeline.model.finding import Evidence, Measured
from pipeline.model.geometry import Box, Point, bounds, union
from pipeline.pdf.raster import Raster

#: Points between a quote and its outline, so that the outline hides no letter.
CLEARANCE = 2.5
OUTLINE = (220, 30, 30)
OUTLINE_PIXELS = 3
#: What was measured has its own colour, and its value is lettered this many pixels high.
MEASURED, VALUE_PIXELS = (0, 90, 220), 20
#: The width of such a letter, as a share of its height.
LETTER_WIDTH = 0.52
CUT_COLOUR = (222, 226, 231)


class Piece(NamedTuple):
    """Some columns of one shot's pixels, and where they go."""

    shot: int
    #: The first column that is shown.
    left: int
    box: Box


class Rule(NamedTuple):
    """A measured line."""

    points: list[Point]
    #: Empty where it has no value.
    words: str
    label: Box

    @property
    def ends(self) -> list[Point]:
        first, last = self.points[0], self.points[-1]
        return [] if first == last else [first, last]


class Figure(NamedTuple):
    width: int
    height: int
    pieces: Sequence[Piece]
    #: What lies behind the pieces, and so shows where rows or columns are cut out.
    backing: Sequence[Box] = ()
    outlines: Sequence[Box] = ()
    rules: Sequence[Rule] = ()


def whole(width: int, height: int) -> Figure:
    return Figure(width, height, [Piece(0, 0, Box(0, 0, width, height))])


def marked(figure: Figure, shots: Sequence[Raster], quotes: Sequence[Evidence]) -> Figure:
    """With the quotes outlined, and what was measured."""
    outlines, around = [], _outlines(quotes)
    for piece in figure.pieces:
        raster, (dx, dy) = shots[piece.shot], (piece.box.x0 - piece.left, piece.box.y0)
        for x0, y0, x1, y1 in map(raster.locate, around):
            box = Box(x0 + dx, y0 + dy, x1 + dx, y1 + dy).within(piece.box.grown(-OUTLINE_PIXELS / 2))
            # Less is only the rim of a quote in another piece.
            if min(box.width, box.height) > CLEARANCE * raster.scale:
                outlines.append(box)
    rules = [_rule(quote.measured, shots[0], outlines) for quote in quotes if quote.measured]
    return figure._replace(outlines=outlines, rules=rules)


def _rule(measured: Measured, raster: Raster, quoted: list[Box]) -> Rule:
    points = [(at.x0, at.y0) for at in (raster.locate(Box(*point, *point)) for point in measured.points)]
    words = measured.value and f"drawn {measured.value}"
    dx, dy = LETTER_WIDTH * VALUE_PIXELS * len(words) / 2 + 4, 0.7 * VALUE_PIXELS
    lines, picture = bounds(points).grown(dx + 8, dy + 8), Box(0, 0, raster.width, raster.height)
    ends = [(lines.cx, lines.y1), (lines.cx, lines.y0)]
    sides = [(lines.x1, lines.cy), (lines.x0, lines.cy)]
    plumb = bounds(points).height > bounds(points).width
    places = [Box(x, y, x, y).grown(dx, dy) for x, y in (sides + ends if plumb else ends + sides)]
    label = min(places, key=lambda box: (not picture.contains(box), any(map(box.touches, quoted))))
    return Rule(points, words, label)


def _outlines(quotes: Sequence[Evidence]) -> list[Box]:
    """Outlines that touch become one, or each would strike through its neighbour's letters."""
    outlines: list[Box] = []
    for quote in (quote for quote in quotes if not quote.is_linework):
        box = quote.box.grown(CLEARANCE)
        touched = [other for other in outlines if other.touches(box)]
        outlines = [other for other in outlines if other not in touched] + [union([box, *touched])]
    return outlines
