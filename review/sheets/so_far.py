"""The pages of a job that has not been checked yet, each as it was read alone."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from pipeline.model.config import SheetFix
from pipeline.model.page import PageRef
from pipeline.model.phrases import sheet_name
from pipeline.model.report import SheetEntry
from pipeline.model.sheet import Sheet
from pipeline.model.sheet_number import discipline_of
from pipeline.run.waves.index import entry_of
from pipeline.run.waves.read import READ
from review.jobs.models import Job, Phase, Step, StepState
from review.sheets.models import ListedReading
from review.sheets.pages import JobSheet


class InputPage(NamedTuple):
    #: Its file's place in the job's input, from 1.
    place: int
    page: int

    @property
    def scope(self) -> str:
        return f"{self.place}:{self.page}"


def list_reading(job: Job, *, sheet: Sheet, stored: str) -> None:
    """Call in the transaction that finishes the page's step. `stored` is the reading's hash."""
    section = sheet.spec.sections[0].text if sheet.spec and sheet.spec.sections else None
    entry = entry_of(sheet, section).model_copy(update={"superseded": sheet.void is not None})
    ListedReading.objects.create(job=job, result=stored, entry_json=entry.model_dump_json())


class PagesSoFar:
    """Each answer takes one query, and opens no stored file."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.files = job.input.files

    @cached_property
    def pages(self) -> list[InputPage]:
        """All of them, read or not. Revised sheets come before the set that they are laid over."""
        files = sorted(enumerate(self.files, start=1), key=lambda each: (each[1].carried, -each[1].layer))
        return [InputPage(place, page) for place, file in files for page in range(1, file.pages + 1)]

    def name_of(self, page: InputPage) -> str:
        return sheet_name(None, self.files[page.place - 1].file, page.page)

    def is_carried(self, page: InputPage) -> bool:
        """Whether it was kept from the earlier issue, so that a revised sheet may yet replace it."""
        return self.files[page.place - 1].carried

    def count_read(self) -> int:
        return self._ended().count()

    def read(self) -> list[InputPage]:
        """In the order of `pages`. One that was given up is among them, as a gap."""
        ended = set(self._ended().values_list("scope", flat=True))
        return [page for page in self.pages if page.scope in ended]

    def sheets(self, pages: Iterable[InputPage]) -> dict[InputPage, JobSheet]:
        """Those of these pages that have been read, in their order."""
        asked = {page.scope: page for page in pages}
        steps = (
            self._ended().filter(scope__in=asked).annotate(entry=Subquery(_listed().values("entry_json")[:1]))
        )
        found = {
            scope: (entry, error) for scope, entry, error in steps.values_list("scope", "entry", "error")
        }
        return {page: self._sheet(page, *found[scope]) for scope, page in asked.items() if scope in found}

    def _ended(self) -> QuerySet[Step]:
        steps = self.job.steps.filter(run=self.job.run, wave=READ.name, phase=Phase.WORK).order_by()
        # What stops the whole job, such as a full disk, fails every step that is left, tried or not.
        given_up = Q(state=StepState.FAILED) & ~Q(error=self.job.error)
        return steps.filter(Q(Exists(_listed()), state=StepState.DONE) | given_up)

    def _sheet(self, page: InputPage, entry_json: str | None, error: str) -> JobSheet:
        file = self.files[page.place - 1]
        ref = PageRef(file.file, page.page)
        entry = (
            SheetEntry.model_validate_json(entry_json) if entry_json else entry_of(Sheet(ref, failure=error))
        )
        # A reading that was taken over names the file that held the page then.
        entry = entry.model_copy(update=ref._asdict())
        if fix := self._fixes.get(ref):
            entry = _fixed(entry, fix)
        return JobSheet(self.job.pk, page.place, file.blob, entry)

    @cached_property
    def _fixes(self) -> dict[PageRef, SheetFix]:
        """What reviewers corrected in an earlier issue, on files that came again."""
        return {PageRef(fix.file, fix.page): fix for fix in self.job.config.sheet_fixes}


def _listed() -> QuerySet[ListedReading]:
    return ListedReading.objects.filter(result=OuterRef("result"))


def _fixed(entry: SheetEntry, fix: SheetFix) -> SheetEntry:
    number, title = fix.number or entry.number, fix.title or entry.title
    corrected = {
        "number": number,
        "title": title,
        "discipline": discipline_of(number, title) if number else None,
        "superseded": fix.superseded or (entry.superseded and not fix.not_void),
    }
    return entry.model_copy(update=corrected)
