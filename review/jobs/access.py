"""Which jobs a user may see."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from review.accounts.access import Caller, Right, can, require
from review.jobs.models import Job
from review.projects.access import visible_projects


def visible_jobs(user: Caller) -> QuerySet[Job]:
    return _visible(user).select_related("project", "submitted_by")


def get_job(user: Caller, job_id: int) -> Job:
    """Raises PermissionDenied for a role that reads no jobs, and Http404 for someone else's job."""
    return get_object_or_404(_visible(require(user, Right.READ)), pk=job_id)


def _visible(user: Caller) -> QuerySet[Job]:
    if can(user, Right.READ_ALL):
        return Job.objects.all()
    return Job.objects.filter(project__in=visible_projects(user))
