"""Writes the reports of a run that nobody reviews."""

from functools import partial
from pathlib import Path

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

    def lettering(ref: PageRef) -> list[Box]:
        return [text.box for text in texts.get(ref, ())]

    def write(name: str) -> None:
        writer = writer_of(name, partial(links_of, drawings), lettering)
        write_whole(out / name, partial(writer, report, store, pdf))

    in_order = sorted(names, key=lambda name: not name.endswith(".pdf"))
    in_parallel("Writing reports", in_order, write, len(names), progress)
