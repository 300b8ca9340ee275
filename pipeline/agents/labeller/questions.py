"""What a model is shown of each table and family of tags that the rules did not understand."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from pipeline.link.labels.families import family_words, keys_in, listed_keys, may_belong, open_families
from pipeline.link.labels.tables import form_of, key_columns, open_tables
from pipeline.link.tagging.styles import Placed, by_key
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.parts.tables import Table
from pipeline.model.sheet import Sheet

ROWS, MARKS, SAMPLES, NEIGHBOURS, CANDIDATES = 4, 12, 3, 4, 3
MOST_COLUMNS, LONGEST = 40, 60
Item = TypeVar("Item")
Json = dict[str, Any]


class Open(NamedTuple):
    """One thing to label."""

    #: A table's form, or a family's name.
    key: str
    sheet: Sheet
    data: Json
    #: For a family: the forms of the tables in `data`, in their order.
    candidates: tuple[str, ...] = ()


def questions(drawings: DrawingSet) -> list[Open]:
    """Tables that are headed alike are one question."""
    tables = [(sheet, table) for sheet in drawings.sheets for table in open_tables(sheet)]
    forms = {form_of(table): (sheet, table) for sheet, table in reversed(tables)}
    asked = [Open(form, sheet, _table(sheet, table)) for form, (sheet, table) in reversed(forms.items())]
    return [*asked, *_families(drawings, tables)]


def _families(drawings: DrawingSet, unknown: Sequence[tuple[Sheet, Table]]) -> Iterator[Open]:
    """A family that no table could list is not asked about, since no answer would be accepted."""
    homes = [(sheet, table, keys_in(table, key_columns(table))) for sheet, table in unknown]
    homes += listed_keys(drawings)
    for name, tags in open_families(drawings).items():
        marks = by_key(tags)
        fitting = [home for home in homes if may_belong(tags, home[0], home[2])]
        fitting.sort(key=lambda home: -len(home[2] & marks.keys()) / len(home[2] | marks.keys()))
        offered = list({form_of(table): (sheet, table) for sheet, table, _ in fitting}.items())[:CANDIDATES]
        if offered:
            firsts = [marks[key][0] for key in sorted(marks, key=lambda key: (len(key), key))]
            data = {
                "family": family_words(firsts),
                "marks": [placed.tag.mark for placed in _spread(firsts, MARKS)],
                "samples": [_sample(placed) for placed in _spread(firsts, SAMPLES)],
                "candidates": [
                    {"candidate": number} | _table(sheet, table, rows=2, columns=6)
                    for number, (_, (sheet, table)) in enumerate(offered, 1)
                ],
            }
            yield Open(name, tags[0].sheet, data, tuple(form for form, _ in offered))


def _table(sheet: Sheet, table: Table, rows: int = ROWS, columns: int = MOST_COLUMNS) -> Json:
    return {
        "sheet": _named(sheet),
        "title": table.title.text[: 2 * LONGEST] if table.title else "",
        **({"kind": table.kind} if table.kind != "other" else {}),
        "columns": [
            [number, column.heading[:LONGEST], *filter(None, [column.role])]
            for number, column in enumerate(table.columns[:columns], 1)
        ],
        "rows": [
            [cell.text[:LONGEST] if cell else "" for cell in row.cells[:columns]]
            for row in _spread(table.rows, rows)
        ],
    }


def _sample(placed: Placed) -> Json:
    box = placed.tag.quote.box
    others = sorted((t for t in placed.sheet.texts if not box.holds(t.box)), key=lambda t: box.gap(t.box))
    return {
        "mark": placed.tag.mark,
        "sheet": _named(placed.sheet),
        **({"view": placed.title[:LONGEST]} if placed.tag.view is not None else {}),
        "near": [text.text[:LONGEST] for text in others[:NEIGHBOURS]],
    }


def _named(sheet: Sheet) -> str:
    return f"{sheet.number or ''} {(sheet.title or '')[:LONGEST]}".strip()


def _spread(items: Sequence[Item], most: int) -> list[Item]:
    """From the first to the last, at even steps."""
    if len(items) <= most:
        return list(items)
    return [items[step * (len(items) - 1) // (most - 1)] for step in range(most)]
