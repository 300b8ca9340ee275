"""One sheet, with its findings, callouts and unread parts drawn over it."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from math import isfinite
from typing import Any, NamedTuple

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from pipeline.coverage.understood import FRAME, ReadPart
from pipeline.model.finding import Finding
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef
from pipeline.model.parts.plans import Matrix
from pipeline.model.unchecked_place import UncheckedPlace
from review.jobs.access import get_job
from review.jobs.models import Job
from review.pages.search import SearchForm, SearchHit, hits_on
from review.pages.so_far import early_sheet_page
from review.reports.current import fitted_report, machine_report
from review.sheets.addenda import items_on
from review.sheets.findings import findings_by_page, item_ids
from review.sheets.marks import ViewerMark
from review.sheets.pages import JobSheet, job_sheets, sheet_at
from review.sheets.so_far import InputPage
from review.sheets.text_index import links_on, matches_in, scales_on, understood_on


class FindingOnSheet(NamedTuple):
    """A finding, and where it is on this sheet."""

    finding: Finding
    url: str
    boxes: list[Box]


@login_required
@require_safe
def sheet_page(request: HttpRequest, job_id: int, place: int, page: int) -> HttpResponse:
    job, spot = get_job(request.user, job_id), _spot(request)
    if not job.analysis:
        return early_sheet_page(request, job, InputPage(place, page), spot)
    sheets, form = job_sheets(job), SearchForm(request.GET)
    sheet, order = sheet_at(sheets, place, page), list(sheets.values())
    at = order.index(sheet)
    findings, callouts, hits = (
        _findings(job, sheet),
        _callouts(job, sheet, sheets),
        _hits(job, sheet, form.phrase),
    )
    parts = understood_on(job, sheet.ref)
    # The page has a list of its own for the parts that were not read.
    unread = {(part.box and part.box.rounded(), part.reason) for part in sheet.entry.unread}
    places = [
        p for p in machine_report(job).unchecked_places if p.ref == sheet.ref and (p.box, p.why) not in unread
    ]
    addenda = items_on(sheet.ref, machine_report(job).addendum_items, sheets)
    marks = (
        *_coverage_marks(parts, places),
        *(mark for item in addenda for mark in item.marks),
        *_marks(sheet, findings, callouts, hits),
    )
    context = {
        "job": job,
        "sheet": sheet,
        "entry": sheet.entry,
        "place": place,
        "page": page,
        "form": form,
        "position": at + 1,
        "count": len(order),
        "previous": order[at - 1] if at else None,
        "next": order[at + 1] if at + 1 < len(order) else None,
        **spot,
        "findings": findings,
        "marked": [quote for each in findings for quote in each.finding.evidence if quote.ref == sheet.ref],
        "hits": hits,
        "addenda": addenda,
        "targets": sorted({mark.url: mark for mark in callouts}.values(), key=lambda mark: mark.label),
        "marks": [mark._replace(box=mark.box.rounded()) for mark in marks],
        "understood": Counter(part.kind.lower() for part in parts if part.kind not in FRAME).most_common(),
        "unchecked": places,
        "show_coverage": "coverage" in request.GET,
        "scales": _scales(job, sheet),
    }
    return render(request, "sheets/sheet.html", context, status=400 if spot["bad_box"] else 200)


def _spot(request: HttpRequest) -> dict[str, Any]:
    box = _box_from(request.GET.get("box", ""))
    return {
        "boxes": [box] if box else [],
        "within": _box_from(request.GET.get("within", "")),
        "bad_box": "box" in request.GET and box is None,
    }


def _scales(job: Job, sheet: JobSheet) -> str:
    """JSON. A plan that states no scale has the one that it was fitted at."""
    views, metric = scales_on(job, sheet.ref)
    fitted = {
        p.box.rounded(): Matrix(*p.matrix).scale for p in fitted_report(job).plans if p.ref == sheet.ref
    }
    scaled = [view._replace(inches=view.inches or fitted.get(view.box))._asdict() for view in views]
    return json.dumps({"views": scaled, "metric": metric})


def _box_from(text: str) -> Box | None:
    try:
        box = Box(*map(float, text.split(",")))
    except (TypeError, ValueError):
        return None
    return box if all(map(isfinite, box)) and box.width >= 0 and box.height >= 0 else None


def _findings(job: Job, sheet: JobSheet) -> list[FindingOnSheet]:
    items = item_ids(job)
    return [
        FindingOnSheet(
            finding,
            reverse("job-item", args=[job.pk, items[finding.issue_id]]),
            [q.box.rounded() for q in finding.evidence if (q.file, q.page) == sheet.ref and q.box.area],
        )
        for finding in findings_by_page(job).get(sheet.ref, [])
    ]


def _callouts(job: Job, sheet: JobSheet, sheets: dict[PageRef, JobSheet]) -> list[ViewerMark]:
    return [
        ViewerMark("callout", link.box, link.label, sheets[link.target].url_at(link.title, link.view))
        for link in links_on(job, sheet.ref)
    ]


def _hits(job: Job, sheet: JobSheet, phrase: str) -> list[SearchHit]:
    return hits_on(job, sheet, matches_in(job, phrase, sheet.ref).get(sheet.ref, []))


def _coverage_marks(parts: Sequence[ReadPart], places: Sequence[UncheckedPlace]) -> Iterator[ViewerMark]:
    yield from (ViewerMark("understood", part.box, f"Understood: {part.label}") for part in parts)
    for place in places:
        yield from (
            ViewerMark("unchecked", b, f"Not checked: {place.what}. {place.why}") for b in place.boxes
        )


def _marks(
    sheet: JobSheet,
    findings: Sequence[FindingOnSheet],
    callouts: Sequence[ViewerMark],
    hits: Sequence[SearchHit],
) -> Iterator[ViewerMark]:
    """From the bottom up. Of those that can be clicked, the smaller lies over the larger."""
    yield from sheet.unread_marks
    yield from (ViewerMark("hit", box, hit.found) for hit in hits for box in hit.boxes)
    boxed = [
        ViewerMark("finding", box, each.finding.title, each.url) for each in findings for box in each.boxes
    ]
    yield from sorted([*callouts, *boxed], key=lambda mark: -mark.box.rounded().area)
