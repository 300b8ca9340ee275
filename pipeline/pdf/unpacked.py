"""Unpacks a page's pictures once for several drawings of it. Runs inside a helper process.

MuPDF keeps a picture only at the scale and with the clip that it was drawn with, and inflates it anew for any
other. Inflating takes seven eighths of the time. Drawn from the inflated bytes, the pixels are the same.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import pymupdf
from pymupdf import mupdf

from pipeline.pdf.replay import replay

#: For one page. A full-size plan that is tiled at 300 dpi takes about this much. The rest stay packed.
MOST_BYTES = 200_000_000


class _Pictures(mupdf.FzDevice2):  # type: ignore[misc]
    def __init__(self, shown: pymupdf.DisplayList) -> None:
        super().__init__()
        self.found: dict[int, mupdf.FzImage] = {}
        self.use_virtual_fill_image()
        replay(shown.this, self)

    def fill_image(self, _context: Any, image: Any, *_: Any) -> None:
        held = mupdf.FzImage(mupdf.ll_fz_keep_image(image))
        self.found[held.m_internal_value()] = held


@contextmanager
def unpacked_pictures(shown: pymupdf.DisplayList) -> Iterator[None]:
    room, pictures = MOST_BYTES, _Pictures(shown).found
    with ExitStack() as stack:
        for image in pictures.values():
            packed = mupdf.ll_fz_compressed_image_buffer(image.m_internal)
            size = (image.w() * image.n() * image.bpc() + 7) // 8 * image.h()
            if packed and packed.params.type == mupdf.FZ_IMAGE_FLATE and size <= room:
                room -= size
                if (plain := _inflated(packed, size)) is not None:
                    stack.enter_context(_in_place_of(packed, plain))
        yield


def _inflated(packed: Any, size: int) -> mupdf.FzBuffer | None:
    """None where it is broken, or holds more than a picture of its size. Drawing deals with those."""
    try:
        stream = mupdf.FzStream(mupdf.ll_fz_open_compressed_buffer(packed))
        # A full buffer would be grown by half before the end is seen.
        plain, truncated = mupdf.ll_fz_read_best(stream.m_internal, size + 1, 2 * size)
    except mupdf.FzErrorBase:
        return None
    held = mupdf.FzBuffer(plain)
    return None if truncated or plain.len > size else held


@contextmanager
def _in_place_of(packed: Any, plain: mupdf.FzBuffer) -> Iterator[None]:
    """The picture is shared with whatever else draws it, and owns its own buffer, so that is put back."""
    own = packed.buffer
    packed.buffer, packed.params.type = plain.m_internal, mupdf.FZ_IMAGE_RAW
    try:
        yield
    finally:
        packed.buffer, packed.params.type = own, mupdf.FZ_IMAGE_FLATE
