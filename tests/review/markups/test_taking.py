"""What a file's marks do to a job, from marks built by hand."""

import pytest
from django.core.exceptions import PermissionDenied

from moderation.queue.claims import claim
from moderation.queue.seniors import escalate
from pipeline.model.geometry import Box
from pipeline.model.page import Text
from review.amend.markups.returned import Answered, OwnMark, Reply, Returned, State
from review.amend.markups.taking import preview_markups, take_markups
from review.decisions.undo import undo
from review.errors import Invalid, WrongState
from review.items.models import Decision
from review.reports.current import current_report
from tests.review.factories import decide_on, finalize, gated_job, make_finding, make_user
from tests.review.pages.browsing import item_of

pytestmark = pytest.mark.django_db
CLOUD = OwnMark(
    place=1, page=1, sheet="A101", kind="cloud", author="Ann", text="Low", boxes=[Box(1, 1, 9, 9)], keys=["c"]
)


def on(number, *states, reply=""):
    return Answered(
        issue_id=f"AGENT-{number:04}",
        states=[State(state=s, author="Ann", sheet="A101", key=f"{number}{s}") for s in states],
        replies=[Reply(author="Ann", text=reply)] if reply else [],
    )


def file(*answered, own=()):
    return Returned(file="checked.pdf", answered=answered, own=own)


def outcomes(job, user, returned):
    return [entry.outcome for entry in take_markups(job=job, user=user, returned=returned).entries]


def job_of(count):
    return gated_job([make_finding(number + 1) for number in range(count)])


def test_agreeing_states_give_one_decision_and_others_none(moderator):
    job = job_of(6)
    returned = file(
        on(1, "Accepted", "Accepted", "Completed"),
        on(2, "Rejected"),
        on(3, "Rejected", reply="Duplicate of the first"),
        on(4, "Accepted", "Rejected"),
        on(5, "Cancelled"),
        on(6, reply="Hm"),
        on(7, "Accepted"),
    )
    assert outcomes(job, moderator, returned) == ["confirm", "reject", "reject", *["left"] * 4]
    assert list(Decision.objects.values_list("decision", "reason_code", "comment", "reviewer")) == [
        ("confirm", "", "", moderator.pk),
        ("reject", "other", "", moderator.pk),
        ("reject", "duplicate", "Duplicate of the first", moderator.pk),
    ]


def test_claims_escalations_and_others_decisions_stand(moderator):
    job, other = job_of(4), make_user(username="bo")
    claim(user=other, item=item_of(job, 1))
    escalate(user=other, item=item_of(job, 2))
    decide_on(job, other, 3, "reject", reason_code="other")
    returned = file(*(on(number, "Accepted") for number in (1, 2, 3, 4)))
    plan = take_markups(job=job, user=moderator, returned=returned)
    assert [entry.outcome for entry in plan.entries] == ["left", "left", "left", "confirm"]
    assert plan.entries[0].note == "bo is reviewing it."
    assert plan.entries[2].note.startswith("It is rejected by bo.")
    senior = make_user("senior_moderator")
    assert outcomes(job, senior, returned) == ["left", "confirm", "confirm", "unchanged"]
    assert item_of(job, 3).events.filter(kind="overridden").exists()
    with pytest.raises(PermissionDenied):
        take_markups(job=job, user=make_user("submitter"), returned=returned)


def test_an_old_file_does_not_overturn_what_was_decided_since(moderator):
    job, returned = job_of(1), file(on(1, "Accepted"), own=[CLOUD])
    assert outcomes(job, moderator, returned) == ["confirm", "add"]
    decide_on(job, moderator, 1, "reject", reason_code="other")
    events = job.events.count()
    assert outcomes(job, make_user("senior_moderator"), returned) == ["unchanged", "unchanged"]
    assert job.events.count() == events


def test_a_later_reply_reaches_the_decision_and_an_undone_one_is_taken_again(moderator):
    job, replied = job_of(1), file(on(1, "Rejected", reply="It is on A502."))
    outcomes(job, moderator, file(on(1, "Rejected")))
    assert [outcomes(job, moderator, replied) for _ in range(2)] == [["reject"], ["unchanged"]]
    assert item_of(job).latest.comment == "It is on A502."
    undo(user=moderator, item=item_of(job), decision_id=item_of(job).latest.pk)
    assert outcomes(job, moderator, replied) == ["reject"]


def test_a_done_job_takes_what_nobody_decided_and_keeps_what_was_published(moderator):
    job = gated_job([make_finding(1), make_finding(2, severity="low")])
    decide_on(job, moderator)
    finalize(job, moderator)
    assert item_of(job, 2).status == "auto_closed"
    second = CLOUD.model_copy(update={"text": "High", "keys": ("d",)})
    returned = file(on(1, "Rejected"), on(2, "Rejected"), own=[CLOUD, second])
    assert outcomes(job, moderator, returned) == ["left", "reject", "add", "add"]
    report = current_report(job)
    kept = {finding.issue_id for finding in report.validated_issues}
    assert (report.version, kept) == (3, {"AGENT-0001", "REVIEWER-0001", "REVIEWER-0002"})


def test_a_cloud_around_too_much_keeps_its_top_and_one_off_the_sheet_is_left(moderator, monkeypatch):
    rows = [Text(f"ROW {row:03} " * 10, Box(0, row * 10, 400, row * 10 + 8), 8, 0) for row in range(100)]
    for module in ("findings", "markups.plan"):
        monkeypatch.setattr(f"review.amend.{module}.lines_at", lambda *_: rows)
    boxes = Box(0, 0, 500, 1000), Box(-90, -90, -9, -9)
    clouds = [CLOUD.model_copy(update={"boxes": (box,)}) for box in boxes]
    large, outside = take_markups(job=job_of(1), user=moderator, returned=file(own=clouds)).entries
    assert large.item.payload.evidence[0].source_text.startswith("ROW 000")
    assert "only its upper part" in large.note
    assert (outside.outcome, outside.note) == ("left", "It lies outside the sheet.")


def test_all_is_saved_or_nothing(moderator, monkeypatch):
    def refuse(**_):
        raise Invalid("No.")

    job = job_of(1)
    monkeypatch.setattr("review.amend.markups.taking.enter_finding", refuse)
    with pytest.raises(Invalid):
        outcomes(job, moderator, file(on(1, "Accepted"), own=[CLOUD]))
    assert not Decision.objects.exists()


def test_a_senior_overrides_nothing_that_the_preview_did_not_show(moderator):
    job, senior, returned = job_of(1), make_user("senior_moderator"), file(on(1, "Accepted"))
    token = preview_markups(job=job, user=senior, returned=returned).token
    decide_on(job, moderator, 1, "reject", reason_code="other")
    with pytest.raises(WrongState, match="changed since this preview"):
        take_markups(job=job, user=senior, returned=returned, previewed=token)
