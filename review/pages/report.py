"""A job's report, as it stands or at an earlier version."""

from typing import Any, NamedTuple

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from pipeline.model.finding import Finding
from pipeline.model.report import Report
from pipeline.model.rfi import Amendment
from pipeline.plans.overlays import shared_floor
from pipeline.report.by_trade import for_trade, trade_counts
from pipeline.report.checklist import checklist_lines
from pipeline.report.opening import Opening, opening_of
from pipeline.report.outputs import OUTPUTS
from pipeline.report.wording import report_state
from review.accounts.access import report_for
from review.jobs.access import get_job
from review.jobs.models import Job, JobStatus
from review.pages.evidence import EvidenceView, evidence_view, published_evidence
from review.pages.paging import page_of
from review.pages.trades import trade_asked, trade_filter
from review.reports.current import report_at
from review.sheets.findings import item_ids
from review.sheets.pages import job_sheets


class Row(NamedTuple):
    #: The id of its section.
    part: str
    bundle: str
    finding: Finding


@login_required
@require_safe
def report_page(request: HttpRequest, job_id: int) -> HttpResponse:
    job = get_job(request.user, job_id)
    if not job.analysis:
        return no_report(request, job)
    whole, trade = report_for(request.user, report_at(job, version_asked(request))), trade_asked(request)
    report, items = for_trade(whole, trade), item_ids(job)
    amended, opening = report.last_amendments(), opening_of(report)
    page = page_of(request, _rows(report, opening), anchors=lambda row: (row.part, row.finding.issue_id))

    def shown(part: str, bundle: str = "") -> list[tuple[Finding, int, EvidenceView, Amendment | None]]:
        return [
            (finding, item_id, _exhibit(job, item_id, finding, report), amended.get(finding.issue_id))
            for *place, finding in page
            if place == [part, bundle] and (item_id := items[finding.issue_id])
        ]

    bundles = ((name, len(bundle), shown("cleanup", name)) for name, bundle in opening.cleanup.items())
    suppressed = (row.finding for row in page if row.part == "suppressed")
    context = _frame(job, report) | {
        **trade_filter(trade, trade_counts(whole.validated_issues)),
        **_earlier(request, report),
        **_amendments(request, report),
        "opening": opening,
        "page": page,
        "findings": shown("findings"),
        "cleanup": [bundle for bundle in bundles if bundle[-1]],
        "suppressed": [(f, items.get(f.issue_id), amended.get(f.issue_id)) for f in suppressed],
        "sheet_urls": {ref: sheet.url for ref, sheet in job_sheets(job).items()},
        "overlaid": {r.finding.issue_id for r in page if shared_floor(report.plans, r.finding.evidence)},
        "checklist": checklist_lines(whole),
        "downloads": list(OUTPUTS),
    }
    return render(request, "report/report.html", context)


def no_report(request: HttpRequest, job: Job) -> HttpResponse:
    return render(request, "report/none.html", {"job": job}, status=409)


def version_asked(request: HttpRequest) -> int | None:
    try:
        return int(request.GET["version"]) if "version" in request.GET else None
    except ValueError:
        raise Http404 from None


def _rows(report: Report, opening: Opening) -> list[Row]:
    """The three lists of findings are paged as one."""
    return [
        *(Row("findings", "", finding) for finding in opening.findings),
        *(Row("cleanup", name, finding) for name, bundle in opening.cleanup.items() for finding in bundle),
        *(Row("suppressed", "", finding) for finding in report.suppressed_issues),
    ]


def _earlier(request: HttpRequest, report: Report) -> dict[str, Any]:
    """The macro takes a report, so it gets one that holds only this page."""
    page = page_of(request, (*report.unchecked_issues, *report.fixed_issues), name="earlier")
    only = {"unchecked_issues": tuple(page), "fixed_issues": ()}
    return {"earlier": page, "with_earlier": report.model_copy(update=only)}


def _amendments(request: HttpRequest, report: Report) -> dict[str, Any]:
    """The newest are on the first page."""
    page = page_of(request, report.amendments[::-1], name="changes")
    return {"amendments": page, "with_amendments": report.model_copy(update={"amendments": (*page,)[::-1]})}


def _frame(job: Job, report: Report) -> dict[str, Any]:
    versions = list(job.versions.all())
    superseded = report.version < len(versions)
    # Links from an earlier version stay within it.
    pinned = f"?version={report.version}" if superseded else ""
    return {
        "job": job,
        "report": report,
        "state": report_state(report),
        "versions": versions,
        "superseded": superseded,
        "pinned": pinned,
        "rfis_url": reverse("job-rfis", args=[job.pk]) + pinned,
        "may_flag": job.status == JobStatus.DONE and not superseded,
    }


def _exhibit(job: Job, item_id: int, finding: Finding, report: Report) -> EvidenceView:
    if report.summary.review.state == "preliminary":
        return evidence_view(job, item_id, finding, report)
    return published_evidence(job, item_id, finding, report.version, report)
