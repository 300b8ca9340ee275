"""A keynote with no entry in its legend."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from pipeline.checks.check import Check, CheckResult
from pipeline.checks.phrases import listed
from pipeline.checks.reissue_rule import ReissueRule, now_named, scheduled_marks
from pipeline.facts.use import Used
from pipeline.link.tagging.families import free_tags, size_classes
from pipeline.link.tagging.schedules import mark_cells, trade_of
from pipeline.link.tagging.styles import tagging_of
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.evidence import cite
from pipeline.model.finding import Finding
from pipeline.model.geometry import Box, union
from pipeline.model.page import Outline, Quote
from pipeline.model.parts.tables import Table
from pipeline.model.parts.tags import Tag
from pipeline.model.phrases import counted
from pipeline.model.sheet import Sheet
from pipeline.model.sheet_number import folded
from pipeline.model.values.compare import look_alike
from pipeline.model.values.marks import SECTION_KEY, series_of

#: Letter heights from a legend's first or last key to one that was not read with it.
BEYOND = 8
#: Plain notes may lack one key, and one more for this many that they have.
PLAIN_NOTES = 8

_KEYED = re.compile(r"\bKEY|(?:SHEET|PLAN|DRAWING|CODED|FLAG|TAGGED|REFERENCED?) NOTES", re.IGNORECASE).search


class _Legend(NamedTuple):
    sheet: Sheet
    table: Table
    #: With those of the sheet's other lists that go on from it.
    keys: dict[str, Quote]
    #: Whether its title or its keys' outline says that tags point to it. Plain notes must show it.
    keyed: bool


class _Match(NamedTuple):
    legend: _Legend
    tags: list[Tag]
    known: set[str]
    unknown: set[str]


def run(drawings: DrawingSet) -> CheckResult:
    own = {sheet.ref: _legends(sheet) for sheet in drawings.sheets}
    scheduled = {id(placed.tag) for style in tagging_of(drawings).styles for placed in style.listed}
    matches = {sheet.ref: _matches(sheet, own[sheet.ref], scheduled) for sheet in drawings.sheets}
    masters: dict[str, list[_Legend]] = defaultdict(list)
    habits: dict[str, Counter[Outline | None]] = defaultdict(Counter)
    for sheet in drawings.sheets:
        sure = [match for match in matches[sheet.ref] if len(match.known) > 1]
        habits[trade_of(sheet)].update(match.tags[0].outline for match in sure[:1])
        # A legend that its own sheet does not use serves the discipline's other sheets.
        if not any(match.known for match in matches[sheet.ref]):
            masters[trade_of(sheet)] += [each for each in own[sheet.ref] if each.table in sheet.tables]
    findings, unsure, tags, lists = [], [], 0, set()
    used: list[Used] = []
    for sheet in drawings.sheets:
        found, shared = matches[sheet.ref], masters[trade_of(sheet)]
        if len({each.sheet.ref for each in shared}) == 1 and not any(each.keyed for each in own[sheet.ref]):
            found = _matches(sheet, shared, scheduled) or found
        usual = [outline for outline, _ in habits[trade_of(sheet)].most_common(1)]
        for match in _chosen(found, usual):
            legend = match.legend
            missing = _missing(sheet, match, [each.legend for each in found if each.legend.keyed])
            # Its outline shows which tags are keynotes, or else the keys that the legend has.
            shown = legend.keyed and legend.sheet is sheet and _is_usual(match, usual)
            # Any numbered things, such as the nodes of a pipe, run on past the end of plain notes.
            most = len(match.known) + shown if legend.keyed else 1 + len(match.known) // PLAIN_NOTES
            few = len(missing) > most or (len(match.known) < 2 and not shown)
            if missing and (few or _is_read_in_part(legend, missing)):
                unsure.append(sheet.name)
                continue
            used += [*((sheet, tag.quote) for tag in match.tags), (legend.sheet, legend.table.box)]
            tags += len(match.tags)
            lists.add(id(legend.table))
            findings += [_finding(sheet, key, group, legend) for key, group in missing.items()]
    if not used and not unsure and not any(legend.keyed for each in own.values() for legend in each):
        return CHECK.not_run("No keynote legend was read.")
    reason = f"On {listed(unsure)} the keynotes could not be told from other tags, or a part was not read."
    saw = f"{counted(tags, 'keynote')} against {counted(len(lists), 'list')}"
    return CHECK.ran(findings, tags, skipped=[reason] if unsure else [], saw=saw, used=used)


@lru_cache(maxsize=16384)
def _key(text: str) -> str:
    return re.sub(r"\s", "", text.upper()).strip(".):").lstrip("0")


def _keys(tables: Iterable[Table]) -> dict[str, Quote]:
    return {_key(cell.text): cell for table in tables for _, cell in mark_cells(table)}


def _legends(sheet: Sheet) -> list[_Legend]:
    tables = [
        table for table in (*sheet.tables, *sheet.key_lists) if table.kind == "keynote" and _keys([table])
    ]
    later = _keys(table for table in tables if "1" not in _keys([table]))
    found = []
    for table in tables:
        title = table.title.text.upper() if table.title else ""
        keyed = table in sheet.tables or bool(
            _KEYED(title) or (title and table.key_outline and table.rows[1:])
        )
        if table.key_outline or "GENERAL" not in title:
            found.append(_Legend(sheet, table, {**later, **_keys([table])}, keyed))
    return found


@lru_cache(maxsize=16384)
def _form(key: str) -> str:
    """`12` and `7` have one form, `D4` another, and a room's `101` a third."""
    key = re.sub(r"^\d{5,6}\..*", "999.9", key)
    return re.sub(r"\d{1,2}", "9", key) if any(map(str.isdigit, key)) else "A" * len(key)


