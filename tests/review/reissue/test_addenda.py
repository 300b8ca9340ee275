"""An addendum's letter, laid over a set in the app and on the command line."""

from pathlib import Path

import pytest
from django.urls import reverse
from openpyxl import load_workbook

import pipeline
from conflict_checker.cli import main
from review.reports.current import current_report
from review.sheets.findings import item_ids
from tests.drawn import save
from tests.review.reissue.issuing import faulty, sheet
from tests.review.reissue.lettered import job_with_addendum, letter

WARNING = "Addendum 1, item 1 also names 101A, and may already answer this."


@pytest.mark.slow
def test_a_letter_among_revised_sheets_in_the_app(issuer, client):
    job, rfi = job_with_addendum(issuer)
    report = current_report(job)
    assert report.summary.counts["sheets"] == 2
    assert ([pair.new.number for pair in report.reissue.changed], report.reissue.added) == (["A102"], ())
    close, far = sorted(report.validated_issues, key=lambda finding: finding.sheets)
    assert [[touch.by for touch in finding.addenda] for finding in (close, far)] == [["mark"], ["sheet"]]

    client.force_login(issuer.user)

    def shown(name, *arguments):
        return client.get(reverse(name, args=[job.pk, *arguments])).content.decode()

    assert WARNING in shown("job-item", item_ids(job)[close.issue_id])
    assert WARNING in shown("job-report")
    # It was drafted before the addendum came.
    for name in ("rfi", "rfi-email"):
        assert WARNING in client.get(reverse(name, args=[rfi.pk])).content.decode()
    assert client.get(reverse("rfi-log", args=[job.project_id])).content.decode().count("See addendum") == 1
    assert "Addendum 1, item 1" in shown("job-sheet", 1, 1)
    assert "Addendum 1, item 2" not in shown("job-sheet", 1, 1)
    assert "3 addendum items" in shown("job-sheet", 2, 1)
    changes = shown("job-changes")
    assert all(
        words in changes for words in ("08 Openings", "Reissued", "&lt;b&gt;new", "No sheet or section")
    )
    assert "earlier addenda" not in changes

    job = issuer.partial(more=[sheet("A103")])
    assert "Items of earlier addenda" in shown("job-changes")
    assert WARNING in shown("job-report")


@pytest.mark.slow
def test_a_letter_given_as_revised_on_the_command_line(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    save(Path("set.pdf"), faulty("A101"), sheet("A102"))
    save(Path("addendum.pdf"), letter())
    options = ["--no-model", "--no-ocr", "--no-review", "--out", "out"]
    main(["check", "set.pdf", "--revised", "addendum.pdf", *options])
    assert "Addenda: 3 items, which may answer 1 finding." in capsys.readouterr().out
    report = pipeline.load_report("out")
    assert [touch.words for rfi in report.rfis for touch in rfi.addenda] == [WARNING]
    assert "No sheet number" not in (report.coverage[0].reason or "")
    assert Path("out/report.html").read_text().count(WARNING) == 2
    book = load_workbook("out/findings.xlsx")
    assert list(book["Findings"].values)[1][-1] == WARNING
    rows = {row[1]: row for row in book["Addenda by trade"].values}
    assert rows["Addendum 1, item 1"][:3] == ("08 Openings", "Addendum 1, item 1", "A101")
    assert rows["Addendum 1, item 1"][6] == report.validated_issues[0].issue_id
