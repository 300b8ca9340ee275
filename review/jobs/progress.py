"""How far a job's waves have come."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from django.db.models import Count

from pipeline.run.waves.sequence import waves_for
from review.jobs.advance import skipped_waves
from review.jobs.models import Job, Phase, StepState


@dataclass(frozen=True)
class WaveProgress:
    name: str
    label: str
    state: Literal["waiting", "running", "done", "failed"]
    #: Scopes that have ended, the failed ones among them.
    done: int
    failed: int
    #: 0 until the wave has listed its scopes.
    total: int


def wave_progress(job: Job) -> list[WaveProgress]:
    rows = list(job.steps.filter(run=job.run).values_list("wave", "phase", "state").annotate(n=Count("pk")))
    progress, skipped = [], skipped_waves(job)
    for wave in waves_for(job.config):
        counts = Counter({(phase, state): n for name, phase, state, n in rows if name == wave.name})
        failed = counts[Phase.WORK, StepState.FAILED]
        done = counts[Phase.WORK, StepState.DONE] + failed
        total = sum(counts[Phase.WORK, state] for state in StepState)
        if total or (wave.always_listed and wave.name not in skipped):
            progress.append(WaveProgress(wave.name, wave.label, _state(counts), done, failed, total))
    return progress


def _state(counts: Counter[tuple[str, str]]) -> Literal["waiting", "running", "done", "failed"]:
    if counts[Phase.FOLD, StepState.DONE]:
        return "done"
    if counts[Phase.PLAN, StepState.FAILED] or counts[Phase.FOLD, StepState.FAILED]:
        return "failed"
    return "running" if counts.total() > counts[Phase.PLAN, StepState.PENDING] else "waiting"
