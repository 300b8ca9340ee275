"""Has a model read what the exact reader could not."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import BaseModel, Field

from pipeline.agents.agent import Agent, Asked, whole_or_halves
from pipeline.agents.brief import Area, Brief
from pipeline.agents.extraction.regions import regions_of
from pipeline.agents.showing import ModelInput, Quoted, show
from pipeline.agents.untrusted import OR_NONE, Words, usable
from pipeline.link.sources.members import ATTRIBUTE as MEMBER_SIZE
from pipeline.llm.question import Question
from pipeline.model.assertion import Assertion, Family, Location, asserted
from pipeline.model.digest import digest
from pipeline.model.page import Quote
from pipeline.model.sheet import Sheet
from pipeline.model.values.compare import plain
from pipeline.model.values.members import parse_member

PICTURES_A_CALL = 4
MOST_STATEMENTS = 200


class Statement(BaseModel):
    quote: Quoted
    family: Family = "note"
    attribute: Words = "text"
    value: Words = Field("", description="The value alone, as it stands in the quote.")
    mark: Words = Field("", description="The tag or schedule mark of its thing, if one is printed.")


class Statements(BaseModel):
    assertions: list[Annotated[Statement | None, OR_NONE]]


Extracted = Asked[tuple[Assertion, ...]]


class Extractor(Agent[tuple[Assertion, ...]]):
    stage = "extract"
    result_type = Extracted

    def plan(self) -> list[Brief]:
        ranked = [entry for sheet in self.context.drawings.sheets for entry in _briefs(sheet)]
        return [brief for _, brief in sorted(ranked, key=lambda entry: entry[0])]

    def ask(self, brief: Brief) -> tuple[Assertion, ...]:
        return tuple(said for part in whole_or_halves(self._read, brief, Brief.halves) for said in part)

    def _read(self, brief: Brief) -> tuple[Assertion, ...]:
        shown = show(self.context, brief)
        question = Question(self.stage, brief.key, brief.agent, shown.data, Statements, shown.pictures)
        said = usable(self.context.gateway.ask(question).assertions[:MOST_STATEMENTS])
        return tuple(filter(None, (_assertion(shown, statement) for statement in said)))


def _briefs(sheet: Sheet) -> Iterator[tuple[int, Brief]]:
    for rank, what, tiles in regions_of(sheet):
        for part, start in enumerate(range(0, len(tiles), PICTURES_A_CALL), start=1):
            areas = (Area(sheet.ref, tile, pictured=True) for tile in tiles[start : start + PICTURES_A_CALL])
            # Two pages can have one number.
            key = f"{sheet.name[:80]}: {what} {part} ({digest(*map(str, sheet.ref))[:8]})"
            yield rank, Brief(key, "extract", f"{what} of {sheet.name}", tuple(areas))


def _assertion(shown: ModelInput, said: Statement) -> Assertion | None:
    """None where it has no place, or gives a value that its own quote does not hold."""
    found = shown.evidence(said.quote)
    if found is None or plain(said.value) not in plain(found.source_text):
        return None
    sheet = shown.context.drawings.at(found.ref)
    value = said.value or found.source_text
    family, attribute = said.family, said.attribute.lower()[:40] or "text"
    if attribute != "text" and family == "structure" and parse_member(value):
        attribute = MEMBER_SIZE
    # The words are the model's, even where it points at a line of the text layer.
    quote = Quote(found.source_text, found.box, "vision")
    return asserted(sheet, quote, family, attribute, value, location=Location(tag=said.mark[:20] or None))
