"""Downloads and crops, built when first asked for."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.finding import Evidence, Record
from pipeline.pdf.pool import shared_pool
from pipeline.report.crops import Spot, spot_crop
from pipeline.report.outputs import OUTPUTS
from review.jobs.blobs import blobs
from review.jobs.models import Job
from review.projects.files import keep_bytes, keep_file
from review.reports.current import report_at


class _Cropped(Record):
    quotes: tuple[Evidence, ...]


def output_file(job: Job, name: str, version: int | None = None) -> Path:
    """One of OUTPUTS, by default for the report as it stands. Raises WrongState where there is none yet."""
    report = report_at(job, version)

    def build() -> str:
        with TemporaryDirectory() as folder:
            OUTPUTS[name](report, blobs, shared_pool(), Path(folder, name))
            return keep_file(job, Path(folder, name))

    return kept_file(job, name, report, build)


def crop_file(job: Job, spot: Spot) -> Path:
    """A PNG of the quotes on their sheet. Raises PdfFailure where the page cannot be drawn."""

    def build() -> str:
        source = {file.file: file.blob for file in job.input.files}[spot[0].file]
        return keep_bytes(job, spot_crop(spot, blobs.path(source), shared_pool()))

    return kept_file(job, "crop.png", _Cropped(quotes=spot), build)


def kept_file(job: Job, name: str, source: Record, build: Callable[[], str]) -> Path:
    key = {"name": name, "source": hashlib.sha256(source.model_dump_json().encode()).hexdigest()}
    kept = job.outputs.filter(**key).first()
    if kept is None:
        kept, _ = job.outputs.get_or_create(defaults={"blob": build()}, **key)
    return blobs.path(kept.blob)
