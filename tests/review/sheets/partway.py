"""A job in the middle of its reading."""

from review.jobs.advance import advance
from review.jobs.models import Phase, StepState
from review.jobs.steps import take_step
from review.worker.driver import run_step


def read_pages(job, *scopes):
    """Plans the reading, if that is still to do, and ends these pages' steps while others hold the rest."""
    advance(job.pk)
    if job.steps.filter(phase=Phase.PLAN, state=StepState.PENDING).exists():
        run_step(take_step(job.pk))
    held = job.steps.filter(phase=Phase.WORK, state=StepState.PENDING).exclude(scope__in=scopes)
    held = job.steps.filter(pk__in=list(held.values_list("pk", flat=True)))
    held.update(state=StepState.RUNNING)
    while job.steps.filter(scope__in=scopes, state=StepState.PENDING).exists():
        run_step(take_step(job.pk))
    held.update(state=StepState.PENDING)
    job.refresh_from_db()
    return job
