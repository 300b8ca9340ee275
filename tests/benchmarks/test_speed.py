import sys

import pymupdf
import pytest

from benchmarks.speed import large_set, template
from benchmarks.speed.measure import measure
from benchmarks.speed.one_pdf import as_one_pdf
from benchmarks.speed.runs import row
from pipeline.run.api import check
from pipeline.sample.draw import draw_sample


@pytest.mark.slow
def test_the_memory_of_a_command_includes_its_children():
    child = "import time; held = b'x' * 200_000_000; time.sleep(1)"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    assert measure([sys.executable, "-c", parent]).peak > 200_000_000


def test_a_command_that_fails_gives_no_figure():
    with pytest.raises(RuntimeError, match="no such set"):
        measure([sys.executable, "-c", "raise SystemExit('no such ' + 'set')"])


def test_one_pdf_holds_a_set_s_pages_in_order(tmp_path):
    (files := tmp_path / "set").mkdir()
    for name in ("b", "a"):
        with pymupdf.open() as document:
            document.new_page().insert_text((72, 72), name)
            document.save(files / f"{name}.pdf")
    with pymupdf.open(as_one_pdf(files)) as joined:
        assert [page.get_text().strip() for page in joined] == ["a", "b"]


def test_a_row_says_whether_its_target_is_met(capsys):
    assert (row("Slow", 1.3, 1.2), row("Workers", 1.6, 1.5, at_least=True)) == (False, True)
    assert capsys.readouterr().out.splitlines()[0] == "| Slow | 1.30 times | at most 1.2 times | MISSED |"


@pytest.mark.slow
def test_each_building_has_its_own_numbers_and_a_reissue_changes_its_share(pdf, tmp_path, monkeypatch):
    [sample] = draw_sample(tmp_path / "source", pdf)
    monkeypatch.setattr(template, "PERMIT_SET", sample.parent)
    with pymupdf.open(sample) as document:
        sheets = 2 * len(document)
    first, second = (
        check(large_set.build(tmp_path, sheets, changed), model=False, ocr=False).sheet_index
        for changed in (0, 0.25)
    )
    assert len({sheet.number for sheet in first} - {None}) == sheets
    assert len({sheet.content_hash for sheet in first}) == sheets
    changed = [a.content_hash != b.content_hash for a, b in zip(first, second, strict=True)]
    assert sum(changed) == sheets // 4
