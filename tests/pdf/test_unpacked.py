import zlib

import numpy as np
import pymupdf
import pytest

from pipeline.model.geometry import Box
from pipeline.pdf import unpacked
from pipeline.pdf.render import render_grey

SHADES = np.random.default_rng(0).integers(0, 256, 3 * 200 * 150, np.uint8).tobytes()
PACKED = zlib.compress(SHADES)


def pictured(packed):
    document = pymupdf.open()
    page = document.new_page(width=100, height=75)
    xref = page.insert_image(page.rect, pixmap=pymupdf.Pixmap(pymupdf.csRGB, 200, 150, SHADES, False))
    document.update_stream(xref, packed, compress=False)
    document.xref_set_key(xref, "Filter", "/FlateDecode")
    return pymupdf.open(stream=document.tobytes())[0].get_displaylist()


def drawings(shown):
    pymupdf.TOOLS.store_shrink(100)
    return [render_grey(shown, Box(0, 0, 100, 75), 0.2), render_grey(shown, Box(31, 17, 70, 52), 0.9)]


@pytest.mark.parametrize(
    "packed",
    [PACKED, PACKED[:9000], PACKED[:-1] + b"?", b"no stream", zlib.compress(SHADES + bytes(10**6))],
    ids=["sound", "cut short", "wrong sum", "not packed", "overlong"],
)
def test_the_pixels_are_the_same_meanwhile_and_afterwards(packed):
    expected, shown = drawings(pictured(packed)), pictured(packed)
    with unpacked.unpacked_pictures(shown):
        assert drawings(shown) == expected
    assert drawings(shown) == expected


@pytest.mark.parametrize(("room", "inflated"), [(len(SHADES), True), (len(SHADES) - 1, False)])
def test_a_picture_is_inflated_only_if_there_is_room(monkeypatch, room, inflated):
    monkeypatch.setattr(unpacked, "MOST_BYTES", room)
    shown = pictured(PACKED)
    (image,) = unpacked._Pictures(shown).found.values()
    packed = pymupdf.mupdf.ll_fz_compressed_image_buffer(image.m_internal)
    with unpacked.unpacked_pictures(shown):
        assert packed.buffer.len == len(SHADES if inflated else PACKED)
    assert packed.buffer.len == len(PACKED)
