"""Compares two issues of one sheet, from what was read and drawn of each. Runs in a helper."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pipeline.geometry import Box, union
from pipeline.page import Text
from pipeline.read.dates import DATE
from pipeline.reissue.changes import ink
from pipeline.reissue.changes.context import context_of
from pipeline.reissue.changes.pairing import Pairing, numbers, pair_texts
from pipeline.reissue.changes.placement import landmarks, place
from pipeline.reissue.changes.records import Cloud, Kind, Placement, SheetChanges, TextChange
from pipeline.sheet import Sheet

#: Title blocks and plot stamps lie within this share of the page from an edge.
MARGIN = 0.15
#: Shares of the page's longer side: how far a cloud may shift and be the same one, and how near its mark is.
SAME_CLOUD, MARK_REACH = 0.003, 0.02
#: A revision mark has at most this many characters.
MARK_LENGTH = 2

_TIME = re.compile(r"\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?", re.IGNORECASE)


class Issue(NamedTuple):
    """One issue of the sheet."""

    sheet: Sheet
    page: Box
    clouds: Sequence[Cloud]
    triangles: Sequence[Box]
    scanned: bool
    #: Grey pixels of the page when placed so, at this scale, in a picture of this height and width.
    draw: Callable[[Placement, float, tuple[int, int]], np.ndarray]


def compare_issues(old: Issue, new: Issue) -> SheetChanges:
    fitted = Placement(round(min(new.page.width / old.page.width, new.page.height / old.page.height), 6))
    found = place(landmarks(old.sheet.texts, new.sheet.texts), fitted)
    placement = found or fitted
    limits = (
        [] if found else ["The two issues share too little text to align them, so they lie corner to corner."]
    )
    if old.scanned or new.scanned:
        limits.append(
            f"{'This' if new.scanned else 'The earlier'} issue of the sheet is a scan. "
            "Text, linework and clouds were not compared: use the overlay."
        )
        return SheetChanges(placement=placement, limits=tuple(limits))
    changes = _compare(old, new, placement)
    return changes.model_copy(update={"limits": (*limits, *_unread(old.sheet, new.sheet))})


def _compare(old: Issue, new: Issue, placement: Placement) -> SheetChanges:
    scale = ink.SIDE / max(new.page.width, new.page.height)
    shape = round(new.page.height * scale), round(new.page.width * scale)
    earlier = [tuple(placement.at(*point) for point in cloud) for cloud in old.clouds]
    clouds = [cloud for cloud in new.clouds if not _among(cloud, earlier, SAME_CLOUD * ink.SIDE / scale)]
    inside = ink.enclosure(clouds, shape, scale)
    marks = [*_marks(new), *map(placement.of, _marks(old))]
    readable = _is_read(old.sheet) and _is_read(new.sheet)
    unread = [part.box for part in new.sheet.unread if part.box]
    unread += [placement.of(part.box) for part in old.sheet.unread if part.box]
    before, old_dates = _lines(old.sheet, placement, [*marks, *unread])
    after, new_dates = _lines(new.sheet, Placement(), [*marks, *unread])
    pairing = pair_texts(list(before), list(after)) if readable else Pairing([], [])
    texts = [
        change.model_copy(update={"clouded": _is_inside(change.box, inside, scale)})
        for change in _text_changes(pairing, before, old.sheet, new.sheet)
    ]
    lettering = [*pairing.old, *pairing.new, *old_dates, *new_dates]
    lettering += [text for pair in (*pairing.moved, *pairing.replaced, *pairing.alike) for text in pair]
    areas = ink.changed_areas(
        old.draw(placement, scale, shape),
        new.draw(Placement(), scale, shape),
        scale,
        ignored=[*marks, *(text.box.grown(text.size / 4) for text in lettering)],
        outlines=[*earlier, *new.clouds],
        inside=inside,
    )
    steady = [b for _, b in pairing.stayed]
    return SheetChanges(
        placement=placement,
        texts=tuple(sorted(texts, key=lambda change: (change.box.y0, change.box.x0))),
        linework=tuple(a.model_copy(update={"context": context_of(new.sheet, a.box, steady)}) for a in areas),
        clouds=tuple(_bounds(cloud).rounded() for cloud in clouds),
        earlier_clouds=len(new.clouds) - len(clouds),
        moved=len({b for _, b in pairing.moved}),
        dates=len({text.text for text in new_dates} - {text.text for text in old_dates}),
        compared_text=readable,
        compared_linework=True,
    )


def _text_changes(pairing: Pairing, before: dict[Text, Box], old: Sheet, new: Sheet) -> Iterator[TextChange]:
    steady = [b for _, b in (*pairing.stayed, *pairing.moved)]
    old_steady = [a._replace(box=before[a]) for a, _ in (*pairing.stayed, *pairing.moved)]
    for a, b in (*pairing.replaced, *pairing.alike):
        kind: Kind = "wording" if numbers(a.text) == numbers(b.text) else "value"
        yield TextChange(
            kind=kind,
            old=a.text,
            new=b.text,
            box=b.box,
            old_box=before[a],
            context=context_of(new, b.box, steady),
            paired_by_wording=(a, b) in pairing.alike,
            ocr=a.read_by != "text" or b.read_by != "text",
        )
    for b in pairing.new:
        context = context_of(new, b.box, steady)
        yield TextChange(
            kind="added", old=None, new=b.text, box=b.box, context=context, ocr=b.read_by != "text"
        )
    for a in pairing.old:
        yield TextChange(
            kind="removed",
            old=a.text,
            new=None,
            box=a.box.rounded(),
            old_box=before[a],
            context=context_of(old, before[a], old_steady),
            ocr=a.read_by != "text",
        )


def _lines(sheet: Sheet, placement: Placement, skipped: Sequence[Box]) -> tuple[dict[Text, Box], list[Text]]:
    """The lines to compare, placed, each with its own box; and the title block's dates and revision rows."""
    lines, dates = {}, []
    for text in sheet.texts:
        placed = text._replace(box=placement.of(text.box), size=text.size * placement.scale)
        if _is_dating(sheet, text):
            dates.append(placed)
        elif not any(box.holds(placed.box) for box in skipped):
            lines[placed] = text.box
    return lines, dates


