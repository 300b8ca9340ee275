"""The job that a new one follows."""

from review.jobs.models import Job, JobStatus
from review.projects.models import Project


def latest_job(project: Project) -> Job | None:
    """One that failed has no findings, and is passed over."""
    return project.jobs.exclude(status=JobStatus.ERROR, analysis="").first()


def comparable_job(job: Job) -> Job | None:
    """The one before it, or where that has no report yet, the last that has."""
    if job.previous_id is None:
        return None
    return job.project.jobs.filter(pk__lte=job.previous_id).exclude(analysis="").first()
