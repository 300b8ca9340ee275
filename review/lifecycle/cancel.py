"""Stopping a job for good."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from review.accounts.access import Caller, Right, can, require
from review.accounts.models import User
from review.errors import WrongState
from review.items.listing import close_all
from review.jobs.models import UNFINISHED, Job, JobStatus, StepState
from review.jobs.status import lock_job, move
from review.precedents.models import Precedent
from review.projects.models import Project
from review.reissue.earlier import issues_of


def may_cancel(user: Caller, job: Job) -> bool:
    return can(user, Right.DECIDE) or (can(user, Right.SUBMIT) and job.submitted_by_id == user.pk)


def cancellable(job: Job) -> bool:
    return job.status not in (JobStatus.DONE, JobStatus.CANCELLED) and not job.versions.exists()


@transaction.atomic
def cancel_job(*, job: Job, user: User) -> Job:
    """A job that is already cancelled is left as it is."""
    if not may_cancel(require(user, Right.SUBMIT), job):
        raise PermissionDenied("Only whoever submitted a job, or a moderator, may cancel it.")
    job = lock_job(job.pk)
    if job.status == JobStatus.CANCELLED:
        return job
    if not cancellable(job):
        raise WrongState("Cannot cancel: the job's report is published.")
    move(job, JobStatus.CANCELLED, actor=user)
    # A worker in the middle of a step is refused its next model call, and then cannot save its result.
    job.calls_stopped = "cancelled"
    job.save(update_fields=["calls_stopped"])
    job.steps.filter(state__in=UNFINISHED).update(state=StepState.CANCELLED, finished_at=timezone.now())
    close_all(job)
    _step_out_of_line(job)
    Precedent.objects.filter(opinion__job=job).update(opinion=None)
    return job


def _step_out_of_line(job: Job) -> None:
    """Later jobs follow the one before it, unless their reports have already been compared with it."""
    # A set that is arriving now has chosen its previous issue under this lock.
    project = Project.objects.select_for_update(no_key=True).get(pk=job.project_id)
    job.reissues.filter(analysis="").update(previous=issues_of(project).filter(pk__lt=job.pk).first())
