"""A set with those of a model's labels that its data bears out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from pipeline.link.labels.families import family_words, listed_keys, may_belong, open_families
from pipeline.link.labels.tables import form_of, open_tables, with_label
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.labels import Applied, FamilyLabel, LabelledSet, Labels, TableLabel
from pipeline.model.parts.tables import Table
from pipeline.model.sheet import Sheet


def labelled(drawings: DrawingSet, answers: Sequence[Labels]) -> LabelledSet:
    """`drawings` stays as it is."""
    by_form = {label.table: label for answer in answers for label in answer.tables}
    changed = [_with_labels(sheet, by_form) if by_form else (sheet, []) for sheet in drawings.sheets]
    sheets, applied = [sheet for sheet, _ in changed], [each for _, own in changed for each in own]
    if families := [label for answer in answers for label in answer.families]:
        # Once a table is understood, the rules may match its tags themselves.
        applied += _homes(DrawingSet(sheets) if applied else drawings, families)
    result = LabelledSet(sheets, superseded=drawings.superseded, labels=tuple(applied))
    result.workings = drawings.workings
    if not applied:
        result.derived = drawings.derived
    return result


def _with_labels(sheet: Sheet, by_form: Mapping[str, TableLabel]) -> tuple[Sheet, list[Applied]]:
    pairs = ((t, with_label(t, label)) for t in open_tables(sheet) if (label := by_form.get(form_of(t))))
    changed = {old: new for old, new in pairs if new != old}
    if not changed:
        return sheet, []
    applied = [Applied(_words(sheet, a, b), frozenset({(sheet.ref, a.box)})) for a, b in changed.items()]
    return replace(sheet, tables=[changed.get(table, table) for table in sheet.tables]), applied


def _homes(drawings: DrawingSet, labels: Sequence[FamilyLabel]) -> Iterator[Applied]:
    families, homes = open_families(drawings), listed_keys(drawings)
    for label in labels:
        tags = families.pop(label.family, [])
        for sheet, table, keys in homes if tags else ():
            if form_of(table) == label.table and may_belong(tags, sheet, keys):
                # A number or a letter means something else on a sheet where none is the table's.
                sheets = {placed.sheet.ref for placed in tags if placed.key in keys}
                own = [placed for placed in tags if placed.series or placed.sheet.ref in sheets]
                words = f"{family_words(own)} as those of {_name(sheet, table)}"
                yield Applied(words, frozenset((p.sheet.ref, p.tag.quote.box) for p in own), table)
                break


def _name(sheet: Sheet, table: Table) -> str:
    return f"{' '.join(table.title.text.split()) if table.title else 'an untitled table'} on {sheet.name}"


def _words(sheet: Sheet, old: Table, new: Table) -> str:
    said = [f"kind: {new.kind}"] if new.kind != old.kind else []
    for at, (before, column) in enumerate(zip(old.columns, new.columns, strict=True), 1):
        if column != before:
            said.append(f"{column.heading or f'column {at}'}: {column.role.replace('_', ' ')}")
    return f"{_name(sheet, new)} ({', '.join(said)})"
