"""Which of the facts a check used, and which places it could not."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from pipeline.facts.fact import Fact
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef, Quote
from pipeline.model.sheet import Sheet
from pipeline.model.unchecked_place import PlaceKind, UncheckedPlace

#: What a check compared, so that a wrong word in it would have been found: a fact, a column of the table
#: of facts, or words or a box on a sheet.
Used = Fact | Mapping[str, list[Fact]] | tuple[Sheet, Quote | Box | None]
UsedBoxes = list[tuple[PageRef, list[Box]]]


def used_boxes(used: Iterable[Used]) -> UsedBoxes:
    pages: dict[PageRef, set[Box]] = defaultdict(set)
    for sheet, box in _boxes(used):
        pages[sheet.ref].add(box)
    return [(ref, sorted(boxes)) for ref, boxes in sorted(pages.items())]


def unchecked(
    sheet: Sheet, box: Box | None, what: str, why: str, kind: PlaceKind = "other", parts: Iterable[Box] = ()
) -> UncheckedPlace:
    return UncheckedPlace(
        file=sheet.ref.file,
        page=sheet.ref.page,
        sheet=sheet.number,
        box=box and box.rounded(),
        what=what,
        why=why,
        kind=kind,
        parts=tuple(part.rounded() for part in parts),
    )


def _boxes(used: Iterable[Used]) -> Iterator[tuple[Sheet, Box]]:
    for item in used:
        if isinstance(item, Fact):
            yield item.sheet, item.quote.box
        elif isinstance(item, Mapping):
            yield from ((fact.sheet, fact.quote.box) for facts in item.values() for fact in facts)
        elif (part := item[1]) is not None:
            yield item[0], part if isinstance(part, Box) else part.box
