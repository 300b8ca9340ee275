"""Finalizing says first what it leaves unchecked."""

import re

import pytest
from django.urls import reverse

from pipeline.model.report import UnreadPart
from tests.review.factories import (
    decide_on,
    gated_job,
    make_analysis,
    make_finding,
    make_job,
    make_user,
    open_job,
)
from tests.review.pages.browsing import text


@pytest.fixture
def user(client, db):
    client.force_login(moderator := make_user())
    return moderator


def job_with(findings=(), *sheets):
    """Each of `sheets` is the fields of one more."""
    analysis = make_analysis(findings)
    [first] = analysis.report.sheet_index
    more = (
        first.model_copy(update={"page": n, "number": f"A10{n}", **one}) for n, one in enumerate(sheets, 2)
    )
    report = analysis.report.model_copy(update={"sheet_index": (first, *more)})
    return open_job(make_job(), analysis.model_copy(update={"report": report}))


def press(client, job, page=None):
    """The button of the review, or of the page that it led to."""
    sent = {"told": re.search(r'name="told" value="(\w+)"', page.text)[1]} if page else {}
    answer = client.post(reverse("job-finalize", args=[job.pk]), sent)
    job.refresh_from_db()
    return answer


LESSER = [make_finding(number, severity="low") for number in (1, 2)]
GAP = make_finding(3, category="analysis_gap", title="A check did not finish")
UNREAD, IN_PART = {"text_source": "none"}, {"unread": (UnreadPart(reason="A picture"),)}


@pytest.mark.parametrize(
    ("findings", "sheet", "said"),
    [
        ((), UNREAD, "1 sheet could not be read, so nothing was checked on A102"),
        ((), IN_PART, "1 sheet could be read only in part: A102"),
        ([GAP], {}, "1 gap in the checks: A check did not finish"),
        (LESSER, {}, "2 findings that nobody decided"),
    ],
)
def test_the_page_asks_first(client, user, findings, sheet, said):
    job = job_with(findings, sheet)
    page = press(client, job)
    assert (said in text(page), job.in_review) == (True, True)
    press(client, job, page)
    assert job.status == "finalizing"


def test_it_asks_again_where_more_is_open_than_it_said(client, user):
    job = gated_job(LESSER)
    decide_on(job, user, 1)
    page = press(client, job)
    decide_on(job, user, 1, "needs_clarification", comment="Which?")
    assert ("2 findings that nobody decided" in text(press(client, job, page)), job.in_review) == (True, True)


def test_it_asks_only_for_the_series_where_nothing_is_left(client, user):
    job = job_with(LESSER, UNREAD | {"superseded": True})
    decide_on(job, user, 1)
    decide_on(job, user, 2, "reject", reason_code="duplicate")
    page = press(client, job)
    assert ("First number" in text(page), "unchecked" in text(page)) == (True, False)
    press(client, job, page)
    assert job.status == "finalizing"


def test_the_api_says_it_before_and_in_its_answer(client, user):
    job = job_with([*LESSER, GAP], UNREAD, IN_PART)
    decide_on(job, user, 1)
    before = client.get(f"/api/v1/jobs/{job.pk}/finalize-review").json()
    answer = client.post(f"/api/v1/jobs/{job.pk}/finalize-review")
    assert (answer.status_code, answer.json()["status"]) == (202, "finalizing")
    assert answer.json()["outstanding"] == before
    assert len(before.pop("warnings")) == 4
    assert before == {
        "unread_sheets": ["A102"],
        "partly_read_sheets": ["A103"],
        "gaps": ["AGENT-0003"],
        "undecided_findings": ["AGENT-0002"],
        "open_questions": [],
    }
