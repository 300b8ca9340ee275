"""Tells the pages of an addendum's letter from the sheets and sections that come with it."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence

from pipeline.model.drawing_set import Letter
from pipeline.model.page import PageRef, Text
from pipeline.model.sheet import Sheet, TitleBlock
from pipeline.read.notes.section_marks import PART, is_contents, rows_of, section_marks, words_of

#: The share of a page's height in which a letter has its heading, under any letterhead.
HEAD = 0.45
#: Words. A longer line is prose, and a sketch has few of them.
PROSE = 8
FEWEST_PROSE_LINES = 4

_SPELT = ("ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE", "TEN")
_KIND = (
    r"(ADDENDUM|BULLETIN|ASI|(?:ARCHITECT['’]?S |ENGINEER['’]?S )?SUPPLEMENTA(?:L|RY) INSTRUCTIONS?"
    r"(?: \(ASI\))?)"
)
_HEADING = re.compile(
    rf"(?:(?:RE|SUBJECT): |(?:BID|BIDDING|TENDER|PRE-BID|CONSTRUCTION|NOTICE OF) )?{_KIND}"
    rf"(?:[ :#-]*(?:(?:NO|NUMBER)\b)?[ .:#-]*(\d{{1,3}}[A-Z]?|{'|'.join(_SPELT)}|(?<= )[A-Z])\b)?"
    r"(?: \(\d+\))?(?: ?[,:–—-] .*| (?:TO|FOR|DATED?|ISSUED)\b[^_]*)?",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"(?:NO\.|NUMBER|#)[ :]*(\d{1,3})", re.IGNORECASE)
#: A letter has two of these. A cover, or a sheet that was issued with an addendum, has one at most.
_SIGNS = tuple(
    re.compile(sign, re.IGNORECASE | re.MULTILINE)
    for sign in (
        r"^(?:TO|FROM|ATTN|ATTENTION)\b[\w ]{0,12}:|^DEAR |\b(?:bidders|plan ?holders|tenderers|proposers)\b",
        r"\b(?:contract|bid(?:ding)?|tender|construction) documents\b|\backnowledge|\btakes? precedence",
        r"\bthis (?:addend(?:um|a)|bulletin|asi|instruction)\b|\bthe following\b|^END OF (?:ADD|BUL|ASI)",
        r"\b(?:delete|revise|replace|add|change|clarif\w+)\b",
        r"\b(?:sheet|drawing|detail|section) [A-Z]{0,3}[-.]?\d",
    )
)
END = re.compile(rf"[\W_]*END OF (?:THE )?(?:{_KIND}|DOCUMENT|SECTION)\b.{{0,24}}", re.IGNORECASE)


def take_letters(sheets: Sequence[Sheet], numbered: Collection[PageRef] = ()) -> list[Letter]:
    """Clears what was read off their pages as a drawing. `numbered` pages are sheets by a person's word."""
    letters: list[Letter] = []
    current: Letter | None = None
    ended = False
    for sheet in sorted(sheets, key=lambda sheet: sheet.ref):
        if current and current.pages[0].ref.file != sheet.ref.file:
            current = None
        if not sheet.texts:
            # It may be a scan, and so stays a gap.
            continue
        if not (current or _may_open(sheet)):
            continue
        rows = rows_of(sheet.texts)
        if sheet.ref in numbered or _is_drawn(sheet, rows) or _is_specification(sheet, rows):
            current = None
            continue
        name = _name(sheet, rows)
        if name and not (current and current.name.startswith(name) and not ended):
            letters.append(current := Letter(name, [sheet], []))
            ended = False
        elif current and _size(sheet) == _size(current.pages[0]):
            (current.attached if ended else current.pages).append(sheet)
        else:
            current = None
            continue
        ended = ended or any(END.fullmatch(words_of(row)) for row in rows)
        sheet.title_block, sheet.spec, sheet.void, sheet.callouts = TitleBlock(), None, None, []
    return letters


def names_a_letter(row: Sequence[Text]) -> bool:
    return any(_HEADING.fullmatch(words) for words, _ in _lines([row]))


def _may_open(sheet: Sheet) -> bool:
    return sheet.height > sheet.width or not sheet.number


def _name(sheet: Sheet, rows: Sequence[Sequence[Text]]) -> str | None:
    """Such as "Addendum 2", where the page opens a letter. A bid form lists several, or has blanks."""
    headings = [(line, found) for line in _lines(rows) if (found := _HEADING.fullmatch(line[0]))]
    top = [found for (_, y), found in headings if y < HEAD * sheet.height]
    page = "\n".join(map(words_of, rows))
    if not top or sum(bool(sign.search(page)) for sign in _SIGNS) < 2 or "BID FORM\n" in page.upper()[:300]:
        return None
    found = next((found for found in top if found[2]), top[0])
    if len({other[2] for other in top if other[2]}) > 2 or "___" in found.string:
        return None
    kind = found[1].capitalize() if found[1].upper() in ("ADDENDUM", "BULLETIN") else "ASI"
    apart = (_NUMBER.fullmatch(words) for words, y in _lines(rows) if y < HEAD * sheet.height)
    number = (found[2] or next((other[1] for other in apart if other), "")).upper()
    number = str(_SPELT.index(number) + 1) if number in _SPELT else number.lstrip("0") or number
    return f"{kind} {number}".strip()


def _lines(rows: Sequence[Sequence[Text]]) -> Iterable[tuple[str, float]]:
    """Each row, and its pieces alone and in pairs, since a form sets captions and values in columns."""
    for row in rows:
        if any("___" in text.text for text in row):
            continue
        parts = (row, *(row[at : at + 2] for at in range(len(row))), *([text] for text in row))
        yield from ((words, row[0].box.cy) for words in dict.fromkeys(map(words_of, parts)))


def _is_drawn(sheet: Sheet, rows: Sequence[Sequence[Text]]) -> bool:
    if not sheet.number:
        return False
    prose = sum(len(words_of(row).split()) >= PROSE for row in rows)
    in_a_block = sheet.title_block.title or sheet.views
    return sheet.width > sheet.height or bool(
        in_a_block and (prose < FEWEST_PROSE_LINES or sheet.width > 700)
    )


def _is_specification(sheet: Sheet, rows: Sequence[Sequence[Text]]) -> bool:
    """A letter heads its items with sections too, but has no parts under them, and no section's folio."""
    if not sheet.spec:
        return False
    marks = section_marks(rows, sheet.height)
    # Division 00 has sections for the addenda themselves.
    if any(re.sub(r"\D", "", mark.number.text).startswith("0091") for mark in marks):
        return False
    opens = any((found := PART.match(row[0].text)) and found[1] == "1" for row in rows)
    return is_contents(rows) or any(mark.folio is not None for mark in marks) or (opens and bool(marks))


def _size(sheet: Sheet) -> tuple[int, ...]:
    """In inches. A table of questions may lie on its side."""
    return tuple(sorted((round(sheet.width / 72), round(sheet.height / 72))))
