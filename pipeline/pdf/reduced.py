"""Draws a page from copies of its pictures that are only as fine as needed. Runs inside a helper process.

MuPDF keeps a picture only at the scale and with the clip that it was drawn with, and decodes it anew for any
other. A copy here serves every clip, and the pixels do not depend on what was drawn before.
"""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import numpy as np
import pymupdf
from pymupdf import mupdf

from pipeline.pdf.pictures import COARSEST, SPARE_PIXELS, Picture, Pictures

#: MuPDF is quick enough with a smaller picture, and takes less memory for a larger one.
FEWEST_PIXELS, MOST_BYTES = 50_000, 100_000_000
#: Of a copy. All of it is converted for each drawing, however little of it shows.
MOST_PIXELS = 4_000_000
#: For the copies that a helper keeps. Those of a full-size sheet at the coarsest scale take 15 MB.
KEPT_BYTES = 48_000_000


class _Copies:
    """Each holds its image, whose address could otherwise become another's."""

    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[int, int], tuple[mupdf.FzImage, np.ndarray, int]] = OrderedDict()
        self._bytes = 0

    def of(self, picture: Picture, scale: float) -> np.ndarray | None:
        # Most pages have no such picture, and must not pay for loading OpenCV.
        from pipeline.pdf.flate import halved, samples_of

        image, wanted = picture.image, picture.halvings_at(scale)
        # Finer than this drawing needs, since the page's plans are drawn next.
        finer = picture.halvings_at(max(scale, COARSEST))
        key = image.m_internal_value(), finer
        if key not in self._kept:
            samples = samples_of(image, finer)
            if samples is None:
                return None
            size = samples.nbytes + mupdf.fz_image_size(image)
            self._kept[key] = image, samples, size
            self._bytes += size
        self._kept.move_to_end(key)
        samples = self._kept[key][1]
        while self._bytes > KEPT_BYTES:
            self._bytes -= self._kept.popitem(last=False)[1][2]
        return halved(samples, wanted - finer)


_copies = _Copies()


def pixels_of(
    shown: pymupdf.DisplayList, matrix: pymupdf.Matrix, clip: pymupdf.Rect, colours: pymupdf.Colorspace
) -> pymupdf.Pixmap:
    """`matrix` only scales and shifts. A display list is already rotated and cropped, as our boxes are."""
    edge = SPARE_PIXELS / matrix.a
    with ExitStack() as stack:
        for picture in Pictures(shown, clip + pymupdf.Rect(-edge, -edge, edge, edge)).found.values():
            if has_copy(picture, matrix.a) and (samples := _copies.of(picture, matrix.a)) is not None:
                stack.enter_context(_in_place_of(picture.image, samples))
        pixels: pymupdf.Pixmap = shown.get_pixmap(matrix=matrix, colorspace=colours, alpha=False, clip=clip)
    return pixels


def has_copy(picture: Picture, scale: float) -> bool:
    """Places in a palette cannot be averaged, nor colours that stand for transparency."""
    image = picture.image
    pixels = image.w() * image.h()
    if pixels < FEWEST_PIXELS or image.bpc() != 8 or image.n() not in (1, 3, 4) or image.use_colorkey():
        return False
    packed = mupdf.ll_fz_compressed_image_buffer(image.m_internal)
    return (
        bool(packed and packed.params.type == mupdf.FZ_IMAGE_FLATE)
        and bool(image.m_internal.colorspace and not mupdf.fz_colorspace_is_indexed(image.colorspace()))
        and pixels * image.n() <= MOST_BYTES
        and picture.pixels_at(scale) <= MOST_PIXELS
    )


@contextmanager
def _in_place_of(image: mupdf.FzImage, samples: np.ndarray) -> Iterator[None]:
    """The image is shared with whatever else draws it, and owns its buffer, so all is put back.

    MuPDF neither looks up nor keeps the pixels of an image that is marked as decoded.
    """
    fields, packed = image.m_internal, mupdf.ll_fz_compressed_image_buffer(image.m_internal)
    plain = mupdf.fz_new_buffer_from_copied_data(samples.tobytes())
    own = fields.h, fields.w, fields.decoded, packed.buffer, packed.params.type
    try:
        fields.h, fields.w = samples.shape[:2]
        fields.decoded, packed.buffer, packed.params.type = 1, plain.m_internal, mupdf.FZ_IMAGE_RAW
        yield
    finally:
        fields.h, fields.w, fields.decoded, packed.buffer, packed.params.type = own
