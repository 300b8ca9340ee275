"""A manual against its own table of contents, and each section against its own headers and footers."""

import re
from collections import defaultdict
from collections.abc import Iterator

from pipeline.checks.check import Check, CheckResult
from pipeline.checks.phrases import listed
from pipeline.checks.reissue_rule import LaterIssue, ReissueRule
from pipeline.checks.specification.drawn_work import shown
from pipeline.checks.specification.listed_sections import pair
from pipeline.link.manual import manual_of
from pipeline.link.manual.section import Manual, Row, Section
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.evidence import cite
from pipeline.model.finding import Evidence, Finding
from pipeline.model.phrases import counted
from pipeline.model.sheet import Sheet
from pipeline.model.values.sections import section_key
from pipeline.read.notes.section_marks import Mark

MOST_DRAWN = 3
_LISTED, _OWN, _DRAWN, _BESIDE = "in the contents", "the section's number", "drawn", "listed beside it"
_PLURAL = re.compile("(?:(?<=CH|SH|SS)E)?(?<!S)S$")

Strays = list[tuple[Sheet, Mark]]


def run(drawings: DrawingSet) -> CheckResult:
    manual = manual_of(drawings)
    if not manual.sections:
        return CHECK.not_run("No specification was supplied.")
    pairing = pair(drawings, manual)
    renumbered = {section: row.key for row, section in pairing.renumbered}
    strays = {s: found for s in manual.sections if (found := _strays(s, renumbered.get(s, "")))}
    findings = list(_absent(drawings, pairing.absent))
    findings += [_renumbered(pairing.renumbered)] if pairing.renumbered else []
    findings += [_retitled(pairing.retitled)] if pairing.retitled else []
    findings += [_unlisted(manual, pairing.unlisted)] if pairing.unlisted else []
    findings += [_misnumbered(strays)] if strays else []
    unsure = listed(row.key for row in pairing.unsure)
    return CHECK.ran(
        findings,
        len(manual.sections),
        skipped=[f"The contents also list {unsure}, in a part that was not supplied or not read."]
        if unsure
        else [],
        left_out=[] if manual.contents else ["The specification has no table of contents."],
        saw=f"{counted(len(manual.sections), 'section')}, {counted(len(manual.contents), 'row')} of contents",
    )


def _strays(section: Section, as_listed: str) -> Strays:
    """The printings that are not its number. Where the contents agree with one, the heading is the stray."""
    return [
        (page, m) for page, m in section.marks if section_key(m.number.text) not in (section.key, as_listed)
    ]


def _absent(drawings: DrawingSet, rows: list[Row]) -> Iterator[Finding]:
    divisions: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        divisions[row.key[:2]].append(row)
    for division, group in divisions.items():
        names, verb = listed(row.name for row in group), "are" if group[1:] else "is"
        titles = "|".join(re.escape(_PLURAL.sub("", row.title.text.upper())) for row in group)
        drawn = shown(drawings, re.compile(rf"\b(?:{titles})(?:E?S)?\b", re.IGNORECASE), division)
        also = f" The work is drawn on {listed(place.sheet.name for place in drawn)}." if drawn else ""
        manual = manual_of(drawings)
        yield CHECK.finding(
            subject=f"section {group[0].key}",
            attribute="absent",
            members=((f"section {row.key}", "absent") for row in group),
            values=(row.key for row in group),
            category="missing_element",
            severity="high" if drawn else "medium",
            confidence=90,
            title=f"Section{'s' * bool(group[1:])} {names} {verb} in the contents but not in the manual",
            description=f"The table of contents lists {names}. None of the "
            f"{counted(len(manual.sections), 'section')} in {listed(manual.files)} "
            f"has that number or title.{also}",
            question=f"Will {names} be issued, or is that work not in the contract?",
            location=f"Section {group[0].key}",
            evidence=[
                *(cite(row.page, row.number, _LISTED) for row in group),
                *(cite(place.sheet, place.quote, _DRAWN) for place in drawn[:MOST_DRAWN]),
            ],
        )


def _slips(attribute: str, keys: list[str], title: str, said: list[str], evidence: list[Evidence]) -> Finding:
    """Slips of one kind are one job of proofreading."""
    return CHECK.finding(
        subject=f"section {keys[0]}",
        attribute=attribute,
        members=((f"section {key}", attribute) for key in keys),
        values=said,
        confidence=90,
        title=title,
        description=" ".join(said),
        question=f"Which {attribute} is right for section{'s' * bool(keys[1:])} {listed(keys)}?",
        location=f"Section{'s' * bool(keys[1:])} {listed(keys)}",
        evidence=evidence,
    )


