"""The Changes tab: the sheets that changed, and a page for each."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from pipeline.reissue.changes.records import SheetChanges
from pipeline.report.addenda import item_rows
from review.errors import WrongState
from review.jobs.access import get_job
from review.pages.tiles import tile_response
from review.reissue.changes import (
    ChangedSheet,
    IssueComparison,
    comparison_of,
    kept_changes,
    overlay_tile,
    sheet_changes,
)
from review.reports.current import current_report, machine_report
from review.sheets.marks import ViewerMark
from review.sheets.pages import job_sheets
from review.sheets.tiles import Tile


@login_required
@require_safe
def sheet_list(request: HttpRequest, job_id: int) -> HttpResponse:
    job = get_job(request.user, job_id)
    try:
        comparison = comparison_of(job)
    except WrongState as refusal:
        return render(request, "changes/list.html", {"job": job, "nothing": refusal})
    kept = kept_changes(comparison)
    rows = [(sheet, kept.get(sheet.key)) for sheet in comparison.changed]
    context = {"job": job, "comparison": comparison, "rows": rows, **_addenda(comparison)}
    return render(request, "changes/list.html", context)


def _addenda(comparison: IssueComparison) -> dict[str, object]:
    """The items of the letters that came with this issue, and those of the earlier ones."""
    known = {e.content_hash for e in machine_report(comparison.earlier).sheet_index if e.addendum}
    sheets = job_sheets(comparison.job)
    new = {ref for ref, sheet in sheets.items() if sheet.entry.content_hash not in known}
    rows = item_rows(current_report(comparison.job))
    return {
        "new_items": [row for row in rows if row.item.places[0].ref in new],
        "earlier_items": [row for row in rows if row.item.places[0].ref not in new],
        "sheet_urls": {ref: sheet.url for ref, sheet in sheets.items()},
    }


@login_required
@require_safe
def sheet_page(request: HttpRequest, job_id: int, place: int, page: int) -> HttpResponse:
    """With `?row`, only the sheet's row of the list."""
    comparison, sheet = _changed(request, job_id, place, page)
    changes = sheet_changes(comparison, sheet)
    if "row" in request.GET:
        return render(request, "changes/row.html", {"sheet": sheet, "changes": changes})
    at = comparison.changed.index(sheet)
    context = {
        "job": comparison.job,
        "earlier": comparison.earlier,
        "sheet": sheet,
        "changes": changes,
        "before": comparison.changed[at - 1] if at else None,
        "after": next(iter(comparison.changed[at + 1 :]), None),
        "marks": [ViewerMark("cloud", box, "Revision cloud") for box in changes.clouds],
        "lists": _lists(changes),
    }
    return render(request, "changes/sheet.html", context)


@login_required
@require_safe
def tile(
    request: HttpRequest, job_id: int, place: int, page: int, level: int, x: int, y: int
) -> HttpResponse:
    return tile_response(lambda: overlay_tile(*_changed(request, job_id, place, page), Tile(level, x, y)))


def _changed(
    request: HttpRequest, job_id: int, place: int, page: int
) -> tuple[IssueComparison, ChangedSheet]:
    try:
        comparison = comparison_of(get_job(request.user, job_id))
    except WrongState:
        raise Http404 from None
    return comparison, comparison.at(place, page)


def _lists(changes: SheetChanges) -> list[tuple[str, object, bool]]:
    """Each list's heading, its changes, and whether it starts open."""
    of_kind = {k: [c for c in changes.texts if c.kind == k] for k in ("wording", "added", "removed")}
    outside = [c for group in (changes.texts, changes.linework) for c in group if not c.clouded]
    lists: list[tuple[str, object, bool]] = []
    if changes.clouds:
        lists.append(("Outside every cloud", outside, True))
    if changes.compared_text:
        lists.append(("Changed values", changes.values, True))
        lists.append(("Changed wording", of_kind["wording"], True))
        lists.append(("Added text", of_kind["added"], False))
        lists.append(("Removed text", of_kind["removed"], False))
    if changes.compared_linework:
        lists.append(("Changed linework", changes.linework, False))
    return lists
