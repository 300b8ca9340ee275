"""The estimator's list: the words that put work in another's hands, or leave its price open."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from pipeline.facts.passages import Passage, passages_on
from pipeline.model.drawing_set import DrawingSet, once_a_set
from pipeline.model.evidence import cite
from pipeline.model.finding import Evidence
from pipeline.model.geometry import union
from pipeline.model.page import Quote
from pipeline.model.scope_note import KINDS, ScopeKind, ScopeNote
from pipeline.model.sheet import Sheet
from pipeline.model.sheet_number import discipline_of
from pipeline.model.trades import DIVISIONS, division_of

#: Letters kept on each side of the term, in a sentence that runs on.
AROUND = 160
#: In letter heights, from an abbreviation to its meaning in a list.
BESIDE = 25
#: A line with more words is prose.
CELL_WORDS = 9

_OWNER = r"(?:OWNER|TENANT|LANDLORD|CLIENT|GOVERNMENT)"
_SUPPLIED = r"(?:FURNISHED|PROVIDED|SUPPLIED|INSTALLED)"
_ENGINEER = r"(?:\w+ ){0,3}(?:MANUFACTURER|SUPPLIER|FABRICATOR|CONTRACTOR|SPECIALTY ENGINEER|OTHERS)"
#: The first that a sentence has says what it is, so "designed by others" is a delegated design.
_TERMS: dict[ScopeKind, str] = {
    "delegated_design": r"DELEGATED[- ](?:DESIGN|ENGINEER\w*)|DESIGN (?:\w+ ){0,4}DELEGATED"
    rf"|DEFERRED (?:SUBMITTALS?|APPROVALS?|DESIGN)|(?:DESIGN(?:ED)?|ENGINEERED) BY {_ENGINEER}"
    r"|(?:BIDDER|CONTRACTOR)[- ]DESIGNED",
    "not_in_contract": r"N\.?I\.?C|NOT (?:IN|INCLUDED IN|(?:A )?PART OF) (?:THE |THIS )?(?:CONTRACT|SCOPE)"
    r"(?! DOC)|(?:UNDER|BY|IN) (?:A )?SEPARATE (?:CONTRACT|PERMIT)",
    "by_owner": rf"BY (?:THE )?{_OWNER}(?!['’]S (?:REP|AGENT|PERSONNEL))|{_OWNER}[- ]{_SUPPLIED}"
    rf"|{_OWNER} (?:TO|WILL|SHALL) (?:FURNISH|PROVIDE|SUPPLY|INSTALL)|O\.?[FP][./]?[CO]\.?I|GFGI",
    "by_others": r"BY OTHERS|BY (?:ANOTHER|OTHER) (?:TRADE|CONTRACTOR|DIVISION)S?",
    "allowance": r"(?:CASH|CONTINGENCY|LUMP[- ]SUM|QUANTITY|UNIT[- ]COST|AN|UNDER|BY) ALLOWANCE"
    r"(?! FOR EXPANS)"
    r"|ALLOWANCES? (?:NO\.? ?|# ?)?\d+|ALLOWANCES? (?:OF|:) ?\$|(?<=\d) ALLOWANCE|(?<=\()ALLOWANCE"
    r"|ALLOW \$|(?:PROVISIONAL|PRIME COST) SUMS?",
    "alternate": r"(?:ADD(?:ITIVE)?|DEDUCT(?:IVE)?|BID)\.?[- ]ALT(?:ERNATE)?S?|ALTERNATE (?:BID|PRICE)S?"
    r"|ALT(?:ERNATE|\.)? ?(?:BID )?(?:NO\.? ?|# ?)[A-Z]?-?\d+|ALTERNATE [A-Z]?-?\d{1,2}(?![\d\"'/-])"
    r"|(?:UNDER|AS|PART OF) (?:AN |THE )?ALTERNATE(?= ?(?:[.,;)]|$))|(?<=\()ALTERNATE(?=\))",
    "verify_in_field": r"V\.?I\.?F|(?:VERIF(?:Y|IED)|CONFIRM(?:ED)?) (?:\S+ ){0,6}?"
    r"(?:IN (?:THE )?FIELD|ON SITE)"
    r"|FIELD[- ]VERIF(?:Y|IED)",
}
_PATTERNS = {kind: re.compile(rf"\b(?:{terms})(?![A-Z])", re.IGNORECASE) for kind, terms in _TERMS.items()}
#: Far quicker than the patterns, and true wherever one of them is.
_MAY_HOLD = re.compile(
    rf"{_OWNER}|OTHER|DE[LF]E|DESIGN|ENGINEERED|CONTRACT\b|SCOPE|SEPARATE|ALLOW|SUM|ALT|FIELD|ON SITE"
    r"|N\.?I\.?C|V\.?I\.?F|[FP][./]?[COG]\.?I"
).search
#: What an owner accepts, directs or uses is no work that it supplies.
_DECIDED = re.compile(
    r"\b(?!(?:FURNISH|PROVID|SUPPLI|I\w?STALL|PURCHAS|PERFORM|REMOV|RELOCAT|DELIVER|PROCUR|COMPLET)ED)"
    r"(?:\w{3,}ED|(?:RE)?USE|\w+AN(?:CE|CY)|APPROVAL|REVIEW|NOTICE|REQUEST|GIVEN|CHOSEN|MADE)"
    r"(?: (?:IN WRITING|IN ADVANCE|(?:OF|TO)(?: \w+){1,3}))?,? $",
    re.IGNORECASE,
).search
_DEFINES = re.compile(r"[\"”']?\)? ?(?:MEANS|DENOTES|INDICATES|SHALL MEAN|=)", re.IGNORECASE).match
_OF_ABBREVIATIONS = re.compile(r"ABBREV|DEFINITION", re.IGNORECASE).search
#: The words that an abbreviation's meaning has besides a term.
_FILLER = re.compile(rf"\b(?:CONTRACTOR|AND|{_OWNER}|{_SUPPLIED})\b|[\W\d_]", re.IGNORECASE)


class _Term(NamedTuple):
    kind: ScopeKind
    passage: Passage
    match: re.Match[str]
    line: Quote


@once_a_set
def scope_notes_of(drawings: DrawingSet) -> list[ScopeNote]:
    """By trade and kind. Words that are repeated are one entry with all their places."""
    found: dict[tuple[str, ScopeKind, str], list[tuple[str, Evidence]]] = defaultdict(list)
    for sheet in drawings.sheets:
        for trade, kind, words, line in drawings.workings.recall(_said_on, sheet):
            found[trade, kind, words.upper().rstrip(".")].append((words, cite(sheet, line, kind)))
    notes = (
        ScopeNote(
            trade=trade,
            kind=kind,
            text=same[0][0],
            places=tuple(dict.fromkeys(place for _, place in same)),
        )
        for (trade, kind, _), same in found.items()
    )
    return sorted(notes, key=lambda note: (note.trade, list(KINDS).index(note.kind)))


def _said_on(sheet: Sheet) -> Iterator[tuple[str, ScopeKind, str, Quote]]:
    """Each term's trade, kind, sentence and line."""
    for term in (term for passage in passages_on(sheet) for term in _terms(passage)):
        if not _is_defined(term):
            words = _words(term)
            yield _trade(term.passage, words), term.kind, words, term.line


