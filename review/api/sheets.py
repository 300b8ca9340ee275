"""The `sheets` route."""

from typing import Any, TypeVar

from drf_spectacular.utils import extend_schema
from pydantic import Field
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from pipeline.model.finding import Record
from pipeline.model.report import SheetEntry
from review.api.errors import errors
from review.api.views import JobPagination
from review.jobs.access import get_job
from review.sheets.pages import job_sheets
from review.sheets.so_far import PagesSoFar

T = TypeVar("T")


class PlacedEntry(Record):
    place: int = Field(description="Its file's place in the job, from 1.")
    page: int
    sheet: SheetEntry


class JobSheetList(Record):
    count: int = Field(description="The pages that have been read, gaps among them.")
    next: str | None
    previous: str | None
    results: list[PlacedEntry]
    total: int = Field(description="The pages in the job's files.")
    checked: bool = Field(description="If not, each page is as it was read alone, and may yet change.")


class JobSheets(GenericAPIView[Any]):
    pagination_class = JobPagination

    @extend_schema(operation_id="jobs_sheets_list", responses={200: JobSheetList, **errors(404)})
    def get(self, request: Request, id: int) -> Response:
        """The pages read so far, and the sheet index once the set has been checked."""
        job = get_job(request.user, id)
        so_far = PagesSoFar(job)
        if job.analysis:
            sheets = self._asked_of(list(job_sheets(job).values()))
        else:
            sheets = list(so_far.sheets(self._asked_of(so_far.read())).values())
        placed = [PlacedEntry(place=s.place, page=s.entry.page, sheet=s.entry) for s in sheets]
        paged = self.get_paginated_response(placed).data
        listed = JobSheetList(**paged, total=len(so_far.pages), checked=bool(job.analysis))
        return Response(listed.model_dump(mode="json"))

    def _asked_of(self, rows: list[T]) -> list[T]:
        # It pages any list, though its stubs name only a QuerySet.
        listed: Any = rows
        return list(self.paginate_queryset(listed) or ())
