"""Text that a later white patch covers, and that a person therefore never sees."""

from __future__ import annotations

from typing import Any

import numpy as np
import pymupdf

from pipeline.geometry import Box
from pipeline.pdf.lettering import Run
from pipeline.pdf.strokes import Drawn, is_white

#: A patch must reach this close to every edge of the text, in letter heights, to hide it.
SLACK = 0.25
#: Past this share of the page a white fill is usually a clipped background, so its pixels decide.
LARGEST_TRUSTED_PATCH = 0.01


def uncovered(runs: list[Run], patches: list[tuple[Box, int]], shown: pymupdf.DisplayList) -> list[Run]:
    """`patches` holds each one's box and its place in the drawing order."""
    if not patches or not runs:
        return runs
    # With the far edges negated, one comparison tries all four.
    edges = (np.array([box for box, _ in patches]) * (1, 1, -1, -1)).T.copy()
    drawn_at = _drawing_order(shown, runs)

    def hidden(run: Run) -> bool:
        x0, y0, x1, y1 = run.box.grown(-SLACK * run.size)
        (over,) = (edges <= np.array((x0, y0, -x1, -y1))[:, None]).all(axis=0).nonzero()
        if not len(over):
            return False
        patch, patched_at = patches[over[-1]]
        if drawn_at.get(id(run), patched_at) >= patched_at:
            return False
        trusted = patch.area < LARGEST_TRUSTED_PATCH * abs(shown.rect)
        return trusted or bool(shown.get_pixmap(clip=pymupdf.Rect(run.box)).is_unicolor)

    return [run for run in runs if not hidden(run)]


def _drawing_order(shown: pymupdf.DisplayList, runs: list[Run]) -> dict[int, int]:
    """When each run was drawn, matched by its first letter. Retyped text often starts with the same one."""
    # This is `Page.get_texttrace`, without parsing the page again.
    spans: list[dict[str, Any]] = []
    device, mupdf = pymupdf.extra.JM_new_texttrace_device(spans), pymupdf.mupdf
    everywhere = mupdf.FzRect(mupdf.FzRect.Fixed_INFINITE)
    mupdf.fz_run_display_list(shown.this, device, mupdf.FzMatrix(), everywhere, mupdf.FzCookie())
    mupdf.fz_close_device(device)
    printings: dict[tuple[float, float], list[int]] = {run.origin: [] for run in runs}
    for span in spans:
        for code, _, origin, _ in span["chars"]:
            if origin in printings and code != ord(" "):
                printings[origin].append(span["seqno"])
    return {id(run): printings[run.origin].pop() for run in reversed(runs) if printings[run.origin]}


def is_white_patch(path: Drawn) -> bool:
    if not is_white(path["fill"]) or path["fill_opacity"] < 1:
        return False
    items = path["items"]
    if len(items) == 1:
        return bool(items[0][0] == "re")
    return len(items) in (3, 4) and all(
        item[0] == "l" and min(abs(item[1][0] - item[2][0]), abs(item[1][1] - item[2][1])) < 0.1
        for item in items
    )
