"""Pictures of quotes in their surroundings, from which a person can judge a finding."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from io import BytesIO
from math import sqrt
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.model.finding import Evidence
from pipeline.model.geometry import Box, union
from pipeline.model.page import PageRef
from pipeline.model.schedule_entry import Schedule
from pipeline.pdf.pool import PdfPool
from pipeline.pdf.raster import LEGIBLE_SCALE, Raster, Shot
from pipeline.report.figures import (
    CUT_COLOUR,
    MEASURED,
    OUTLINE,
    OUTLINE_PIXELS,
    VALUE_PIXELS,
    Figure,
    Rule,
    marked,
    whole,
)
from pipeline.report.schedule_crops import quoted_rows, ruling_of

if TYPE_CHECKING:
    from PIL.Image import Image as Picture
    from PIL.ImageDraw import ImageDraw

#: Quotes on one page, close enough to share a picture.
Spot = tuple[Evidence, ...]

#: Letter heights across a crop: the rest of a table's row, or the room around a tag.
CONTEXT_LETTERS = 44
#: Points. Fine print still gets its surroundings, and a sheet number does not get half the sheet.
CONTEXT_WIDTH = (200, 480)
#: Points around linework that has no words: a door and the rooms on its sides.
LINEWORK_WIDTH = 340
CONTEXT_ASPECT = 0.6
#: Points of drawing kept on each side of a quote that fills its crop.
MARGIN = 30
#: Pixels across an ordinary crop, which makes its letters about 20 high.
CROP_PIXELS = 880
MAX_PIXELS = 2_500_000
#: Line work needs few colours, and a palette makes the PNG a third of the size.
COLOURS = 32
#: Seconds for the crops of one page.
DEADLINE = 60


@dataclass(frozen=True, eq=False)
class Order:
    """Shots of one page, and how their pixels become a picture."""

    ref: PageRef
    shots: list[Shot]
    develop: Callable[[list[Raster]], bytes]


def spot_crop(spot: Spot, source: Path, pdf: PdfPool, schedules: Sequence[Schedule] = ()) -> bytes:
    """A PNG of the quotes, boxed. Raises `PdfFailure` where the page cannot be drawn."""
    return draw_page([spot_order(spot, schedules)], source, pdf)[0]


def spot_order(spot: Spot, schedules: Sequence[Schedule]) -> Order:
    rows = quoted_rows(spot, schedules)

    def develop(strips: list[Raster]) -> bytes:
        figure = rows.figure(strips) if rows else whole(strips[0].width, strips[0].height)
        return as_png(_painted(marked(figure, strips, spot), strips))

    return Order(spot[0].ref, rows.shots() if rows else [shot_of(spot)], develop)


def draw_page(orders: Sequence[Order], source: Path, pdf: PdfPool) -> list[bytes]:
    """One picture for each order. All are of one page, which is interpreted once."""
    shots = list(dict.fromkeys(shot for order in orders for shot in order.shots))
    drawn = pdf.call("pipeline.pdf.render:render", source, orders[0].ref.page, shots, deadline=DEADLINE)
    rasters = dict(zip(shots, drawn, strict=True))
    return [order.develop([rasters[shot] for shot in order.shots]) for order in orders]


def chosen_spots(evidence: Iterable[Evidence], most: int, schedules: Sequence[Schedule]) -> list[Spot]:
    """Under the cap, each role and then each page gets a picture before any gets a second."""
    spots = spots_of(evidence, schedules)
    seen: Counter[object] = Counter()
    repeats = {}
    for spot in spots:
        role, page = spot[0].role, (spot[0].file, spot[0].page)
        repeats[spot] = (seen[role] > 0, seen[page])
        seen.update([role, page])
    chosen = sorted(spots, key=repeats.__getitem__)[:most]
    return [spot for spot in spots if spot in chosen]


def spots_of(evidence: Iterable[Evidence], schedules: Sequence[Schedule] = ()) -> list[Spot]:
    """Groups neighbours, and the rows of one of the schedules, in the order of their first quotes."""
    spots: list[Spot] = []
    for quote in evidence:
        for at, spot in enumerate(spots):
            if _fits(quote, spot, schedules):
                spots[at] = (*spot, quote)
                break
        else:
            spots.append((quote,))
    return spots


def _fits(quote: Evidence, spot: Spot, schedules: Sequence[Schedule]) -> bool:
    if (quote.file, quote.page) != (spot[0].file, spot[0].page):
        return False
    if ruling_of(quote, schedules) or ruling_of(spot[0], schedules):
        return quoted_rows((*spot, quote), schedules) is not None
    both = union(member.extent for member in (*spot, quote)).grown(MARGIN)
    width = _context_width(spot[0])
    return both.width <= width and both.height <= width * CONTEXT_ASPECT


def _context_width(quote: Evidence) -> float:
    if quote.is_linework:
        return LINEWORK_WIDTH
    # A letter is about half as wide as high. Going by area also holds for turned and wrapped text.
    letter = sqrt(2 * abs(quote.box.area) / max(len(quote.source_text), 1))
    narrowest, widest = CONTEXT_WIDTH
    return min(max(letter * CONTEXT_LETTERS, narrowest), widest)


def shot_of(spot: Spot) -> Shot:
    quoted = union(quote.extent for quote in spot)
    width = _context_width(spot[0])
    if any(quote.measured for quote in spot):
        # A plumb wall or dimension would else be a narrow strip, and be shown small.
        width = max(width, quoted.height + 2 * MARGIN)
    frame = quoted.grown(
        max((width - quoted.width) / 2, MARGIN), max((width * CONTEXT_ASPECT - quoted.height) / 2, MARGIN)
    )
    return Shot(frame, max(CROP_PIXELS / frame.width, LEGIBLE_SCALE), MAX_PIXELS)


def _painted(figure: Figure, shots: Sequence[Raster]) -> "Picture":
    from PIL import Image, ImageDraw

    drawings = [Image.frombytes("RGB", (shot.width, shot.height), shot.rgb) for shot in shots]
    picture = Image.new("RGB", (figure.width, figure.height), "white")
    for box in figure.backing:
        picture.paste(CUT_COLOUR, (int(box.x0), int(box.y0), int(box.x1), int(box.y1)))
    for shot, left, box in figure.pieces:
        picture.paste(
            drawings[shot].crop((left, 0, left + box.width, box.height)), (int(box.x0), int(box.y0))
        )
    picture = picture.quantize(COLOURS, Image.Quantize.FASTOCTREE)
    pen = ImageDraw.Draw(picture)
    for box in figure.outlines:
        pen.rectangle(box.grown(OUTLINE_PIXELS / 2), outline=OUTLINE, width=OUTLINE_PIXELS)
    for rule in figure.rules:
        _draw_rule(pen, rule)
    return picture


def as_png(picture: "Picture") -> bytes:
    from PIL import Image

    png = BytesIO()
    paletted = picture if picture.mode == "P" else picture.quantize(2 * COLOURS, Image.Quantize.FASTOCTREE)
    paletted.save(png, "PNG")
    return png.getvalue()


def _draw_rule(pen: "ImageDraw", rule: Rule) -> None:
    from PIL import ImageFont

    pen.line(rule.points, fill=MEASURED, width=OUTLINE_PIXELS, joint="curve")
    for x, y in rule.ends:
        pen.ellipse(Box(x, y, x, y).grown(1.7 * OUTLINE_PIXELS), fill=MEASURED)
    if rule.words:
        font = ImageFont.load_default(VALUE_PIXELS)
        pen.rectangle(rule.label, fill=MEASURED)
        pen.text((rule.label.cx, rule.label.cy), rule.words, fill=(255, 255, 255), font=font, anchor="mm")
