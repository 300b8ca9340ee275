from unittest import mock

import pytest

from review.errors import UndecidedItems, WrongState
from review.publishing.finalize import finalize_review
from review.reports.current import current_report
from tests.review.factories import (
    decide_on,
    finalize,
    gated_job,
    make_finding,
    make_job,
    make_user,
    run_worker,
)


@pytest.fixture
def user(db):
    return make_user()


@pytest.fixture
def decided(user):
    job = gated_job()
    decide_on(job, user)
    return job


def test_finalizing_is_refused_while_a_blocking_item_is_undecided_or_unanswered(user):
    job = gated_job([make_finding(n) for n in (1, 2, 3)])
    decide_on(job, user, 1)
    decide_on(job, user, 2, "needs_clarification", comment="Which?")
    with pytest.raises(UndecidedItems) as refusal:
        finalize_review(job=job, user=user)
    assert refusal.value.review_item_ids == ["finding:AGENT-0002", "finding:AGENT-0003"]


def test_a_job_that_has_not_reached_the_gate_cannot_be_finalized(user):
    with pytest.raises(WrongState, match="queued"):
        finalize_review(job=make_job(), user=user)


def test_the_final_report_applies_every_kind_of_decision(user):
    job = gated_job([*(make_finding(n) for n in (1, 2, 3, 4)), make_finding(5, severity="low")])
    decide_on(job, user, 1, severity_correction="critical", category_correction="detail_gap")
    decide_on(job, user, 2, "reject", reason_code="duplicate", comment="Same as 1")
    decide_on(job, user, 3, "unsure")
    decide_on(job, user, 4, "needs_clarification", clarification_answer="See A502")
    report = current_report(finalize(job, user))
    kept = report.validated_issues
    assert [(f.issue_id[-1], f.review_state) for f in kept] == [
        ("1", "confirmed"),
        ("3", "unsure"),
        ("4", "clarified"),
        ("5", "unreviewed"),
    ]
    assert (kept[0].severity, kept[0].category, kept[2].clarification) == (
        "critical",
        "detail_gap",
        "See A502",
    )
    [rejected] = report.suppressed_issues
    assert rejected.suppressed.model_dump(exclude_none=True) == {
        "by": "reviewer",
        "reason": "duplicate",
        "comment": "Same as 1",
    }
    assert [row.rfi for row in job.rfis.all()] == list(report.rfis)
    assert [rfi.issue_id for rfi in report.rfis] == [f.issue_id for f in kept if f.review_state != "unsure"]
    assert (job.findings.count(), job.items.last().status) == (5, "auto_closed")
    assert report.summary.review.state == "reviewed"


def test_each_change_of_status_is_in_the_audit_trail(decided, user):
    events = finalize(decided, user).events.filter(kind="status")
    assert [(event.detail["to"], event.actor) for event in events] == [
        ("running", None),
        ("needs_review", None),
        ("reviewing", user),
        ("finalizing", user),
        ("done", None),
    ]


def test_finalizing_twice_does_it_once(decided, user):
    finalize_review(job=decided, user=user)
    finalize(decided, user)
    job = finalize(decided, user)
    assert (job.status, job.versions.count(), job.rfis.count()) == ("done", 1, 1)
    assert job.emails.filter(kind="final_report").count() == 1


def test_a_failed_finalization_leaves_nothing_half_done_and_can_be_retried(decided, user):
    with mock.patch("review.publishing.finalize.queue_email", side_effect=OSError("disk full")):
        job = finalize(decided, user)
    assert (job.status, job.error) == ("finalization_error", "OSError: disk full")
    assert (job.versions.count(), job.rfis.count(), run_worker(job).status) == (0, 0, "finalization_error")
    finalize(job, user)
    assert (job.status, job.error, job.rfis.count()) == ("done", "", 1)
