"""The real sets in ../shared and their model-labelled keys, where that folder exists."""

import json
from functools import cache
from pathlib import Path

import pymupdf
import pytest

from pipeline.page import PageRef
from pipeline.pdf.content import page_content
from pipeline.read.page import read_sheet
from tests.drawn import link_sheets

DRAWINGS = Path(__file__).parents[2] / "shared" / "drawings"
PERMIT_SET = "downtowner-2017-05-03"
needs_real_sets = pytest.mark.skipif(not DRAWINGS.is_dir(), reason="needs ../shared/drawings")


@cache
def real_set(name):
    """The `LinkedSet`, read without OCR."""
    sheets = []
    for path in sorted((DRAWINGS / name).glob("*.pdf")):
        with pymupdf.open(path) as document:
            sheets += [read_sheet(PageRef(path.name, p.number + 1), page_content(p)) for p in document]
    return link_sheets(sheets)


def key(name):
    return json.loads((DRAWINGS / "keys" / f"{name}.json").read_text())
