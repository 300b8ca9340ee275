"""The list of sheets and a sheet's page before the set has been checked, and what both poll.

A poll says what its page already shows, and gets only what differs. So nothing that a person points at,
has focused or has zoomed is replaced.
"""

from typing import Any, NamedTuple

from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from review.jobs.access import get_job
from review.jobs.models import Job
from review.sheets.pages import SHEETS_A_PAGE, JobSheet
from review.sheets.so_far import InputPage, PagesSoFar

#: Among a list's rows, each bit stands for one.
EVERY_ROW = 2**SHEETS_A_PAGE - 1


class Row(NamedTuple):
    at: int
    #: Its file and page.
    name: str
    carried: bool
    #: None until it has been read.
    sheet: JobSheet | None


def listing(job: Job, number: str | None = None, waiting: int = EVERY_ROW) -> dict[str, Any]:
    """One page of the list. A row has its place from the start, so none moves to another page."""
    so_far = PagesSoFar(job)
    page = Paginator(so_far.pages, SHEETS_A_PAGE).get_page(number)
    asked = {at: each for at, each in enumerate(page) if waiting >> at & 1}
    sheets = so_far.sheets(asked.values())
    rows = [
        Row(at, so_far.name_of(each), so_far.is_carried(each), sheets.get(each)) for at, each in asked.items()
    ]
    query = {"page": page.number, "waiting": f"{sum(1 << row.at for row in rows if not row.sheet):x}"}
    return {
        "job": job,
        "page": page,
        "rows": rows,
        "read": so_far.count_read(),
        "carries": any(file.carried for file in so_far.files),
        "poll": reverse("job-sheets-so-far", args=[job.pk], query=query) if _under_way(job) else None,
    }


@login_required
@require_safe
def list_poll(request: HttpRequest, job_id: int) -> HttpResponse:
    job = get_job(request.user, job_id)
    try:
        waiting = int(request.GET.get("waiting", "0"), 16)
    except ValueError:
        raise BadRequest from None
    return render(request, "sheets/so_far/list_poll.html", listing(job, request.GET.get("page"), waiting))


def early_sheet_page(request: HttpRequest, job: Job, here: InputPage, spot: dict[str, Any]) -> HttpResponse:
    """`spot` is what the address asks to be shown on it."""
    context = _standing(job, here)
    if not context["sheet"]:
        return render(request, "sheets/so_far/unread.html", context, status=409)
    context |= {**spot, "entry": context["sheet"].entry, "marks": context["sheet"].unread_marks}
    return render(request, "sheets/so_far/sheet.html", context, status=400 if spot["bad_box"] else 200)


@login_required
@require_safe
def sheet_poll(request: HttpRequest, job_id: int, place: int, page: int) -> HttpResponse:
    context = _standing(get_job(request.user, job_id), InputPage(place, page))
    if "unread" in request.GET:
        return (
            HttpResponse(status=204)
            if context["poll"] and not context["sheet"]
            else HttpResponseClientRefresh()
        )
    context["changed"] = [side for side, to in context["neighbours"].items() if request.GET.get(side) != to]
    return render(request, "sheets/so_far/sheet_poll.html", context)


def _standing(job: Job, here: InputPage) -> dict[str, Any]:
    """Where the page stands among those that have been read."""
    so_far = PagesSoFar(job)
    if here not in so_far.pages:
        raise Http404
    read = so_far.read()
    at = read.index(here) if here in read else None
    # No key may be `next`, by which app.js knows a poll that was sent to sign in.
    beside = {"before": read[:at][-1:], "after": read[at + 1 : at + 2]} if at is not None else {}
    sides = {side: pages[0] for side, pages in beside.items() if pages}
    sheets = so_far.sheets([here, *sides.values()]) if beside else {}
    neighbours = {side: sides[side].scope if side in sides else "" for side in beside}
    poll = reverse("job-sheet-so-far", args=[job.pk, *here], query=neighbours or {"unread": ""})
    return {
        "job": job,
        **here._asdict(),
        "name": so_far.name_of(here),
        "carried": so_far.is_carried(here),
        "sheet": sheets.get(here),
        **{side: sheets[page] for side, page in sides.items()},
        "neighbours": neighbours,
        "position": (at or 0) + 1,
        "read": len(read),
        "poll": poll if _under_way(job) else None,
    }


def _under_way(job: Job) -> bool:
    return job.working and not job.analysis
