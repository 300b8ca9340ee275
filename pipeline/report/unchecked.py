"""The places that were not checked, gathered so that a large set takes few lines."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from pipeline.model.geometry import Box, union
from pipeline.model.page import PageRef
from pipeline.model.phrases import counted, listed
from pipeline.model.report import Report
from pipeline.model.unchecked_place import PlaceKind, UncheckedPlace

#: A heading for each kind, and what the summary calls one and several.
KINDS: dict[PlaceKind, tuple[str, str, str]] = {
    "table": ("Tables that no check used", "table", "tables"),
    "part_of_table": ("Tables checked in part", "table in part", "tables in part"),
    "tags": ("Tags that no check used", "family of tags", "families of tags"),
    "picture": ("Pictures that were not read", "sheet with pictures", "sheets with pictures"),
    "unread": ("Parts that were not understood", "part not understood", "parts not understood"),
    "other": ("Other places that could not be compared", "other place", "other places"),
}
#: Rows. A longer list starts folded.
SHORT = 12
#: In the first cell of a row.
MOST_NAMES = 3

SheetSizes = dict[PageRef, tuple[float, float]]


class PlaceRow(NamedTuple):
    why: str
    places: list[UncheckedPlace]

    @property
    def what(self) -> str:
        """Without their counts: `7 member labels` and `1 member label` are member labels."""
        names = list(dict.fromkeys(place.what for place in self.places))
        if len(names) > 1:
            several = [name for name in names if not name.startswith("1 ")] or names
            names = list(dict.fromkeys(re.sub(r"^[\d,]+ (\w)", lambda m: m[1].upper(), n) for n in several))
        return listed(names, MOST_NAMES, "; ")

    def on_sheets(self, sizes: SheetSizes) -> list[tuple[UncheckedPlace, Box | None, str]]:
        """For each sheet: its first place, the box around all of them, and words for where they are."""
        sheets: dict[PageRef, list[UncheckedPlace]] = defaultdict(list)
        for place in self.places:
            sheets[place.ref].append(place)
        return [
            (
                own[0],
                union(boxes) if (boxes := [place.box for place in own if place.box]) else None,
                counted(len(own), "place") if own[1:] else where_on_sheet(own[0], sizes),
            )
            for own in sheets.values()
        ]


class PlaceGroup(NamedTuple):
    """The places of one kind."""

    kind: PlaceKind
    rows: list[PlaceRow]

    @property
    def heading(self) -> str:
        return KINDS[self.kind][0]

    @property
    def shared_reason(self) -> str:
        first, *others = {row.why for row in self.rows}
        return "" if others else first

    @property
    def is_short(self) -> bool:
        return len(self.rows) <= SHORT

    @property
    def size(self) -> int:
        """A family of tags counts once, however many sheets it is on."""
        return len(self.rows) if self.kind == "tags" else sum(len(row.places) for row in self.rows)


def place_groups(places: Iterable[UncheckedPlace]) -> list[PlaceGroup]:
    kinds: dict[PlaceKind, dict[tuple[str, str], PlaceRow]] = {kind: {} for kind in KINDS}
    for place in places:
        # A check names each callout or label by itself, and gives many the same reason.
        key = "" if place.kind == "other" else place.what, place.why
        kinds[place.kind].setdefault(key, PlaceRow(place.why, [])).places.append(place)
    return [PlaceGroup(kind, list(rows.values())) for kind, rows in kinds.items() if rows]


def places_in_brief(places: Iterable[UncheckedPlace]) -> str:
    """Such as "3 tables, 1 family of tags". Empty where there are none."""
    return ", ".join(f"{g.size:,} {KINDS[g.kind][1 if g.size == 1 else 2]}" for g in place_groups(places))


def sheet_sizes(report: Report) -> SheetSizes:
    return {PageRef(sheet.file, sheet.page): (sheet.width, sheet.height) for sheet in report.sheet_index}


def where_on_sheet(place: UncheckedPlace, sizes: SheetSizes) -> str:
    """For a reader who has only the paper: "top left", or "12 tags"."""
    if place.kind in ("tags", "picture") and len(place.parts) > 1:
        return counted(len(place.parts), place.kind.removesuffix("s"))
    width, height = sizes.get(place.ref, (0, 0))
    if not (place.box and width and height):
        return ""
    down = ("top", "", "bottom")[min(2, max(0, int(3 * place.box.cy / height)))]
    across = ("left", "", "right")[min(2, max(0, int(3 * place.box.cx / width)))]
    return f"{down} {across}".strip() or "middle"
