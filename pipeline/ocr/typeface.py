"""Drawn lettering repeats its shapes. Those that the recogniser has named are not shown to it again."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from pipeline.ocr.drawn import Drawn
from pipeline.ocr.models import Letter
from pipeline.ocr.strips import MARGIN, Reading, level

# Distances are in letter heights.
#: How far a point of a letter may lie from its place in another print of it. Plotters round.
SAME_SHAPE = 0.06
#: A gap is no space up to this much over the usual for its two letters, and a space from this much.
NO_SPACE, SPACE = 0.17, 0.27
#: The same, where the usual is not known.
WIDE_SPACE = 0.42
#: The two ticks of an inch mark stand closer than this.
TICKS = 0.35
#: Letters that touch are one mark, and at least this wide.
TOUCHING = 0.9
#: A shape is named by this many readings of this confidence, and by this share of all its readings.
SIGHTINGS, CONFIDENT, AGREED = 2, 0.9, 0.9
#: Fewer can be linework, or a scrap of a label: `2"` without its second tick.
FEWEST_MARKS = 3
#: What is read with less confidence is linework, wherever else it is drawn.
HOPELESS = 0.6
#: No more is kept: points of outlines, outlines with one number of points, and gaps beside one shape.
MOST_POINTS, MOST_ALIKE, MOST_GAPS = 1_000_000, 200, 9

T = TypeVar("T")

#: The recogniser takes foot and inch marks for other specks, so their ticks must bear it out.
_TICKS = {"'": 1, '"': 2}
#: A line without one of these may be all small letters, which would pass for capitals.
_TALL = re.compile(r"[ABD-HK-NQRT2-9bdfhk]")
#: Some fonts draw these alike, so only the rest of their word can tell them apart.
_ALIKE = re.compile(r"[Il1O0]")
_TOLD_APART = re.compile(r"(?=.*[^IO])[A-Z]+|(?=.*[^10])\d+|(?=.+[^l])[^Il1O0\d][a-z]+")


@dataclass
class _Shape:
    readings: Counter[str] = field(default_factory=Counter)
    #: The gaps between it and the letters of its own word.
    before: list[float] = field(default_factory=list)
    after: list[float] = field(default_factory=list)
    name: str = ""

    def read_as(self, name: str) -> None:
        self.readings[name] += 1
        [(name, count)] = self.readings.most_common(1)
        self.name = name if count >= max(SIGHTINGS, AGREED * self.readings.total()) else ""


class _Mark(NamedTuple):
    """In letter heights, along its line."""

    left: float
    right: float
    #: The ends of its segments, from its left on the baseline.
    outline: np.ndarray
    #: Of how many specks above the middle it is made. 0 if it reaches lower.
    ticks: int


class _ByOutline(Generic[T]):
    def __init__(self) -> None:
        self._kept: dict[int, tuple[np.ndarray, list[T]]] = {}
        self._room = MOST_POINTS

    def get(self, outline: np.ndarray) -> T | None:
        if outline.size not in self._kept:
            return None
        outlines, values = self._kept[outline.size]
        distances = np.abs(outlines - outline.ravel()).max(axis=1)
        nearest = int(distances.argmin())
        return values[nearest] if distances[nearest] <= SAME_SHAPE else None

    def add(self, outline: np.ndarray, value: T) -> T:
        outlines, values = self._kept.get(outline.size, (np.empty((0, outline.size)), []))
        if len(values) < MOST_ALIKE and len(outline) <= self._room:
            self._kept[outline.size] = np.vstack([outlines, outline.ravel()]), [*values, value]
            self._room -= len(outline)
        return value


class Typeface:
    """The lines and the letters that one page has shown so far."""

    def __init__(self) -> None:
        self._lines = {filled: _ByOutline[list[Letter]]() for filled in (False, True)}
        self._shapes = _ByOutline[_Shape]()

    def read(self, drawn: Drawn) -> Reading:
        (glyphs, row, line), body = drawn, drawn.body()
        points = level(glyphs.of(row.first, row.last).reshape(-1, 2), row.angle)
        whole, lines = (points - line.frame[:2]) / line.frame.height, self._lines[glyphs.filled]
        if (letters := lines.get(whole)) is not None:
            return Reading(line, letters, body)
        reading = Reading(line, self._letters(drawn, points, body), body)
        # A close call may go the other way for the next print of it.
        if reading.confidence < HOPELESS or min(letter.confidence for letter in reading.letters) >= CONFIDENT:
            lines.add(whole, reading.letters)
        return reading

    def _letters(self, drawn: Drawn, points: np.ndarray, body: tuple[float, float]) -> list[Letter]:
        height = body[1] - body[0]
        if drawn.row.angle % 90 or drawn.row.length < 2 or height <= 0 or drawn.has_fraction(body):
            return drawn.recognised(body)
        marks, pixels = _marks(drawn, points, body), height * drawn.line.scales[0]
        if spelled := _spelled(marks, [self._shapes.get(mark.outline) for mark in marks]):
            return [Letter(char, at * pixels + MARGIN, 1) for char, at in spelled]
        letters = drawn.recognised(body)
        if (reading := Reading(drawn.line, letters)).sure and _TALL.search(reading.text):
            self._learn(marks, [letter._replace(at=(letter.at - MARGIN) / pixels) for letter in letters])
        return letters

    def _learn(self, marks: list[_Mark], letters: list[Letter]) -> None:
        """`letters` are placed as the marks are. A mark with none casts doubt on its neighbours'."""
        bounds = [(before.right + after.left) / 2 for before, after in pairwise(marks)]
        own: list[list[int]] = [[] for _ in marks]
        for index, at in enumerate(np.searchsorted(bounds, [letter.at for letter in letters]).tolist()):
            if letters[index].char != " ":
                own[at].append(index)
        last: _Shape | None = None
        for at, mark in enumerate(marks):
            name = "".join(letters[index].char for index in own[at])
            if not (
                all(own[max(0, at - 1) : at + 2])
                and own[at][-1] - own[at][0] == len(name) - 1
                and min(letters[index].confidence for index in own[at]) >= CONFIDENT
                and (len(name) == 1 or mark.right - mark.left >= TOUCHING)
                and mark.ticks == _TICKS.get(name, 0)
            ):
                last = None
                continue
            shape = self._shapes.get(mark.outline) or self._shapes.add(mark.outline, _Shape())
            shape.read_as(name)
            if last and own[at][0] == own[at - 1][-1] + 1:
                for gaps in (last.after, shape.before):
                    if len(gaps) < MOST_GAPS:
                        gaps.append(mark.left - marks[at - 1].right)
            last = shape


