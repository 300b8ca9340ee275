"""Shares a sheet out among its views, along the white gutters between their titles.

A section or a detail is often several patches of ink, and touches its neighbours by a grid or a level line.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pipeline.model.geometry import Box, union
from pipeline.model.page import PageContent
from pipeline.read.plans.extents import box_of, patches_of
from pipeline.read.plans.ink import cells_of, drawing_area, inked_cells, runs_of

#: Cells along the page's longer side. The distances below are in these.
CELLS = 360
#: A rule this long, as a share of the page's longer side, divides views or runs through several.
DIVIDER = 0.25
#: How far under its title a view can end: after its scale, a scale bar and the tails of its grid lines.
FOOT = 9
#: A gutter is no surer for being wider than this.
GUTTER = 7
#: How far apart the parts of one view can stand.
APART = 16
#: A patch is not parted where this share of it falls to one view.
MOSTLY = 0.8
#: Titles stand over their views where there is this many times more ink under them all than over them all.
HEADED = 8
#: Between these shares of the page's width, a title strip begins.
STRIP = 0.85, 0.9
#: Grid lines run on past their view's title. Ink that a cut crosses elsewhere counts this many times.
ELSEWHERE = 3
#: What a cut costs that gives all the ink between two titles to the right one, in cells of ink crossed.
LEANING = 16


class Area(NamedTuple):
    #: With its lettering and its title.
    whole: Box
    linework: Box | None


class _Cut(NamedTuple):
    cost: float
    down: bool
    place: int
    #: The titles that start left of this, or end above it, go to the first part.
    parting: float


def areas(
    content: PageContent, titles: Sequence[Box], blanks: Sequence[Box], title_block: Box | None
) -> list[Area | None]:
    """One for each title, or None where nothing is drawn by it. `blanks` hold no view."""
    cell = max(content.width, content.height) / CELLS
    lines, marks = _marks(content, titles, blanks, title_block, cell)
    spots = {at: Box(*(edge / cell for edge in title)) for at, title in enumerate(titles)}
    headed = _are_headed(lines, list(spots.values()))
    if headed:
        spots = {at: Box(s.x0, len(marks) - s.y1, s.x1, len(marks) - s.y0) for at, s in spots.items()}
    owners = np.full(marks.shape, -1)
    way = slice(None, None, -1 if headed else 1)
    _share(marks[way], owners[way], spots)
    parts: list[list[np.ndarray]] = [[] for _ in titles]
    for patch in patches_of(marks) if marks.any() else ():
        whose = owners[patch[:, 1], patch[:, 0]]
        keys, counts = np.unique(whose, return_counts=True)
        if counts.max() >= MOSTLY * len(patch):
            whose[:] = keys[counts.argmax()]
        for key in np.unique(whose[whose >= 0]):
            parts[key].append(patch[whose == key])
    return [_area(own, title, lines, cell) for own, title in zip(parts, titles, strict=True)]


def _marks(
    content: PageContent, titles: Sequence[Box], blanks: Sequence[Box], title_block: Box | None, cell: float
) -> tuple[np.ndarray, np.ndarray]:
    """The cells of the linework, and those with the lettering's too."""
    lines = inked_cells(content, cell)
    if title_block and title_block.x0 > content.width / 2:
        edge = _strip_edge(lines, max(title.x1 for title in titles) / cell)
    else:
        edge = lines.shape[1]
    _clear_dividers(lines)
    _clear_dividers(lines.T)
    for title in titles:
        # Its line often runs on under the next view.
        band = lines[cells_of(Box(title.x1 + cell, title.cy, content.width, title.y1 + 2 * cell), cell)]
        band[:, : np.append(band.any(axis=0), False).argmin()] = False
    marks = lines.copy()
    for text in content.texts:
        marks[cells_of(text.box, cell)] = not (title_block and title_block.touches(text.box))
    free = np.zeros_like(marks)
    free[cells_of(drawing_area(content, title_block).grown(-2 * cell), cell)] = True
    for box in (*blanks, *titles, *filter(None, [title_block])):
        free[cells_of(box, cell)] = False
    free[:, edge:] = False
    return lines & free, marks & free


def _strip_edge(lines: np.ndarray, last_title: float) -> int:
    """Where the strip over a title block begins: at its rule, which may be a picture's, or at a gutter."""
    height, width = lines.shape
    counts = lines[FOOT:-FOOT].sum(axis=0)
    places = [x for x in range(*(int(share * width) for share in STRIP)) if x > last_title]
    ruled = [x for x in places if counts[x] > height / 2]
    return ruled[0] if ruled else max((x for x in places if counts[x] <= GUTTER / 2), default=width)


def _clear_dividers(lines: np.ndarray) -> None:
    """Long level lines, except where they run along or through a drawing."""
    padded = np.pad(lines, ((2, 2), (0, 0)))
    thick = padded[:-4] & padded[1:-3] | padded[3:-1] & padded[4:]
    for row, start, end in runs_of(lines):
        if end - start > DIVIDER * CELLS:
            lines[row, start:end] = thick[row, start:end]


