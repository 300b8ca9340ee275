"""Finds how one plan lies on another by correlating their edges. Runs in a helper."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np
from PIL import Image

from pipeline.model.edges import pictures_of
from pipeline.model.parts.plans import Edges, Matrix

#: The best place must score this many times the next best.
CLEARLY = 1.8
#: With this, no other turn or scale is tried.
CERTAINLY = 2.8
#: Under this at a first look, the plans are not compared more closely.
HOPELESS = 1.35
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


class _Plan(NamedTuple):
    #: Level edges and plumb ones, each with zero mean and unit length.
    pictures: np.ndarray
    #: From the points of its page to their pixels.
    matrix: Matrix

    def turned(self) -> _Plan:
        quarter = Matrix(0, -1, 1, 0, 0, self.pictures.shape[2])
        return _Plan(np.rot90(self.pictures[::-1], axes=(1, 2)), self.matrix.then(quarter))


class _Peak(NamedTuple):
    score: float
    #: The score of the next best place.
    second: float
    ours: _Plan
    theirs: _Plan
    #: Pixels by which ours is moved, down and across. They are known only up to the sides of `shape`.
    shift: tuple[float, float]
    shape: tuple[int, ...]


def correlate(plan: Edges, scales: Sequence[float], other: Edges, other_scale: float) -> Correlated | None:
    """`scales` are those that the plan may have, likeliest first. None unless one place is clearly best.

    Transforms that wrap around need no padding, and so are as little as a quarter of the size. They
    score a true place the same and chance a little higher, which settles all but the close calls.
    """

    @cache
    def pair(scale: float) -> tuple[_Plan, _Plan, int]:
        span = (
            max(plan.box.width, plan.box.height) * scale
            + max(other.box.width, other.box.height) * other_scale
        )
        pixel = max(FINEST, span / PIXELS)
        near = round(SAME_PLACE / pixel) + 1
        return _resampled(plan, scale / pixel), _resampled(other, other_scale / pixel), near

    peak, clarity = _best(peak for scale in scales for peak in _peaks(*pair(scale), wrapped=True))
    if clarity < HOPELESS:
        return None
    if clarity > CERTAINLY and (matrix := _placed(peak)):
        return Correlated(matrix, clarity)
    peak, clarity = _best(peak for scale in scales for peak in _peaks(*pair(scale), wrapped=False))
    return Correlated(matrix, clarity) if clarity >= CLEARLY and (matrix := _placed(peak)) else None


def _best(peaks: Iterable[_Peak]) -> tuple[_Peak, float]:
    """With its clarity. The search ends at the first that is certain."""
    seen: list[_Peak] = []
    for peak in peaks:
        if peak.score > CERTAINLY * peak.second and all(peak.score >= other.score for other in seen):
            return peak, peak.score / peak.second
        seen.append(peak)
    best, rival, *_ = sorted(seen, key=lambda peak: -peak.score)
    return best, best.score / max(best.second, rival.score)


def _peaks(ours: _Plan, theirs: _Plan, near: int, *, wrapped: bool) -> Iterator[_Peak]:
    """One for each quarter turn."""
    their_spectrum = cache(partial(_spectrum, theirs.pictures))
    spectra: list[np.ndarray] = []
    for turn in range(4):
        size = ours.pictures.shape[1:]
        sides = zip(size, theirs.pictures.shape[1:], strict=True)
        shape = tuple(_quick(max(own, side) if wrapped else side + max(size)) for own, side in sides)
        if turn < 2:
            spectra.append(_spectrum(ours.pictures, shape))
            product, start = np.conj(spectra[turn]) * their_spectrum(shape), (0, 0)
        else:
            # To convolve is to correlate upside down, counting from the far corner.
            product, start = spectra[turn - 2] * their_spectrum(shape), (1 - size[0], 1 - size[1])
        score, second, place = _peak(product, shape, near)
        y, x = ((at + first) % side for at, first, side in zip(place, start, shape, strict=True))
        yield _Peak(score, second, ours, theirs, (y, x), shape)
        ours = ours.turned()


def _placed(peak: _Peak) -> Matrix | None:
    """Of the shifts that the peak stands for, the one at which the plans agree. None if that is unclear."""
    ours, theirs = peak.ours.pictures, peak.theirs.pictures
    down, across = (
        [at for at in (shift, shift - side) if -own < round(at) < other]
        for shift, side, own, other in zip(
            peak.shift, peak.shape, ours.shape[1:], theirs.shape[1:], strict=True
        )
    )
    shifts = list(itertools.product(down, across))
    if len(shifts) > 1:
        agreed = {(y, x): _agreement(ours, theirs, round(y), round(x)) for y, x in shifts}
        most = max(agreed.values())
        shifts = [shift for shift in shifts if CERTAINLY * abs(agreed[shift]) >= most]
    if len(shifts) != 1:
        return None
    [(y, x)] = shifts
    return peak.ours.matrix.then(Matrix(e=x, f=y)).then(peak.theirs.matrix.inverse())


def _agreement(ours: np.ndarray, theirs: np.ndarray, y: int, x: int) -> float:
    ours, theirs = ours[:, max(0, -y) :, max(0, -x) :], theirs[:, max(0, y) :, max(0, x) :]
    _, height, width = map(min, ours.shape, theirs.shape)
    return float((ours[:, :height, :width] * theirs[:, :height, :width]).sum())


def _resampled(edges: Edges, zoom: float) -> _Plan:
    """At `zoom` pixels a point."""
    step = edges.width / edges.box.width / zoom
    size = max(1, int(edges.width / step)), max(1, int(edges.height / step))
    part = 0, 0, min(edges.width, size[0] * step), min(edges.height, size[1] * step)
    pictures = []
    for across, picture in enumerate(pictures_of(edges)):
        small = np.asarray(
            Image.fromarray(picture * 255).resize(size, Image.Resampling.BILINEAR, part), np.int16
        )
        sharp = _sharpened(small.T).T if across else _sharpened(small)
        pictures.append(sharp / (float(np.linalg.norm(sharp)) or 1))
    return _Plan(np.stack(pictures), Matrix(zoom, 0, 0, zoom, -edges.box.x0 * zoom, -edges.box.y0 * zoom))


def _sharpened(picture: np.ndarray) -> np.ndarray:
    """Each row less the mean of the rows around it, times their number."""
    wrapped = np.pad(picture, ((SURROUNDINGS, SURROUNDINGS), (0, 0)), "wrap")
    sharp: np.ndarray = picture * (2 * SURROUNDINGS + 1)
    for by in range(2 * SURROUNDINGS + 1):
        sharp -= wrapped[by : by + len(picture)]
    return sharp.astype(np.float32)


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
    lengths = np.array([np.linalg.norm(each) / each.size**0.5 + 1e-9 for each in size], np.float32)
    spectrum *= np.divide(1 / lengths[:, None, None], weight, out=weight)
    return spectrum


@lru_cache(maxsize=1024)
def _quick(size: int) -> int:
    """The next length that a Fourier transform is quick at."""
    return min(n for odd in (1, 3, 5, 9, 15) for power in range(2, 14) if (n := odd << power) >= size)


def _peak(product: np.ndarray, shape: tuple[int, ...], near: int) -> tuple[float, float, tuple[float, float]]:
    """Level edges alone agree all along a row, and plumb ones along a column, so both must.

    `product` is of the two plans' spectra, and is overwritten.
    """
    both = np.fft.irfft(np.fft.ifft(product, axis=1, out=product), shape[1])
    level, plumb = np.maximum(both, 0, out=both)
    scores = level * plumb
    y, x = map(int, np.unravel_index(scores.argmax(), scores.shape))
    best = float(np.sqrt(scores[y, x]))
    dy = _between(level[:, x].take([y - 1, y, y + 1], mode="wrap"))
    dx = _between(plumb[y].take([x - 1, x, x + 1], mode="wrap"))
    scores[
        np.ix_(np.arange(y - near, y + near + 1) % shape[0], np.arange(x - near, x + near + 1) % shape[1])
    ] = 0
    return best, max(float(np.sqrt(scores.max())), 1e-3), (y + dy, x + dx)


def _between(three: np.ndarray) -> float:
    """Where a parabola through three scores peaks, from the middle one."""
    before, middle, after = map(float, three)
    bend = before - 2 * middle + after
    return max(-0.5, min(0.5, (before - after) / (2 * bend))) if bend < 0 else 0
