"""The places of a set in which a defect would not have been found."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from pipeline.checks.check import CheckResult
from pipeline.checks.gaps import TEMPLATE
from pipeline.coverage.tables import unused_tables
from pipeline.coverage.tags import TagFamilies, unused_amounts, unused_rooms
from pipeline.coverage.unread import not_understood
from pipeline.coverage.usage import Usage, used_by_page
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.page import PageRef
from pipeline.model.unchecked_place import UncheckedPlace


def unchecked_places(drawings: DrawingSet, results: Sequence[CheckResult]) -> Iterator[UncheckedPlace]:
    """Those that the checks name, and what none of them used. In the order of the sheets."""
    used, families = used_by_page(results), TagFamilies(drawings)
    repeats = Counter(box for sheet in drawings.sheets for box in set(sheet.illustrations))
    logos = {box for box, count in repeats.items() if count >= TEMPLATE}
    named: dict[PageRef, list[UncheckedPlace]] = defaultdict(list)
    for place in dict.fromkeys(place for result in results for place in result.places):
        named[place.ref].append(place)
    for sheet in drawings.sheets:
        usage, own = Usage(sheet, used.get(sheet.ref, [])), named[sheet.ref]
        yield from not_understood(sheet, logos)
        unused = (*unused_tables(sheet, usage), *families.unused(sheet, usage), *unused_rooms(sheet, usage))
        # A check's own reason says more.
        explained = {place.box for place in own}
        yield from (place for place in unused if place.box not in explained or place.kind == "part_of_table")
        yield from unused_amounts(sheet, usage)
        yield from own
