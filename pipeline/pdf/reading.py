"""Reads one page into a sheet. Runs in a helper, so that pages are read on every core."""

from pathlib import Path

from pipeline.page import PageRef
from pipeline.pdf.content import page_content
from pipeline.pdf.documents import open_page
from pipeline.read.page import read_sheet
from pipeline.sheet import Sheet


def read_page(path: Path, ref: PageRef) -> Sheet:
    return read_sheet(ref, page_content(open_page(path, ref.page)))
