"""The part of the page that each view draws on: the patch of linework that stands over its title."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from pipeline.model.geometry import Box, union
from pipeline.model.page import PageContent
from pipeline.read.plans.ink import CELLS, cells_of, drawing_area, inked_cells, runs_of

#: Cells. A narrower patch is a title's line or a scale bar.
SMALLEST = 5
#: A title takes its second patch, rather than share its first, if that scores this share as much.
SECOND_BEST = 0.2
#: How far from its title a view can begin, as a share of the page's longer side.
REACH = 0.2
#: How much of a smaller patch must lie within a view's box for it to belong.
WITHIN = 0.5
#: A patch that views share is cut on cells this many times finer, since they can stand very close.
FINER = 3
#: A cut avoids parting this many of the largest pieces that hold together in those cells.
PIECES = 8


def extents(
    content: PageContent, titles: Sequence[Box | None], blanks: Sequence[Box], title_block: Box | None
) -> list[Box | None]:
    """One for each title. None in place of a title asks for the largest patch. `blanks` hold no view."""
    cell = max(content.width, content.height) / CELLS
    drawn = inked_cells(content, cell)
    inked, inside = (
        np.zeros_like(drawn),
        cells_of(drawing_area(content, title_block).grown(-1.5 * cell), cell),
    )
    inked[inside] = drawn[inside]
    for box in (*blanks, *filter(None, titles)):
        inked[cells_of(box, cell)] = False
    patches = [patch for patch in patches_of(inked) if len(patch) > 3]
    boxes = [box_of(patch, cell) for patch in patches]
    large = [at for at, box in enumerate(boxes) if min(box.width, box.height) > SMALLEST * cell]
    claims = _claims(
        [{each: _score(patches[each], title, cell) for each in large} for title in titles], boxes
    )
    found: list[Box | None] = [None] * len(titles)
    finer = cache(lambda: inked_cells(content, cell / FINER))
    for each, claimants in claims.items():
        if len(claimants) == 1:
            found[claimants[0]] = boxes[each]
            continue
        patch = _pieces(patches[each], finer())
        for at, part in _shared_out(patch, {at: titles[at] or boxes[each] for at in claimants}, cell / FINER):
            found[at] = box_of(part[:, :2], cell / FINER)
    loose = [box for each, box in enumerate(boxes) if each not in claims]
    return [box and _with_loose(box, loose).within(content.box).rounded() for box in found]


def _claims(scores: list[dict[int, float]], boxes: list[Box]) -> dict[int, list[int]]:
    """The titles that take each patch. `scores` has each title's, by patch. An island is no second choice."""
    claims: dict[int, list[int]] = defaultdict(list)
    for at, own in enumerate(scores):
        if any(own.values()):
            claims[max(own, key=own.__getitem__)].append(at)
    for patch, claimants in list(claims.items()):
        while len(claimants) > 1:
            free = [
                (score / scores[at][patch], at, each)
                for at in claimants
                for each, score in scores[at].items()
                if each not in claims and not boxes[patch].contains(boxes[each])
            ]
            share, at, each = max(free, default=(0, 0, 0))
            if share < SECOND_BEST:
                break
            claimants.remove(at)
            claims[each].append(at)
    return claims


def patches_of(inked: np.ndarray) -> list[np.ndarray]:
    """Each as rows of x, y. Runs of cells are joined to those that they touch in the row above."""
    runs = runs_of(inked)
    parents = list(range(len(runs)))

    def root(at: int) -> int:
        while parents[at] != at:
            parents[at] = at = parents[parents[at]]
        return at

    first = 0
    for at, (row, start, end) in enumerate(runs):
        while runs[first][0] < row - 1 or (runs[first][0] == row - 1 and runs[first][2] < start):
            first += 1
        above = first
        while runs[above][0] == row - 1 and runs[above][1] <= end:
            parents[root(above)] = root(at)
            above += 1
    labels = np.repeat([root(at) for at in range(len(runs))], [end - start for _, start, end in runs])
    order = np.argsort(labels, kind="stable")
    return np.split(np.argwhere(inked)[order, ::-1], np.flatnonzero(np.diff(labels[order])) + 1)


