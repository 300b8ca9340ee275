"""Which of a job's findings stand on which page."""

from collections import defaultdict

from pipeline.finding import Finding
from pipeline.page import PageRef
from review.gate.items import gate_items
from review.jobs.models import Job
from review.reports.current import current_report


def findings_by_page(job: Job) -> dict[PageRef, list[Finding]]:
    """In the report's order. Gaps are left out, since each sheet names its own unread parts."""
    found = defaultdict(list)
    for finding in current_report(job).validated_issues:
        if finding.category != "analysis_gap":
            for ref in {PageRef(quote.file, quote.page) for quote in finding.evidence}:
                found[ref].append(finding)
    return dict(found)


def item_ids(job: Job) -> dict[str, int]:
    """By `issue_id`, the review item whose page shows the finding."""
    return dict(gate_items(job).exclude(finding=None).values_list("finding__issue_id", "pk"))