def _head(table: Table) -> Box | None:
    """From a legend's title down to its first row. A symbol there shows how keynotes are drawn."""
    if not table.title:
        return None
    whole, first = union([table.title.box, table.box]), min(cell.box.y0 for cell in _keys([table]).values())
    return Box(whole.x0, whole.y0, whole.x1, first)


def _matches(sheet: Sheet, legends: Sequence[_Legend], scheduled: set[int]) -> list[_Match]:
    """Each legend with each family of tags that could be its keynotes, the best fit first."""
    # A list's own keys are read as tags too.
    listing = {cell.box for each in legends if each.sheet is sheet for cell in each.keys.values()}
    tags, found = [tag for tag in free_tags(sheet) if tag.quote.box not in listing] if legends else [], []
    heads = [head for each in legends if each.sheet is sheet and (head := _head(each.table))]
    tags = [tag for tag in tags if not any(head.holds(tag.quote.box) for head in heads)]
    sizes = size_classes(tags)
    for legend in legends:
        own, drawn = _keys([legend.table]), legend.table.key_outline
        forms = set(map(_form, own))
        families = defaultdict(list)
        for tag in tags:
            key = _key(tag.quote.text)
            if _form(key) not in forms or (
                id(tag) in scheduled and not (legend.keyed and key in legend.keys)
            ):
                continue
            # `D4` needs no outline. A bare number is a circuit or a count, and one in a triangle a revision.
            fits = tag.outline == drawn if drawn else tag.outline != "triangle"
            if fits and (tag.outline or series_of(key) or re.fullmatch(SECTION_KEY, tag.quote.text)):
                families[tag.outline, sizes[tag.outline, tag.size]].append(tag)
        for family in families.values():
            keys = {_key(tag.quote.text) for tag in family}
            known = keys & legend.keys.keys()
            if legend.keyed or 2 * len(keys & own.keys()) >= max(len(own), 3):
                found.append(_Match(legend, family, known, keys - known))
    return sorted(found, key=lambda m: (not m.legend.keyed, -len(m.known), len(m.unknown)))


