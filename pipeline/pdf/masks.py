"""Text that a later white patch covers, and that a person therefore never sees."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

import numpy as np
import pymupdf

from pipeline.geometry import Box
from pipeline.pdf.lettering import Run

#: A patch must reach this close to every edge of the text, in letter heights, to hide it.
SLACK = 0.25
#: Past this share of the page a white fill is usually a clipped background, so its pixels decide.
LARGEST_TRUSTED_PATCH = 0.01
WHITE_FROM = 0.97


def uncovered(page: pymupdf.Page, runs: list[Run], paths: list[dict[str, Any]]) -> list[Run]:
    patches = [path for path in paths if "fill" in path and _is_white_patch(path)]
    if not patches or not runs:
        return runs
    x0, y0, x1, y1 = np.array([patch["rect"] for patch in patches]).T
    covering = {}
    for run in runs:
        box = run.box.grown(-SLACK * run.size)
        over = np.flatnonzero((x0 <= box.x0) & (y0 <= box.y0) & (x1 >= box.x1) & (y1 >= box.y1))
        if len(over):
            covering[id(run)] = patches[over[-1]]
    if not covering:
        return runs
    drawn_at = _drawing_order(page, runs)

    def hidden(run: Run) -> bool:
        patch = covering.get(id(run))
        if patch is None or drawn_at.get(id(run), patch["seqno"]) >= patch["seqno"]:
            return False
        return Box(*patch["rect"]).area < LARGEST_TRUSTED_PATCH * abs(page.rect) or _is_blank(page, run.box)

    return [run for run in runs if not hidden(run)]


def _drawing_order(page: pymupdf.Page, runs: list[Run]) -> dict[int, int]:
    """When each run was drawn, matched by its first letter. Retyped text often starts with the same one."""
    printings = defaultdict(list)
    for span in page.get_texttrace():
        for code, _, origin, _ in span["chars"]:
            printings[code, origin].append(span["seqno"])
    order = {}
    for run in reversed(runs):
        if moments := printings.get((ord(run.text[0]), run.origin)):
            order[id(run)] = moments.pop()
    return order


def _is_white_patch(path: dict[str, Any]) -> bool:
    if not path["fill"] or min(path["fill"]) < WHITE_FROM or path["fill_opacity"] < 1:
        return False
    items = path["items"]
    if len(items) == 1:
        return bool(items[0][0] == "re")
    return len(items) in (3, 4) and all(
        item[0] == "l" and min(abs(item[1][0] - item[2][0]), abs(item[1][1] - item[2][1])) < 0.1
        for item in items
    )


def _is_blank(page: pymupdf.Page, box: Box) -> bool:
    return bool(page.get_pixmap(clip=pymupdf.Rect(box) * page.rotation_matrix).is_unicolor)
