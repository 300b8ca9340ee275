"""The codes and standards that a text names, with their editions."""

from __future__ import annotations

import re
from typing import NamedTuple

from pipeline.facts.states import STATE_NAME


class NamedCode(NamedTuple):
    #: One name for all its spellings: `IBC`, `ASCE 7`, `Ohio Building Code`.
    code: str
    #: A year of four digits, also for `ASCE 7-16`.
    edition: str | None
    #: The span of the name together with its edition.
    start: int
    end: int


#: Each code's short name, and a pattern for its long ones.
_LONG_NAMES = {
    "IBC": "INTERNATIONAL (?:BUILDING|BLDG\\.?) CODE",
    "IRC": "INTERNATIONAL RESIDENTIAL (?:BUILDING )?CODE",
    "IEBC": "INTERNATIONAL EXISTING BUILDING CODE",
    "IFC": "INTERNATIONAL FIRE CODE",
    "IMC": "INTERNATIONAL MECHANICAL CODE",
    "IPC": "INTERNATIONAL PLUMBING CODE",
    "IFGC": "INTERNATIONAL FUEL (?:AND |& )?GAS CODE",
    "IECC": "INTERNATIONAL ENERGY (?:CONSERVATION )?CODE",
    "NEC": "NATIONAL ELECTRIC(?:AL)? CODE|NFPA[ -]?70",
    "UBC": "UNIFORM BUILDING CODE",
    "UMC": "UNIFORM MECHANICAL CODE",
    "UPC": "UNIFORM PLUMBING CODE",
    "CBC": "CALIFORNIA BUILDING CODE",
    "CRC": "CALIFORNIA RESIDENTIAL CODE",
    "FBC": "FLORIDA BUILDING CODE",
    "OSSC": "OREGON STRUCTURAL SPECIALTY CODE",
    "ORSC": "OREGON RESIDENTIAL SPECIALTY CODE",
    "NBC": "NATIONAL BUILDING CODE(?: OF CANADA)?|NBCC",
    "ADA": "AMERICANS? WITH DISABILITIES ACT|ADA STANDARDS(?: FOR ACCESSIBLE DESIGN)?|ADAAG",
    "TAS": "TEXAS ACCESSIBILITY STANDARDS?",
    "NFPA 101": "LIFE SAFETY CODE|NFPA-?101",
}
_SHORT = {name.replace(" ", ""): name for name in _LONG_NAMES}
_LONG = {name: re.compile(pattern) for name, pattern in _LONG_NAMES.items()}
_DOTTED = "|".join(name if " " in name else r"\.?".join(name) for name in _LONG_NAMES)
_TRADES = "BUILDING|RESIDENTIAL|EXISTING BUILDING|FIRE|MECHANICAL|PLUMBING|ELECTRICAL|ENERGY"
_NAME = re.compile(
    rf"(?<![A-Z])(?:(?P<long>{'|'.join(_LONG_NAMES.values())})|(?P<short>{_DOTTED})"
    rf"|(?P<state>{STATE_NAME}) (?:STATE )?(?P<trade>{_TRADES}) CODE"
    r"|(?P<body>ASCE|ACI|AISC|TMS|ASHRAE|NFPA|ANSI|ICC)(?:/SEI|/ANSI)?[ -]?"
    r"(?P<number>A ?117\.1|(?<!ANSI )(?<!ICC )\d{1,3}(?:\.\d)?[RD]?)(?:-(?P<short_year>\d\d)(?![\d.]\d|\d))?"
    r")(?![A-Z0-9])"
)
_YEAR = r"(199\d|20[0-3]\d)"
_BEFORE = re.compile(rf"(?<![\d/.-]){_YEAR}(?: EDITION| ED\.)?(?: OF)?(?: THE)?(?: ?- ?| )?$")
_AFTER = re.compile(rf"\.?(?:[ ,:(–-]{{1,3}}){_YEAR}(?![\d/]|[.-]\d)(?: EDITION| ED\b\.?)?")
#: What stands between two names of one code: `INTERNATIONAL BUILDING CODE (IBC)`.
_ALIAS = re.compile(r"[ ,:()-]{1,4}")
_LOOK_BACK = 24


def find_codes(text: str) -> list[NamedCode]:
    """In the order of the text. A name that is followed by its own abbreviation counts once."""
    upper = "".join(letter.upper()[0] for letter in text) if not text.isascii() else text.upper()
    names = _names(upper)
    found: list[NamedCode] = []
    for name in names:
        taken = found[-1].end if found else 0
        if name.edition:
            found.append(name)
        elif before := _BEFORE.search(upper, max(taken, name.start - _LOOK_BACK), name.start):
            found.append(name._replace(edition=before[1], start=before.start()))
        elif after := _AFTER.match(upper, name.end + upper.startswith(")", name.end)):
            found.append(name._replace(edition=after[1], end=after.end()))
        else:
            found.append(name)
    return found


def _names(upper: str) -> list[NamedCode]:
    names: list[NamedCode] = []
    for match in _NAME.finditer(upper):
        code, year = _code(match), match["short_year"]
        if names and names[-1].code == code and _ALIAS.fullmatch(upper, names[-1].end, match.start()):
            names[-1] = names[-1]._replace(end=match.end() + upper.startswith(")", match.end()))
        else:
            names.append(NamedCode(code, year and ("19" if year >= "60" else "20") + year, *match.span()))
    return names


def _code(match: re.Match[str]) -> str:
    if match["long"]:
        return next(name for name, pattern in _LONG.items() if pattern.fullmatch(match["long"]))
    if match["short"]:
        return _SHORT[re.sub(r"[. ]", "", match["short"])]
    if match["state"]:
        return f"{match['state']} {match['trade']} Code".title()
    return "ICC A117.1" if match["number"].startswith("A") else f"{match['body']} {match['number']}"
