import zlib

import numpy as np
import pymupdf
import pytest
from pymupdf import mupdf

from pipeline.model.geometry import Box
from pipeline.pdf import flate, reduced
from pipeline.pdf.pictures import Pictures
from pipeline.pdf.render import render_grey

WIDTH, HEIGHT = 320, 240
# Blocks of eight pixels, so that halving leaves something to compare.
SHADES = np.random.default_rng(0).integers(0, 256, (30, 40, 3), np.uint8).repeat(8, 0).repeat(8, 1)
PACKED = zlib.compress(SHADES.tobytes())
PNG = f"<</Predictor 15/Columns {WIDTH}/Colors 3>>"
PAGE, SCALES = Box(0, 0, 80, 60), (0.25, 0.8, 4)


def differences(axis, *kind):
    rows = np.diff(SHADES, axis=axis, prepend=np.uint8(0)).reshape(HEIGHT, -1)
    return zlib.compress(b"".join(bytes(kind) + row.tobytes() for row in rows))


def pictured(packed, **keys):
    document = pymupdf.open()
    page = document.new_page(width=80, height=60)
    xref = page.insert_image(
        page.rect, pixmap=pymupdf.Pixmap(pymupdf.csRGB, WIDTH, HEIGHT, SHADES.tobytes(), 0)
    )
    document.update_stream(xref, packed, compress=False)
    for key, value in {"Filter": "/FlateDecode", **keys}.items():
        document.xref_set_key(xref, key, value)
    return pymupdf.open(stream=document.tobytes())[0].get_displaylist()


def ours(shown):
    return [render_grey(shown, PAGE, scale).shades for scale in SCALES]


def mupdfs(shown):
    drawn = []
    for scale in SCALES:
        pymupdf.TOOLS.store_shrink(100)
        matrix = pymupdf.Matrix(scale, scale)
        drawn.append(shown.get_pixmap(matrix=matrix, colorspace=pymupdf.csGRAY, alpha=False).samples)
    return drawn


@pytest.fixture
def decoded(monkeypatch):
    """What each decoding gave."""
    results, decode = [], flate.samples_of
    monkeypatch.setattr(flate, "samples_of", lambda *given: results.append(decode(*given)) or results[-1])
    return results


@pytest.mark.parametrize(
    ("packed", "keys"),
    [
        (PACKED, {}),
        (PACKED[:-4], {}),
        (PACKED, {"Decode": "[1 0 1 0 1 0]"}),
        (differences(1, 1), {"DecodeParms": PNG}),
        (differences(0, 2), {"DecodeParms": PNG}),
        (differences(1), {"DecodeParms": PNG.replace("15", "2")}),
    ],
    ids=["plain", "no sum", "inverted", "from the left", "from above", "as TIFF"],
)
def test_a_copy_is_the_picture_and_leaves_it_as_it_was(packed, keys, decoded):
    expected, shown = mupdfs(pictured(packed, **keys)), pictured(packed, **keys)
    for got, wanted in zip(ours(shown), expected, strict=True):
        assert np.abs(np.frombuffer(got, np.uint8) - np.frombuffer(wanted, np.uint8).astype(int)).max() <= 3
    quarter, whole = decoded
    assert np.array_equal(whole, SHADES)
    assert np.array_equal(quarter, SHADES[::4, ::4])
    assert mupdfs(shown) == expected


@pytest.mark.parametrize(
    ("packed", "keys"),
    [
        (PACKED[: len(PACKED) // 2], {}),
        (b"no stream", {}),
        (zlib.compress(SHADES.tobytes() + bytes(10**6)), {}),
        (PACKED, {"Mask": "[0 99 0 99 0 99]"}),
        (PACKED, {"ColorSpace": "[/Indexed/DeviceGray 3 <00ff00ff>]", "Width": str(3 * WIDTH)}),
    ],
    ids=["cut short", "not packed", "overlong", "with a clear colour", "with a palette"],
)
def test_what_cannot_be_copied_is_drawn_by_mupdf(packed, keys):
    assert ours(pictured(packed, **keys)) == mupdfs(pictured(packed, **keys))


def test_a_picture_is_inflated_no_further_than_its_size():
    bomb = mupdf.fz_new_buffer_from_copied_data(zlib.compress(bytes(20 * 2**20), 1))
    [picture] = Pictures(pictured(PACKED)).found.values()
    params = mupdf.ll_fz_compressed_image_buffer(picture.image.m_internal).params
    assert len(flate._unpacked(bomb, params, SHADES.size)) == SHADES.size + 1


def test_a_part_is_drawn_as_it_is_in_the_whole():
    shown = pictured(PACKED)
    whole, part = render_grey(shown, PAGE, 0.8), render_grey(shown, Box(30, 15, 70, 50), 0.8)
    shades = np.frombuffer(whole.shades, np.uint8).reshape(whole.height, whole.width)
    assert shades[12:40, 24:56].tobytes() == part.shades


@pytest.mark.parametrize(("room", "times"), [(10**6, 2), (1000, 6)])
def test_copies_are_kept_while_there_is_room(monkeypatch, decoded, room, times):
    monkeypatch.setattr(reduced, "KEPT_BYTES", room)
    shown = pictured(PACKED)
    assert ours(shown) == ours(shown)
    assert len(decoded) == times
