"""Wave 2: what the set holds."""

from __future__ import annotations

from pipeline.facts.project import ProjectFacts
from pipeline.facts.read import read_facts
from pipeline.finding import Record
from pipeline.report.schema import SheetEntry, UnreadPart
from pipeline.sheet import Sheet
from pipeline.sheet_number import discipline_of
from pipeline.waves.read import READ
from pipeline.waves.wave import Run
from pipeline.waves.whole_set import WholeSetWave


class SetIndex(Record):
    sheets: tuple[SheetEntry, ...]
    facts: ProjectFacts


class IndexWave(WholeSetWave[SetIndex]):
    name = "index"
    label = "Indexing the set"
    output_type = SetIndex

    def build(self, run: Run) -> SetIndex:
        drawings = run.output(READ)
        return SetIndex(
            sheets=tuple(map(_entry, drawings.sheets)),
            facts=read_facts(drawings, run.config),
        )


def _entry(sheet: Sheet) -> SheetEntry:
    return SheetEntry(
        file=sheet.ref.file,
        page=sheet.ref.page,
        number=sheet.number,
        title=sheet.title,
        discipline=discipline_of(sheet.number) if sheet.number else None,
        revision=_latest_revision(sheet),
        text_source=sheet.text_source,
        width=round(sheet.width, 1),
        height=round(sheet.height, 1),
        unread=_unread(sheet),
    )


def _latest_revision(sheet: Sheet) -> str | None:
    revisions = sheet.title_block.revisions
    if not revisions:
        return None
    if all(revision.date for revision in revisions):
        revisions = tuple(sorted(revisions, key=lambda revision: revision.date or ""))
    return revisions[-1].mark or revisions[-1].description or revisions[-1].date


def _unread(sheet: Sheet) -> tuple[UnreadPart, ...]:
    if sheet.failure:
        return (UnreadPart(reason=f"The page could not be read: {sheet.failure}."),)
    if sheet.text_source == "none" and not sheet.unread:
        return (UnreadPart(reason="The page has no text that can be read."),)
    return tuple(UnreadPart(reason=part.reason, box=part.box and part.box.rounded()) for part in sheet.unread)


INDEX = IndexWave()
