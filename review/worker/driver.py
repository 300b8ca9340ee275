"""The Celery driver: runs a job's steps, whatever its waves are."""

import logging
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.db import connection, transaction

from pipeline.llm.prompt_files import prompt_versions
from pipeline.model.sheet import Sheet
from pipeline.reissue.findings import compare
from pipeline.run.waves.read import READ
from pipeline.run.waves.rerun import RerunWave
from pipeline.run.waves.sequence import waves_for
from pipeline.run.waves.wave import Failed, Wave
from review.jobs.advance import advance
from review.jobs.files import keep_bytes
from review.jobs.log_context import logging_for
from review.jobs.models import UNFINISHED, Job, JobStatus, Phase, Step
from review.jobs.results import results_of
from review.jobs.runs import fold_wave, output_hash, run_of, store_workings
from review.jobs.status import lock_job, move
from review.jobs.steps import (
    add_steps,
    finish_step,
    is_last_chance,
    renewing,
    take_step,
    wake_workers,
)
from review.publishing.finalize import complete_job, final_report
from review.publishing.reruns import keep_revision, rerun_wave, reruns_due
from review.reissue.earlier import comparable_job
from review.reissue.reuse import kept_results
from review.reports.current import current_report, load_analysis
from review.sheets.so_far import list_reading
from review.sheets.text_index import keep_text_index
from review.worker.gate import open_gate
from review.worker.retries import retry_or_fail
from review.worker.turns import Turn

logger = logging.getLogger(__name__)

#: Seconds between looks for a place in a model wave that another worker has given up.
LOOK_EVERY = 0.25
#: Steps in hand beyond a stage's places. They draw their pictures while the others' calls are under way.
AHEAD = 4


@dataclass(frozen=True)
class StepOutcome:
    #: The hash of the stored result.
    result: str = ""
    #: Rows to write in the transaction that finishes the step, given the locked job.
    write: Callable[[Job], None] | None = None
    reuse_key: str = ""


def work_on(job_id: int) -> None:
    """Run the job's free steps one after another, with no trip through the broker between them."""
    turn = Turn(job_id)
    while step := take_step(job_id):
        if step.at_once:
            _side_by_side(step, step.at_once, turn)
        else:
            run_step(step)
        if turn.ends_with(step):
            break
    turn.hand_over()


def _side_by_side(first: Step, at_once: int, turn: Turn) -> None:
    """Run a wave's steps on threads, since they mostly wait for a model."""
    with ThreadPoolExecutor(at_once) as threads:
        running = {threads.submit(_run_on_thread, first)}
        while running:
            if leaving := turn.ends_with(first):
                # Another worker can fill the places while this one's last calls end.
                turn.hand_over()
            elif len(running) < at_once and (step := take_step(first.job_id, beside=first)):
                running.add(threads.submit(_run_on_thread, step))
                continue
            looking = len(running) < at_once and not leaving
            ended, running = wait(running, LOOK_EVERY if looking else None, FIRST_COMPLETED)
            for future in ended:
                future.result()


def _run_on_thread(step: Step) -> None:
    try:
        run_step(step)
    finally:
        connection.close()


def run_step(step: Step) -> None:
    try:
        job = _started(step.job)
        with logging_for(job.pk), renewing(step):
            outcome = _PHASES[step.phase](job, step)
            store_workings(job)
        with transaction.atomic():
            job = lock_job(job.pk)
            if finish_step(step, outcome.result, outcome.reuse_key) and outcome.write:
                outcome.write(job)
            # Most steps have others behind them, and need not load the job a second time to learn it.
            if not job.steps.filter(state__in=UNFINISHED).exists():
                advance(job.pk)
        logger.info("%s ended", step)
    except Exception as error:
        if not Job.objects.filter(pk=step.job_id).exists():
            logger.info("%s was dropped: its project was deleted", step)
            return
        logger.exception("%s failed on attempt %d", step, step.attempt)
        retry_or_fail(step, error)
        advance(step.job_id)


def _started(job: Job) -> Job:
    if job.status == JobStatus.QUEUED:
        with transaction.atomic():
            job = lock_job(job.pk)
            if job.status == JobStatus.QUEUED:
                _settle_models(job)
                move(job, JobStatus.RUNNING)
    return job


