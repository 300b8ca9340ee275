"""Writes the reports of a run that nobody reviews."""

from concurrent.futures import CancelledError
from functools import partial
from pathlib import Path
from threading import Event

from pipeline.checks.references.links import links_of
from pipeline.files.store import BlobStore
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef
from pipeline.pdf.pool import PdfPool
from pipeline.report.outputs import writer_of
from pipeline.run.local import Checked, Progress, in_parallel
from pipeline.run.writing import write_whole


def write_reports(
    checked: Checked, names: list[str], store: BlobStore, pdf: PdfPool, out: Path, progress: Progress
) -> None:
    """All at once. A PDF is one long call, so those start first, and the crops fill the time beside them."""
    report, drawings = checked
    texts = {page.ref: page.texts for page in drawings.pages}
    ended = Event()

    def lettering(ref: PageRef) -> list[Box]:
        return [text.box for text in texts.get(ref, ())]

    def draft(name: str, path: Path) -> None:
        writer_of(name, partial(links_of, drawings), lettering)(report, store, pdf, path)
        # Ctrl-C ends the helpers but not this thread, which takes their pages for ones that cannot be drawn.
        if ended.is_set():
            raise CancelledError

    def write(name: str) -> None:
        write_whole(out / name, partial(draft, name))

    in_order = sorted(names, key=lambda name: not name.endswith(".pdf"))
    try:
        in_parallel("Writing reports", in_order, write, len(names), progress)
    finally:
        ended.set()
