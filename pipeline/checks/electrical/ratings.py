"""What the schedules say that each piece of equipment needs, and what the panels give it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pipeline.checks.electrical.boards import Boards, Scheduled
from pipeline.drawing_set import DrawingSet
from pipeline.page import Quote
from pipeline.parts.panels import Circuit
from pipeline.parts.tables import Column, Row, Table
from pipeline.sheet import Sheet
from pipeline.values.marks import mark_key, marks_in
from pipeline.values.quantities import parse_number
from pipeline.values.supply import phase_in, systems

_SUPPLY = ("volts", "volts_phase", "phase")
_LOADS = {"mca": "MCA", "mocp": "MOCP", "breaker": "breaker"}
_UNIT = re.compile(r"(?<![A-Z])(FLA|RLA|HP|KW|KVA)\b")
_AMOUNT = re.compile(r"([\d./ ½¼¾-]{1,12}?) ?(?:A|AMPS?|FLA|HP|KW|KVA)?(?: ?[/-] ?[123] ?P)?")
_BREAKER = re.compile(r"(\d{2,4}) ?A?/[123]")
_ONE = r"[A-Z]{1,5}[- ]?\d{1,4}(?:[.-]\d{1,3})?[A-Z]?\b|[A-Z]{1,5}-[A-Z]\d?\b"
_MENTION = re.compile(
    rf"(?<![\w-])(?:{_ONE})(?:(?: ?[,&/] ?| AND )\d{{1,3}}\b| (?:THRU|THROUGH|TO) (?:{_ONE}|\d{{1,3}}\b))*"
)
#: A circuit for one of these is not the one that runs the equipment.
_ACCESSORY = re.compile(
    r"\b(?:REC(?:EP|PT)\w*|RCPTS?|OUTLETS?|LIGHT\w*|LTG|LTS|CONTROL\w*|GFC?I|TRACE|COND\w* PUMP)\b"
)


class Stated(NamedTuple):
    #: More than one where a cell offers a choice: `208/230`.
    amounts: frozenset[float]
    quote: Quote


@dataclass(frozen=True)
class Entry:
    """One piece of equipment, in one schedule."""

    sheet: Sheet
    table: Table
    row: Row
    name: str
    mark: Quote
    #: By attribute: "volts", "phase", "MCA", "HP". A unit with two motors has two of some.
    stated: dict[str, list[Stated]]

    def amounts(self, attribute: str) -> set[float]:
        return {amount for stated in self.stated.get(attribute, []) for amount in stated.amounts}


class Feed(NamedTuple):
    schedule: Scheduled
    circuit: Circuit
    #: Whether the circuit serves other equipment too.
    shared: bool


def entries(drawings: DrawingSet) -> dict[str, list[Entry]]:
    """By the key of each mark."""
    found = defaultdict(list)
    for sheet in drawings.sheets:
        for table in sheet.tables:
            if table.kind in ("equipment", "other") and not any(p.box.holds(table.box) for p in sheet.panels):
                for entry in _entries(sheet, table):
                    found[mark_key(entry.name)].append(entry)
    return dict(found)


def feeds(boards: Boards) -> dict[str, list[Feed]]:
    """The circuits whose descriptions name each mark."""
    found = defaultdict(list)
    for schedule in boards.schedules:
        for circuit in schedule.panel.circuits:
            text = circuit.description.text.upper() if circuit.description else ""
            keys = mentioned(text)
            shared = len({key.partition("-")[0] for key in keys}) < len(keys) or "&" in text
            for key in keys if not _ACCESSORY.search(text) else ():
                found[key].append(Feed(schedule, circuit, shared))
    return dict(found)


def mentioned(text: str) -> list[str]:
    """The keys of the marks in `EXHAUST FANS EF-1, 2`."""
    marks = (mark for match in _MENTION.finditer(text.upper()) for mark in marks_in(match[0]))
    return list(dict.fromkeys(map(mark_key, marks)))


def _entries(sheet: Sheet, table: Table) -> Iterator[Entry]:
    for row in table.rows:
        stated = defaultdict(list)
        for column, cell in zip(table.columns, row.cells, strict=True):
            for attribute, amounts in _stated(column, cell.text.upper()) if cell else ():
                if cell and amounts:
                    stated[attribute].append(Stated(frozenset(amounts), cell))
        mark = table.cell(row, "mark")
        if mark and (stated or table.cell(row, "circuit")):
            # A bare number names a row only within its own schedule.
            names = (name for name in marks_in(mark.text) if not name.isdecimal())
            yield from (Entry(sheet, table, row, name, mark, dict(stated)) for name in names)


def _stated(column: Column, text: str) -> Iterator[tuple[str, list[float]]]:
    if column.role in _SUPPLY:
        yield "volts", list(systems(text))
        yield "phase", list(filter(None, [phase_in(text)]))
    elif column.role in (*_LOADS, "amps", "power"):
        units = _UNIT.findall(text) or _UNIT.findall(column.heading.upper().replace(".", ""))
        attribute = _LOADS.get(column.role) or (units[0] if len(units) == 1 else None)
        match = (column.role in ("breaker", "mocp") and _BREAKER.fullmatch(text)) or _AMOUNT.fullmatch(text)
        amount = parse_number(match[1]) if match else None
        if attribute and amount:
            yield attribute, [amount]
