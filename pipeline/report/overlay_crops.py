"""The place of a finding on two plans, with one plan laid over the other."""

import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pipeline.model.finding import Evidence, Record
from pipeline.model.geometry import Box, union
from pipeline.model.parts.plans import Matrix
from pipeline.model.plan_entries import PlanEntry
from pipeline.pdf.pool import PdfPool
from pipeline.pdf.raster import Raster, Shot
from pipeline.plans.overlays import quotes_on, spot_of
from pipeline.report.crops import CROP_PIXELS, MAX_PIXELS, Order, as_png, draw_page
from pipeline.report.figures import OUTLINE, OUTLINE_PIXELS

if TYPE_CHECKING:
    from PIL.Image import Image

#: Inches of the building: how far apart two quotes of one place may lie, and what is shown around them.
NEAR, AROUND = 180, 96
#: The least width of the picture in inches, and its height as a share of that.
WIDTH, ASPECT = 420, 0.6
SIZE = CROP_PIXELS, round(CROP_PIXELS * ASPECT)
#: Pixels across a line, at most, and the shade below which a wider fill is a wall.
THICKEST, SOLID = 7, 90
#: They stay apart in each common kind of colour blindness, and are dark where they coincide.
INKS = {"blue": (0, 100, 230), "orange": (240, 120, 0)}


class Overlaid(Record):
    """Two plans of one floor, and the quotes that lie together on them."""

    plans: tuple[PlanEntry, PlanEntry]
    #: In inches of the floor's frame.
    places: tuple[Box, ...]

    @property
    def caption(self) -> str:
        first, second = (f"{plan.sheet_name} in {ink}" for plan, ink in zip(self.plans, INKS, strict=True))
        return f"{first}, {second}. What both draw is dark."


class _Place(NamedTuple):
    plan: PlanEntry
    box: Box


def overlaid(plans: Sequence[PlanEntry], evidence: Iterable[Evidence]) -> Overlaid | None:
    """Null unless two disciplines' plans are quoted at one place of a floor."""
    places = [_Place(plan, Matrix(*plan.matrix).box(spot_of(q))) for plan, q in quotes_on(plans, evidence)]
    for one, other in combinations(places, 2):
        same_floor = one.plan.floor == other.plan.floor and one.plan.ref != other.plan.ref
        # One designer's floor plan and ceiling plan share their room names, which shows nothing.
        if same_floor and one.plan.discipline != other.plan.discipline and one.box.gap(other.box) <= NEAR:
            both = union([one.box, other.box]).grown(AROUND)
            boxes = (box for plan, box in places if plan in (one.plan, other.plan) and both.contains(box))
            return Overlaid(plans=(one.plan, other.plan), places=tuple(dict.fromkeys(boxes)))
    return None


def overlay_crop(laid: Overlaid, sources: Mapping[str, Path], pdf: PdfPool) -> bytes:
    """A PNG, upright as the first plan is. Raises `PdfFailure` where a page cannot be drawn."""
    return inked(laid, [draw_page([order], sources[order.ref.file], pdf)[0] for order in plan_orders(laid)])


def plan_orders(laid: Overlaid) -> list[Order]:
    """Each gives its plan's grey pixels, placed as in the picture. They are packed, since many may wait."""
    return [_plan_order(plan, _to_frame(laid)) for plan in laid.plans]


def inked(laid: Overlaid, greys: Sequence[bytes]) -> bytes:
    """The PNG, from what `plan_orders` gave."""
    from PIL import Image, ImageChops, ImageDraw, ImageOps

    under, over = (
        ImageOps.colorize(Image.frombytes("L", SIZE, zlib.decompress(grey)), ink, "white")
        for grey, ink in zip(greys, INKS.values(), strict=True)
    )
    picture = ImageChops.multiply(under, over)
    outline = _to_frame(laid).inverse().box(union(laid.places)).grown(4 * OUTLINE_PIXELS)
    ImageDraw.Draw(picture).rectangle(outline, outline=OUTLINE, width=OUTLINE_PIXELS)
    return as_png(picture)


def _to_frame(laid: Overlaid) -> Matrix:
    """From the picture's pixels to inches of the floor's frame."""
    first = Matrix(*laid.plans[0].matrix)
    quoted = first.inverse().box(union(laid.places).grown(AROUND))
    width = max(WIDTH / first.scale, quoted.width, quoted.height / ASPECT)
    window = quoted.grown((width - quoted.width) / 2, (width * ASPECT - quoted.height) / 2)
    zoom = CROP_PIXELS / width
    return Matrix(1 / zoom, 0, 0, 1 / zoom, window.x0, window.y0).then(first)


def _plan_order(plan: PlanEntry, to_frame: Matrix) -> Order:
    to_page = to_frame.then(Matrix(*plan.matrix).inverse())

    def develop(rasters: list[Raster]) -> bytes:
        from PIL import Image

        [raster] = rasters
        grey = Image.frombytes("RGB", (raster.width, raster.height), raster.rgb).convert("L")
        a, b, c, d, e, f = to_page.then(Matrix(raster.scale, 0, 0, raster.scale, -raster.x, -raster.y))
        placed = grey.transform(
            SIZE, Image.Transform.AFFINE, (a, c, e, b, d, f), Image.Resampling.BICUBIC, fillcolor=255
        )
        return zlib.compress(_unshaded(placed).tobytes(), 1)

    return Order(plan.ref, [Shot(to_page.box(Box(0, 0, *SIZE)), 1 / to_page.scale, MAX_PIXELS)], develop)


def _unshaded(grey: "Image") -> "Image":
    """Its lines and solid walls, without the tinted floors that would hide the other plan."""
    from PIL import ImageChops, ImageOps

    tint = _spread(_spread(grey, ImageChops.lighter), ImageChops.darker)
    pale = tint.point(lambda shade: shade if shade > SOLID else 255)
    return ImageOps.invert(ImageChops.subtract(pale, grey))


def _spread(grey: "Image", pick: Callable[["Image", "Image"], "Image"]) -> "Image":
    """The lightest or darkest in a square of `THICKEST`. Pillow's own filters sort each square, slowly."""
    for step in ((1, 0), (-1, 0), (0, 1), (0, -1)) * (THICKEST // 2):
        moved = grey.copy()
        moved.paste(grey, step)
        grey = pick(grey, moved)
    return grey
