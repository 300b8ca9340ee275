"""The families of tags that no schedule was matched to, and the tables that one could belong to."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from pipeline.link.labels.columns import cells_in
from pipeline.link.tagging.families import keynote_outlines, stem_of
from pipeline.link.tagging.schedules import trade_of
from pipeline.link.tagging.styles import Placed, at_home, tagging_of
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.parts.tables import Table
from pipeline.model.sheet import Sheet
from pipeline.model.values.marks import mark_key, marks_in

#: A table must list this many of a family's marks, and this share of them.
FEWEST, SHARE = 2, 0.6


def open_families(drawings: DrawingSet) -> dict[str, list[Placed]]:
    """By trade, outline and spelling. The rules have understood a family if they matched any tag of it."""
    tagging = tagging_of(drawings)
    matched = {id(placed.tag) for style in tagging.styles for placed in (*style.listed, *style.strays)}
    keynotes = {sheet.ref: keynote_outlines(sheet) for sheet in drawings.sheets}
    families = defaultdict(list)
    for placed in tagging.tags:
        sheet, tag = placed.sheet, placed.tag
        # A number with no outline is mostly a dimension, and one in a triangle a revision.
        if placed.series or tag.outline not in (None, "triangle", *keynotes[sheet.ref]):
            name = f"{trade_of(sheet)}/{tag.outline or 'bare'}/{placed.series or stem_of(tag.mark)}"
            if id(tag) in matched or not (placed.is_sample or _is_tabled(placed)):
                families[name].append(placed)
    return {name: tags for name, tags in families.items() if matched.isdisjoint(id(p.tag) for p in tags)}


def listed_keys(drawings: DrawingSet) -> list[tuple[Sheet, Table, set[str]]]:
    """Each table that the rules take to define marks, with those marks."""
    found: dict[int, tuple[Sheet, Table, set[str]]] = {}
    for schedule in tagging_of(drawings).schedules:
        for key, entry in ((key, entry) for key, entries in schedule.entries.items() for entry in entries):
            found.setdefault(id(entry.table), (entry.sheet, entry.table, set()))[2].add(key)
    return list(found.values())


def keys_in(table: Table, columns: Iterable[int]) -> set[str]:
    return {mark_key(mark) for at in columns for cell in cells_in(table, at) for mark in marks_in(cell)}


def may_belong(tags: Sequence[Placed], sheet: Sheet, keys: set[str]) -> bool:
    """Whether they could be of a table on this sheet. Every trade has its own 1, A and P1."""
    own = {placed.key for placed in tags}
    near = len(tags[0].series) > 1 or at_home(trade_of(tags[0].sheet), trade_of(sheet))
    return near and len(own & keys) >= max(FEWEST, SHARE * len(own))


def family_words(tags: Sequence[Placed]) -> str:
    tag = tags[0].tag
    return f"tags like {tag.mark}" + (f" ({tag.outline})" if tag.outline else "")


def _is_tabled(placed: Placed) -> bool:
    sheet, box = placed.sheet, placed.tag.quote.box
    frames = (*filter(None, [sheet.title_block.box]), *(t.box for t in (*sheet.tables, *sheet.key_lists)))
    return any(frame.holds(box) for frame in frames)
