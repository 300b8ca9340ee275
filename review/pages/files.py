"""Crops and downloads. They show confidential drawings, so no shared cache may keep them."""

from functools import partial

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from pipeline.model.errors import PdfFailure
from pipeline.model.finding import Evidence
from pipeline.model.schedule_entry import Schedule
from pipeline.report.crops import Spot, spots_of
from pipeline.report.outputs import OUTPUTS
from pipeline.report.overlay_crops import overlaid
from review.downloads.outputs import output_response
from review.downloads.responses import download_response
from review.items.models import ReviewItem
from review.jobs.access import get_job
from review.jobs.models import Job
from review.pages.report import no_report, version_asked
from review.reports.current import fitted_report, report_at
from review.reports.files import crop_file, overlay_file


@login_required
@require_safe
@cache_control(private=True, no_cache=True)
@conditional_page
def crop(request: HttpRequest, job_id: int, item_id: int, position: int) -> HttpResponseBase:
    job = get_job(request.user, job_id)
    items = job.items.select_related("finding__rerun")
    evidence = _quotes(request, job, get_object_or_404(items, pk=item_id))
    if position >= len(evidence):
        raise Http404
    report = fitted_report(job)
    laid = overlaid(report.plans, evidence) if "overlay" in request.GET else None
    spot = _with_neighbours(evidence[position], evidence, report.schedules)
    try:
        path = overlay_file(job, laid) if laid else crop_file(job, spot, report.schedules)
    except PdfFailure:
        return redirect(static("undrawn.svg"))
    # A stored file is named by the hash of its content.
    return HttpResponse(path.read_bytes(), content_type="image/png", headers={"ETag": f'"{path.name}"'})


@login_required
@require_safe
@cache_control(private=True, no_cache=True)
def download(request: HttpRequest, job_id: int, name: str) -> HttpResponseBase:
    job = get_job(request.user, job_id)
    if name not in OUTPUTS:
        raise Http404
    if not job.analysis:
        return no_report(request, job)
    return output_response(
        job, request.user, name, version_asked(request), partial(download_response, request)
    )


def _with_neighbours(
    quote: Evidence, evidence: tuple[Evidence, ...], schedules: tuple[Schedule, ...]
) -> Spot:
    """Pages picture only the first quote of a spot, so its crop boxes the rest too."""
    spots = spots_of((other for other in evidence if other.box.area), schedules)
    return next((spot for spot in spots if spot[0] == quote), (quote,))


def _quotes(request: HttpRequest, job: Job, item: ReviewItem) -> tuple[Evidence, ...]:
    """A version's findings and RFIs keep their own quotes, whatever has been corrected since."""
    if entry := request.GET.get("entry"):
        entries = job.rfis.filter(finding=item.finding_id)
        return next((each.rfi.evidence for each in entries if str(each.pk) == entry), ())
    version = version_asked(request)
    if version is None:
        return item.payload.evidence
    report = report_at(job, version)
    quotes = {finding.issue_id: finding.evidence for finding in report.validated_issues}
    # The lines of a clean-up list share a number, so the item tells them apart.
    issue_id = item.finding.issue_id if item.finding else None
    quotes |= {rfi.rfi_id: rfi.evidence for rfi in report.rfis if rfi.issue_id == issue_id}
    return quotes.get(request.GET.get("of", ""), ())
