"""The job that a new one follows."""

from django.db.models import QuerySet

from review.jobs.models import Job, JobStatus
from review.projects.models import Project


def issues_of(project: Project) -> QuerySet[Job]:
    """Newest first. A job that was cancelled, or that failed and has no findings, is passed over."""
    return project.jobs.exclude(status=JobStatus.ERROR, analysis="").exclude(status=JobStatus.CANCELLED)


def latest_job(project: Project) -> Job | None:
    return issues_of(project).first()


def comparable_job(job: Job) -> Job | None:
    """The one before it, or where that has no report yet, the last that has."""
    if job.previous_id is None:
        return None
    # A report that was compared with a job stays so, though that job is cancelled later.
    among = job.project.jobs if job.analysis else issues_of(job.project)
    return among.filter(pk__lte=job.previous_id).exclude(analysis="").first()
