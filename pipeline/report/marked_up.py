"""Writes `marked-up.pdf`: every page of the set, with the kept findings as annotations."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from pipeline.files.store import BlobStore
from pipeline.model.errors import PdfFailure
from pipeline.model.evidence import as_on_the_sheets
from pipeline.model.finding import BY_REVIEWER, Evidence, Finding
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef
from pipeline.model.phrases import sheet_name
from pipeline.model.report import Report, SheetEntry
from pipeline.model.sheet_link import SheetLinks
from pipeline.pdf.mark_names import NO_JOB, MarkName, PageOrigin
from pipeline.pdf.marks import Bookmark, Colour, Mark, MarkedPage
from pipeline.pdf.pool import PdfPool
from pipeline.report.corrections import caveats
from pipeline.report.crops import spots_of
from pipeline.report.figures import CLEARANCE
from pipeline.report.wording import REPORT_STATES, REVIEW_STATES, shown

COLOURS: dict[str, Colour] = {
    "critical": (0.7, 0, 0.25),
    "high": (0.87, 0.1, 0.1),
    "medium": (0.85, 0.4, 0),
    "low": (0.1, 0.35, 0.85),
}
#: Seconds for a file of one page, and for each further page. Copying a page takes milliseconds.
DEADLINE = 30
DEADLINE_A_PAGE = 0.5

#: Gives the boxes of a page's lines of text, as they were read.
Lettering = Callable[[PageRef], Iterable[Box]]


def write_marked_up(
    report: Report,
    store: BlobStore,
    pdf: PdfPool,
    out: Path,
    *,
    job: str = NO_JOB,
    links: SheetLinks | None = None,
    lettering: Lettering = lambda ref: (),
) -> None:
    report = report.model_copy(update={"validated_issues": tuple(map(_corrected, report.validated_issues))})
    pages = _pages(report, store, job, links or {}, lettering)
    bookmarks = _bookmarks(report, {ref: number for number, ref in enumerate(pages, 1)}, job)
    title = f"{report.project_input.name or 'Drawing set'}, marked up ({_standing(report)})"
    deadline = DEADLINE + DEADLINE_A_PAGE * len(pages)

    def write(pages: list[MarkedPage], *, links: bool) -> None:
        pdf.call("pipeline.pdf.markup:write_markup", pages, bookmarks, title, links, out, deadline=deadline)

    try:
        write(list(pages.values()), links=True)
    except PdfFailure:
        # The files' own links are dropped as well, because one broken link would otherwise cost its page.
        write([_or_stand_in(ref, page, pdf) for ref, page in pages.items()], links=False)


def _corrected(finding: Finding) -> Finding:
    """The file travels without the report, so it must not pass a misreading on."""
    origin = ["Found by a model."] if finding.model else []
    if finding.check == BY_REVIEWER:
        origin = ["Added by a reviewer."]
    description = "\n\n".join([finding.description, *origin, *caveats(finding)])
    return finding.model_copy(update={"evidence": as_on_the_sheets(finding), "description": description})


def _pages(
    report: Report, store: BlobStore, job: str, links: SheetLinks, lettering: Lettering
) -> dict[PageRef, MarkedPage]:
    """Files in the order of their first sheets, each with its pages in their own order."""
    marks = defaultdict(list)
    for finding in report.validated_issues:
        for ref, mark in _marks(finding, _standing(report), job):
            marks[ref].append(mark)
    files = {entry.file: entry for entry in report.project_input.files}
    numbers = {PageRef(sheet.file, sheet.page): sheet.number or "" for sheet in report.sheet_index}
    superseded = {PageRef(sheet.file, sheet.page) for sheet in report.sheet_index if sheet.superseded}
    pages = {}
    for name in dict.fromkeys([*(sheet.file for sheet in report.sheet_index), *files]):
        source = store.path(files[name].blob)
        for ref in (PageRef(name, page + 1) for page in range(files[name].pages)):
            pages[ref] = MarkedPage(
                source,
                PageOrigin(job, name, ref.page),
                tuple(marks[ref]),
                name=numbers.get(ref, ""),
                superseded=ref in superseded,
                links=tuple(links.get(ref, ())),
                lettering=tuple(lettering(ref)) if marks[ref] else (),
            )
    return pages


def _marks(finding: Finding, standing: str, job: str) -> Iterator[tuple[PageRef, Mark]]:
    subject = f"{finding.issue_id}: {finding.title}"
    comment = (
        f"{subject}\n\n{finding.description}\n\nSeverity: {finding.severity}. "
        f"Finding: {REVIEW_STATES[finding.review_state].lower()}. Report: {standing}."
    )
    labelled = {min(spot, key=lambda quote: quote.box.y0) for spot in spots_of(finding.evidence)}
    for quote, name in _names(finding, job).items():
        label = finding.issue_id if quote in labelled else ""
        box, colour = quote.box.grown(CLEARANCE), COLOURS[finding.severity]
        mark = Mark(box, name, subject, comment, colour, label)
        if quote.measured:
            mark = mark._replace(line=quote.measured.points, measures=quote.measured.words)
        yield quote.ref, mark


def _names(finding: Finding, job: str) -> dict[Evidence, MarkName]:
    names: dict[Evidence, MarkName] = {}
    for number, quote in enumerate(finding.evidence, 1):
        names.setdefault(quote, MarkName(job, finding.issue_id, str(number), finding.fingerprint))
    return names


def _standing(report: Report) -> str:
    label = REPORT_STATES[report.summary.review.state][0].lower()
    return f"{label}, sample set" if report.project_input.sample else label


def _bookmarks(report: Report, numbers: dict[PageRef, int], job: str) -> list[Bookmark]:
    findings = [
        entry for finding in report.validated_issues for entry in _finding_bookmarks(finding, numbers, job)
    ]
    sheets = [
        Bookmark(2, _sheet_title(sheet), numbers[PageRef(sheet.file, sheet.page)]) for sheet in report.sheets
    ]
    sections = [
        Bookmark(2, run[0].section or run[0].name, numbers[run[0].ref]) for run in report.specification
    ]
    groups = {f"Findings ({_standing(report)})": findings, "Sheets": sheets, "Specification": sections}
    groups["Addenda"] = [Bookmark(2, run[0].title or "", numbers[run[0].ref]) for run in report.letters]
    return [
        entry
        for title, entries in groups.items()
        if entries
        for entry in (Bookmark(1, title, entries[0].page), *entries)
    ]


def _sheet_title(sheet: SheetEntry) -> str:
    words = sheet_name(sheet.number, sheet.file, sheet.page), sheet.title, "(superseded)" * sheet.superseded
    return " ".join(filter(None, words))


def _finding_bookmarks(finding: Finding, numbers: dict[PageRef, int], job: str) -> list[Bookmark]:
    names = _names(finding, job)
    places = [
        Bookmark(
            3,
            f"{quote.sheet_name}: {' '.join(quote.source_text.split()) or shown(quote)}",
            numbers[quote.ref],
            names[quote],
        )
        for quote, *_ in spots_of(finding.evidence)
    ]
    if not places:
        return []
    head = places[0]._replace(level=2, title=f"{finding.issue_id} {finding.title}")
    return [head, *places] if len(places) > 1 else [head]


def _or_stand_in(ref: PageRef, page: MarkedPage, pdf: PdfPool) -> MarkedPage:
    try:
        pdf.call("pipeline.pdf.markup:try_page", page, deadline=DEADLINE)
    except PdfFailure:
        return page._replace(stand_in=f"Page {ref.page} of {ref.file} could not be copied. See the original.")
    return page
