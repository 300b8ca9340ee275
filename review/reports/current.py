"""A job's report as it stands: a pure function of findings, decisions and corrections."""

from functools import lru_cache

from pipeline.report.publish import Verdict, publish
from pipeline.report.schema import Analysis, Report, ReviewSummary
from review.errors import WrongState
from review.gate.items import review_items, review_progress
from review.gate.models import RevisedAnalysis
from review.jobs.blobs import blobs
from review.jobs.models import Job


def current_report(job: Job) -> Report:
    """The latest version, or a preliminary report. Raises WrongState before the gate has run."""
    if version := job.versions.last():
        return Report.model_validate_json(blobs.read(version.document))
    if not job.analysis:
        raise WrongState(f"There is no report: the job's status is {job.status}.")
    return apply_decisions(job, review_progress(job))


def apply_decisions(job: Job, review: ReviewSummary) -> Report:
    verdicts = {
        item.finding.issue_id: Verdict(
            state=latest.review_state,
            reason_code=latest.reason_code,
            comment=latest.comment,
            changes=item.changes,
            clarification=latest.answer or None,
        )
        for item in review_items(job)
        if item.finding and (latest := item.latest)
    }
    revised = RevisedAnalysis.objects.filter(job=job).first()
    return publish(load_analysis((revised or job).analysis).report, verdicts, review)


@lru_cache(maxsize=8)
def load_analysis(sha256: str) -> Analysis:
    return Analysis.model_validate_json(blobs.read(sha256))
