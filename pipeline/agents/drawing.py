"""Draws the pictures that a model is sent."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from io import BytesIO
from typing import TYPE_CHECKING

from pipeline.agents.context import AgentContext
from pipeline.agents.pictures import SIDE, Layer, Picture
from pipeline.model.parts.plans import Matrix
from pipeline.pdf.raster import Raster, Shot

if TYPE_CHECKING:
    from PIL.Image import Image

#: The plan under an overlay's layers.
BACKDROP = "#606060"


def pngs_of(context: AgentContext, pictures: Sequence[Picture]) -> list[bytes]:
    """Raises PdfFailure."""
    by_page = defaultdict(list)
    for picture in pictures:
        by_page[picture.ref].append(picture)
    pngs = {}
    for ref, own in by_page.items():
        rasters = context.render(ref, [Shot(picture.box, picture.scale, SIDE * SIDE) for picture in own])
        pngs.update({p: _png(context, p, raster) for p, raster in zip(own, rasters, strict=True)})
    return [pngs[picture] for picture in pictures]


def _png(context: AgentContext, picture: Picture, raster: Raster) -> bytes:
    from PIL import ImageChops, ImageOps

    image = _image(raster)
    if picture.layers:
        image = ImageOps.colorize(image.convert("L"), BACKDROP, "white")
    for layer in picture.layers:
        if laid := _laid(context, picture, raster, layer):
            image = ImageChops.multiply(image, ImageOps.colorize(laid, layer.colour, "white"))
    file = BytesIO()
    # Harder packing takes two thirds longer, and saves 2%.
    image.rotate(-picture.turn, expand=True).save(file, "PNG", compress_level=3)
    return file.getvalue()


def _laid(context: AgentContext, picture: Picture, under: Raster, layer: Layer) -> Image | None:
    """The layer's ink, pixel for pixel with the picture. None where its view lies outside."""
    from PIL.Image import Resampling, Transform

    box = layer.way.box(picture.box).within(layer.box)
    if box.width < 1 or box.height < 1:
        return None
    (own,) = context.render(layer.ref, [Shot(box, under.scale / layer.way.scale, 2 * SIDE * SIDE)])
    m = _to_pixels(under).inverse().then(layer.way).then(_to_pixels(own))
    size, terms = (under.width, under.height), (m.a, m.c, m.e, m.b, m.d, m.f)
    return (
        _image(own).convert("L").transform(size, Transform.AFFINE, terms, Resampling.BILINEAR, fillcolor=255)
    )


def _to_pixels(raster: Raster) -> Matrix:
    return Matrix(raster.scale, 0, 0, raster.scale, -raster.x, -raster.y)


def _image(raster: Raster) -> Image:
    from PIL.Image import frombytes

    return frombytes("RGB", (raster.width, raster.height), raster.rgb)
