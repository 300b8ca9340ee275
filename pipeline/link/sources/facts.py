"""The table of facts as assertions: the cells of schedules, the tags of their marks, and rooms."""

from collections import defaultdict
from collections.abc import Iterator

from pipeline.facts.fact import NAME, Fact
from pipeline.facts.table import facts_by_sheet
from pipeline.link.tagging.schedules import Schedule
from pipeline.link.tagging.styles import shows_old_work, tagging_of
from pipeline.model.assertion import Assertion, Family, Location, asserted
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.parts.tables import TYPE_ROLES, Row, Table, TableKind
from pipeline.model.sheet_number import discipline_of
from pipeline.model.values.storeys import storey_of

_FAMILIES: dict[TableKind, Family] = {
    "door": "opening",
    "window": "opening",
    "finish": "finish",
    "wall": "wall",
    "luminaire": "electrical",
    "panel": "electrical",
    "equipment": "mechanical",
    "structural": "structure",
    "occupancy": "room",
}
_TRADES: dict[str | None, Family] = {"Plumbing": "plumbing", "Electrical": "electrical"}
#: These say where a row's thing is, and so go into its location.
_PLACES = ("mark", "room", "level", "circuit")


def assertions(drawings: DrawingSet) -> Iterator[Assertion]:
    styles = tagging_of(drawings).styles
    tagged = {(p.sheet.ref, p.tag.quote): s.schedule for s in styles for p in (*s.listed, *s.strays)}
    for sheet, facts in zip(drawings.sheets, facts_by_sheet(drawings), strict=True):
        rows, numbers = defaultdict(list), {room.number for room in sheet.rooms}
        for table, row in ((each, row) for each in sheet.tables for row in each.rows):
            for cell in filter(None, row.cells):
                rows[cell].append((table, row))
        for fact in facts:
            if fact.source.kind == "table":
                yield from _of_cell(fact, *next(at for at in rows[fact.quote] if fact.name in at[1].cells))
            elif fact.source.kind == "tags" and (schedule := tagged.get((sheet.ref, fact.name))):
                yield _of_tag(fact, schedule)
            elif fact.source.kind == "rooms" and fact.attribute != NAME:
                # A short number can come again on each storey, and demolished rooms have their old names.
                number = fact.name.text if fact.name in numbers else None
                certain = fact.attribute == "name" and len(number or "") > 2
                subject = f"room {number}" if certain and not shows_old_work(sheet, fact.view) else ""
                yield _stated(fact, "room", subject, Location(room=number))


def _stated(fact: Fact, family: Family, subject: str, at: Location) -> Assertion:
    said = fact.quote, family, fact.attribute, fact.value
    return asserted(fact.sheet, *said, subject=subject, location=at, view=fact.view)


def _family(number: str | None, table: Table) -> Family:
    by_trade = _TRADES.get(discipline_of(number or "")) if table.kind == "equipment" else None
    return by_trade or _FAMILIES.get(table.kind, "note")


def _of_cell(fact: Fact, table: Table, row: Row) -> Iterator[Assertion]:
    role = table.columns[row.cells.index(fact.quote)].role
    if role and role not in _PLACES:
        fact = fact._replace(attribute=role) if fact.attribute == NAME else fact
        mark, room, level = (cell.text if (cell := table.cell(row, at)) else None for at in _PLACES[:3])
        # A keynote's number means nothing off its own sheet.
        tag = mark.upper() if mark and table.kind != "keynote" else None
        certain = tag and fact.attribute in TYPE_ROLES and table.kind in _FAMILIES
        at = Location(level=storey_of(level) if level else None, room=room, tag=tag)
        yield _stated(fact, _family(fact.sheet.number, table), f"{table.kind} {tag}" if certain else "", at)


def _of_tag(fact: Fact, schedule: Schedule) -> Assertion:
    # As its row spells it, so that the two meet.
    mark = schedule.entries[fact.thing][0].mark if fact.thing in schedule.entries else fact.name.text.upper()
    family, at = _family(schedule.first.sheet.number, schedule.first.table), Location(tag=mark)
    if fact.attribute == NAME:
        return _stated(fact._replace(attribute="tagged", value=mark), family, f"{schedule.kind} {mark}", at)
    return _stated(fact, family, "", at)
