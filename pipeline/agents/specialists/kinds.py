"""What a sheet is for, and whose it is."""

import re
from typing import Literal

from pipeline.model.sheet import Sheet
from pipeline.model.sheet_number import discipline_of

#: A cut is a section, an elevation or a detail.
Kind = Literal["notes", "site", "plan", "cut", "specification"]
ARCHITECT = "Architectural"
STRUCTURE = "Structural"
#: Disciplines that the architect's own sheets stand with.
WITH_ARCHITECT = (None, "General", "Life safety", "Interiors")
#: MasterFormat's divisions. The others are the architect's.
DIVISIONS = {
    **dict.fromkeys(("03", "04", "05"), STRUCTURE),
    **dict.fromkeys(("31", "32", "33"), "Civil"),
    **dict.fromkeys(("26", "27", "28"), "Electrical"),
    "21": "Fire protection",
    "22": "Plumbing",
    "23": "Mechanical",
}
_KINDS: tuple[tuple[Kind, re.Pattern[str]], ...] = (
    ("site", re.compile(r"\b(?:SITE|PLOT)\b")),
    ("plan", re.compile(r"\b(?:PLANS?|RCP|LAYOUT)\b")),
    ("notes", re.compile(r"\b(?:NOTES?|SCHEDULES?|LEGENDS?|SYMBOLS|ABBREV|CODE|SPECIFICATION|CRITERIA)")),
    ("cut", re.compile(r"\b(?:SECTION|ELEVATION|DETAIL|DIAGRAM|RISER|TYPES|ASSEMBL)")),
)
#: Sheets and views that a building official reads first, and those that they read next.
CODE_SUMMARY = re.compile(r"\b(?:CODE|LIFE SAFETY|EGRESS|OCCUPAN)")
REGULATED = re.compile(
    r"\b(?:STAIR|RAMP|RAIL|GUARD|ADA\b|ACCESSIB|TOILET|REST ?ROOM|BATH"
    r"|DOOR|ELEVATOR|PARTITION|WALL TYPE|RATED|LIFE SAFETY|EGRESS)"
)


def trade_of(sheet: Sheet) -> str:
    if sheet.spec:
        return DIVISIONS.get(sheet.spec.sections[0].text[:2], ARCHITECT) if sheet.spec.sections else ARCHITECT
    discipline = discipline_of(sheet.number) if sheet.number else None
    return ARCHITECT if discipline in WITH_ARCHITECT else str(discipline)


def kind_of(sheet: Sheet) -> Kind:
    if sheet.spec:
        return "specification"
    named = kind_named(sheet.title or "")
    return named or ("plan" if sheet.rooms or sheet.grids else "cut" if sheet.views else "notes")


def kind_named(title: str) -> Kind | None:
    return next((kind for kind, words in _KINDS if words.search(title.upper())), None)


def titled(sheet: Sheet, words: re.Pattern[str]) -> bool:
    """Whether the sheet's title, or a view's, has one of the words."""
    titles = (sheet.title or "", *(view.title.text for view in sheet.views))
    return any(words.search(title.upper()) for title in titles)
