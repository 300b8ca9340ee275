"""Finds how one plan lies on another by correlating their edges. Runs in a helper."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from pipeline.model.edges import pictures_of
from pipeline.model.parts.plans import Edges, Matrix

#: The best place must score this many times the next best.
CLEARLY = 1.8
#: With this, no other turn or scale is tried.
CERTAINLY = 2.8
#: Pixels along the two plans laid end to end, unless a pixel would be less than `FINEST` inches.
PIXELS, FINEST = 900, 3.0
#: Pixels. Edges are compared with their surroundings this far off, so that dense hatching counts for nothing.
SURROUNDINGS = 4
#: Inches. A place this near to the best is the same place.
SAME_PLACE = 14


class Correlated(NamedTuple):
    #: From the points of the plan's page to those of the other's.
    matrix: Matrix
    #: Its score over that of the next best place, turn or scale.
    clarity: float


def correlate(plan: Edges, scales: Sequence[float], other: Edges, other_scale: float) -> Correlated | None:
    """`scales` are those that the plan may have, likeliest first. None unless one place is clearly best."""
    peaks: list[tuple[float, float, Matrix]] = []
    for scale in scales:
        span = (
            max(plan.box.width, plan.box.height) * scale
            + max(other.box.width, other.box.height) * other_scale
        )
        pixel = max(FINEST, span / PIXELS)
        (ours, to_ours), (theirs, to_theirs) = (
            _resampled(plan, scale / pixel),
            _resampled(other, other_scale / pixel),
        )
        shape = tuple(_quick(side + max(ours.shape[1:])) for side in theirs.shape[1:])
        spectrum = _spectrum(theirs, shape)
        turns: list[np.ndarray] = []
        for turn in range(4):
            turns.append(_spectrum(ours, shape) if turn < 2 else _half_turned(turns[turn - 2], ours, shape))
            product = np.conj(turns[-1])
            product *= spectrum
            best, second, shift = _peak(product, ours, shape, round(SAME_PLACE / pixel) + 1)
            peaks.append((best, second, to_ours.then(shift).then(to_theirs.inverse())))
            if best > CERTAINLY * second and best == max(peaks)[0]:
                return Correlated(peaks[-1][2], best / second)
            to_ours = to_ours.then(Matrix(0, -1, 1, 0, 0, ours.shape[2]))
            ours = np.rot90(ours[::-1], axes=(1, 2))
    (best, second, matrix), *others = sorted(peaks, reverse=True)
    clarity = best / max(second, others[0][0])
    return Correlated(matrix, clarity) if clarity >= CLEARLY else None


def _resampled(edges: Edges, zoom: float) -> tuple[np.ndarray, Matrix]:
    """At `zoom` pixels a point, with zero mean and unit length, and the way there from the page."""
    step = edges.width / edges.box.width / zoom
    size = max(1, int(edges.width / step)), max(1, int(edges.height / step))
    part = 0, 0, min(edges.width, size[0] * step), min(edges.height, size[1] * step)
    pictures = []
    for across, picture in enumerate(pictures_of(edges)):
        small = np.asarray(
            Image.fromarray(picture * 255).resize(size, Image.Resampling.BILINEAR, part), np.float32
        )
        around = sum(np.roll(small, by, across) for by in range(-SURROUNDINGS, SURROUNDINGS + 1))
        sharp = small - around / (2 * SURROUNDINGS + 1)
        pictures.append(sharp / (float(np.linalg.norm(sharp)) or 1))
    return np.stack(pictures), Matrix(zoom, 0, 0, zoom, -edges.box.x0 * zoom, -edges.box.y0 * zoom)


def _spectrum(pictures: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """Flattened, so that what repeats, such as joists and ceiling tiles, does not outweigh the walls."""
    (count, height, width), (rows, columns) = pictures.shape, shape
    # Not `rfft2`: NumPy takes three times as long if it has to pad, or if it does not normalise.
    padded = np.zeros((count, height, columns), np.float32)
    np.multiply(pictures, rows * columns, out=padded[..., :width])
    spectrum: np.ndarray = np.zeros((count, rows, columns // 2 + 1), np.complex64)
    np.fft.rfft(padded, norm="forward", out=spectrum[:, :height])
    np.fft.fft(spectrum, axis=1, norm="forward", out=spectrum)
    size = np.abs(spectrum)
    weight = size + (size.mean() + 1e-9)
    size /= weight
    weight *= np.sqrt(np.square(size, out=size).mean(axis=(1, 2), keepdims=True)) + 1e-9
    spectrum *= np.reciprocal(weight, out=weight)
    return spectrum


def _half_turned(spectrum: np.ndarray, pictures: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """That of the pictures upside down, without another transform."""
    down, across = (
        np.exp(-2j * np.pi * np.arange(count) * (own - 1) / side).astype(np.complex64)
        for count, own, side in zip(spectrum.shape[1:], pictures.shape[1:], shape, strict=True)
    )
    turned: np.ndarray = np.conj(spectrum)
    turned *= down[:, None]
    turned *= across
    return turned


def _quick(size: int) -> int:
    """The next length that a Fourier transform is quick at."""
    return min(n for odd in (1, 3, 5, 9, 15) for power in range(2, 14) if (n := odd << power) >= size)


def _peak(
    product: np.ndarray, ours: np.ndarray, shape: tuple[int, ...], near: int
) -> tuple[float, float, Matrix]:
    """Level edges alone agree all along a row, and plumb ones along a column, so both must.

    `product` is of the two plans' spectra, and is overwritten.
    """
    both = np.fft.irfft(np.fft.ifft(product, axis=1, out=product), shape[1])
    level, plumb = np.maximum(both, 0, out=both)
    scores = level * plumb
    np.sqrt(scores, out=scores)
    y, x = map(int, np.unravel_index(scores.argmax(), scores.shape))
    best = float(scores[y, x])
    dy = _between(level[:, x].take([y - 1, y, y + 1], mode="wrap"))
    dx = _between(plumb[y].take([x - 1, x, x + 1], mode="wrap"))
    scores[
        np.ix_(np.arange(y - near, y + near + 1) % shape[0], np.arange(x - near, x + near + 1) % shape[1])
    ] = 0
    y, x = (
        at - side * (at > side - own) for at, side, own in zip((y, x), shape, ours.shape[1:], strict=True)
    )
    return best, max(float(scores.max()), 1e-3), Matrix(e=x + dx, f=y + dy)


def _between(three: np.ndarray) -> float:
    """Where a parabola through three scores peaks, from the middle one."""
    before, middle, after = map(float, three)
    bend = before - 2 * middle + after
    return max(-0.5, min(0.5, (before - after) / (2 * bend))) if bend < 0 else 0
