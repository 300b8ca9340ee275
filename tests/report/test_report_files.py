"""The reports of a check are written side by side."""

import errno
import threading
from contextlib import suppress
from types import SimpleNamespace

import pytest

from pipeline.model.errors import PdfFailure, UnwritableOutput
from pipeline.pdf.pool import PdfPool
from pipeline.report.outputs import OUTPUTS
from pipeline.run.local import Checked, no_progress
from pipeline.run.report_files import write_reports
from tests.report.made import report

CHECKED = Checked(report(), SimpleNamespace(pages=()))


@pytest.fixture
def earlier(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/report.html").write_text("earlier")
    return tmp_path / "out/report.html"


def test_a_report_that_ends_after_ctrl_c_does_not_replace_the_earlier_one(monkeypatch, earlier):
    begun, stopped, writers = threading.Event(), threading.Event(), []

    def write(report, store, pdf, out):
        writers.append(threading.current_thread())
        begun.set()
        stopped.wait(30)
        with suppress(PdfFailure):
            pdf.call("os:getpid")
        out.write_text("This page could not be drawn.")

    def interrupt(label, done, total):
        if done:
            begun.wait(30)
            raise KeyboardInterrupt

    monkeypatch.setitem(OUTPUTS, earlier.name, write)
    with pytest.raises(KeyboardInterrupt), PdfPool(1) as pdf:
        write_reports(CHECKED, [earlier.name, "conflicts.json"], None, pdf, earlier.parent, interrupt)
    stopped.set()
    writers[0].join()
    assert earlier.read_text() == "earlier"
    assert {file.name for file in earlier.parent.iterdir()} == {earlier.name, "conflicts.json"}


def test_one_writers_error_is_raised_and_leaves_no_short_file(monkeypatch, earlier):
    def write(report, store, pdf, out):
        out.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setitem(OUTPUTS, earlier.name, write)
    with pytest.raises(UnwritableOutput, match=earlier.name):
        write_reports(CHECKED, [earlier.name, "conflicts.json"], None, None, earlier.parent, no_progress)
    assert earlier.read_text() == "earlier"
    assert {file.name for file in earlier.parent.iterdir()} == {earlier.name, "conflicts.json"}