def _is_dating(sheet: Sheet, text: Text) -> bool:
    if any(row.quote.box.holds(text.box) for row in sheet.title_block.revisions):
        return True
    middle = Box(0, 0, sheet.width, sheet.height).grown(-MARGIN * sheet.width, -MARGIN * sheet.height)
    if middle.holds(text.box) or not (DATE.search(text.text) or _TIME.fullmatch(text.text)):
        return False
    # A caption may come with it, but a sentence that holds a date is a note.
    rest = _TIME.sub("", DATE.sub("", text.text))
    return len(rest.split()) <= 2 and not numbers(rest)


def _marks(issue: Issue) -> list[Box]:
    """The numbered triangles beside clouds."""
    reach = MARK_REACH * max(issue.page.width, issue.page.height)
    near = [box for box in issue.triangles if any(_bounds(c).gap(box) <= reach for c in issue.clouds)]
    short = [text for text in issue.sheet.texts if len(text.text) <= MARK_LENGTH]
    return [box for box in near if any(box.holds(text.box) for text in short)]


def _bounds(cloud: Cloud) -> Box:
    return union(Box(*point, *point) for point in cloud)


def _among(cloud: Cloud, others: Sequence[Cloud], slack: float) -> bool:
    box = _bounds(cloud)
    return any(all(abs(a - b) <= slack for a, b in zip(box, _bounds(o), strict=True)) for o in others)


def _is_inside(box: Box, inside: np.ndarray, scale: float) -> bool:
    """A cloud around a changed number often leaves out the rest of its line."""
    x0, y0, x1, y1 = (max(0, round(edge * scale)) for edge in box)
    return bool(inside[y0 : y1 + 1, x0 : x1 + 1].any())


def _is_read(sheet: Sheet) -> bool:
    return bool(sheet.texts) and not sheet.failure and all(part.box for part in sheet.unread)


def _unread(old: Sheet, new: Sheet) -> Iterator[str]:
    for name, sheet in (("the earlier issue", old), ("this issue", new)):
        if not _is_read(sheet):
            yield f"The text of {name} was not read, so no values were compared. Lettering counts as linework."
        elif sheet.unread:
            yield f"Part of {name} was not read. Lettering there counts as linework."
        elif any(text.read_by != "text" for text in sheet.texts):
            yield f"OCR read text on {name}. It can miss a change, and a change marked OCR may be a misreading."
