"""Decodes a picture that is packed with Flate, and halves it. Runs inside a helper process.

A shaded plan is plotted as 60 megapixels of such pictures. MuPDF inflates one with zlib and then undoes its
prediction byte by byte, which takes five times as long as this.
"""

from __future__ import annotations

import zlib
from functools import lru_cache
from math import isqrt
from typing import Any

import cv2
import deflate
import numpy as np
from pymupdf import mupdf

#: PNG's name for a row that holds each pixel's difference from the one before. Ghostscript writes no other.
SUB = 1

# There is a helper for each core already.
cv2.setNumThreads(1)


def samples_of(image: mupdf.FzImage, halvings: int) -> np.ndarray | None:
    """By row, column and colour. None where it is broken or of the wrong length: drawing deals with those."""
    packed = mupdf.ll_fz_compressed_image_buffer(image.m_internal)
    height, width, colours = shape = image.h(), image.w(), image.n()
    row = width * colours
    # PyMuPDF does not say which predictor a picture has, so we see what becomes of a row of ones.
    ones = np.ones(row + 1, np.uint8)
    tried = _unpacked(_packed_ones(row + 1), packed.params, row + 1)
    sums = (np.arange(row) // colours + 1).astype(np.uint8)
    stream = mupdf.FzBuffer(mupdf.ll_fz_keep_buffer(packed.buffer))
    if tried == ones.tobytes() and (rows := _inflated(stream, height, row)) is not None:
        return halved(rows.reshape(shape), halvings)
    if tried == sums.tobytes():
        rows = _inflated(stream, height, row + 1)
        if rows is not None and (rows[:, 0] == SUB).all():
            return _summed(rows[:, 1:], colours, halvings)
    plain = _unpacked(stream, packed.params, height * row)
    if len(plain) != height * row:
        return None
    return halved(np.frombuffer(plain, np.uint8).reshape(shape), halvings)


def halved(samples: np.ndarray, times: int) -> np.ndarray:
    """An odd row or column stays, as in MuPDF. Several halvings are quicker than one step to a quarter."""
    for _ in range(times):
        below, right = (side % 2 for side in samples.shape[:2])
        if below or right:
            samples = cv2.copyMakeBorder(samples, 0, below, 0, right, cv2.BORDER_REPLICATE)
        samples = cv2.resize(samples, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return samples


def _inflated(stream: mupdf.FzBuffer, height: int, row: int) -> np.ndarray | None:
    try:
        plain = deflate.zlib_decompress(mupdf.fz_buffer_storage_memoryview(stream), height * row)
    except deflate.DeflateError:
        return None
    return np.frombuffer(plain, np.uint8).reshape(height, row) if len(plain) == height * row else None


def _summed(differences: np.ndarray, colours: int, halvings: int) -> np.ndarray:
    """Turned on its side, a column of pixels is added to the next in one step. So are many, a block apart."""
    columns: np.ndarray = cv2.transpose(differences).reshape(-1, colours, len(differences))
    block = isqrt(len(columns))
    for at in range(1, block):
        later = columns[at::block]
        later += columns[at - 1 :: block][: len(later)]
    for at in range(block, len(columns), block):
        columns[at : at + block] += columns[at - 1]
    return cv2.merge([cv2.transpose(halved(columns[:, at], halvings)) for at in range(colours)])


@lru_cache(maxsize=8)
def _packed_ones(count: int) -> mupdf.FzBuffer:
    return mupdf.fz_new_buffer_from_copied_data(zlib.compress(b"\1" * count))


def _unpacked(stream: mupdf.FzBuffer, params: Any, size: int) -> memoryview:
    """As MuPDF unpacks it, up to one byte past `size`. Short where it is broken."""
    source, plain = mupdf.fz_open_buffer(stream), bytearray(size + 1)
    try:
        opened, _ = mupdf.ll_fz_open_image_decomp_stream(source.m_internal, params)
        # Not `fz_read_best`, which inflates 100 MB before it gives up.
        count = mupdf.fz_read(mupdf.FzStream(opened), mupdf.python_mutable_buffer_data(plain), len(plain))
    except mupdf.FzErrorBase:
        count = 0
    return memoryview(plain)[:count]