def _are_headed(lines: np.ndarray, titles: Sequence[Box]) -> bool:
    span = union(titles)
    over, under = lines[: max(0, int(span.y0))].sum(), lines[int(span.y1) + FOOT :].sum()
    return bool(under > HEADED * over and under > lines.sum() / (2 * len(titles)))


def _share(marks: np.ndarray, owners: np.ndarray, titles: dict[int, Box]) -> None:
    """Fills in `owners`, cutting the region in two until each part has one title."""
    best = min((*_cuts_across(marks, titles), *_cuts_down(marks, titles)), default=None)
    if best is None:
        at = max(titles, key=lambda at: titles[at].y1)
        owners[: max(0, int(titles[at].y1) + FOOT)] = at
        return
    _, down, cut, parting = best
    before = {at: t for at, t in titles.items() if (t.x0 if down else t.y1) < parting}
    dx, dy = (cut, 0) if down else (0, cut)
    after = {
        at: Box(t.x0 - dx, t.y0 - dy, t.x1 - dx, t.y1 - dy) for at, t in titles.items() if at not in before
    }
    first = np.s_[:, :cut] if down else np.s_[:cut, :]
    _share(marks[first], owners[first], before)
    _share(marks[dy:, dx:], owners[dy:, dx:], after)


def _cuts_across(marks: np.ndarray, titles: dict[int, Box]) -> Iterator[_Cut]:
    """Close under each title that has another well below it."""
    for upper, lower in pairwise(sorted(titles.values(), key=lambda title: title.y1)):
        start = max(0, int(upper.y1) + 1)
        rows = marks[start : max(0, min(start + FOOT, int(lower.y0) - FOOT))]
        if not rows.size:
            continue
        weights = np.full(marks.shape[1], ELSEWHERE)
        for title in titles.values():
            if 0 <= upper.y1 - title.y1 < FOOT:
                weights[max(0, int(title.x0)) : max(0, int(title.x1) + APART)] = 1
        costs = rows @ weights + np.arange(len(rows)) / FOOT
        cut = start + int(costs.argmin())
        # Each title below needs its drawing between the cut and itself.
        starved = sum(_starves(marks, title, cut) for title in titles.values() if title.y0 >= cut)
        yield _Cut(float(costs.min()) + CELLS * starved, False, cut, lower.y1)


def _starves(marks: np.ndarray, title: Box, cut: int) -> bool:
    column = marks[: int(title.y0), max(0, int(title.x0)) : max(0, int(title.x1) + APART)]
    return bool(column[:cut].any() and not column[cut:].any())


def _cuts_down(marks: np.ndarray, titles: dict[int, Box]) -> Iterator[_Cut]:
    """In the best gutter between each two titles. A view reaches farther right of its title than left."""
    counts = marks[: max(0, int(max(title.y1 for title in titles.values())))].sum(axis=0)
    around = np.convolve(counts, np.ones(GUTTER) / GUTTER)[GUTTER // 2 :]
    ordered = sorted(titles.values(), key=lambda title: title.x0)
    for at, right in enumerate(ordered[1:], start=1):
        # Titles that are a little out of line are still of one column.
        start = max(0, int(max(max(title.cx, title.x0 + FOOT) for title in ordered[:at])) + 1)
        end = min(int(right.x0) + FOOT, len(counts))
        if start < min(end, right.x0):
            between = counts[max(0, int(ordered[at - 1].x0)) : end]
            lost = (between.sum() - between.cumsum())[start - end :] / (between.sum() + 1)
            costs = counts[start:end] + around[start:end] / 2 + LEANING * lost
            yield _Cut(float(costs.min()), True, start + int(costs.argmin()), right.x0)


def _area(parts: list[np.ndarray], title: Box, lines: np.ndarray, cell: float) -> Area | None:
    """The part that is largest and nearest to the title, with those that stand by it."""
    # A title's own bubble, line and scale are no part of the drawing.
    boxes = {at: box_of(part, cell) for at, part in enumerate(parts)}
    bar = title.grown(CELLS * cell, FOOT * cell / 2)
    trim = [boxes.pop(at) for at in list(boxes) if bar.contains(boxes[at])]
    if not boxes:
        return None
    main = max(boxes, key=lambda at: len(parts[at]) / (boxes[at].gap(title) / cell + APART) ** 2)
    own, whole = [main], union([title, boxes.pop(main)])
    while near := [at for at, box in boxes.items() if _stands_by(box, whole, cell)]:
        own += near
        whole = union([whole, *map(boxes.pop, near)])
    whole = union([whole, *(box for box in trim if box.gap(title) < APART / 2 * cell)])
    cells = np.concatenate([parts[at] for at in own])
    drawn = cells[lines[cells[:, 1], cells[:, 0]]]
    return Area(whole.rounded(), box_of(drawn, cell).rounded() if len(drawn) else None)


def _stands_by(part: Box, view: Box, cell: float) -> bool:
    """A view that is broken off goes on above, farther away than its notes stand beside it."""
    return part.gap(view) <= (APART if part.x_overlap(view) > 0 else APART / 2) * cell
