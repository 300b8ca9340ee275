"""Crops and RFI PDFs, kept from the first time that they are drawn."""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path

from pipeline.model.finding import Evidence, Record
from pipeline.model.schedule_entry import Schedule
from pipeline.pdf.pool import shared_pool
from pipeline.report.crops import Spot, spot_crop
from pipeline.report.overlay_crops import Overlaid, overlay_crop
from pipeline.report.schedule_crops import schedules_quoted
from review.jobs.files import keep_bytes
from review.jobs.models import Job
from review.storage.blobs import blobs


class _Cropped(Record):
    quotes: tuple[Evidence, ...]
    schedules: tuple[Schedule, ...]


def crop_file(job: Job, spot: Spot, schedules: Sequence[Schedule]) -> Path:
    """A PNG of the quotes on their sheet. Raises PdfFailure where the page cannot be drawn."""

    def build() -> str:
        source = {file.file: file.blob for file in job.input.files}[spot[0].file]
        return keep_bytes(job, spot_crop(spot, blobs.path(source), shared_pool(), schedules))

    return blobs.path(
        kept_file(job, "crop.png", _Cropped(quotes=spot, schedules=schedules_quoted(spot, schedules)), build)
    )


def overlay_file(job: Job, laid: Overlaid) -> Path:
    """A PNG of two plans over each other. Raises PdfFailure where either cannot be drawn."""

    def build() -> str:
        blob = {file.file: file.blob for file in job.input.files}
        sources = {plan.file: blobs.path(blob[plan.file]) for plan in laid.plans}
        return keep_bytes(job, overlay_crop(laid, sources, shared_pool()))

    return blobs.path(kept_file(job, "overlay.png", laid, build))


def kept_file(job: Job, name: str, source: Record, build: Callable[[], str]) -> str:
    """The hash of the stored file, which is built only where that source has none yet."""
    key = {"name": name, "source": hashlib.sha256(source.model_dump_json().encode()).hexdigest()}
    kept = job.outputs.filter(**key).first()
    if kept is None:
        kept, _ = job.outputs.get_or_create(defaults={"blob": build()}, **key)
    return kept.blob
