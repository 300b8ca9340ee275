"""Deciding what a job does next, from its rows alone."""

from django.db import transaction

from pipeline.run.waves.sequence import waves_for
from review.jobs.models import UNFINISHED, Job, JobStatus, Phase, Step, StepState
from review.jobs.status import lock_job, move
from review.jobs.steps import add_finalize_step, add_steps


@transaction.atomic
def advance(job_id: int) -> None:
    """Add the job's next step once all before it have ended. Safe at any time, from any process."""
    job = lock_job(job_id)
    if not job.working or job.steps.filter(state__in=UNFINISHED).exists():
        return
    # A failed scope is its wave's to report. Any other failed step leaves nothing to go on with.
    last = job.steps.filter(run=job.run).exclude(phase=Phase.WORK).last()
    if last and last.state == StepState.FAILED:
        status = JobStatus.FINALIZATION_ERROR if last.phase == Phase.FINALIZE else JobStatus.ERROR
        move(job, status, error=last.error)
    elif job.status == JobStatus.FINALIZING:
        add_finalize_step(job)
    else:
        add_steps(job, *_after(job, last))


def _after(job: Job, last: Step | None) -> tuple[Phase, str]:
    if last and last.phase == Phase.PLAN:
        return Phase.FOLD, last.wave
    folded = set(job.steps.filter(run=job.run, phase=Phase.FOLD).values_list("wave", flat=True))
    behind = folded | skipped_waves(job)
    for wave in waves_for(job.config):
        if wave.name not in behind:
            return Phase.PLAN, wave.name
    return Phase.GATE, ""


def skipped_waves(job: Job) -> set[str]:
    """Those that came in a later release, and that the job had gone past. What followed cannot use them."""
    begun = set(job.steps.filter(run=job.run).order_by().values_list("wave", flat=True).distinct())
    names = [wave.name for wave in waves_for(job.config)]
    last = max((at for at, name in enumerate(names) if name in begun), default=0)
    return set(names[:last]) - begun