def _terms(passage: Passage) -> Iterator[_Term]:
    if not _MAY_HOLD(passage.text.upper()):
        return
    taken = set()
    for kind, pattern in _PATTERNS.items():
        for match in pattern.finditer(passage.text):
            before = passage.text[max(0, match.start() - AROUND) : match.start()]
            if (kind == "by_owner" and _DECIDED(before)) or _DEFINES(passage.text, match.end()):
                continue
            # Who does the work is one question, and each way of leaving its price open is another.
            question = kind if kind in ("allowance", "alternate", "verify_in_field") else "whose"
            if (key := (question, passage.sentence(match.start()))) not in taken:
                taken.add(key)
                yield _Term(kind, passage, match, passage.quote(match))


def _is_bare(line: str) -> bool:
    for pattern in _PATTERNS.values():
        line = pattern.sub(" ", line)
    return not _FILLER.sub("", line)


def _is_defined(term: _Term) -> bool:
    """Whether it stands in a list of abbreviations, or has nothing with it but its other spelling."""
    passage, line = term.passage, term.line
    if table := passage.table:
        cells = (cell.text for row in table.rows for cell in row.cells if cell)
        if (
            any(map(_OF_ABBREVIATIONS, (passage.note.heading, *cells)))
            and "SCHEDULE" not in passage.note.heading.upper()
        ):
            return True
    short, _, meaning = line.text.partition(" ")
    if _spells(short, meaning) and _is_bare(meaning):
        return True
    if not _is_bare(line.text):
        return False
    if _OF_ABBREVIATIONS(passage.note.heading) or (passage.table and passage.table.kind == "legend"):
        return True
    row = line.box.grown(BESIDE * min(line.box.width, line.box.height), 0)
    beside = (text.text for text in passage.sheet.texts if row.touches(text.box))
    return any(_spells(line.text, other) or _spells(other, line.text) for other in beside)


def _spells(short: str, meaning: str) -> bool:
    """By the first two letters, since a meaning may wrap or have other words in it."""
    initials = "".join(word[0] for word in re.findall(r"[A-Z]{2,}", meaning.upper())[:2])
    return len(initials) > 1 and " " not in short and re.sub(r"\W", "", short).startswith(initials)


def _words(term: _Term) -> str:
    """Its sentence or its row, cut between words where that is long."""
    if row := _row_in_manual(term):
        return row
    text, (start, end) = term.passage.text, term.passage.sentence(term.match.start())
    end = max(end, term.match.end())
    before, after = text[start : term.match.start()], text[term.match.end() : end]
    if len(before) > AROUND:
        before = "… " + before[-AROUND:].partition(" ")[2]
    if len(after) > AROUND:
        after = after[:AROUND].rpartition(" ")[0] + " …"
    return f"{before}{term.match[0]}{after}"


def _row_in_manual(term: _Term) -> str:
    """A column of a hardware set reads as a paragraph, but means something only across the page."""
    sheet = term.passage.sheet
    above = [line for line in term.passage.note.lines if line.box.cy < term.line.box.y1] if sheet.spec else []
    # The cell may wrap, and then its row starts higher.
    for lines in (above[-1:], above[-2:]) if above else ():
        row = union(line.box for line in lines)
        cells = sorted((t for t in sheet.texts if row.y0 < t.box.cy < row.y1), key=lambda t: t.box[:2])
        if len(cells) > len(lines) + 1 and all(len(cell.text.split()) <= CELL_WORDS for cell in cells):
            return " ".join(cell.text for cell in cells)
    return ""


def _trade(passage: Passage, words: str) -> str:
    title = passage.note.heading if passage.table else ""
    return _section_division(passage.sheet) or division_of(
        f"{words} {title}", discipline_of(passage.sheet.number or "")
    )


def _section_division(sheet: Sheet) -> str | None:
    """Division 01 speaks of every trade's allowances and alternates, so there the words decide."""
    division = sheet.spec.sections[0].text[:2] if sheet.spec and sheet.spec.sections else ""
    return division if division in DIVISIONS and division > "01" else None
