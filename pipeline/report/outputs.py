"""The files that a report is delivered as."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pipeline.files.store import BlobStore
from pipeline.model.report import Report
from pipeline.model.sheet_link import SheetLinks
from pipeline.pdf.mark_names import NO_JOB
from pipeline.pdf.pool import PdfPool
from pipeline.report.html import write_html
from pipeline.report.marked_up import Lettering, write_marked_up
from pipeline.report.overlays_pdf import write_overlays
from pipeline.report.schedules import write_schedules
from pipeline.report.workbook import write_workbook

Writer = Callable[[Report, BlobStore, PdfPool, Path], None]
MARKED_UP = "marked-up.pdf"


def write_json(report: Report, store: BlobStore, pdf: PdfPool, out: Path) -> None:
    out.write_text(report.model_dump_json(indent=2) + "\n", encoding="utf-8")


#: Each writer, by the name of its file. The last argument is the path to write.
OUTPUTS: dict[str, Writer] = {
    "conflicts.json": write_json,
    "report.html": write_html,
    MARKED_UP: write_marked_up,
    "findings.xlsx": write_workbook,
    "schedules.xlsx": write_schedules,
    "overlays.pdf": write_overlays,
}


def writer_of(name: str, links: Callable[[], SheetLinks], lettering: Lettering, job: str = NO_JOB) -> Writer:
    """The marked-up set also needs what no report holds: callouts' targets, all words, and the job's key."""
    if name == MARKED_UP:
        return partial(write_marked_up, job=job, links=links(), lettering=lettering)
    return OUTPUTS[name]
