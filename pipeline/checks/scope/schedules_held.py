"""Whether a set has a kind of schedule, read or not."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain

from pipeline.checks.scope.schedule_calls import Pointer
from pipeline.checks.scope.schedule_kinds import KINDS, ScheduleKind
from pipeline.checks.scope.searched import may_hide
from pipeline.checks.scope.words import any_of
from pipeline.facts.passages import passages_of
from pipeline.link.tagging.schedules import trade_of
from pipeline.link.tagging.styles import Placed, by_key
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.page import Quote
from pipeline.model.parts.tables import Table
from pipeline.model.sheet import Sheet
from pipeline.model.values.marks import mark_key

LONGEST_TITLE = 70
#: So many marks in line may be a table's first column, or a row of drawn types.
IN_LINE = 3
_HEADS_A_LIST = re.compile(
    r"(?=.*\b(?:SCHEDULES?|LEGEND|TYPES|LIST|KEY)\b(?!\.$))"
    r"(?!.*(?:SHEET|DRAWING) LIST)(?!.*\b(?:SEE|REFER|PER|SHALL|AS|FOR|IN|ON|WITH)\b.*SCHED)",
    re.IGNORECASE,
).match


class SchedulesHeld:
    def __init__(self, drawings: DrawingSet, pointers: Iterable[Pointer]) -> None:
        self._sheets = drawings.sheets
        pointing = defaultdict(list)
        for pointer in pointers:
            pointing[pointer.sheet.ref].append(pointer.quote.box)
        # The last line of `REFER TO / DOOR SCHEDULE` is no title.
        headings = [
            (sheet, quote)
            for sheet, quote in _headings(drawings)
            if not any(box.holds(quote.box) for box in pointing[sheet.ref])
        ]
        unread = [(sheet, quote.text) for sheet in self._sheets for quote in sheet.unread_tables]
        self._unread = unread
        self._promised = [(s, quote.text) for s, quote in headings if not _was_read(s, quote)]
        self._headings = [(sheet, quote.text) for sheet, quote in headings]
        self._titles = unread + [(sheet, title) for sheet in self._sheets for title in _table_titles(sheet)]

    def has(self, kind: ScheduleKind) -> bool:
        """By a table, or by a title alone."""
        return self.has_table(kind) or _is_among(kind, self._headings)

    def has_table(self, kind: ScheduleKind) -> bool:
        """By its kind, or by its title."""
        if kind.table == "panel" and any(sheet.panels for sheet in self._sheets):
            return True
        tables = (table for sheet in self._sheets for table in sheet.tables)
        return any(table.kind == kind.table for table in tables) or _is_among(kind, self._titles)

    def may_have_unread(self, kind: ScheduleKind, tags: list[Placed]) -> bool:
        """Only such a schedule can define tags that no table lists. A title without the marks is none."""
        titled = {sheet.ref: sheet for sheet, title in self._promised if _is_among(kind, [(sheet, title)])}
        return _is_among(kind, self._unread) or any(_may_list(sheet, tags) for sheet in titled.values())

    def has_rows_for(self, tags: list[Placed]) -> bool:
        """As happens where a table's columns were mistaken, so that its marks were not known as such."""
        keys = by_key(tags).keys()
        # Any table may have a row that starts with 1 or A.
        if plain := {key for key in keys if len(key) < 3 and (key.isdecimal() or len(key) == 1)}:
            return any(
                2 * len(keys & words) > len(keys) or keys & words - plain for words in self._first_words
            )
        return any(keys & words for words in self._first_words)

    @cached_property
    def _first_words(self) -> list[set[str]]:
        """Of the rows of each table."""
        tables = (t for sheet in self._sheets for t in sheet.tables if t.kind not in ("keynote", "panel"))
        firsts = ([next(filter(None, row.cells), None) for row in table.rows] for table in tables)
        return [{mark_key(word) for cell in cells if cell for word in cell.text.split()} for cells in firsts]

    def lists(self, kind: ScheduleKind, pointer: Pointer) -> bool:
        """Whether another schedule has the thing, as one of equipment has fans, or one of doors windows."""
        if kind.table and pointer.named:
            return False
        loosely = kind in KINDS and not kind.table
        named = any_of(kind.words if loosely else pointer.thing.upper().removesuffix("S")).search
        return any(named(words) for trade in kind.trades for words in self._scheduled.get(trade, ()))

    @cached_property
    def _scheduled(self) -> dict[str, set[str]]:
        """The headings and cells of each discipline's schedules."""
        found: dict[str, set[str]] = defaultdict(set)
        for sheet in self._sheets:
            for table in filter(_is_schedule, sheet.tables):
                cells = (
                    c.text for row in table.rows for c in row.cells if c and "SCHED" not in c.text.upper()
                )
                found[trade_of(sheet)].update((column.heading for column in table.columns), cells)
        return found


