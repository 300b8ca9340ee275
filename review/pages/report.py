"""A job's report as it stands, and its RFIs."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from pipeline.report.facts import fact_rows
from pipeline.report.outputs import OUTPUTS
from pipeline.report.wording import REPORT_STATES
from review.accounts.access import get_job
from review.jobs.models import Job
from review.pages.exhibit import exhibit, rfi_exhibit
from review.reports.current import current_report

#: One row of pictures keeps a long report quick to scan, and an RFI on one printed page.
ONE_ROW = 3


@login_required
@require_safe
def report_page(request: HttpRequest, job_id: int) -> HttpResponse:
    job = get_job(request.user, job_id)
    if not job.analysis:
        return no_report(request, job)
    report, item_ids = current_report(job), _item_ids(job)
    context = {
        "job": job,
        "report": report,
        "state": REPORT_STATES[report.summary.review.state],
        "gaps": [finding for finding in report.validated_issues if finding.category == "analysis_gap"],
        "findings": [
            (finding, item_id, exhibit(job, item_id, finding, ONE_ROW))
            for finding in report.validated_issues
            if finding.category != "analysis_gap" and (item_id := item_ids[finding.issue_id])
        ],
        "suppressed": [(finding, item_ids.get(finding.issue_id)) for finding in report.suppressed_issues],
        "facts": fact_rows(report),
        "incomplete": [entry for entry in report.coverage if entry.status != "ran"],
        "unread": [sheet for sheet in report.sheet_index if sheet.unread],
        "downloads": list(OUTPUTS),
    }
    return render(request, "report/report.html", context)


@login_required
@require_safe
def rfi_page(request: HttpRequest, job_id: int) -> HttpResponse:
    job = get_job(request.user, job_id)
    if not job.analysis:
        return no_report(request, job)
    report, item_ids = current_report(job), _item_ids(job)
    findings = {finding.issue_id: finding for finding in report.validated_issues}
    context = {
        "job": job,
        "report": report,
        "state": REPORT_STATES[report.summary.review.state],
        "version": job.versions.last(),
        "rfis": [
            (rfi, rfi_exhibit(job, item_ids[rfi.issue_id], findings[rfi.issue_id], rfi.evidence, ONE_ROW))
            for rfi in report.rfis
        ],
    }
    return render(request, "report/rfis.html", context)


def no_report(request: HttpRequest, job: Job) -> HttpResponse:
    return render(request, "report/none.html", {"job": job}, status=409)


def _item_ids(job: Job) -> dict[str, int]:
    return dict(job.items.filter(finding__isnull=False).values_list("finding__issue_id", "pk"))
