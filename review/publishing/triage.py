"""Triage at publication: which findings that nobody has decided go to the shared queue."""

from collections.abc import Collection

from pipeline.model.report import Report
from pipeline.policy.triage import triage
from review.counters.work import count_triage
from review.gate.policy import triage_rules
from review.items.enqueue import enqueue_auto_closed
from review.items.models import ItemStatus
from review.jobs.models import Job, JobEvent


def triage_published(job: Job, report: Report, among: Collection[str] | None = None) -> None:
    """Call in a transaction, with the job locked, once its open items have been auto-closed."""
    rules = triage_rules()
    published = {f.issue_id: f for f in report.validated_issues if f.category != "analysis_gap"}
    if among is not None:
        published = {issue_id: published[issue_id] for issue_id in among if issue_id in published}
    verdicts = [
        (item, triage(published[item.finding.issue_id], rules))
        for item in job.items.filter(status=ItemStatus.AUTO_CLOSED).select_related("finding")
        if item.finding and item.finding.issue_id in published
    ]
    queued = [(item, verdict.reason, verdict.priority) for item, verdict in verdicts if verdict]
    enqueue_auto_closed(queued)
    job.triaged, job.triage_queued = (
        (job.triaged or 0) + len(verdicts),
        (job.triage_queued or 0) + len(queued),
    )
    job.save(update_fields=["triaged", "triage_queued"])
    count_triage(seen=len(verdicts), queued=len(queued))
    JobEvent.objects.create(
        job=job, kind="triaged", detail={"findings": len(verdicts), "queued": len(queued)}
    )
