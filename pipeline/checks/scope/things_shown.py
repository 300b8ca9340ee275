"""Where a set shows a thing that needs a service: a label on a plan, or a row of equipment."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from pipeline.checks.electrical.feeds import mentioned
from pipeline.checks.scope.services import SERVICES, Service, Thing
from pipeline.checks.scope.words import any_of
from pipeline.facts.passages import passages_on
from pipeline.link.tagging.styles import shows_old_work, title_at
from pipeline.model.drawing_set import DrawingSet, once_a_set
from pipeline.model.page import Quote
from pipeline.model.parts.tables import Table
from pipeline.model.sheet import Sheet

#: A label names a thing that is there. A longer note may say what to do if there is one.
LABEL_WORDS = 8

_OLD_OR_LATER = r"\b(?:EXIST\w*|EX|ETR|FUTURE|N\.?I\.?C|REMOVED?|DEMO\w*|RELOCATED?|NOT USED)\b|\(E\)"
_NOT_NEW = re.compile(_OLD_OR_LATER, re.IGNORECASE).search
#: Besides those: what may not be there, what has its own supply, and what only says where other work is.
_NOT_TO_SERVE = re.compile(
    rf"{_OLD_OR_LATER}|\b(?:NOT?|OPTION\w*|IF|WHERE|OR|ALL|SHALL|PROPANE|LPG?|PORTABLE|BATTERY|MANUAL"
    r"|TO|AT|FOR|FROM)\b",
    re.IGNORECASE,
).search
#: What may follow a thing's name. Any other word makes it a part or a place: `SHOWER CURTAIN`.
_ENDS_NAME = re.compile(
    r"$| ?[^\w ]| (?:\w*\d|(?:BY|WITH|W|GAS|TYP|SEE|ABOVE|BELOW|SCHEDULE)\b)", re.IGNORECASE
).match
_PLAN = re.compile(r"\b(?:PLANS?|LAYOUT|FLOOR|LEVEL)\b", re.IGNORECASE).search
_KEY = re.compile(r"ABBREV|LEGEND|SYMBOL", re.IGNORECASE).search
_ANY_THING = any_of(", ".join(thing.words for service in SERVICES for thing in service.things)).search
#: These columns name other things than the row's own.
_OF_OTHERS = re.compile(r"SERV|LOCATION|ROOM|AREA|REMARK|NOTE|COMMENT|INTERLOCK", re.IGNORECASE).search
_FIGURE = re.compile(r"[1-9]").search


class Label(NamedTuple):
    sheet: Sheet
    quote: Quote
    #: The words that may name a thing: its own, or the title of its schedule.
    name: str
    #: All that is said of it. A row has the headings under which it has a figure.
    said: str
    #: The keys of its marks.
    marks: tuple[str, ...]


def shown(drawings: DrawingSet, service: Service, thing: Thing) -> list[Label]:
    found = (
        label
        for label in _labels(drawings)
        if any(_ENDS_NAME(label.name, name.end()) for name in any_of(thing.words).finditer(label.name))
        and (not service.only_with or any_of(service.only_with).search(label.said))
    )
    return list({(label.sheet.ref, label.quote): label for label in found}.values())


@once_a_set
def _labels(drawings: DrawingSet) -> list[Label]:
    sheets, gather = [sheet for sheet in drawings.sheets if not sheet.spec], drawings.workings.gather
    return [*gather(_on_plans, sheets), *gather(_scheduled, sheets)]


def _scheduled(sheet: Sheet) -> Iterator[Label]:
    rows = (row for table in sheet.tables if table.kind == "equipment" for row in _in_schedule(sheet, table))
    return (label for label in rows if _names_a_thing(label.name))


def _names_a_thing(words: str) -> bool:
    return len(words.split()) <= LABEL_WORDS and bool(_ANY_THING(words)) and not _NOT_TO_SERVE(words)


def _on_plans(sheet: Sheet) -> Iterator[Label]:
    for _, note, text, table in passages_on(sheet):
        if (table and table.kind != "keynote") or not _names_a_thing(text):
            continue
        view = title_at(sheet, note.view)
        if (
            _PLAN(f"{view} {sheet.title}")
            and not _KEY(f"{view} {note.heading}")
            and not shows_old_work(sheet, note.view)
        ):
            yield Label(sheet, note.quote, text, text, tuple(mentioned(note.quote)))


def _in_schedule(sheet: Sheet, table: Table) -> Iterator[Label]:
    title = table.title.text if table.title else ""
    for row in table.rows:
        cells = [
            (column.heading, cell) for column, cell in zip(table.columns, row.cells, strict=True) if cell
        ]
        words = [title, *(cell.text for _, cell in cells)]
        if cells and not any(map(_NOT_NEW, words)):
            said = " ".join((*words, *(heading for heading, cell in cells if _FIGURE(cell.text))))
            marks = tuple(mentioned(cells[0][1]))
            yield Label(sheet, cells[0][1], title, said, marks)
            yield from (
                Label(sheet, c, c.text, said, marks) for heading, c in cells if not _OF_OTHERS(heading)
            )