def _is_usual(match: _Match, usual: Sequence[Outline | None]) -> bool:
    return bool(match.legend.table.key_outline) or match.tags[0].outline in usual


def _chosen(matches: Sequence[_Match], usual: Sequence[Outline | None]) -> Iterable[_Match]:
    """One family for each legend, and one legend for each family."""
    chosen: list[_Match] = []
    # One key in common is chance, so there the discipline's usual outline counts for more.
    for match in sorted(matches, key=lambda m: len(m.known) < 2 and not _is_usual(m, usual)):
        taken = any(match.legend is each.legend or match.tags[0] in each.tags for each in chosen)
        sure = match.legend.table.key_outline or (len(match.known) > 1 and match.legend.keyed)
        if not taken and (match.known or _is_usual(match, usual)) and (sure or not chosen):
            chosen.append(match)
    return chosen


def _missing(sheet: Sheet, match: _Match, others: Sequence[_Legend]) -> dict[str, list[Tag]]:
    outline = match.legend.table.key_outline
    alike = (each for each in others if each.table.key_outline in (outline, None) or not outline)
    keys = {key: cell for each in (*alike, match.legend) for key, cell in each.keys.items()}
    missing = defaultdict(list)
    for tag in match.tags:
        key = _key(tag.quote.text)
        misread = (cell for cell in keys.values() if "ocr" in (cell.read_by, tag.quote.read_by))
        if key not in keys and all(look_alike(cell.text) != look_alike(key) for cell in misread):
            missing[key].append(tag)
    return missing


def _is_read_in_part(legend: _Legend, missing: Iterable[str]) -> bool:
    """Whether a line in or next to the list starts with a key that it seems to lack."""
    sheet, keys = legend.sheet, union(cell.box for cell in _keys([legend.table]).values())
    height = min(cell.box.height for cell in legend.keys.values())
    column = keys.grown(height, BEYOND * height)
    lines = (t for t in sheet.texts if column.touches(t.box) and t.box.x0 > column.x0 and t.text.strip())
    starts = {_key(t.text.split()[0]) for t in lines if not any(q.box.holds(t.box) for q in sheet.set_aside)}
    unread = any(part.box is None or part.box.touches(column) for part in sheet.unread)
    return unread or not starts.isdisjoint(missing)


def _finding(sheet: Sheet, key: str, tags: Sequence[Tag], legend: _Legend) -> Finding:
    source, shown = legend.sheet, tags[0].quote.text
    cells = sorted(legend.keys.values(), key=lambda cell: (len(cell.text), cell.text))
    has = [cell.text for cell in cells]
    voided = [entry for entry in source.set_aside if entry.text.split()[0].rstrip(".") == shown][:1]
    return CHECK.finding(
        subject=f"{folded(sheet.lasting_name)} {key}",
        values=has,
        confidence=80,
        title=f"Keynote {shown} on {sheet.name} is {'voided' if voided else 'not'} in the legend",
        description=(
            f"{sheet.name} shows keynote {shown} in {counted(len(tags), 'place')}, but the legend on "
            f"{source.name} lists only {listed(has, most=20)}. The work that it calls for is not stated."
        ),
        question=f"What does keynote {shown} on {sheet.name} call for?",
        location=f"Keynote {shown}",
        evidence=[
            *(cite(sheet, tag.quote, "keynote") for tag in tags),
            cite(source, voided[0] if voided else legend.table.title or cells[0], "legend"),
        ],
    )


CHECK = Check(
    id="keynote.undefined",
    name="Keynotes against their legend",
    run=run,
    unit="keynotes",
    category="broken_reference",
    severity="medium",
    position=150,
    needs="A keynote legend, or numbered notes that tags point to",
    finds="A plan shows keynote 7, and its legend lists 1, 2 and 4.",
    limits="A keynote needs an outline, a letter or a section's number, and a list on its sheet or one "
    "for the discipline. More unknown keys than known ones is a line in coverage.",
    reissue=ReissueRule("each", context=("legend",), supplied=now_named(scheduled_marks)),
)
