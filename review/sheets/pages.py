"""A job's pages, by where they stand in its files."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.http import Http404
from django.urls import reverse

from pipeline.model.geometry import Box
from pipeline.model.page import PageRef
from pipeline.model.phrases import sheet_name
from pipeline.model.report import SheetEntry
from review.jobs.models import Job
from review.reports.current import analysis_of
from review.sheets.marks import ViewerMark

#: In a list of sheets.
SHEETS_A_PAGE = 100


@dataclass(frozen=True)
class JobSheet:
    """One page of a job."""

    job_id: int
    #: Its file's place in the job's input, from 1.
    place: int
    blob: str
    entry: SheetEntry

    @property
    def ref(self) -> PageRef:
        return PageRef(self.entry.file, self.entry.page)

    @property
    def name(self) -> str:
        return sheet_name(self.entry.number, self.entry.file, self.entry.page)

    @property
    def url(self) -> str:
        return reverse("job-sheet", args=[self.job_id, self.place, self.entry.page])

    @property
    def unread_marks(self) -> list[ViewerMark]:
        return [ViewerMark("unread", p.box, f"Not read: {p.reason}") for p in self.entry.unread if p.box]

    def url_at(self, box: Box | None, within: Box | None = None) -> str:
        """Its page with `box` marked, zoomed to take in `within` too."""
        boxes = {"box": box, "within": within}
        query = {name: ",".join(map(str, b.rounded())) for name, b in boxes.items() if b and b.area}
        return f"{self.url}?{urlencode(query, safe=',')}" if query else self.url


def job_sheets(job: Job) -> dict[PageRef, JobSheet]:
    """In order of sheet number. Empty until the job has been checked."""
    if not job.analysis:
        return {}
    files = {file.file: (place, file.blob) for place, file in enumerate(job.input.files, start=1)}
    sheets = (JobSheet(job.pk, *files[entry.file], entry) for entry in analysis_of(job).report.sheet_index)
    return {sheet.ref: sheet for sheet in sheets}


def overlay_url(job: Job, **opening_on: str | int) -> str:
    return f"{reverse('job-overlays', args=[job.pk])}?{urlencode(opening_on)}"


def sheet_at(sheets: dict[PageRef, JobSheet], place: int, page: int) -> JobSheet:
    for sheet in sheets.values():
        if (sheet.place, sheet.entry.page) == (place, page):
            return sheet
    raise Http404
