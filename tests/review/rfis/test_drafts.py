"""What is drafted, under which numbers, and what later decisions do to a draft."""

from datetime import date

import pytest
from django.urls import reverse

from review.reports.current import current_report
from review.rfis.editing import edit_rfi, set_status
from review.rfis.joining import split_rfi
from review.rfis.log import project_log
from review.rfis.series import series_of
from review.rfis.wording import carried
from tests.review.factories import decide_on, finalize, gated_job, make_finding, make_user, run_worker
from tests.review.pages.browsing import read, stored_input, text
from tests.review.published import decide_late
from tests.review.rfis.jobs import numbers, one_rfi, published
from tests.review.rfis.test_arranging import join
from tests.review.rfis.test_downloads import fetched, words
from tests.review.rfis.test_editing import as_shown, call


def corrections(number=1, **fields):
    found = make_finding(number)
    return {name: {"from": getattr(found, name), "to": value} for name, value in fields.items()}


def test_the_first_finalize_asks_for_firm_and_numbers_and_the_second_does_not(client, user):
    job, later = gated_job([make_finding()], user=user), gated_job([], user=user)
    decide_on(job, user)
    url = reverse("job-finalize", args=[job.pk])
    asked = client.post(url).context
    typed = as_shown(asked["series"]) | {"told": asked["left"].token, "firm": "A firm", "next_number": 41}
    refused = client.post(url, typed | {"prefix": "a/b"})
    assert (refused.status_code, "A prefix starts" in text(refused)) == (400, True)
    client.post(url, typed | {"prefix": "LIB-"})
    assert (numbers(run_worker(job)), series_of(job.project).firm) == ({1: "LIB-041"}, "A firm")
    assert client.post(reverse("job-finalize", args=[later.pk])).status_code == 302


@pytest.mark.parametrize("doubt", ["unsure", "needs_clarification"])
def test_a_finding_with_an_open_question_is_drafted_only_once_it_is_settled(client, user, doubt):
    job = gated_job([make_finding(1), make_finding(2, severity="low")], user=user, input=stored_input())
    decide_on(job, user, 1)
    decide_on(job, user, 2, doubt, comment="Which?")
    assert client.get(f"/api/v1/jobs/{job.pk}/finalize-review").json()["open_questions"] == ["AGENT-0002"]
    assert numbers(finalize(job, user)) == {1: "RFI-001"}
    assert "Not drafted: 1 finding with an open question" in read(client, "job-rfis", job)
    decide_late(job, user, 2, "unsure")
    assert numbers(job) == {1: "RFI-001"}
    decide_late(job, user, 2, "needs_clarification", clarification_answer="This one.")
    assert (numbers(job)[2], current_report(job).held_back()) == ("RFI-002", [])


def test_a_draft_is_reworded_around_a_persons_edits_and_a_sent_one_gets_a_note(client, user):
    rfi = one_rfi(user)
    edit_rfi(rfi=rfi, user=user, version=1, background=f"{rfi.background} See the sketch.", question="Mine?")
    decide_late(rfi.job, user, corrections=corrections(title="New title", description="New account."))
    [rfi] = project_log(rfi.project)
    assert (rfi.subject, rfi.background, rfi.question) == (
        "New title",
        "New account. See the sketch.",
        "Mine?",
    )
    assert (rfi.mark, rfi.items[0].notices) == ("", [])
    set_status(rfi=rfi, user=user, version=rfi.version, status="sent")
    assert "Revised" not in words(fetched(client, "rfi-pdf", rfi.pk))
    decide_late(rfi.job, make_user("senior_moderator"), severity_correction="low")
    [rfi] = project_log(rfi.project)
    assert (rfi.mark, len(rfi.items[0].notices)) == ("revised", 1)


def test_a_models_draft_gives_way_to_the_plain_one_when_a_quote_is_removed(user):
    [kept] = make_finding().evidence
    gone = kept.model_copy(update={"source_text": "6/A501"})
    rfi = one_rfi(user, evidence=(gone, kept))
    worded = rfi.items[0].issued.model_copy(update={"model": "a model", "question": "And 6/A501?"})
    rfi.entries.update(document=worded.model_dump_json())
    rfi.project.rfis.update(question=worded.question)
    decide_late(rfi.job, user, corrections={"evidence": {"removed": [gone.model_dump(mode="json")]}})
    [rfi] = project_log(rfi.project)
    issued = rfi.items[0].issued
    assert (rfi.question, issued.model, issued.evidence) == (make_finding().question, None, (kept,))


def test_an_item_of_a_joined_draft_is_reworded_or_dropped(client, user):
    job = published(user, [make_finding(n) for n in (1, 2, 3)])
    join(job, user, "RFI-001", "RFI-002", "RFI-003")
    decide_late(job, user, 2, corrections=corrections(2, title="New title"))
    decide_late(job, user, 1, "reject", reason_code="duplicate")
    [rfi] = project_log(job.project)
    assert (rfi.subject, rfi.mark) == ("New title, and 1 related item", "")
    assert [item.subject for item, _ in client.get(f"/rfis/{rfi.pk}").context["items_with_evidence"]] == [
        "New title",
        make_finding(3).title,
    ]
    dropped, second, _ = split_rfi(rfi=rfi, user=user, version=rfi.version)
    assert (dropped.mark, second.subject) == ("withdrawn", "New title")


@pytest.mark.parametrize(
    ("name", "written", "now"),
    [
        ("subject", "All mine", "All mine"),
        ("subject", "Urgent: A1", "Urgent: A2"),
        ("references", "S1\nA1", "S1\nA2"),
    ],
)
def test_what_a_person_wrote_stays(name, written, now):
    assert carried({name: written}, {name: "A1"}, {name: "A2"}).get(name, written) == now


def test_a_due_date_in_the_past_is_refused_unless_it_is_unchanged(client, user):
    rfi = one_rfi(user)
    refused = call(client, "patch", rfi, version=1, due_on="2020-01-01")
    assert (refused.status_code, "is in the past" in refused.text) == (400, True)
    rfi.project.rfis.update(due_on=date(2020, 1, 1))
    assert call(client, "patch", rfi, version=1, due_on="2020-01-01", subject="Doors").status_code == 200
