"""The totals and subtotals of a table's columns."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

from pipeline.checks.totals.figures import Figure, added, is_blank, is_rounded, rounding
from pipeline.checks.totals.ledger import GROUP_COUNT, Line
from pipeline.checks.totals.sums import TOTAL, Sum, is_adjusted
from pipeline.model.parts.tables import Table
from pipeline.model.sheet import Sheet

COUNT = re.compile(r"\b(?:QTY|QUANTITY|COUNT|(?:NO\.?|NUMBER) OF|SPACES|STALLS|UNITS)\b|# OF", re.IGNORECASE)
_PEOPLE = re.compile(r"OCC|PEOPLE|PERSONS|FIXTURES|LAV|\bW\.?C\b|PARKING|REQ", re.IGNORECASE)
#: Columns that are seldom added up.
_RATE = re.compile(
    r"FACTOR|\bPER\b|RATIO|\bRATE\b|DENSITY|EFF|VOLT|PHASE$|SIZE|TEMP|VELOC|HEIGHT|AVERAGE|AVG|\bEACH\b|%"
    r"|/ ?(?:S\.?F|SQ|FT|M2|M²|UNIT|PERSON|OCC|FIX)",
    re.IGNORECASE,
)
_NAMES = ("mark", "room", "level", "circuit", "volts", "phase", "factor")
_CONTINUED = re.compile(r"\bCONT(?:INUED|'?D)?\b|\b(?:PART \d|\d OF \d)", re.IGNORECASE)
#: A total further than this many times from its rows is more likely about something else.
FAR = 2.0
CONTINUED, UNREAD, UNPROVED = (
    "The table may be continued elsewhere.",
    "Not every row of it is one figure in the same unit.",
    "Nothing shows that it is meant as the sum of the figures over it.",
)


class Ledger(NamedTuple):
    sheet: Sheet
    table: Table
    lines: list[Line]
    name: str
    ordinal: int

    @property
    def headings(self) -> tuple[str, ...]:
        return tuple(column.heading for column in self.table.columns)


def column_sums(ledgers: Sequence[Ledger]) -> Iterator[Sum]:
    unclosed = defaultdict(list)
    for ledger in filter(_is_unclosed, ledgers):
        unclosed[ledger.headings].append(ledger)
    found = [
        (ledger, at, list(_of_line(ledger, at, unclosed[ledger.headings])))
        for ledger, at in _total_lines(ledgers)
    ]
    proved = {(ledger.headings, s.what) for ledger, _, sums in found for s in sums if _proves(s)}
    for ledger, at, sums in found:
        line = ledger.lines[at]
        beside = any(map(_proves, sums))
        for own in sums:
            near = own.amount / FAR <= own.stated.amount <= own.amount * FAR
            shown = beside or (ledger.headings, own.what) in proved
            sure = (shown and near) or (line.label and (shown or near))
            # Beside a total that takes in every row, the table is whole.
            doubt = "" if beside and own.doubt == CONTINUED else own.doubt
            if own.holds or sure or line.label:
                yield own._replace(doubt=doubt or ("" if sure else UNPROVED))


def _proves(own: Sum) -> bool:
    return own.holds and sum(bool(part.amount) for part in own.parts) > 1


def _total_lines(ledgers: Sequence[Ledger]) -> Iterator[tuple[Ledger, int]]:
    return ((ledger, at) for ledger in ledgers for at, line in enumerate(ledger.lines) if line.is_total)


def _of_line(ledger: Ledger, at: int, unclosed: Sequence[Ledger]) -> Iterator[Sum]:
    """`unclosed` are the tables with its columns that it may continue."""
    line = ledger.lines[at]
    # A total that opens its table or its group is of the rows under it.
    opens = not any(not other.is_total for other in ledger.lines[:at])
    lines = ledger.lines[:at:-1] if opens else ledger.lines[:at]
    for index, column in enumerate(ledger.table.columns):
        stated = line.figure(index)
        if not stated or stated.unit == "%" or column.role in _NAMES:
            continue
        ways = list(_ways(lines, index, _takes_all(line)))
        if not ways or (not stated.amount and _closes_nothing(lines, index)):
            continue
        # Under a column of rates stands a rate, unless it is far more than any of them.
        rate = _RATE.search(column.heading) and not TOTAL.search(column.heading)
        if rate and stated.amount <= FAR * max(part.amount for way in ways for part in way):
            continue
        earlier = [other for other in unclosed if other is not ledger]
        rest = [f for other in earlier for row in other.lines if not row.is_total if (f := row.figure(index))]
        fitting = (way for way in (*ways, [*rest, *max(ways, key=len)]) if _fits(stated, way, column.heading))
        parts = next(fitting, None)
        if parts is None and _is_otherwise_meant(ledger, lines, index, stated):
            continue
        label = line.label.text if line.label else ""
        if parts is None and is_adjusted(label, f"{ledger.name} {column.heading}"):
            continue
        shown = parts or min(ways[:3], key=lambda way: abs(added(way) - stated.amount))
        odd = any(not is_blank(row.cells[index]) and not row.figure(index) for row in lines if not row.label)
        mixed = len({f.unit for f in (*shown, stated)} - {""}) > 1
        short = stated.amount > added(shown) and (earlier or _CONTINUED.search(ledger.name))
        yield Sum(
            ledger.sheet,
            "columns",
            ledger.name,
            ledger.ordinal,
            column.heading or "a column",
            stated,
            tuple(shown),
            added(shown),
            holds=parts is not None,
            doubt=UNREAD if odd or mixed else CONTINUED if short else "",
        )


def _takes_all(line: Line) -> bool:
    text = line.label.text.upper() if line.label else ""
    return "GRAND" in text or bool(TOTAL.search(text) and "SUB" not in text and GROUP_COUNT.fullmatch(text))


def _ways(lines: list[Line], column: int, grand: bool) -> Iterator[list[Figure]]:
    """What a total after these lines could be the sum of, likeliest first."""
    # A cell that is merged over several rows counts once.
    entries = list({f.quote: (line, f) for line in lines if (f := line.figure(column))}.values())
    rows = [f for line, f in entries if not line.is_total]
    ends = [at for at, (line, _) in enumerate(entries) if line.is_total]
    totals = [entries[at][1] for at in ends]
    groups = [[f for line, f in entries[at + 1 :] if not line.is_total] for at in reversed(ends)]
    last = groups[0] if groups else rows
    ways = [rows, last if not grand else rows, next(filter(None, groups), rows)]
    ways += [*groups, *([*totals[at:], *last] for at in range(len(totals)))]
    ways += [_without_subtotals(way) for way in (rows, *groups)]
    # Groups need not have subtotals of their own, so any run of rows may be one.
    if not grand and ends:
        ways += [rows[at:] for at in range(1, len(rows) - 1)]
    return filter(None, ways)


def _closes_nothing(lines: list[Line], column: int) -> bool:
    """Whether no row since the last total has a figure."""
    return next((line.is_total for line in reversed(lines) if line.figure(column)), True)


def _without_subtotals(rows: list[Figure]) -> list[Figure]:
    """A subtotal with no caption can pass for a row."""
    kept: list[Figure] = []
    for row in rows:
        sums = accumulate(part.amount for part in reversed(kept))
        if not any(abs(amount - row.amount) < row.step / 2 for amount in islice(sums, 1, None)):
            kept.append(row)
    return kept


def _fits(stated: Figure, parts: list[Figure], heading: str) -> bool:
    gap = stated.amount - added(parts)
    whole = all(f.step == 1 for f in (stated, *parts))
    if whole and _PEOPLE.search(heading):
        # People and fixtures are rounded up, row by row or only in the total.
        return abs(gap) <= min(len(parts) - 1, max(1, 0.1 * stated.amount))
    if whole and not stated.unit and COUNT.search(heading):
        return gap == 0
    return abs(gap) <= rounding(stated, parts) or is_rounded(stated, added(parts))


def _is_otherwise_meant(ledger: Ledger, lines: list[Line], column: int, stated: Figure) -> bool:
    """Whether it is the rows' greatest or mean, a difference, or their sum with each taken so many times."""
    rows = [(line, f) for line in lines if not line.is_total if (f := line.figure(column))]
    parts = [f for _, f in rows]
    if not parts:
        return False
    amounts = [added(parts) / len(parts), max(f.amount for f in parts)]
    if any(abs(amount - stated.amount) <= stated.step / 2 for amount in amounts):
        return True
    amounts = [2 * parts[0].amount - added(parts)]
    for other in (at for at in range(len(ledger.headings)) if at != column):
        times = [by.amount if (by := line.figure(other)) else 1 for line, _ in rows]
        weighed = sum(f.amount * n for f, n in zip(parts, times, strict=True))
        amounts += [weighed, weighed / 100]
    return any(abs(amount - stated.amount) <= rounding(stated, parts) for amount in amounts)


def _is_unclosed(ledger: Ledger) -> bool:
    """Whether it has no total that closes it."""
    # A captioned footer that is no total is worked from the total over it, and is no further row.
    body = [line for line in ledger.lines if line.is_total or not line.label]
    return not any(line.is_total for line in body[-1:])
