"""Against the model-labelled keys in ../shared, where that folder exists."""

import json
from functools import cache
from pathlib import Path

import pymupdf
import pytest

from pipeline.checks.catalogue import CHECKS
from pipeline.page import PageRef
from pipeline.pdf.content import page_content
from pipeline.read.page import read_sheet
from pipeline.read.set import assemble

DRAWINGS = Path(__file__).parents[3] / "shared" / "drawings"
PERMIT_SET = "downtowner-2017-05-03"
pytestmark = pytest.mark.skipif(not DRAWINGS.is_dir(), reason="needs ../shared/drawings")


@cache
def real_set(name):
    sheets = []
    for path in sorted((DRAWINGS / name).glob("*.pdf")):
        with pymupdf.open(path) as document:
            sheets += [read_sheet(PageRef(path.name, p.number + 1), page_content(p)) for p in document]
    return assemble(sheets)


def key(name):
    return json.loads((DRAWINGS / "keys" / f"{name}.json").read_text())


@pytest.mark.parametrize("name", [PERMIT_SET, "madison-facility"])
def test_every_number_and_title_matches_the_key(name):
    read = {sheet.ref: (sheet.number, sheet.title) for sheet in real_set(name).sheets}
    assert read == {(s["file"], s["page"]): (s["number"], s["title"]) for s in key(name)["sheets"]}


def test_the_permit_set_gives_the_keys_index_findings_and_no_others():
    checks = [check for check in CHECKS if check.id.startswith("index.")]
    found = [finding for check in checks for finding in check.run(real_set(PERMIT_SET)).findings]
    keyed = [c for c in key(PERMIT_SET)["conflicts"] if c["check"].startswith("index.")]
    assert sorted((f.check, sorted(f.sheets)) for f in found) == sorted(
        (c["check"], sorted({quote["sheet"] for quote in c["evidence"]})) for c in keyed
    )