def _marks(drawn: Drawn, points: np.ndarray, body: tuple[float, float]) -> list[_Mark]:
    """The line's glyphs, with the pieces of a colon, an i or an inch mark as one."""
    (glyphs, row, line), (top, baseline) = drawn, body
    points = (points - (line.frame.x0, baseline)) / (baseline - top)
    ends = 2 * np.diff(glyphs.spans[row.first : row.last + 1]).cumsum()
    starts = np.r_[0, ends[:-1]]
    lefts, corners = np.minimum.reduceat(points[:, 0], starts), np.maximum.reduceat(points, starts)
    runs: list[tuple[float, float, int, int]] = []
    for x0, (x1, bottom), end in zip(lefts.tolist(), corners.tolist(), ends.tolist(), strict=True):
        left, right, _, ticks = runs[-1] if runs else (-np.inf, -np.inf, 0, 0)
        raised = bottom < -0.5
        if x0 - right <= (TICKS if raised and ticks else 0):
            runs[-1] = min(left, x0), max(right, x1), end, ticks + 1 if raised and ticks else 0
        else:
            runs.append((x0, x1, end, int(raised)))
    return [
        _Mark(left, right, points[start:end] - (left, 0), ticks)
        for start, (left, right, end, ticks) in zip([0, *(run[2] for run in runs)], runs, strict=False)
    ]


def _spelled(marks: list[_Mark], known: list[_Shape | None]) -> list[tuple[str, float]]:
    """Each character with its middle. Nothing if a shape, a space or a look-alike is in doubt."""
    shapes = [shape for shape in known if shape and shape.name]
    if len(shapes) < max(len(marks), FEWEST_MARKS):
        return []
    usual = median([gap for shape in shapes for gap in shape.before + shape.after] or [0])
    spelled = []
    for at, (mark, shape) in enumerate(zip(marks, shapes, strict=True)):
        space = _is_space(shapes[at - 1], shape, mark.left - marks[at - 1].right, usual) if at else False
        if space is None:
            return []
        step = (mark.right - mark.left) / len(shape.name)
        spelled += [(" ", mark.left)] * space
        spelled += [(char, mark.left + (place + 0.5) * step) for place, char in enumerate(shape.name)]
    words = re.findall(r"[^\W_]+", "".join(char for char, _ in spelled))
    return spelled if all(_TOLD_APART.fullmatch(word) for word in words if _ALIKE.search(word)) else []


def _is_space(first: _Shape, second: _Shape, gap: float, usual: float) -> bool | None:
    """None where only the recogniser can say."""
    over = gap - (median(first.after or [usual]) + median(second.before or [usual]) - usual)
    if over >= (SPACE if first.after and second.before else WIDE_SPACE):
        return True
    # The recogniser drops some spaces, so a wide gap is doubted even where it taught that it is usual.
    return None if over > NO_SPACE or gap - usual >= SPACE else False
