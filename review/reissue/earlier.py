"""The job that a new one follows."""

from pipeline.reissue.findings import compare
from pipeline.report.schema import Analysis
from review.jobs.models import Job, JobStatus
from review.projects.models import Project
from review.reports.current import current_report


def latest_job(project: Project) -> Job | None:
    """One that failed has no findings, and is passed over."""
    return project.jobs.exclude(status=JobStatus.ERROR, analysis="").first()


def comparable_job(job: Job) -> Job | None:
    """The one before it, or where that has no report yet, the last that has."""
    if job.previous_id is None:
        return None
    return job.project.jobs.filter(pk__lte=job.previous_id).exclude(analysis="").first()


def compared(analysis: Analysis, earlier: Job | None) -> Analysis:
    if earlier is None:
        return analysis
    return analysis.model_copy(update={"report": compare(analysis.report, current_report(earlier))})
