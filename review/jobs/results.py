"""The stored results of a wave's scopes."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from pipeline.run.waves.wave import Failed, Wave
from review.jobs.models import Job, Phase, StepState
from review.storage.blobs import blobs

#: A bucket takes far longer to answer than a result takes to decode.
FETCHED_AT_ONCE = 8
#: Results to a thread, at least. Each thread has to connect to a bucket first.
WORTH_A_THREAD = 25


class Results(NamedTuple):
    #: By scope, in their order.
    values: dict[str, Any]
    #: The hash of each that is not `Failed`.
    stored: dict[str, str]


def results_of(job: Job, wave: Wave[Any, Any]) -> Results:
    steps = job.steps.filter(run=job.run, wave=wave.name, phase=Phase.WORK)
    rows = list(steps.values_list("scope", "state", "result", "error"))
    values: dict[str, Any] = {scope: Failed(error) for scope, _, _, error in rows}
    stored = {scope: result for scope, state, result, _ in rows if state == StepState.DONE}
    hashes = list(stored.values())
    with ThreadPoolExecutor(min(1 + len(hashes) // WORTH_A_THREAD, FETCHED_AT_ONCE)) as threads:
        fetched = list(threads.map(blobs.read, hashes))
    values.update(zip(stored, map(wave.result_json.validate_json, fetched), strict=True))
    return Results(values, stored)
