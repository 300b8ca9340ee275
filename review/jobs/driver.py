"""The Celery driver: runs a job's steps, whatever its waves are."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from django.db import connection, transaction

from pipeline.agents.wave import AgentWave
from pipeline.pdf.pool import shared_pool
from pipeline.waves.sequence import waves_for
from pipeline.waves.wave import Failed, Run, Wave
from review.gate.finalize import complete_job, final_report
from review.gate.opening import open_gate
from review.jobs.advance import advance
from review.jobs.blobs import blobs
from review.jobs.models import Job, JobStatus, Phase, Step, StepState
from review.jobs.status import lock_job, move
from review.jobs.steps import add_steps, finish_step, release_step, renewing, take_step, wake_workers
from review.reports.current import load_analysis

logger = logging.getLogger(__name__)

#: Seconds that a worker stays with one job before it goes to the back of the queue, so that a huge
#: job does not starve a small one, or the sweep.
TURN = 15
#: Decoded wave outputs that a process keeps: about one job's worth, since one can be a whole read set.
CACHED_OUTPUTS = 8


@dataclass(frozen=True)
class Outcome:
    #: The hash of the stored result.
    result: str = ""
    #: Rows to write in the transaction that finishes the step, given the locked job.
    write: Callable[[Job], None] | None = None


def work_on(job_id: int) -> None:
    """Run the job's free steps one after another, with no trip through the broker between them."""
    turn_ends = time.monotonic() + TURN
    while step := take_step(job_id):
        if step.at_once:
            _side_by_side(step, step.at_once, turn_ends)
        else:
            run_step(step)
        if time.monotonic() >= turn_ends:
            wake_workers(job_id, at_most=1)
            return


def _side_by_side(first: Step, at_once: int, turn_ends: float) -> None:
    """Run a wave's steps on threads, since they mostly wait for a model."""
    with ThreadPoolExecutor(at_once) as threads:
        running = {threads.submit(_run_on_thread, first)}
        while running:
            if time.monotonic() >= turn_ends:
                # Another worker can fill the places while this one's last calls end.
                wake_workers(first.job_id, at_most=1)
            elif len(running) < at_once and (step := take_step(first.job_id, beside=first)):
                running.add(threads.submit(_run_on_thread, step))
                continue
            ended, running = wait(running, return_when=FIRST_COMPLETED)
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
        with renewing(step):
            outcome = _PHASES[step.phase](job, step)
        with transaction.atomic():
            job = lock_job(job.pk)
            if finish_step(step, outcome.result) and outcome.write:
                outcome.write(job)
            advance(job.pk)
    except Exception as error:
        logger.exception("%s failed on attempt %d", step, step.attempt)
        release_step(step, f"{type(error).__name__}: {error}".replace("\0", ""))
        advance(step.job_id)


def _started(job: Job) -> Job:
    if job.status == JobStatus.QUEUED:
        with transaction.atomic():
            job = lock_job(job.pk)
            if job.status == JobStatus.QUEUED:
                move(job, JobStatus.RUNNING)
    return job


def _plan(job: Job, step: Step) -> Outcome:
    wave, run = _wave(job, step), _run(job)
    scopes = wave.scopes(run)
    at_once = wave.concurrency(run) if isinstance(wave, AgentWave) else None

    def write(job: Job) -> None:
        add_steps(job, Phase.WORK, step.wave, scopes, at_once=at_once)
        if len(scopes) > 1:
            wake_workers(job.pk)

    return Outcome(write=write)


def _work(job: Job, step: Step) -> Outcome:
    wave = _wave(job, step)
    return Outcome(blobs.add_bytes(wave.result_json.dump_json(wave.work(_run(job), step.scope))))


def _fold(job: Job, step: Step) -> Outcome:
    wave = _wave(job, step)
    results = {
        work.scope: wave.result_json.validate_json(blobs.read(work.result))
        if work.state == StepState.DONE
        else Failed(work.error)
        for work in job.steps.filter(run=step.run, wave=step.wave, phase=Phase.WORK)
    }
    return Outcome(blobs.add_bytes(wave.output_json.dump_json(wave.fold(_run(job), results))))


def _gate(job: Job, step: Step) -> Outcome:
    stored = _output_hash(job, waves_for(job.config)[-1])
    return Outcome(write=partial(open_gate, analysis=load_analysis(stored), stored=stored))


def _finalize(job: Job, step: Step) -> Outcome:
    report = final_report(job)
    stored = blobs.add_bytes(report.model_dump_json(indent=2).encode())
    return Outcome(stored, partial(complete_job, report=report, stored=stored))


_PHASES: dict[str, Callable[[Job, Step], Outcome]] = {
    Phase.PLAN: _plan,
    Phase.WORK: _work,
    Phase.FOLD: _fold,
    Phase.GATE: _gate,
    Phase.FINALIZE: _finalize,
}


def _wave(job: Job, step: Step) -> Wave[Any, Any]:
    return {wave.name: wave for wave in waves_for(job.config)}[step.wave]


def _run(job: Job) -> Run:
    def fetch(wave: Wave[Any, Any]) -> Any:
        return _decoded(wave, _output_hash(job, wave))

    return Run(config=job.config, input=job.input, store=blobs, pdf=shared_pool(), fetch=fetch)


def _output_hash(job: Job, wave: Wave[Any, Any]) -> str:
    return job.steps.get(run=job.run, wave=wave.name, phase=Phase.FOLD, state=StepState.DONE).result


@lru_cache(maxsize=CACHED_OUTPUTS)
def _decoded(wave: Wave[Any, Any], sha256: str) -> Any:
    return wave.output_json.validate_json(blobs.read(sha256))
