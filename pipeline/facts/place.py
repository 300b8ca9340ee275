"""Where the project stands. Most addresses on a sheet are its designers'."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from pipeline.facts.captions import beneath, caption, entries
from pipeline.facts.quoted import fact
from pipeline.facts.states import STATE_NAME, STATES
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.page import Text
from pipeline.model.report import ProjectFact
from pipeline.model.sheet import Sheet

_STATE = rf"{STATE_NAME}|{'|'.join(STATES)}"
_POSTAL_CODES = {name.upper(): code for code, name in STATES.items()}
_TOWN = re.compile(
    rf"(?<![\w.'])(?P<town>[A-Z][A-Z.']{{1,20}}(?: [A-Z][A-Z.']{{1,20}}){{0,2}})"
    rf"(?:, ?| (?=[A-Z ]{{2,20}},? \d{{5}}))(?P<state>{_STATE})\b"
    r"(?=[.,]?(?P<zip> \d{5}\b)|[ .]*$|,? USA?\b)"
)
_ENDS_IN_STATE = re.compile(rf"\b({_STATE})\b[ .,\d-]{{0,14}}(?:USA?|UNITED STATES)?$")
#: How a street's or a project's name ends, where no comma parts it from the town.
_STREET = re.compile(
    r"^.*\b(?:STREET|AVENUE|AVE|ROAD|RD|DRIVE|DR|BLVD|BOULEVARD|LANE|WAY|(?<=\w )ST"
    r"|BUILDING|ADDITION|EXPANSION|RENOVATION|SCHOOL)\.? "
)
_MAY_HOLD_TOWN = re.compile(r" \d{5}\b|, ?[A-Z][A-Za-z ]{1,14}\.?$")
_CAPTION = caption(
    r"(?:PROJECT|SITE|PROPERTY|JOB|BUILDING) (?:ADDRESS|LOCATION|SITE)|JURISDICTION|(?:LOCATION|ADDRESS)(?=:)"
)
_OFFICE = re.compile(
    r"\d{3}[-.) ]{1,2}\d{3}[-. ]\d{4}|@|WWW\.|\.COM\b|ARCHITECT|ENGINEER|CONSULT|DESIGNER|CONTRACTOR|OWNER"
    r"|\b(?:INC|LLC|LLP|PLLC|CORP|CORPORATION|COMPANY)\b",
    re.IGNORECASE,
)
#: In letter heights: how far from a firm's address its name or telephone stands.
OFFICE_REACH = 3.5


class _Address(NamedTuple):
    place: str
    sheet: Sheet
    line: Text


def read_place(drawings: DrawingSet) -> ProjectFact | None:
    """A captioned address, or else the one in the largest letters that is no firm's."""
    recall = drawings.workings.recall
    for sheet in drawings.sheets:
        for place, line in recall(_captioned, sheet):
            return fact(place, sheet, [line.quote], "project address")
    drawn = (sheet for sheet in drawings.sheets if not sheet.spec)
    addresses = [_Address(place, sheet, line) for sheet in drawn for place, line in recall(_addresses, sheet)]
    if not addresses:
        return None
    counts = Counter(address.place for address in addresses)
    best = max(addresses, key=lambda address: (round(_prominence(address), 4), counts[address.place]))
    rivals = (address for address in addresses if _prominence(address) > 0.9 * _prominence(best))
    if any(state_of(rival.place) != state_of(best.place) for rival in rivals):
        return None
    return fact(best.place, best.sheet, [best.line.quote], "address")


def state_of(place: str) -> str | None:
    """The postal code, for `Austin, Texas 78701` or `TX`."""
    match = _ENDS_IN_STATE.search(place.upper().strip())
    return match and _POSTAL_CODES.get(match[1], match[1])


def _captioned(sheet: Sheet) -> Iterator[tuple[str, Text]]:
    for entry in entries(sheet, _CAPTION, str):
        last = next(line for line in sheet.texts if line.quote == entry.quotes[-1])
        if entry.caption.text.upper().startswith("ADDRESS") and _is_an_office(entry.caption, sheet):
            continue
        for line in (last, *beneath(last, sheet, 2.2)):
            if place := _town(line.text):
                yield place, line


def _addresses(sheet: Sheet) -> Iterator[tuple[str, Text]]:
    for line in sheet.texts:
        if not _MAY_HOLD_TOWN.search(line.text):
            continue
        # Without a ZIP code, `BEAM, OR` would be a town in Oregon.
        place = _town(line.text, doubtful=("OR", "IN", "GA", "CO", "CT", "ID", "AL", "VA", "FL", "SD", "MT"))
        if place and not _is_an_office(line, sheet):
            yield place, line


def _town(text: str, doubtful: tuple[str, ...] = ()) -> str | None:
    match = _TOWN.search(text.upper())
    if not match or (match["state"] in doubtful and not match["zip"]):
        return None
    return f"{_STREET.sub('', match['town']).title()}, {state_of(match['state'])}"


def _is_an_office(line: Text, sheet: Sheet) -> bool:
    block = line.box.upright(line.angle).grown(0, OFFICE_REACH * line.size).upright(-line.angle)
    return any(
        other.box.touches(block) and 0.75 < other.size / line.size < 2 and _OFFICE.search(other.text)
        for other in sheet.texts
    )


def _prominence(address: _Address) -> float:
    return address.line.size / max(address.sheet.width, address.sheet.height, 1)
