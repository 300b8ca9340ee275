"""What a worker does to make each kind of download. Each returns the hash of the stored file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from zipfile import ZipFile

from pipeline.files.scratch import scratch_folder
from pipeline.model.errors import PdfFailure
from pipeline.model.finding import Record
from pipeline.model.report import Report
from pipeline.pdf.pool import shared_pool
from pipeline.report.outputs import writer_of
from pipeline.report.rfi_pdf import PrintedRfi, rfi_pdf
from review.downloads.models import Download
from review.downloads.rfi_email import Letter, write_email
from review.jobs.files import keep_bytes, keep_file
from review.jobs.models import Job
from review.reports.files import kept_file
from review.sheets.text_index import all_links, lettering_on
from review.storage.blobs import blobs

RFI_PDF, RFI_EML, RFI_ZIP = "rfi.pdf", "rfi.eml", "rfis.zip"
#: Told how many parts are done, and of how many. It may raise, to end the work for now.
Progress = Callable[[int, int], None]


class ZippedRfi(Record):
    #: The job that drafted it, which keeps its PDF.
    job_id: int
    printed: PrintedRfi


class RfiBundle(Record):
    rfis: tuple[ZippedRfi, ...]


def build(download: Download, progress: Progress) -> str:
    job, source = download.job, blobs.read(download.source)
    if download.kind == RFI_PDF:
        return _rfi_pdf(job, PrintedRfi.model_validate_json(source))
    if download.kind == RFI_EML:
        letter = Letter.model_validate_json(source)
        pdf = blobs.read(_rfi_pdf(job, letter.printed))
        return keep_bytes(job, write_email(letter, pdf, pdf_name(letter.printed)))
    with scratch_folder() as folder:
        out = folder / download.kind
        if download.kind == RFI_ZIP:
            _write_zip(job, RfiBundle.model_validate_json(source), out, progress)
        else:
            write = writer_of(download.kind, partial(all_links, job), partial(lettering_on, job), job.key)
            write(Report.model_validate_json(source), blobs, shared_pool(), out)
        return keep_file(job, out)


def pdf_name(rfi: PrintedRfi) -> str:
    return f"{rfi.rfi_id} rev {rfi.revision}.pdf" if rfi.revision else f"{rfi.rfi_id}.pdf"


def _rfi_pdf(job: Job, rfi: PrintedRfi) -> str:
    try:
        return kept_file(job, RFI_PDF, rfi, lambda: keep_bytes(job, rfi_pdf(rfi, blobs, shared_pool())))
    except PdfFailure as failure:
        raise PdfFailure(f"{rfi.rfi_id}: {failure}") from failure


def _write_zip(job: Job, bundle: RfiBundle, out: Path, progress: Progress) -> None:
    """Each PDF is kept as it is made, so work that was cut off goes on where it stopped."""
    jobs, stored = job.project.jobs.in_bulk({rfi.job_id for rfi in bundle.rfis}), {}
    for done, rfi in enumerate(bundle.rfis):
        progress(done, len(bundle.rfis))
        stored[pdf_name(rfi.printed)] = _rfi_pdf(jobs[rfi.job_id], rfi.printed)
    with ZipFile(out, "w") as archive:
        for name, blob in stored.items():
            archive.write(blobs.path(blob), name)