def _have(keys: list[str]) -> str:
    return f"Sections {listed(keys, most=4)} have" if keys[1:] else f"Section {keys[0]} has"


def _renumbered(pairs: list[tuple[Row, Section]]) -> Finding:
    keys = [section.key for _, section in pairs]
    said = [f"{row.title.text} is {row.key} in the contents and {s.key} in its heading." for row, s in pairs]
    quotes = ((cite(row.page, row.number, _LISTED), cite(s.pages[0], s.number, _OWN)) for row, s in pairs)
    title = f"{_have(keys)} another number in the contents"
    return _slips("number", keys, title, said, [quote for both in quotes for quote in both])


def _retitled(pairs: list[tuple[Row, Section]]) -> Finding:
    keys, said, evidence = [section.key for _, section in pairs], [], []
    for row, section in pairs:
        title = section.title or section.number
        said.append(f"{row.key} is {row.title.text} in the contents and {title.text} in its heading.")
        evidence += [cite(row.page, row.title, _LISTED), cite(section.pages[0], title, "the section's title")]
    return _slips("title", keys, f"{_have(keys)} another title in the contents", said, evidence)


def _misnumbered(strays: dict[Section, Strays]) -> Finding:
    keys, said, evidence = [section.key for section in strays], [], []
    for section, marks in strays.items():
        firsts = {(mark.place, mark.number.text): (page, mark) for page, mark in reversed(marks)}
        evidence.append(cite(section.pages[0], section.number, _OWN))
        for (place, number), (page, mark) in firsts.items():
            pages = {on.ref for on, other in marks if (other.place, other.number.text) == (place, number)}
            said.append(f"{section.name} has {number} in the {place} of {counted(len(pages), 'page')}.")
            evidence.append(cite(page, mark.number, f"in its {place}"))
    places = " or ".join(dict.fromkeys(mark.place for marks in strays.values() for _, mark in marks))
    return _slips("page numbering", keys, f"{_have(keys)} another number in the {places}", said, evidence)


def _unlisted(manual: Manual, sections: list[Section]) -> Finding:
    keys, names = [section.key for section in sections], listed(section.name for section in sections)
    beside = next((row for row in manual.contents if row.key >= keys[0]), manual.contents[-1])
    return CHECK.finding(
        subject=f"section {keys[0]}",
        attribute="unlisted",
        members=((f"section {key}", "unlisted") for key in keys),
        values=keys,
        confidence=85,
        title=f"{_have(keys)} no row in the contents",
        description=f"The manual holds {names}, which its table of contents does not list. A bidder who goes "
        "by the contents will not price that work.",
        question=f"Is the work of {names} part of the contract?",
        location=f"Section {keys[0]}",
        evidence=[
            *(cite(section.pages[0], section.number, _OWN) for section in sections),
            cite(beside.page, beside.number, _BESIDE),
        ],
    )


def _now_paired(quote: Evidence, later: LaterIssue) -> bool:
    """The number is now both listed and held, and all the section's pages have it."""
    if quote.role not in (_LISTED, _OWN) or not quote.source_text[:1].isdigit():
        return False
    manual, key = manual_of(later.drawings), section_key(quote.source_text)
    held = any(section.key == key and not _strays(section, "") for section in manual.sections)
    return held and any(row.key == key for row in manual.contents)


CHECK = Check(
    id="spec.contents",
    name="The specification's contents and section numbers",
    run=run,
    unit="sections",
    category="broken_reference",
    severity="low",
    position=222,
    needs="The specification, in the upload",
    finds="The contents list a section that the manual lacks, leave one out, or give it another number or "
    "title. A section's header, footer or last line has another section's number.",
    limits="Divisions that are absent as a whole, where they list three sections or more, are taken for "
    "another volume and are a line in coverage. Division 00 is not held to the contents. Titles differ only "
    "when they share no word.",
    proposal="Issue any section that is missing, and bring the contents and the sections into agreement.",
    reissue=ReissueRule("side", context=(_DRAWN, _BESIDE), supplied=_now_paired),
)
