"""A job's report as it stands: a pure function of findings, decisions and corrections."""

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from pipeline.model.analysis import Analysis
from pipeline.model.finding import ADDED_PREFIX
from pipeline.model.report import Report, ReviewSummary
from pipeline.plans.by_hand import with_hand_fits
from pipeline.report.publish import Verdict, publish
from review.errors import WrongState
from review.items.listing import gate_items, review_items, review_progress
from review.items.models import Choice, Decision, ItemKind, ReviewItem, RevisedAnalysis, StoredFinding
from review.jobs.models import Job
from review.storage.decoded import decoded

_CLARIFYING = Q(decision=Choice.NEEDS_CLARIFICATION)


def current_report(job: Job) -> Report:
    """The latest version, or a preliminary report. Raises WrongState before the gate has run."""
    if version := job.versions.last():
        return decoded(Report, version.document)
    if not job.analysis:
        raise WrongState(f"There is no report: the job's status is {job.status}.")
    return apply_decisions(job, review_progress(job))


def report_at(job: Job, number: int | None) -> Report:
    """With no number, the report as it stands, with its fits by hand. Raises Http404 for no such version."""
    if number is None:
        return _with_fits(job, current_report(job))
    return decoded(Report, get_object_or_404(job.versions, number=number).document)


def fitted_report(job: Job) -> Report:
    """For its plans as they stand. It is cheap, since it applies no decision."""
    return _with_fits(job, analysis_of(job).report)


def _with_fits(job: Job, report: Report) -> Report:
    """No version stores them, so that one can be undone."""
    if not report.plans:
        return report
    return with_hand_fits(report, [row.fit for row in job.fits.select_related("user")])


def apply_decisions(job: Job, review: ReviewSummary) -> Report:
    made = Decision.objects.filter(item__in=gate_items(job).exclude(finding=None))
    # Most items have only plain answers, of which the last says all. Only the others' histories are loaded.
    verdicts = {
        issue_id: Verdict(Decision(decision=choice).review_state, reason_code, comment)
        for issue_id, choice, reason_code, comment in made.exclude(_CLARIFYING).values_list(
            "item__finding__issue_id", "decision", "reason_code", "comment"
        )
    }
    lasting = made.filter(_CLARIFYING | Q(corrections__isnull=False))
    verdicts |= {
        item.finding.issue_id: verdict_on(item, latest)
        for item in review_items(job).filter(pk__in=lasting.values("item"))
        if item.finding and (latest := item.latest)
    }
    return publish(machine_report(job), verdicts, review)


def verdict_on(item: ReviewItem, decision: Decision) -> Verdict:
    return Verdict(
        state=decision.review_state,
        reason_code=decision.reason_code,
        comment=decision.comment,
        changes=item.changes,
        clarification=item.answer or None,
        open_question=decision.review_state == "unreviewed",
    )


def machine_report(job: Job) -> Report:
    """What the machine found, with what reviewers added, before any decision."""
    report = analysis_of(job).report
    found = (*report.validated_issues, *(row.current for row in added_findings(job)))
    return report.model_copy(update={"validated_issues": found})


def added_findings(job: Job) -> QuerySet[StoredFinding]:
    """By reviewers. A second opinion has a copy of its finding."""
    added = job.findings.filter(issue_id__startswith=ADDED_PREFIX).select_related("rerun")
    return added.exclude(item__kind=ItemKind.SECOND_OPINION)


def analysis_of(job: Job) -> Analysis:
    """After any reruns."""
    revised = RevisedAnalysis.objects.filter(job=job).first()
    return load_analysis((revised or job).analysis)


def load_analysis(sha256: str) -> Analysis:
    return decoded(Analysis, sha256)
