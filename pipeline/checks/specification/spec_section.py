"""A cited specification section, or hardware set, that the supplied specification lacks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from pipeline.checks.check import Check, CheckResult
from pipeline.checks.phrases import listed
from pipeline.checks.reissue_rule import ReissueRule, now_named
from pipeline.checks.specification.citations import Citation, cited_sections
from pipeline.checks.specification.extent import lettered_on_sheets
from pipeline.checks.specification.hardware_sets import judge_hardware
from pipeline.link.manual import manual_of
from pipeline.link.near_misses import Spellings
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.evidence import cite
from pipeline.model.finding import Finding
from pipeline.model.phrases import counted
from pipeline.model.sheet import Sheet
from pipeline.model.values.sections import section_key
from pipeline.read.notes.section_marks import is_contents, listings, rows_of

#: A specification that lacks this many of the cited sections, and more than it has, was supplied in part.
MANY_MISSING = 3

Cited = dict[str, list[Citation]]


def run(drawings: DrawingSet) -> CheckResult:
    sections = _grouped(drawings.workings.gather(cited_sections, drawings.sheets))
    supplied = _supplied(drawings)
    if not supplied:
        cited = f", so the cited sections {listed(sorted(sections))} were not looked up" if sections else ""
        return CHECK.not_run(f"No specification was supplied{cited}.")
    absent, unsure = _absent_sections(drawings, sections, supplied)
    hardware = judge_hardware(drawings, CHECK, is_whole=not manual_of(drawings).unread)
    citations = [(citation.sheet, citation.quote) for group in sections.values() for citation in group]
    partial = f"The specification may be partial: {listed(unsure)} could not be looked up."
    return CHECK.ran(
        [*_no_sections([sections[key] for key in absent], supplied), *hardware.findings],
        len(citations) + len(hardware.used),
        skipped=[partial, *hardware.skipped] if unsure else hardware.skipped,
        saw=f"{counted(len(citations), 'citation')} of {counted(len(supplied), 'section')}{hardware.saw}",
        used=[*citations, *hardware.used],
    )


def _grouped(citations: Iterable[Citation]) -> Cited:
    groups = defaultdict(list)
    for citation in citations:
        groups[citation.key].append(citation)
    return dict(groups)


def _supplied(drawings: DrawingSet) -> Cited:
    pages = ((page, page.spec) for page in drawings.specification if page.spec)
    numbers = [(page, number) for page, spec in pages for number in spec.sections]
    numbers += [(row.page, row.number) for row in manual_of(drawings).contents]
    return _grouped(Citation(section_key(number.text), page, number) for page, number in numbers)


def _absent_sections(drawings: DrawingSet, cited: Cited, supplied: Cited) -> tuple[list[str], list[str]]:
    """The sections that are surely absent, and those that may be in a part that was not supplied."""
    specs = [page.spec for page in drawings.specification if page.spec]
    bound = {section_key(number.text) for spec in specs for number in spec.sections}
    has_contents = bool(manual_of(drawings).contents)
    # `03 30 00` also stands for `03 30 00.13`, and `26 00 00` for all of its division.
    held = {*supplied, *lettered_on_sheets(drawings)}
    known = {name for key in held for name in (key, key[:8], f"{key[:2]} 00 00", f"{key[:2]}000")}
    missing = sorted(cited.keys() - known)
    lacks, has = Counter(key[:2] for key in missing), Counter(key[:2] for key in cited.keys() & known)
    divisions = {key[:2] for key in supplied}
    spellings = Spellings(supplied)
    whole = len(divisions) > 1 and not _wholesale(lacks.total(), has.total())

    def is_sure(key: str) -> bool:
        if all(citation.sheet.spec for citation in cited[key]):
            # Any section names related ones, so a few sections on their own always seem to lack some.
            return has_contents or (whole and has.total() > lacks.total())
        if key[:2] in divisions:
            # One division on its own is an excerpt, and proves only a slip in one of its own numbers.
            few = lacks[key[:2]] <= max(has[key[:2]], lacks.total() < MANY_MISSING)
            return has_contents or whole or (few and (len(divisions) > 1 or bool(spellings.near(key))))
        # A consultant often issues whole divisions apart.
        return (whole or has_contents) and lacks[key[:2]] < MANY_MISSING and len(divisions) > 1

    absent = [key for key in missing if is_sure(key) and (has_contents or not manual_of(drawings).unread)]
    only_listed = (cited.keys() & supplied.keys()) - bound
    return absent, sorted({*missing, *only_listed}.difference(absent))


def _wholesale(missing: int, present: int) -> bool:
    return missing >= MANY_MISSING and missing > present


def _no_sections(absent: list[list[Citation]], supplied: Cited) -> Iterator[Finding]:
    """Text that was reused from another job keeps that job's numbering, and names its other trades."""
    divisions = {key[:2] for key in supplied}
    is_modern = 2 * sum(" " in key for key in supplied) > len(supplied)
    causes: dict[str, list[Citation]] = defaultdict(list)
    for group in absent:
        key = group[0].key
        if is_modern and " " not in key:
            cause = "The citations use the older five-digit numbers, and its sections have six."
        elif key[:2] not in divisions and all(citation.sheet.spec for citation in group):
            cause = "Its own text names work in divisions of which it has no section."
        else:
            near = listed(sorted(other for other in supplied if other[:2] == key[:2]))
            cause = f"In the division of {key} it has {near or 'no section'}."
        causes[cause] += group
    for cause, group in causes.items():
        keys = list(dict.fromkeys(citation.key for citation in group))
        name, verb = (f"ections {listed(keys)}", "are") if keys[1:] else (f"ection {keys[0]}", "is")
        beside = supplied[min(supplied, key=lambda other: (other[:2] != keys[0][:2], other))][0]
        yield CHECK.finding(
            subject=f"section {keys[0]}",
            members=((f"section {key}", "") for key in keys),
            values=keys,
            severity="low" if all(citation.sheet.spec for citation in group) else "medium",
            confidence=80,
            title=f"S{name} {verb} cited but {verb} not in the specification",
            description=f"S{name} {verb} cited on {listed(citation.sheet.name for citation in group)} "
            f"({counted(len(group), 'place')}), but not in the specification that was supplied. {cause}",
            question=f"Will s{name} be issued, or what is meant?",
            location=f"S{name}",
            evidence=[
                *(cite(citation.sheet, citation.quote, "citation") for citation in group),
                cite(beside.sheet, beside.quote, "in the specification"),
            ],
        )


def _sections(sheet: Sheet) -> Iterator[str]:
    if sheet.spec:
        yield from (number.text for number in sheet.spec.sections)
        if is_contents(rows := rows_of(sheet.texts)):
            yield from (listing.number.text for listing in listings(rows))


CHECK = Check(
    id="spec.section",
    name="Citations of absent specification sections",
    run=run,
    unit="citations of the specification",
    category="broken_reference",
    severity="medium",
    cleanup=True,
    position=220,
    needs="The specification, in the upload",
    finds="A note cites 07 92 00, or a door has hardware set 7, and the specification has neither. A "
    "set lists a door that the schedule gives another set, or leaves out one that has it.",
    limits="If the specification seems to be only a part, the citations are a line in coverage. Matches "
    "numbers, not titles. Old five-digit numbers are one finding.",
    reissue=ReissueRule("each", context=("in the specification",), supplied=now_named(_sections)),
)
