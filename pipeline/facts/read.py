"""The project's facts: what the submitter states, and else what the drawings say."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from pipeline.facts.building import read_construction_type, read_occupancy, read_sprinklers, read_use
from pipeline.facts.codes import NamedCode, find_codes
from pipeline.facts.place import read_place, state_of
from pipeline.model.config import RunConfig
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.evidence import cite
from pipeline.model.finding import Evidence
from pipeline.model.page import Quote
from pipeline.model.project_facts import ProjectFacts
from pipeline.model.report import GoverningCode, Jurisdiction, ProjectFact, ProjectIntelligence
from pipeline.model.sheet import Sheet
from pipeline.model.values.storeys import storeys_in
from pipeline.model.workings import Workings

MOST_QUOTES = 3
_MAY_NAME_CODE = re.compile(r"CODE|STANDARD|DISABILIT|I\.?[BR]\.?C|20[0-3]\d|199\d|\d-\d\d\b")
#: Other initials mean other things too: IFC is "issued for construction", and IMC a conduit.
_UNMISTAKABLE = ("IBC", "IRC")
_LONGEST_INITIALS = 12
_BELOW, _ABOVE = (
    ("basement", "cellar", "lower", "ground", "main"),
    ("upper", "mezzanine", "attic", "penthouse"),
)


def read_facts(drawings: DrawingSet, config: RunConfig) -> ProjectFacts:
    stated, sheets, workings = config.stated, drawings.sheets, drawings.workings
    # A specification's prose has these words in too many other senses.
    drawn = [sheet for sheet in sheets if not sheet.spec]
    place = _stated(stated.place) or read_place(drawings)
    codes = _stated_codes(stated.codes) or _read_codes(drawn, workings) or _read_codes(sheets, workings)
    occupancy = _stated(stated.occupancy) or read_occupancy(drawn)
    sprinklered = None if stated.sprinklered is None else "yes" if stated.sprinklered else "no"
    return ProjectFacts(
        jurisdiction=Jurisdiction(
            place=place, state=state_of(place.value) if place else None, codes=codes or None
        ),
        intelligence=ProjectIntelligence(
            occupancy=occupancy,
            construction_type=_stated(stated.construction_type) or read_construction_type(drawn),
            sprinklered=_stated(sprinklered) or read_sprinklers(drawn),
            use=_stated(stated.use) or read_use(drawn, occupancy, codes),
            levels=_levels(drawn),
            disciplines=drawings.disciplines,
        ),
    )


def _stated(value: str | None) -> ProjectFact | None:
    return ProjectFact(value=value, stated_by="submitter") if value else None


def _stated_codes(texts: tuple[str, ...]) -> tuple[GoverningCode, ...]:
    """A name that is not known is kept as it was given."""
    named = (code for text in texts for code in find_codes(text) or [NamedCode(text, None, 0, 0)])
    return tuple(GoverningCode(code=code.code, edition=code.edition, stated_by="submitter") for code in named)


def _read_codes(sheets: list[Sheet], workings: Workings) -> tuple[GoverningCode, ...]:
    """Each edition that is named is listed. Whether two of them conflict is for `note.value` to say."""
    found: dict[tuple[str, str], list[Evidence]] = defaultdict(list)
    for sheet in sheets:
        for code, edition, line in workings.recall(_codes_on, sheet):
            if len(found[code, edition]) < MOST_QUOTES:
                found[code, edition].append(cite(sheet, line, "governing code"))
    dated = {code for code, edition in found if edition}
    return tuple(
        GoverningCode(code=code, edition=edition or None, evidence=tuple(found[code, edition]))
        for code, edition in sorted(found)
        if edition or code not in dated
    )


def _codes_on(sheet: Sheet) -> Iterator[tuple[str, str, Quote]]:
    """Each code with its edition, if any, and its line."""
    for line in sheet.texts:
        if len(line.text) < 3 or not _MAY_NAME_CODE.search(line.text.upper()):
            continue
        for code in find_codes(line.text):
            if code.edition or code.code in _UNMISTAKABLE or code.end - code.start > _LONGEST_INITIALS:
                yield code.code, code.edition or "", line.quote


def _levels(sheets: list[Sheet]) -> tuple[str, ...]:
    """The storeys that have a plan, from the bottom up."""
    titles = (
        title for sheet in sheets for title in (sheet.title or "", *(v.title.text for v in sheet.views))
    )
    storeys = {storey for title in titles if "PLAN" in title.upper() for storey in storeys_in(title)}
    order = (*_BELOW, *sorted(filter(str.isdecimal, storeys), key=int), *_ABOVE, "roof")
    return tuple(storey for storey in order if storey in storeys)
