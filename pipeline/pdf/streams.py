"""The bytes of a PDF's streams. Those of a sound file are inflated three times as fast as MuPDF would."""

from __future__ import annotations

import deflate
from pymupdf import mupdf

#: A stream does not say how long it is when inflated. Room is made for this many times its packed length,
#: within these bounds in bytes, and MuPDF takes a stream that needs more.
GROWTH, LEAST_ROOM, MOST_ROOM = 24, 20 * 2**20, 128 * 2**20


def inflated(stream: mupdf.PdfObj) -> bytearray | None:
    """None unless it is packed with Flate alone, and whole. A predictor is not undone."""
    filters = stream.pdf_dict_gets("Filter")
    only = filters.pdf_array_get(0) if filters.pdf_array_len() == 1 else filters
    if only.pdf_to_name() != "FlateDecode":
        return None
    try:
        stored = stream.pdf_load_raw_stream()
        packed = stored.fz_buffer_storage_memoryview()
        return deflate.zlib_decompress(packed, min(max(GROWTH * len(packed), LEAST_ROOM), MOST_ROOM))
    except (deflate.DeflateError, mupdf.FzErrorBase):
        return None


def loaded(stream: mupdf.PdfObj) -> bytearray:
    """As `pdf_load_stream` gives it, with its warnings and errors."""
    predicted = any(stream.pdf_dict_gets(key).m_internal for key in ("DecodeParms", "DP"))
    if not predicted and (plain := inflated(stream)) is not None:
        return plain
    buffer = stream.pdf_load_stream()
    return bytearray(buffer.fz_buffer_storage_memoryview())
