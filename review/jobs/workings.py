"""Stores what a job's steps recalled, for the project's next job. Each answer is a line, after its key."""

import hashlib
import logging
from contextlib import suppress

from pipeline.model.workings import Workings
from review.jobs.files import keep_bytes
from review.jobs.models import Job
from review.storage.blobs import blobs

logger = logging.getLogger(__name__)

#: Their name among the job's outputs.
WORKINGS = "workings"


def keep_workings(job: Job, workings: Workings) -> None:
    """Call after each step, since the next may be another worker's."""
    if used := workings.take_used():
        stored = keep_bytes(job, b"\n".join(map(b" ".join, used.items())))
        job.outputs.get_or_create(name=WORKINGS, source=stored, defaults={"blob": stored})


def earlier_workings(job: Job) -> dict[bytes, bytes]:
    """The last checked job's, which in a later pass is this one. Never another project's."""
    last = job.project.jobs.filter(pk__lte=job.pk).exclude(analysis="").only("pk").first()
    kept = last.outputs.filter(name=WORKINGS).values_list("blob", flat=True) if last else ()
    lines = (line.partition(b" ") for sha256 in kept for line in _lines(sha256))
    return {key: answer for key, _, answer in lines}


def _lines(sha256: str) -> list[bytes]:
    """None of a file that is missing or damaged, since all that it held can be worked out again."""
    with suppress(FileNotFoundError):
        data = blobs.read(sha256)
        if hashlib.sha256(data).hexdigest() == sha256:
            return data.split(b"\n")
    logger.warning("The stored working %s is missing or damaged, so its work is done again", sha256)
    return []
