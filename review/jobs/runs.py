"""A job as the waves see it. Its steps in one process share one Run, and so what they derive."""

import gc
from collections import OrderedDict
from threading import Event, Lock
from typing import Any

from django.conf import settings

from pipeline.llm.gateway import Gateway
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.model_settings import ModelSettings, Server
from pipeline.pdf.pool import shared_pool
from pipeline.run.waves.read import READ
from pipeline.run.waves.wave import Run, Wave
from review.jobs.advance import skipped_waves
from review.jobs.files import keep_bytes
from review.jobs.ledger import JobLedger
from review.jobs.models import WORKING, Job, Phase, StepState
from review.jobs.read_set import fold_readings, load_read_set
from review.jobs.results import results_of
from review.jobs.workings import keep_workings
from review.storage.blobs import blobs
from review.storage.outages import comes_from_storage

#: Runs that a process keeps. Few, since each holds a whole read set.
KEPT_RUNS = 2


class _Outputs:
    """The finished waves' outputs. Each is decoded once, and not at all where it was folded."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._lock = Lock()
        self._decoded: dict[str, Any] = {}
        #: With its hash, since an attempt that lost its lease may have folded something else.
        self.folded: dict[tuple[str, str], Any] = {}

    def fetch(self, wave: Wave[Any, Any]) -> Any:
        # Threads that start together would each decode the set.
        with self._lock:
            if wave.name not in self._decoded:
                self._decoded[wave.name] = self._load(wave)
            return self._decoded[wave.name]

    def _load(self, wave: Wave[Any, Any]) -> Any:
        if wave.name in skipped_waves(self._job):
            return wave.output_if_skipped()
        stored = output_hash(self._job, wave)
        if folded := self.folded.pop((wave.name, stored), None):
            return folded
        data = blobs.read(stored)
        return load_read_set(self._job, data) if wave is READ else wave.output_json.validate_json(data)

    @property
    def read_set(self) -> DrawingSet | None:
        """None until a step of this process has asked for it."""
        return self._decoded.get(READ.name)


_runs: OrderedDict[tuple[object, ...], tuple[Run, _Outputs]] = OrderedDict()
_runs_lock = Lock()
#: Set while a run that was dropped may still be in memory.
_dropped = Event()


def run_of(job: Job) -> Run:
    return _kept(job)[0]


def forget_ended_runs() -> None:
    """Frees the sets of jobs that no worker has a move in, and those that made room for others."""
    working = set(Job.objects.filter(status__in=WORKING).values_list("pk", flat=True))
    with _runs_lock:
        for key in [key for key in _runs if key[0] not in working]:
            del _runs[key]
            _dropped.set()
    if _dropped.is_set():
        _dropped.clear()
        # A run and what it has derived point at each other.
        gc.collect()


def fold_wave(job: Job, wave: Wave[Any, Any]) -> str:
    """Returns the hash of its stored output."""
    run, outputs = _kept(job)
    if wave is READ:
        output, data = fold_readings(job, run)
    else:
        output = wave.fold(run, results_of(job, wave).values)
        data = wave.output_json.dump_json(output)
    stored = keep_bytes(job, data)
    outputs.folded[wave.name, stored] = output
    return stored


def store_workings(job: Job) -> None:
    if drawings := _kept(job)[1].read_set:
        keep_workings(job, drawings.workings)


def output_hash(job: Job, wave: Wave[Any, Any]) -> str:
    return job.steps.get(run=job.run, wave=wave.name, phase=Phase.FOLD, state=StepState.DONE).result


def _key(job: Job) -> tuple[object, ...]:
    # SQLite can give a deleted job's id to another.
    return job.pk, job.created_at, job.run, job.config_json.get("models") is None


def _kept(job: Job) -> tuple[Run, _Outputs]:
    key = _key(job)
    with _runs_lock:
        _runs[key] = kept = _runs.pop(key, None) or _new_run(job)
        if len(_runs) > KEPT_RUNS:
            _runs.popitem(last=False)
            _dropped.set()
        return kept


def _new_run(job: Job) -> tuple[Run, _Outputs]:
    outputs = _Outputs(job)
    run = Run(job.config, job.input, blobs, shared_pool(), outputs.fetch, _gateway(job), comes_from_storage)
    return run, outputs


def _gateway(job: Job) -> Gateway:
    models, server = job.config.models, settings.MODEL_SERVER
    if models is None or server is None:
        # With no stage it calls nothing, so a worker that has no server never tries the default one.
        models, server = ModelSettings(stages={}), Server()
    return Gateway(server, models, JobLedger(job.pk, models))
