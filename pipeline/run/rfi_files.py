"""Writes the RFIs of a run that nobody reviews, with their log."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from pipeline.files.store import BlobStore
from pipeline.model import errors
from pipeline.model.report import Report
from pipeline.pdf.pool import PdfPool
from pipeline.report.rfi_files import log_rows, printed_rfis
from pipeline.report.rfi_log import log_csv, log_xlsx
from pipeline.report.rfi_pdf import rfi_pdf
from pipeline.run.local import Progress, in_parallel
from pipeline.run.writing import make_room, write_whole

RFI_FOLDER = "rfis"


def write_rfis(report: Report, store: BlobStore, pdf: PdfPool, out: Path, progress: Progress) -> None:
    printed = printed_rfis(report, date.today())
    rows, title = log_rows(report, printed), f"{report.project_input.name} · RFI log"
    files: dict[str, Callable[[], bytes]] = {
        **{f"{RFI_FOLDER}/{rfi.rfi_id}.pdf": partial(rfi_pdf, rfi, store, pdf) for rfi in printed},
        "rfi-log.xlsx": partial(log_xlsx, title, rows),
        "rfi-log.csv": partial(log_csv, rows),
    }
    inputs = [store.path(file.sha256) for file in report.project_input.files]
    make_room(targets := [out / name for name in files], inputs)
    in_parallel(
        "Writing RFIs",
        list(files),
        lambda name: write_whole(out / name, lambda draft: draft.write_bytes(files[name]())),
        pdf.size + 1,
        progress,
    )
    # An earlier check into this folder may have drafted more. An earlier issue's keep their numbers.
    last = max(report.reissue.last_rfi_number if report.reissue else 0, len(report.rfis_by_number()))
    for path in out.glob(f"{RFI_FOLDER}/RFI-*.pdf"):
        number = path.stem.removeprefix("RFI-")
        if (
            number.isdecimal()
            and int(number) > last
            and path not in targets
            and not any(map(path.samefile, inputs))
        ):
            with errors.writing(str(path)):
                path.unlink()
