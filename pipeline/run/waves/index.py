"""Wave 2: what the set holds."""

from collections.abc import Mapping

from pipeline.agents.index_gaps import IndexFiller
from pipeline.facts.filling import OF_SHEET, Gap, filled
from pipeline.facts.read import read_facts
from pipeline.link.manual import manual_of
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.finding import Record
from pipeline.model.project_facts import ProjectFacts
from pipeline.model.report import SheetEntry, UnreadPart
from pipeline.model.sheet import Sheet
from pipeline.model.sheet_number import discipline_of
from pipeline.run.waves.agent_wave import AgentWave, sheets_context
from pipeline.run.waves.read import READ
from pipeline.run.waves.wave import Run
from pipeline.run.waves.whole_set import WholeSetWave

INDEX_GAPS = AgentWave("index_gaps", "Filling gaps in the index", IndexFiller, sheets_context)


class SetIndex(Record):
    sheets: tuple[SheetEntry, ...]
    facts: ProjectFacts
    #: Without what a model filled in, so that no rule's finding rests on a model.
    rule_facts: ProjectFacts


class IndexWave(WholeSetWave[SetIndex]):
    name = "index"
    label = "Indexing the set"
    output_type = SetIndex

    def build(self, run: Run) -> SetIndex:
        drawings = run.output(READ)
        facts = read_facts(drawings, run.config)
        fillings = [filling for answer in INDEX_GAPS.values(run) for filling in answer]
        # The first answer for a page stands.
        found = {(f.quote.file, f.quote.page, f.gap): f.value for f in reversed(fillings)}
        sections = {page.ref: s.name for s in manual_of(drawings).sections for page in s.pages}
        return SetIndex(
            sheets=(
                *(
                    _completed(entry_of(sheet, sections.get(sheet.ref)), found, drawings)
                    for sheet in drawings.sheets
                ),
                *(
                    entry_of(page).model_copy(update={"addendum": letter.name, "title": letter.name})
                    for letter in drawings.letters
                    for page in letter.all_pages
                ),
                *(entry_of(sheet).model_copy(update={"superseded": True}) for sheet in drawings.superseded),
            ),
            facts=filled(facts, fillings),
            rule_facts=facts,
        )


def _completed(
    entry: SheetEntry, found: Mapping[tuple[str, int, Gap], str], drawings: DrawingSet
) -> SheetEntry:
    number, title = (found.get((entry.file, entry.page, gap)) for gap in OF_SHEET)
    update: dict[str, str | None] = {}
    # Another sheet's number is a reference to that sheet.
    if number and not entry.number and not drawings.find(number):
        update |= {"number": number, "discipline": discipline_of(number)}
    if title and not entry.title:
        update |= {"title": title}
    by_model = tuple(name for name in ("number", "title") if name in update)
    return entry.model_copy(update={**update, "found_by_model": by_model})


def entry_of(sheet: Sheet, section: str | None = None) -> SheetEntry:
    return SheetEntry(
        file=sheet.ref.file,
        page=sheet.ref.page,
        number=sheet.number,
        title=sheet.title,
        discipline=discipline_of(sheet.number, sheet.title) if sheet.number else None,
        revision=_latest_revision(sheet),
        text_source=sheet.text_source,
        width=round(sheet.width, 1),
        height=round(sheet.height, 1),
        unread=_unread(sheet),
        content_hash=sheet.content_hash,
        specification=sheet.spec is not None,
        section=section,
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
    if sheet.text_source == "none" and not sheet.unread and not sheet.spec:
        return (UnreadPart(reason="The page has no text that can be read."),)
    return tuple(UnreadPart(reason=part.reason, box=part.box and part.box.rounded()) for part in sheet.unread)


INDEX = IndexWave()
