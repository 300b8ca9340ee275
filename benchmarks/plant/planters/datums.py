"""Defects in level markers and in the dimensions between grid lines."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from random import Random

from benchmarks.plant.defect import Defect, Planter
from benchmarks.plant.lines import Words
from benchmarks.plant.rewrite import Edit
from benchmarks.plant.sites import RawSet

LENGTH = re.compile(r"""(?P<feet>\+?\d+' ?- ?)(?P<inches>\d+)(?P<rest>(?: \d+/\d+)?")""")
FLOOR = re.compile(r"LEVEL \d+|\w+ FLOOR|BASEMENT", re.IGNORECASE)
GRID = re.compile(r"(?:[A-Z]|\d{1,2})(?:\.\d)?")
#: In text heights: how far from the row of bubbles its dimensions stand.
STRING_REACH = 8


def other_elevation(raw: RawSet, chance: Random) -> Iterator[Defect]:
    """Changes the figure under a floor's name, where other markers repeat both."""
    markers = [
        (name.text, figure)
        for lines in raw.lines.values()
        for name in lines
        if FLOOR.fullmatch(name.text)
        for figure in lines
        if LENGTH.fullmatch(figure.text)
        and figure.box.cy > name.box.y1
        and figure.box.gap(name.box) < name.size
    ]
    yield from _changed("level.elevation", markers, chance)


def other_spacing(raw: RawSet, chance: Random) -> Iterator[Defect]:
    """Changes a figure that is centred between two grid labels, where another view repeats it."""
    bays = [bay for lines in raw.lines.values() for bay in _bays(lines)]
    yield from _changed("grid.spacing", bays, chance)


def _changed(check: str, sites: list[tuple[str, Words]], chance: Random) -> Iterator[Defect]:
    printed = Counter((name, figure.text) for name, figure in sites)
    for name, figure in sites:
        if printed[name, figure.text] > 1 and (old := LENGTH.fullmatch(figure.text)):
            inches = (int(old["inches"]) + chance.randint(2, 8)) % 10
            edit = Edit(figure, f"{old['feet']}{inches}{old['rest']}", centred=True)
            # Two changes in one string could cancel out, as one moved grid line.
            yield Defect(check, (edit,), changes=frozenset(f"{check} {part}" for part in name.split("/")))


def _bays(lines: list[Words]) -> Iterator[tuple[str, Words]]:
    labels = [line for line in lines if GRID.fullmatch(line.text)]
    for figure in (line for line in lines if LENGTH.fullmatch(line.text) and not line.angle % 90):
        box, size = figure.upright, figure.size
        placed = (
            (label.box.upright(figure.angle), label.text) for label in labels if label.size > 1.15 * size
        )
        row = sorted((at.cx, at.cy, text) for at, text in placed if abs(at.cy - box.cy) < STRING_REACH * size)
        for (left, y0, first), (right, y1, last) in pairwise(row):
            if abs((left + right) / 2 - box.cx) < 0.3 * size and abs(y0 - y1) < 0.5 * size:
                yield "/".join(sorted((first, last))), figure


PLANTERS: tuple[Planter, ...] = (other_elevation, other_spacing)
