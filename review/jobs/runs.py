"""A job as the waves see it. Its steps in one process share one Run, and so what they derive."""

from collections import OrderedDict
from functools import cache
from threading import Lock
from typing import Any

from django.conf import settings

from pipeline.llm.gateway import Gateway
from pipeline.llm.settings import ModelSettings, Server
from pipeline.pdf.pool import shared_pool
from pipeline.waves.wave import Run, Wave
from review.jobs.blobs import blobs
from review.jobs.ledger import JobLedger
from review.jobs.models import Job, Phase, StepState

#: Runs that a process keeps. Few, since each holds a whole read set.
KEPT_RUNS = 2

_runs: OrderedDict[object, Run] = OrderedDict()
_runs_lock = Lock()


def run_of(job: Job) -> Run:
    # SQLite can give a deleted job's id to another.
    key = (job.pk, job.created_at, job.run, job.config.models is None)
    with _runs_lock:
        _runs[key] = run = _runs.pop(key, None) or _new_run(job)
        if len(_runs) > KEPT_RUNS:
            _runs.popitem(last=False)
        return run


def output_hash(job: Job, wave: Wave[Any, Any]) -> str:
    return job.steps.get(run=job.run, wave=wave.name, phase=Phase.FOLD, state=StepState.DONE).result


def _new_run(job: Job) -> Run:
    decoding = Lock()

    @cache
    def decoded(wave: Wave[Any, Any]) -> Any:
        return wave.output_json.validate_json(blobs.read(output_hash(job, wave)))

    def fetch(wave: Wave[Any, Any]) -> Any:
        # Threads that start together would each decode the set.
        with decoding:
            return decoded(wave)

    return Run(job.config, job.input, blobs, shared_pool(), fetch=fetch, gateway=_gateway(job))


def _gateway(job: Job) -> Gateway:
    models, server = job.config.models, settings.MODEL_SERVER
    if models is None or server is None:
        # With no stage it calls nothing, so a worker that has no server never tries the default one.
        models, server = ModelSettings(stages={}), Server()
    return Gateway(server, models, JobLedger(job.pk, models))
