"""The crops of `report.html`. Outlines are drawn over the pictures, so that findings can share them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pipeline.model.geometry import union
from pipeline.model.page import PageRef
from pipeline.model.schedule_entry import Schedule
from pipeline.pdf.pool import PdfPool
from pipeline.pdf.raster import LEGIBLE_SCALE, Raster, Shot
from pipeline.report.crops import Order, Spot, shot_of
from pipeline.report.figures import Figure, marked, whole
from pipeline.report.overlay_crops import SIZE, Overlaid
from pipeline.report.pictures import draw_all
from pipeline.report.schedule_crops import quoted_rows

if TYPE_CHECKING:
    from PIL.Image import Image

#: Of the pixels across a crop that is printed. That is the most that the file's layout shows.
FINENESS = 0.72
#: A quote takes another's picture if it has this share of it on each side, and its scale is this near.
CONTEXT, NEAR_SCALE = 0.2, 1.25
#: Black line work reads as well in these shades, at two bits a pixel. Each is for what is up to its limit.
SHADES = {0: 55, 110: 152, 200: 238, 255: 255}
#: Past this share of middle shades, a picture has tints or is a scan, and four shades could lose words.
MOST_TINTED = 0.2
#: A square of so many pixels that is given one shade, but whose own lie this far apart, has lost its ink.
BLOCK, CONTRAST = 8, 30
#: Channels that differ by no more than this are grey.
GREY = 24
COLOURS = 16


class Picture(NamedTuple):
    png: bytes
    width: int
    height: int


class Crop(NamedTuple):
    figure: Figure
    #: Of its shots.
    pictures: Sequence[Picture]


def draw_crops(
    spots: Iterable[Spot],
    overlays: Iterable[Overlaid],
    sources: Mapping[str, Path],
    pdf: PdfPool,
    schedules: Sequence[Schedule],
) -> dict[Spot | Overlaid, Crop]:
    """Those with a page that cannot be drawn are left out."""
    rows = {spot: quoted_rows(spot, schedules) for spot in dict.fromkeys(spots)}
    on_page: dict[PageRef, list[Shot]] = defaultdict(list)
    orders: dict[tuple[PageRef, Shot], Order] = {}
    #: Where each order's pixels lie on its page.
    taken: dict[Order, Raster] = {}

    def order_for(ref: PageRef, shot: Shot) -> Order:
        def develop(rasters: list[Raster]) -> bytes:
            taken[orders[ref, shot]] = rasters[0]._replace(rgb=b"")
            return packed(rasters[0])

        scale = max(FINENESS * shot.scale, min(shot.scale, LEGIBLE_SCALE))
        return orders.setdefault((ref, shot), Order(ref, [shot._replace(scale=scale)], develop))

    wanted = {}
    for spot, quoted in rows.items():
        ref = spot[0].ref
        shots = quoted.shots() if quoted else [_shared_shot(spot, on_page[ref])]
        wanted[spot] = [order_for(ref, shot) for shot in shots]
    drawn, laid = draw_all(orders.values(), overlays, sources, pdf)
    crops: dict[Spot | Overlaid, Crop] = {
        each: Crop(whole(*SIZE), [Picture(png, *SIZE)]) for each, png in laid.items()
    }
    for spot, own in wanted.items():
        if all(order in drawn for order in own):
            rasters, quoted = [taken[order] for order in own], rows[spot]
            figure = quoted.figure(rasters) if quoted else whole(rasters[0].width, rasters[0].height)
            pictures = [Picture(drawn[order], taken[order].width, taken[order].height) for order in own]
            crops[spot] = Crop(marked(figure, rasters, spot), pictures)
    return crops


def packed(raster: Raster) -> bytes:
    """As a small PNG."""
    from PIL import Image, ImageChops

    drawing = Image.frombytes("RGB", (raster.width, raster.height), raster.rgb)
    red, green, blue = drawing.split()
    black, *_, pale, _ = SHADES.values()
    coloured = any(any(ImageChops.difference(green, other).histogram()[GREY + 1 :]) for other in (red, blue))
    tinted = sum(green.histogram()[black + 1 : pale + 1]) > MOST_TINTED * raster.width * raster.height
    if coloured or tinted or _loses_ink(green):
        picture = drawing.quantize(COLOURS, Image.Quantize.FASTOCTREE)
    else:
        picture = green.point(_SHADE_OF)
        picture.putpalette([shade for shade in SHADES for _ in range(3)])
    png = BytesIO()
    picture.save(png, "PNG")
    return png.getvalue()


def _loses_ink(grey: "Image") -> bool:
    """In four shades, as screened lettering on a tint would."""
    from PIL import ImageChops

    if min(grey.size) < BLOCK:
        return False
    darkest, lightest = (_by_block(grey, pick) for pick in (ImageChops.darker, ImageChops.lighter))
    steps = ImageChops.difference(darkest.point(_SHADE_OF), lightest.point(_SHADE_OF))
    in_one_shade = steps.point([255] + [0] * 255)
    return any(ImageChops.difference(darkest, lightest).histogram(in_one_shade)[CONTRAST + 1 :])


def _by_block(grey: "Image", pick: Callable[["Image", "Image"], "Image"]) -> "Image":
    """A pixel for each whole block, by picking between the even and the odd rows, and then columns."""
    from PIL.Image import Transform

    for across, down in [(1, 2), (2, 1)] * (BLOCK.bit_length() - 1):
        size = grey.width // across, grey.height // down
        even, odd = (
            grey.transform(size, Transform.AFFINE, (across, 0, (across - 1) * by, 0, down, (down - 1) * by))
            for by in (-0.5, 0.5)
        )
        grey = pick(even, odd)
    return grey


def _shared_shot(spot: Spot, earlier: list[Shot]) -> Shot:
    """One of its page's earlier shots, or else its own, which joins them."""
    own, quoted = shot_of(spot), union(quote.extent for quote in spot)
    for shot in earlier:
        middle = shot.box.grown(-CONTEXT * shot.box.width, -CONTEXT * shot.box.height)
        if middle.contains(quoted) and 1 / NEAR_SCALE < shot.scale / own.scale < NEAR_SCALE:
            return shot
    earlier.append(own)
    return own


_SHADE_OF = [sum(value > limit for limit in SHADES.values()) for value in range(256)]
