"""The sheets, views and sections that an item's words name."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from pipeline.model.sheet_number import PATTERN
from pipeline.model.values.sections import SECTION, section_key

_SHEET = rf"(?<![\w/.-]){PATTERN}(?![\w/]|[.-]\d)"
_VIEW = r"(?:\d{1,2}[A-Z]?|[A-Z]\d{0,2})"
_AND = r"(?:,? (?:and|AND|&) |, ?| ?/ ?)"
_THROUGH = r"(?: (?i:through|thru) )"
_NO = r"(?i:(?: (?:nos?|numbers?)\b\.?)?)[ :#]+"
#: A title in brackets may stand between the numbers of a list.
_TITLE = r"(?: \([^()]{1,60}\))?"
_LOOSE = r"(?:[A-Z]{1,3}[-. ]?)?\d{1,4}(?:[-.]\d{1,3}){0,2}[A-Za-z]?(?![\w/]|[.-]\d)"
_SHEETS = re.compile(
    rf"\b(?i:sheets?|drawings?|dwgs?\.?|shts?\.?|(pages?|plans?)){_NO}"
    rf"({_LOOSE}(?:{_TITLE}(?:{_AND}|{_THROUGH}){PATTERN}\b)*)"
)
_SECTIONS = re.compile(
    rf"(?:^|\b(?i:sections?|specifications?|specs?\.?|documents?){_NO})({SECTION}(?:{_TITLE}{_AND}{SECTION})*)"
)
_SLASHED = re.compile(rf"(?<![\w/.-])({_VIEW}) ?/ ?({PATTERN})(?![\w/]|[.-]\d)")
_VIEWS = re.compile(
    rf"\b(?i:details?|views?|elevations?|sections?){_NO}({_VIEW}(?:{_AND}{_VIEW})*)"
    r"(?![\w/'\"]|[.-]\d| ?/| \d)"
)
_ON = re.compile(r",? (?i:on|of|at) (?i:sheet |drawing )?")
#: After these, what looks like a sheet's number is a mark.
_MARKED = re.compile(r"\b(?:door|room|type|mark|window|panel|unit|fixture|grid|line|note|detail)s? $", re.I)
_LEAD = re.compile(
    r"(?i:(?:refer to|reference|ref\.?|re):? )?(?i:(?:spec\w*\.? |drawing |plan )?"
    rf"(?:sheets?|drawings?|dwg\.?|details?|sections?|specifications?|documents?){_NO})?"
    rf"(?:{SECTION}|(?:{_VIEW} ?/ ?)?{PATTERN})(?=$|[:,]| ?[–—]| - | \(| (?:and|&) | [A-Z]|\. )"
)


class Target(NamedTuple):
    kind: Literal["sheet", "section"]
    number: str
    view: str | None = None
    #: The last sheet of "A101 through A104".
    through: str | None = None
    #: No word says that it is a sheet, so it is one only if the set has it.
    bare: bool = False


def leads_with_target(text: str) -> bool:
    """As "Sheet A101: ..." does, and "Section 07 72 00 is missing" does not."""
    return _LEAD.match(text) is not None


def targets_in(text: str) -> list[Target]:
    """In their order. A view with no sheet of its own has an empty number."""
    found = sorted([*_sheets(text), *_sections(text)], key=lambda placed: placed[0])
    sheets = [(at, t) for at, t in found if t.kind == "sheet" and not t.view]
    for views in _VIEWS.finditer(text):
        on = _ON.match(text, views.end())
        owners = [t for at, t in sheets if on and at == on.end()]
        owners += [t for at, t in reversed(sheets) if at < views.start() and not t.bare]
        owners += [t for at, t in sheets if at == 0]
        owner = owners[0] if owners else Target("sheet", "")
        found += [(views.start(), owner._replace(view=view)) for view in re.split(_AND, views[1])]
    return list(dict.fromkeys(target for _, target in sorted(found, key=lambda placed: placed[0])))


def _sheets(text: str) -> Iterator[tuple[int, Target]]:
    taken: list[range] = []
    for found in _SLASHED.finditer(text):
        taken.append(range(*found.span()))
        called = re.search(r"(?i:details?|sections?|elevations?|views?) $", text[: found.start()][-12:])
        # "W/ A325 bolts" names no view.
        if called or " " not in found[0]:
            yield (
                found.start(),
                Target("sheet", found[2], found[1], bare=not (called or found[1].isdecimal())),
            )
    for found in _SHEETS.finditer(text):
        taken.append(range(*found.span(2)))
        listed = re.sub(r"\([^()]*\)", lambda title: " " * len(title[0]), found[2])
        for one in re.finditer(rf"({_LOOSE})(?: *{_THROUGH}({PATTERN}))?", listed):
            if not (found[1] and one[1][0].isdecimal()):
                doubtful = bool(found[1]) or one[1][0].isdecimal()
                yield found.start(2) + one.start(), Target("sheet", one[1], None, one[2], doubtful)
    for found in re.finditer(_SHEET, text):
        short = len(found[0]) < 3 and found.start() > 0
        marked = _MARKED.search(text[: found.start()][-12:]) and "." not in found[0]
        if not (short or marked or any(found.start() in span for span in taken)):
            yield found.start(), Target("sheet", found[0], bare=True)


def _sections(text: str) -> Iterator[tuple[int, Target]]:
    for found in _SECTIONS.finditer(text):
        for number in re.finditer(SECTION, found[1]):
            target = Target("section", section_key(number[0]), bare=found.start(1) == 0)
            yield found.start(1) + number.start(), target
