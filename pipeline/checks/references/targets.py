"""Which callouts really name a sheet of this project, for the checks that follow them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pipeline.facts.use import unchecked
from pipeline.model.drawing_set import DrawingSet, once_a_set
from pipeline.model.evidence import cite
from pipeline.model.finding import Evidence
from pipeline.model.sheet import Callout, Sheet, View
from pipeline.model.sheet_number import discipline_of, folded, prefix_of
from pipeline.model.unchecked_place import UncheckedPlace
from pipeline.model.values.compare import look_alike
from pipeline.read.set_callouts import all_callouts


class Pointer(NamedTuple):
    source: Sheet
    callout: Callout
    #: The sheets with the number that it names. Empty where the set has none.
    targets: list[Sheet]

    @property
    def evidence(self) -> Evidence:
        return cite(self.source, self.callout.quote, "callout" if self.callout.form == "bubble" else "note")


@once_a_set
def pointers(drawings: DrawingSet) -> tuple[Pointer, ...]:
    return tuple(_pointers(drawings))


@once_a_set
def pointers_by_sheet(drawings: DrawingSet) -> dict[str, list[Pointer]]:
    """By the folded number that they name."""
    found = defaultdict(list)
    for pointer in pointers(drawings):
        found[folded(pointer.callout.sheet or "")].append(pointer)
    return dict(found)


def _pointers(drawings: DrawingSet) -> Iterator[Pointer]:
    lengths = _number_lengths(drawings)
    for source in drawings.sheets:
        for callout in all_callouts(source, drawings):
            if callout.is_equipment_tag(source.number):
                continue
            targets = drawings.find(callout.sheet) if callout.sheet else [source]
            if targets or callout.empty or _could_be_a_sheet(callout.sheet or "", lengths):
                yield Pointer(source, callout, targets)


def unfollowed(skipped: Iterable[Pointer], why: str) -> Iterator[UncheckedPlace]:
    for source, callout, _ in skipped:
        yield unchecked(
            source, (callout.note or callout.quote).box, f"The reference {callout.quote.text}", why
        )


def view_key(view_id: str) -> str:
    return view_id.upper().lstrip("0") or "0"


def views_called(pointer: Pointer) -> list[tuple[Sheet, View]]:
    views = [(sheet, view, view.id) for sheet in pointer.targets for view in sheet.views if view.id]
    wanted = pointer.callout.view or ""
    return [(sheet, view) for sheet, view, name in views if view_key(name.text) == view_key(wanted)] or [
        (sheet, view)
        for sheet, view, name in views
        if {name.read_by, pointer.callout.quote.read_by} != {"text"}
        and view_key(look_alike(name.text)) == view_key(look_alike(wanted))
    ]


def _could_be_a_sheet(number: str, lengths: dict[str, set[int]]) -> bool:
    """A grid `C.1`, a type `P4` or a standard `AS1684` has a sheet's letters, but not this set's digits."""
    prefix, digits = prefix_of(number), _digits(number)
    if prefix in lengths:
        return digits >= min(lengths[prefix])
    known = set().union(*lengths.values())
    return discipline_of(number) is not None and max(2, min(known, default=0)) <= digits <= max({3, *known})


def _number_lengths(drawings: DrawingSet) -> dict[str, set[int]]:
    lengths = defaultdict(set)
    for sheet in drawings.sheets:
        if sheet.number:
            lengths[prefix_of(sheet.number)].add(_digits(sheet.number))
    return dict(lengths)


def _digits(number: str) -> int:
    return len(re.findall(r"\d", number))
