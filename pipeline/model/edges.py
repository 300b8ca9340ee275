"""A plan's edges: from a grey picture to `Edges`, and back to arrays. Only helper processes load this."""

from __future__ import annotations

import base64
import zlib
from collections.abc import Iterable

import deflate
import numpy as np

from pipeline.model.geometry import Box
from pipeline.model.parts.plans import Edges

#: Of 255: the least step of shade that is an edge. A consultant's background is very pale.
FAINTEST = 8
#: Pixels. A shorter edge is of a symbol, a curve or hatching.
SHORTEST = 5


def edges_of(shades: np.ndarray, box: Box, blanks: Iterable[Box]) -> Edges:
    """`shades` is a picture of `box`. `blanks` are lettering, and whatever else is not the plan."""
    grey, scale = shades.astype(np.int16), shades.shape[1] / box.width
    both = np.stack([_level(grey), _level(grey.T).T])
    for blank in blanks:
        x0, y0, x1, y1 = (
            max(0, round((at - start) * scale)) for at, start in zip(blank, box[:2] * 2, strict=True)
        )
        both[:, y0 : y1 + 1, x0 : x1 + 1] = False
    bits = base64.b64encode(deflate.zlib_compress(np.packbits(both).tobytes(), 4)).decode()
    return Edges(box, shades.shape[1], shades.shape[0], bits)


def pictures_of(edges: Edges) -> np.ndarray:
    """Level edges, then plumb ones, as 0 and 1."""
    packed = np.frombuffer(zlib.decompress(base64.b64decode(edges.bits)), np.uint8)
    return np.unpackbits(packed, count=2 * edges.height * edges.width).reshape(2, edges.height, edges.width)


def _level(grey: np.ndarray) -> np.ndarray:
    step = np.zeros_like(grey)
    step[1:-1] = grey[2:] - grey[:-2]
    edges: np.ndarray = _long(step >= FAINTEST) | _long(step <= -FAINTEST)
    return edges


def _long(marks: np.ndarray) -> np.ndarray:
    starts = marks[:, : max(0, marks.shape[1] - SHORTEST + 1)].copy(order="K")
    for at in range(1, SHORTEST):
        starts &= marks[:, at : at + starts.shape[1]]
    kept = np.zeros_like(marks)
    for at in range(SHORTEST):
        kept[:, at : at + starts.shape[1]] |= starts
    return kept
