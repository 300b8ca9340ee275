import zlib

import pymupdf
import pytest
from pymupdf import mupdf

from pipeline.pdf import streams

WORDS = b"10 10 m 60 10 l S\n" * 50
PACKED = zlib.compress(WORDS)


@pytest.mark.parametrize(
    ("stored", "keys", "whole"),
    [
        (PACKED, {"Filter": "/FlateDecode"}, True),
        (PACKED + b"\r\n", {"Filter": "[/FlateDecode]"}, True),
        (PACKED, {"Filter": "/FlateDecode", "DecodeParms": "<</Predictor 2/Columns 18>>"}, True),
        (PACKED[:-4], {"Filter": "/FlateDecode"}, False),
        (zlib.compress(WORDS * 30), {"Filter": "/FlateDecode"}, False),
        (PACKED.hex().encode(), {"Filter": "[/ASCIIHexDecode/FlateDecode]"}, False),
        (WORDS, {}, False),
    ],
    ids=["sound", "padded", "predicted", "no checksum", "past its room", "two filters", "plain"],
)
def test_a_stream_is_loaded_as_mupdf_loads_it(stored, keys, whole, monkeypatch):
    monkeypatch.setattr(streams, "LEAST_ROOM", 2000)
    document = pymupdf.open()
    xref = document.get_new_xref()
    document.update_object(xref, "<<>>")
    document.update_stream(xref, stored, compress=False)
    for key, value in keys.items():
        document.xref_set_key(xref, key, value)
    stream = mupdf.pdf_new_indirect(mupdf.pdf_specifics(document.this), xref, 0)
    assert streams.loaded(stream) == document.xref_stream(xref)
    assert (streams.inflated(stream) is not None) == whole