def _settle_models(job: Job) -> None:
    """The project may have forbidden models, or a release changed the prompts, while the job was queued."""
    if job.project.forbid_models:
        job.config_json |= {"use_model": False, "models": None}
    job.prompt_versions = prompt_versions() if job.config.models else {}
    job.save(update_fields=["config_json", "prompt_versions"])


def _plan(job: Job, step: Step) -> StepOutcome:
    wave, run = _wave(job, step), run_of(job)
    scopes = wave.scopes(run)
    at_once = wave.concurrency(run) + AHEAD if wave.asks_models and run.config.models else None
    kept = kept_results(job, wave, run)

    def write(job: Job) -> None:
        add_steps(job, Phase.WORK, step.wave, scopes, at_once=at_once, kept=kept)
        # The checks take less time than another worker would need to decode the set.
        if wave is READ and len(scopes) - len(kept) > 1:
            wake_workers(job.pk)

    return StepOutcome(write=write)


def _work(job: Job, step: Step) -> StepOutcome:
    wave, run = _wave(job, step), run_of(job)
    if not wave.has_scope(run, step.scope):
        return StepOutcome()
    result = wave.work(run, step.scope)
    stored = keep_bytes(job, wave.result_json.dump_json(result))
    write = partial(list_reading, sheet=result, stored=stored) if isinstance(result, Sheet) else None
    return StepOutcome(stored, write, wave.reuse_key(run, step.scope, result))


def _fold(job: Job, step: Step) -> StepOutcome:
    wave, run = _wave(job, step), run_of(job)
    steps = job.steps.filter(run=job.run, wave=wave.name, phase=Phase.WORK)
    if not all(wave.has_scope(run, scope) for scope in steps.values_list("scope", flat=True)):
        return StepOutcome(write=partial(_plan_again, wave=wave.name))
    return StepOutcome(fold_wave(job, wave))


def _plan_again(job: Job, *, wave: str) -> None:
    """The release changed in the middle of the wave. Its calls stay in the ledger."""
    job.steps.filter(run=job.run, wave=wave).delete()
    add_steps(job, Phase.PLAN, wave)


def _gate(job: Job, step: Step) -> StepOutcome:
    stored = output_hash(job, waves_for(job.config)[-1])
    analysis = load_analysis(stored)
    keep_text_index(job, run_of(job).output(READ))
    if earlier := comparable_job(job):
        report = compare(analysis.report, current_report(earlier), run_of(job).output(READ))
        analysis = analysis.model_copy(update={"report": report})
        stored = keep_bytes(job, analysis.model_dump_json().encode())

    def write(job: Job) -> None:
        job.previous = earlier
        job.save(update_fields=["previous"])
        open_gate(job, analysis=analysis, stored=stored)
        if job.in_review:
            # By the end of a review the credit or the key may be mended, so reruns try again.
            Job.objects.filter(pk=job.pk).update(calls_stopped="")

    return StepOutcome(write=write)


def _finalize(job: Job, step: Step) -> StepOutcome:
    if reruns_due(job).reruns:
        return _fold_reruns(job, step)
    report = final_report(job, run_of(job).gateway)
    return StepOutcome(write=partial(complete_job, report=report))


def _fold_reruns(job: Job, step: Step) -> StepOutcome:
    wave = rerun_wave(job)
    results = results_of(job, wave).values
    if is_last_chance(step):
        # Whatever stopped the earlier attempts must cost the reruns, and not the report.
        results = dict.fromkeys(results, Failed(step.error))
    revision = wave.fold(run_of(job), results)
    stored = keep_bytes(job, revision.analysis.model_dump_json().encode())
    return StepOutcome(stored, partial(keep_revision, revision=revision, stored=stored))


_PHASES: dict[str, Callable[[Job, Step], StepOutcome]] = {
    Phase.PLAN: _plan,
    Phase.WORK: _work,
    Phase.FOLD: _fold,
    Phase.GATE: _gate,
    Phase.FINALIZE: _finalize,
}


def _wave(job: Job, step: Step) -> Wave[Any, Any]:
    if step.wave == RerunWave.name:
        return rerun_wave(job)
    return {wave.name: wave for wave in waves_for(job.config)}[step.wave]
