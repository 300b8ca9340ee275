"""A job's reruns: which answers call for one, and storing what came of them."""

from pipeline.model.finding import Finding, SuppressedFinding
from pipeline.policy.gate import finding_entries
from pipeline.rerun.plan import Answered, RerunPlan, plan_reruns
from pipeline.rerun.revision import RerunOutput
from pipeline.run.waves.rerun import RerunWave
from review.email.models import EmailKind
from review.email.outbox import queue_email
from review.items.listing import add_items, rank_again, review_items, undecided_blocking
from review.items.models import RerunFinding, RevisedAnalysis
from review.jobs.models import Job, JobStatus
from review.jobs.status import move
from review.reports.current import load_analysis


def reruns_due(job: Job) -> RerunPlan:
    """Nothing can be decided while a job is finalizing, so each of its steps gets the same plan."""
    if job.config.models is None or job.versions.exists() or RevisedAnalysis.objects.filter(job=job).exists():
        return plan_reruns([])
    return plan_reruns(
        Answered(finding, latest.clarification.question, latest.answer)
        for item in review_items(job)
        if (latest := item.latest) and latest.answer and not item.refuted
        if isinstance(finding := item.payload, Finding)
    )


def rerun_wave(job: Job) -> RerunWave:
    return RerunWave(load_analysis(job.analysis), reruns_due(job))


def keep_revision(job: Job, *, revision: RerunOutput, stored: str) -> None:
    """Call in a transaction, with the job locked. `stored` is the revised analysis's hash in storage."""
    RevisedAnalysis.objects.create(job=job, analysis=stored)
    report = revision.analysis.report
    now = {finding.issue_id: finding for finding in report.all_findings}
    # A pass after a corrected sheet may have left a row, which the revision already takes in.
    RerunFinding.objects.filter(finding__job=job, finding__issue_id__in=revision.rerun).delete()
    RerunFinding.objects.bulk_create(
        RerunFinding(
            finding=row, document=now[row.issue_id].model_dump_json(), outcome=_outcome(now[row.issue_id])
        )
        for row in job.findings.filter(issue_id__in=revision.rerun)
    )
    rank_again(job.items.filter(finding__issue_id__in=revision.rerun))
    entries = finding_entries(report, job.config.policy)
    add_items(
        job, [e for e in entries if isinstance(e.payload, Finding) and e.payload.issue_id in revision.added]
    )
    if undecided_blocking(job).exists():
        move(job, JobStatus.NEEDS_REVIEW)
        queue_email(job, EmailKind.REVIEW_REOPENED)


def _outcome(finding: Finding) -> str:
    if not isinstance(finding, SuppressedFinding):
        return RerunFinding.Outcome.STANDS
    refuted = finding.suppressed.by == "verifier"
    return RerunFinding.Outcome.REFUTED if refuted else RerunFinding.Outcome.RESOLVED
