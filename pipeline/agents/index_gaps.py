"""Has a model find a sheet's number or title, or a fact of the project, that the readers missed."""

import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import BaseModel

from pipeline.agents.agent import Agent, Asked
from pipeline.agents.brief import Area, Brief
from pipeline.agents.pictures import legible_side, small_letter
from pipeline.agents.quoting.text_layer import model_quote_verdict
from pipeline.agents.showing import ModelInput, Quoted, show
from pipeline.agents.untrusted import OR_NONE, Words, usable
from pipeline.facts.filling import Filling, Gap, missing_facts, value_of
from pipeline.facts.read import read_facts
from pipeline.llm.question import Question
from pipeline.model.digest import digest
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.geometry import Box
from pipeline.model.sheet import Sheet

MOST_ANSWERS = 30
#: Places that are shown for each missing fact, and the letter heights around each.
MOST_PLACES, REACH = 6, (30, 6)
#: Words near which a fact is stated.
CUES: dict[Gap, re.Pattern[str]] = {
    "place": re.compile(r"ADDRESS|LOCATION|JURISDICTION|(?:CITY|COUNTY|TOWN) OF|[A-Z],? \d{5}\b"),
    "code": re.compile(r"\bCODES?\b"),
    "occupancy": re.compile(r"OCCUPANCY|USE GROUP"),
    "construction_type": re.compile(
        r"(?:CONSTRUCTION|CONST\.) (?:TYPE|CLASS)|TYPE OF CONST|\bTYPE [IV]{1,3}\b"
    ),
    "sprinklered": re.compile(r"SPRINKL"),
    "use": re.compile(r"RESIDEN|DWELLING|COMMERCIAL|TENANT|SCOPE OF WORK|PROJECT DESCRIPTION"),
}


class Found(BaseModel):
    what: Gap
    value: Words = ""
    quote: Quoted


class Finds(BaseModel):
    facts: list[Annotated[Found | None, OR_NONE]]


class IndexFiller(Agent[tuple[Filling, ...]]):
    stage = "index"
    result_type = Asked[tuple[Filling, ...]]

    def plan(self) -> list[Brief]:
        drawings = self.context.drawings
        wanted = missing_facts(read_facts(drawings, self.context.config))
        areas = tuple(area for gap in wanted for area in _near_cues(drawings, gap))
        facts = [Brief("project facts", "index", "the project's facts", areas, {"wanted": wanted})]
        return [*(facts if areas else ()), *filter(None, map(_title_block, drawings.sheets))]

    def ask(self, brief: Brief) -> tuple[Filling, ...]:
        shown = show(self.context, brief)
        question = Question(self.stage, brief.key, brief.agent, shown.data, Finds, shown.pictures)
        said = usable(self.context.gateway.ask(question).facts[:MOST_ANSWERS])
        wanted = (found for found in said if found.what in brief.context["wanted"])
        return tuple(filter(None, (_if_it_holds(shown, found) for found in wanted)))


def _near_cues(drawings: DrawingSet, gap: Gap) -> Iterator[Area]:
    """General sheets come first in a set."""
    lines = ((s, text) for s in drawings.sheets if not s.spec for text in s.texts if text.read_by == "text")
    cued = ((sheet, text) for sheet, text in lines if CUES[gap].search(text.text.upper()))
    for _, (sheet, text) in zip(range(MOST_PLACES), cued, strict=False):
        along, across = (reach * small_letter(sheet) for reach in REACH)
        yield Area(sheet.ref, text.box.upright(text.angle).grown(along, across).upright(-text.angle))


def _title_block(sheet: Sheet) -> Brief | None:
    """None where nothing is missing, or no text layer could confirm an answer."""
    known = {"sheet_number": sheet.number, "sheet_title": sheet.title}
    wanted = [gap for gap, value in known.items() if not value]
    if sheet.spec or not wanted:
        return None
    side, (width, height) = legible_side(sheet), (sheet.width, sheet.height)
    edges = (Box(0.85 * width, 0, width, height), Box(0, 0.85 * height, width, height))
    strips = (sheet.title_block.box,) if sheet.title_block.box else edges
    if not any(t.read_by == "text" and strip.holds(t.box) for strip in strips for t in sheet.texts):
        return None
    corner = Area(sheet.ref, Box(max(width - side, 0), max(height - side, 0), width, height), pictured=True)
    key = f"{sheet.name[:80]}: title block ({digest(*map(str, sheet.ref))[:8]})"
    areas = (corner, *(Area(sheet.ref, strip) for strip in strips))
    return Brief(key, "index", f"the title block of {sheet.name}", areas, {"wanted": wanted})


def _if_it_holds(shown: ModelInput, found: Found) -> Filling | None:
    quote = shown.evidence(found.quote)
    if quote is None:
        return None
    value = value_of(found.what, found.value, quote.source_text)
    if not value or model_quote_verdict(quote, shown.context.drawings).verdict != "confirmed":
        return None
    quote = quote.model_copy(update={"role": found.what.replace("_", " ")})
    return Filling(gap=found.what, value=value, quote=quote)