def _may_list(sheet: Sheet, tags: list[Placed]) -> bool:
    """Whether it has the marks in line, or half of them other than as these tags, or may hide them."""
    if sheet.spec or sheet.text_source == "ocr" or may_hide(sheet):
        return True
    keys, own = by_key(tags), [placed.tag.quote.box for placed in tags if placed.sheet is sheet]
    firsts = ((word, text.box) for text in sheet.texts for word in text.text.split()[:1])
    # `1.` numbers a note.
    written = [(mark_key(w), box) for w, box in firsts if mark_key(w) in keys and not w.endswith(".")]
    written += [(p.key, p.tag.quote.box) for p in tags if p.sheet is sheet and p.series]
    apart = {key for key, box in written if not any(map(box.touches, own))}
    columns = ({key for key, other in written if box.x_overlap(other) > 0} for _, box in written)
    rows = ({key for key, other in written if box.y_overlap(other) > 0} for _, box in written)
    enough = max(min(IN_LINE, len(keys)), len(keys) / 3)
    return 2 * len(apart) >= len(keys) or any(len(line) >= enough for line in chain(columns, rows))


def _headings(drawings: DrawingSet) -> Iterator[tuple[Sheet, Quote]]:
    """Lines, wrapped lines, and titles of sheets and views, that are worded like the title of a list."""
    wrapped = (
        (p.sheet, p.note.quote) for p in passages_of(drawings) if len(p.note.lines) == 2 and not p.table
    )
    lines = ((s, quote) for s in drawings.sheets for quote in drawings.workings.recall(_headings_on, s))
    return chain(((sheet, quote) for sheet, quote in wrapped if _heads_a_list(quote.text)), lines)


def _headings_on(sheet: Sheet) -> Iterator[Quote]:
    titles = filter(None, (sheet.title_block.title, *(view.title for view in sheet.views)))
    yield from (title for title in titles if _heads_a_list(title.text))
    yield from (text.quote for text in sheet.texts if _heads_a_list(text.text))


def _heads_a_list(words: str) -> bool:
    return len(words) <= LONGEST_TITLE and bool(_HEADS_A_LIST(words))


def _is_schedule(table: Table) -> bool:
    return "SCHEDULE" in table.title.text.upper() if table.title else table.kind not in ("keynote", "legend")


def _table_titles(sheet: Sheet) -> Iterator[str]:
    tables = (table for table in sheet.tables if table.kind not in ("keynote", "occupancy"))
    yield from (table.title.text for table in tables if table.title)


def _was_read(sheet: Sheet, heading: Quote) -> bool:
    """Whether it heads a table that was read, or names a sheet that has some with titles."""
    if heading.text == sheet.title or any(index.box.holds(heading.box) for index in sheet.indexes):
        return bool(sheet.indexes) or any(table.title for table in sheet.tables)
    return any(table.title and table.title.box.touches(heading.box) for table in sheet.tables)


def _is_among(kind: ScheduleKind, titles: list[tuple[Sheet, str]]) -> bool:
    """On another discipline's sheet, a title must give the schedule's very name."""
    near, exact = any_of(f"{kind.words}, {kind.titles}"), any_of(kind.name.replace("-", " "))
    return any(
        (near if trade_of(sheet) in (*kind.trades, "") or kind not in KINDS else exact).search(title)
        for sheet, title in titles
        if kind.by_legend or "SCHEDULE" in title.upper()
    )