def box_of(patch: np.ndarray, cell: float) -> Box:
    return Box(*(patch.min(axis=0) * cell).tolist(), *((patch.max(axis=0) + 1) * cell).tolist())


def _score(patch: np.ndarray, title: Box | None, cell: float) -> float:
    """Large and near. A title stands under its view, so what lies below it does not count."""
    if title is None:
        return len(patch)
    x, y = (patch[patch[:, 1] * cell < title.y1].T + 0.5) * cell
    if 2 * len(x) < len(patch) and len(x) < CELLS:
        return 0
    sideways = np.maximum(np.maximum(title.x0 - x, x - title.x1), 0)
    gaps = np.hypot(sideways, y - title.cy) / (CELLS * cell)
    return float(len(x) ** 0.5 / (gaps.min() + 0.02)) if gaps.min() < REACH else 0


def _pieces(patch: np.ndarray, finer: np.ndarray) -> np.ndarray:
    """The patch in finer cells, as rows of x, y and the piece that the cell is joined to, largest first."""
    own = np.zeros([side // FINER + 1 for side in finer.shape], bool)
    own[patch[:, 1], patch[:, 0]] = True
    within = own.repeat(FINER, 0).repeat(FINER, 1)[: finer.shape[0], : finer.shape[1]]
    pieces = sorted(patches_of(finer & within), key=len, reverse=True)
    return np.column_stack(
        [np.concatenate(pieces), np.repeat(np.arange(len(pieces)), list(map(len, pieces)))]
    )


def _shared_out(patch: np.ndarray, titles: dict[int, Box], cell: float) -> Iterator[tuple[int, np.ndarray]]:
    """Cuts a patch that several views share where least is drawn between their titles."""
    if len(titles) == 1 or not len(patch):
        yield from ((at, patch) for at in titles if len(patch))
        return
    spots = {at: (int(box.cx / cell), int(box.y1 / cell)) for at, box in titles.items()}
    cuts = (cut for axis in (0, 1) for cut in _cuts(patch, sorted({s[axis] for s in spots.values()}), axis))
    if not (best := min(cuts, default=None)):
        yield min(titles, key=lambda at: (-spots[at][1], -titles[at].height)), patch
        return
    _, axis, cut = best
    for before in (True, False):
        side = {at: titles[at] for at, spot in spots.items() if (spot[axis] < cut) == before}
        yield from _shared_out(patch[(patch[:, axis] < cut) == before], side, cell)


def _cuts(patch: np.ndarray, spots: list[int], axis: int) -> Iterator[tuple[float, int, int]]:
    """The cheapest between each two titles: its cost, axis and place. To cut off little is dear."""
    length = max(spots[-1], int(patch[:, axis].max())) + 1
    counts = np.bincount(patch[:, axis], minlength=length)
    lesser = _lesser_side(counts)
    pieces = (np.bincount(patch[patch[:, 2] == piece, axis], minlength=length) for piece in range(PIECES))
    harm = counts + 1 + np.sqrt(sum(map(_lesser_side, pieces)))
    for low, high in pairwise(spots):
        part = slice(low + 1, high + 1)
        # A view reaches from its title upward and to the right, so a cut is likeliest just short of the next.
        bias = np.linspace(0, 8, high - low) if axis else np.linspace(1, 0, high - low)
        costs = (harm[part] + bias) / np.sqrt(lesser[part] + 1e-9)
        if lesser[at := low + 1 + int(costs.argmin())]:
            yield float(costs.min()), axis, at


def _lesser_side(counts: np.ndarray) -> np.ndarray:
    """How much a cut before each place takes off."""
    before = np.cumsum(counts) - counts
    lesser: np.ndarray = np.minimum(before, counts.sum() - before)
    return lesser


def _with_loose(box: Box, loose: Sequence[Box]) -> Box:
    return union(
        [box, *(part for part in loose if part.touches(box) and part.within(box).area > WITHIN * part.area)]
    )
