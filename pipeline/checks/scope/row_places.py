"""The sheets that a checklist's row means by "mechanical plans", "A101" or "specification"."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pipeline.checks.phrases import listed
from pipeline.checks.references.listings import listings
from pipeline.checks.scope.mentions import says
from pipeline.checks.scope.searched import Search, may_hide, search
from pipeline.checks.specification.extent import is_whole
from pipeline.link.manual import manual_of
from pipeline.link.tagging.schedules import trade_of
from pipeline.model.drawing_set import DrawingSet, once_a_set
from pipeline.model.sheet import NOT_MADE_OUT, PHOTOGRAPH, Sheet, Unread
from pipeline.model.sheet_number import DISCIPLINES, discipline_of, folded, looks_like_number

#: A set of fewer disciplines may be one consultant's package, in which no other's sheets belong.
FEWEST_DISCIPLINES = 3
#: As a share of its page. A larger dark picture may be a poor scan of a drawing.
LARGEST_PHOTOGRAPH = 0.25
#: Up to so many times the area of another, a picture is of its size.
ALIKE = 1.1

_TRADES = {name.casefold(): name for name in DISCIPLINES.values()} | {
    "arch": "Architectural",
    "architecture": "Architectural",
    "struct": "Structural",
    "mech": "Mechanical",
    "hvac": "Mechanical",
    "elec": "Electrical",
    "interior": "Interiors",
}
#: These are among another discipline's sheets more often than a series of their own.
_DRAWN_BY_OTHERS = ("life safety", "demolition")
_FILLER = re.compile(r"^(?:on |in )?(?:the )?(?:sheets? (?=[a-z]{1,3}[-.]?\d))?| (?:sheets?|drawings?)$")
_MANUAL = re.compile(r"spec(?:ification)?s?|(?:project )?manual")
_SHEET_LIST = re.compile(r"(?:sheet|drawing) (?:list|index|titles)")
_SERIES = re.compile(r"[A-Z]{1,2}|[A-Z]{1,3}[-.]?[\d.]*\*")


def is_sheet_list(places: Sequence[str]) -> bool:
    return len(places) == 1 and bool(_SHEET_LIST.fullmatch(_plain(places[0])))


def sheets_meant(drawings: DrawingSet, places: Sequence[str]) -> Search:
    """With no places, the whole set. Of several, the set need have only one."""
    if is_sheet_list(places):
        return _sheet_list(drawings)
    each = [_place(drawings, _plain(place)) for place in places or ("drawings", "specification")]
    if not (held := [one for one in each if one.sheets]):
        return each[0]
    refs = {sheet.ref for one in held for sheet in one.sheets}
    sheets = [sheet for sheet in drawings.sheets if sheet.ref in refs]
    # A manual adds places to look in. Where drawings are named too, it cannot stand for them.
    drawn = [
        one
        for one, place in zip(each, places or ("", "spec"), strict=True)
        if not _MANUAL.fullmatch(_plain(place))
    ]
    deciding = [one for one in drawn if one.sheets] or drawn[:1] or held
    unread = _unread([sheet for sheet in sheets if sheet.spec])
    return Search(sheets, next((one.obstacle for one in deciding if one.obstacle), unread))


def _plain(place: str) -> str:
    return _FILLER.sub("", place.casefold())


def _place(drawings: DrawingSet, place: str) -> Search:
    if place == "drawings":
        return _all_drawings(drawings)
    if _MANUAL.fullmatch(place):
        pages = drawings.specification
        if not pages:
            return Search([], "no specification was supplied")
        return Search(
            pages, _unread(pages) if is_whole(manual_of(drawings)) else "the specification is only a part"
        )
    if looks_like_number(place.upper()) or drawings.find(place):
        found = drawings.find(place)
        return Search(found, _unread(found) if found else f"the set lacks {place.upper()}")
    drawn = [sheet for sheet in drawings.sheets if not sheet.spec]
    if _SERIES.fullmatch(place.upper()):
        series = [sheet for sheet in drawn if folded(sheet.number or "").startswith(folded(place))]
        return _part(drawings, series, f"no sheet's number starts with {folded(place)}")
    name = next((name for name in _TRADES if f"{place} ".startswith(f"{name} ")), "")
    by_title = (sheet for sheet in drawn if name in _DRAWN_BY_OTHERS or not trade_of(sheet))
    meant = [sheet for sheet in by_title if says(sheet.title or "", [place])]
    words = place.removeprefix(name).strip()
    own = [sheet for sheet in drawn if not name or trade_of(sheet) == _TRADES[name]]
    meant += [sheet for sheet in own if not words or _shows(sheet, words)]
    return _part(
        drawings, meant, f"no sheet is titled “{place}”" if words else f"the set has no {place} sheets"
    )


def _shows(sheet: Sheet, words: str) -> bool:
    titles = (
        sheet.title,
        *(v.title.text for v in sheet.views),
        *(t.title and t.title.text for t in sheet.tables),
    )
    return any(says(title, [words]) for title in titles if title)


def _part(drawings: DrawingSet, sheets: list[Sheet], if_none: str) -> Search:
    if not sheets:
        return Search([], if_none)
    meant = {sheet.ref for sheet in sheets}

    def hides(sheet: Sheet) -> bool:
        """Another sheet of the discipline matters only if too little of it was read to say what it is."""
        unknown = not (sheet.number and sheet.title) or any(part.box is None for part in sheet.unread)
        return (sheet.ref in meant or unknown) and _hides_words(sheet)

    trades = dict.fromkeys(map(trade_of, sheets))
    obstacles = (search(drawings, [trade], hides=hides).obstacle for trade in trades)
    return Search(sheets, next(filter(None, obstacles), ""))


@once_a_set
def _all_drawings(drawings: DrawingSet) -> Search:
    sheets = [sheet for sheet in drawings.sheets if not sheet.spec]
    return Search(sheets, _not_whole(drawings) or _unread(sheets))


def _sheet_list(drawings: DrawingSet) -> Search:
    sheets, why = _all_drawings(drawings).sheets, _not_whole(drawings)
    indexed = {discipline_of(row.number) for row in listings(drawings)} - {None, "General", "Demolition"}
    if not why and len(indexed) < FEWEST_DISCIPLINES:
        why = "the set may be one consultant's package"
    return Search(sheets, why or _unread([sheet for sheet in sheets if not (sheet.number and sheet.title)]))


@once_a_set
def _not_whole(drawings: DrawingSet) -> str:
    if not (rows := [row for row in listings(drawings) if row.in_this_issue]):
        return "no index shows that the set is whole"
    if absent := [row.number for row in rows if not drawings.find(row.number)]:
        return f"the set lacks {listed(absent)}"
    if all(discipline_of(row.number) != "Architectural" for row in rows):
        return "the index lists no architectural sheets, so the set is only a part"
    return ""


def photographs(sheet: Sheet) -> list[Unread]:
    """Among several photographs, a picture of their size in which OCR made out little is one more."""
    largest = LARGEST_PHOTOGRAPH * sheet.width * sheet.height
    sizes = {part: part.box.area for part in sheet.unread if part.box and part.box.area <= largest}
    sure = [part for part in sizes if part.reason == PHOTOGRAPH]
    pale = [part for part in sizes if part.reason == NOT_MADE_OUT]
    if len(sure) <= len(pale):
        return sure
    return sure + [part for part in pale if sizes[part] <= ALIKE * max(sizes[other] for other in sure)]


def _hides_words(sheet: Sheet) -> bool:
    return may_hide(sheet, but=photographs(sheet))


def _unread(sheets: Sequence[Sheet]) -> str:
    # A manual's blank page has no text either, and hides nothing.
    names = [s.name for s in sheets if _hides_words(s) and (s.unread or s.failure or not s.spec)]
    return f"not all of {listed(names)} could be read" if names else ""
