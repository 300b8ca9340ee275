"""The list of a job's sheets."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from review.jobs.access import get_job
from review.pages.so_far import listing
from review.sheets.findings import findings_by_page, item_ids
from review.sheets.pages import SHEETS_A_PAGE, job_sheets

#: Named on each row. The sheet's own page has the rest.
FINDINGS_A_ROW = 3


@login_required
@require_safe
def sheet_list(request: HttpRequest, job_id: int) -> HttpResponse:
    job = get_job(request.user, job_id)
    if not job.analysis:
        return render(request, "sheets/so_far/list.html", listing(job, request.GET.get("page")))
    sheets, findings, items = list(job_sheets(job).values()), findings_by_page(job), item_ids(job)
    manual = sorted((sheet for sheet in sheets if sheet.entry.specification), key=lambda sheet: sheet.ref)
    letters = [sheet for sheet in sheets if sheet.entry.addendum]
    drawn = [sheet for sheet in sheets if not sheet.entry.specification and not sheet.entry.addendum]
    choices = {
        "": ("Sheets" if manual or letters else "All", drawn),
        "specification": ("Specification", manual),
        "addenda": ("Addenda", letters),
        "findings": ("With findings", [sheet for sheet in sheets if sheet.ref in findings]),
        "unread": ("Not fully read", [sheet for sheet in sheets if sheet.entry.unread]),
        "superseded": ("Superseded", [sheet for sheet in sheets if sheet.entry.superseded]),
    }
    show = asked if (asked := request.GET.get("show", "")) in choices else ""
    if not show and not drawn and (manual or letters):
        show = "specification" if manual else "addenda"
    page = Paginator(choices[show][1], SHEETS_A_PAGE).get_page(request.GET.get("page"))
    rows = []
    for sheet in page:
        on_sheet = findings.get(sheet.ref, [])
        named = [(finding, items[finding.issue_id]) for finding in on_sheet[:FINDINGS_A_ROW]]
        rows.append((sheet, named, len(on_sheet) - len(named)))
    context = {
        "job": job,
        "page": page,
        "rows": rows,
        "show": show,
        "choices": [(key, label, len(chosen)) for key, (label, chosen) in choices.items() if chosen],
    }
    return render(request, "sheets/list.html", context)
