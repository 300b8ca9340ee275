"""The opening, in each of the three places that show it."""

import re
from html import unescape

import pytest
from django.utils.html import strip_tags
from openpyxl import load_workbook

from pipeline.model.analysis import Analysis
from pipeline.model.report import CheckCoverage, Reissue, SheetPair, UncheckedFinding, UnreadPart
from pipeline.report.opening import WORST, opening_of
from pipeline.report.outputs import OUTPUTS
from tests.report.made import blue_patch, entry, finding, report, stored
from tests.review.factories import make_job, open_job
from tests.review.pages.browsing import read, stored_input


def reissued(files):
    return report(
        finding(1, change="still_open", title="A dead callout"),
        finding(2, severity="critical", change="new", title="A weak beam", disciplines=("structural",)),
        finding(3, change="still_open", title="Another dead callout"),
        files=files,
        sheet_index=(entry(unread=(UnreadPart(reason="A scan."),)), entry("A102", page=2, superseded=True)),
        coverage=(CheckCoverage(check="member.size", status="not_run"),),
        fixed_issues=(finding(8, title="A mended door"),),
        unchecked_issues=(UncheckedFinding(**finding(9).model_dump(), why_unchecked="A200 is absent."),),
        reissue=Reissue(
            previous_name="Permit", changed=(SheetPair(old=entry(), new=entry()),), absent=(entry("A200"),)
        ),
    )


@pytest.fixture(params=["report.html", "findings.xlsx", "page"])
def shown(request, source, store, pdf, tmp_path):
    """What a person reads, from the top."""
    if request.param == "page":
        request.getfixturevalue("db")
        client, job = request.getfixturevalue("client"), make_job(input=stored_input())
        open_job(job, Analysis(report=reissued(job.input.files)))
        client.force_login(job.submitted_by)
        return read(client, "job-report", job)
    blue_patch(source, pages=2)
    out = tmp_path / request.param
    OUTPUTS[out.name](reissued((stored(store, source, pages=2),)), store, pdf, out)
    if out.suffix == ".html":
        return " ".join(unescape(strip_tags(out.read_text("utf-8").partition("<main>")[2])).split())
    cells = (cell for sheet in load_workbook(out) for row in sheet.values for cell in row)
    return " ".join(str(cell) for cell in cells if cell not in (None, ""))


@pytest.mark.slow
def test_it_opens_with_the_worst_the_disciplines_the_changes_and_the_limits(shown):
    opening, _, rest = shown.partition("under Coverage.")
    in_order = [
        "A weak beam",
        "Drafting clean-up:? Architectural 2",
        "Structural ?1",
        "Permit New ?1 ?Still open ?2 ?Fixed ?1 ?Not rechecked ?1",
        "Changed: A101. Absent: A200.",
        "Not checked:? member sizes",
        "Not read in full:? A101",
        "Superseded pages:? A102",
    ]
    assert re.search(".*".join(in_order), opening, re.DOTALL), opening
    assert "dead callout" not in opening
    assert all(words in rest for words in ("Another dead callout", "A mended door", "A200 is absent."))


def test_a_first_issue_claims_no_changes_and_a_long_list_is_cut():
    opening = opening_of(report(*(finding(number, severity="high") for number in range(WORST + 2))))
    assert (opening.changes, len(opening.worst), len(opening.lesser)) == ({}, WORST, 2)
