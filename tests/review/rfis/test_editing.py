from datetime import date
from functools import partial

import pytest
from django.urls import reverse

from review.rfis.editing import StaleRfi, edit_rfi
from review.rfis.series import series_of
from tests.review.factories import make_finding, make_user
from tests.review.pages.browsing import text
from tests.review.published import at_once, decide_late
from tests.review.rfis.jobs import one_rfi, published


def call(client, method, rfi, route="", **body):
    url = f"/api/v1/rfis/{rfi.pk}{route}"
    return getattr(client, method)(url, body, content_type="application/json")


def as_shown(form):
    """What a browser would send back, untouched."""
    return {name: f.value() or "" for f in form for name in (f.html_name, f.html_initial_name)}


def test_an_edit_is_saved_with_who_changed_what(client, user):
    rfi = one_rfi(user)
    saved = call(client, "patch", rfi, version=1, cost_impact="$4,000", due_on="2031-01-02").json()
    assert (saved["cost_impact"], saved["version"], saved["revision"]) == ("$4,000", 2, 0)
    drafted, edited = client.get(f"/api/v1/rfis/{rfi.pk}/history").json()
    assert (drafted["kind"], edited["actor"]) == ("rfi_drafted", user.username)
    assert edited["detail"]["changes"]["cost_impact"] == {"from": "To be determined", "to": "$4,000"}


def test_a_sent_rfi_changes_only_with_a_reason_and_as_a_revision(client, user):
    rfi = one_rfi(user)
    call(client, "post", rfi, "/status", version=1, status="sent")
    assert call(client, "patch", rfi, version=2, question="Which?").status_code == 400
    saved = call(client, "patch", rfi, version=2, question="Which?", reason="Shorter").json()
    assert (saved["revision"], saved["revision_note"], saved["mark"]) == (1, "Shorter", "revised")


def test_it_goes_from_draft_to_closed_in_order_and_reopens_where_it_was(client, user):
    rfi = one_rfi(user)
    steps = [
        ("answered", "Early", 409),
        ("sent", "", 200),
        ("answered", " ", 400),
        ("answered", "Use 6/A501.", 200),
        ("closed", "", 200),
        ("draft", "", 409),
        ("answered", "", 200),
    ]
    for status, answer, due in steps:
        sent = call(client, "post", rfi, "/status", version=rfi.version, status=status, answer=answer)
        assert sent.status_code == due, status
        rfi.refresh_from_db()
    assert (rfi.status, rfi.answer) == ("answered", "Use 6/A501.")
    assert call(client, "patch", rfi, version=rfi.version, question="Other?", reason="Why").status_code == 409


def test_a_draft_that_waited_past_its_due_date_is_not_overdue_when_sent(client, user):
    rfi = one_rfi(user)
    rfi.project.rfis.update(due_on=date(2020, 1, 1))
    assert call(client, "post", rfi, "/status", version=1, status="sent").json()["overdue"] is False
    rfi.project.rfis.update(due_on=date(2020, 1, 1))
    assert client.get(f"/api/v1/rfis/{rfi.pk}").json()["overdue"] is True


def test_a_stale_form_is_refused_and_saving_it_again_keeps_both_peoples_work(client, user):
    rfi = one_rfi(user)
    url = reverse("rfi", args=[rfi.pk])
    mine = as_shown(client.get(url).context["form"]) | {"question": "Mine?"}
    edit_rfi(rfi=rfi, user=user, version=1, subject="Theirs", question="Theirs?")
    refused = client.post(url, mine)
    assert (refused.status_code, "Question now reads: Theirs?" in text(refused)) == (409, True)
    assert client.post(url, refused.context["form"].data).status_code == 302
    rfi.refresh_from_db()
    assert (rfi.subject, rfi.question) == ("Theirs", "Mine?")


def test_a_stale_answer_stays_on_the_page(client, user):
    rfi = one_rfi(user)
    call(client, "post", rfi, "/status", version=1, status="closed")
    body = {"version": 1, "status": "answered", "answer": "A long answer"}
    refused = client.post(reverse("rfi-status", args=[rfi.pk]), body)
    assert (refused.status_code, "A long answer" in text(refused)) == (409, True)


@pytest.mark.django_db(transaction=True)
def test_of_two_edits_at_once_one_is_refused():
    user = make_user()
    edit = partial(edit_rfi, rfi=one_rfi(user), user=user, version=1)
    assert at_once([partial(edit, subject="One"), partial(edit, subject="Two")]).count(StaleRfi) == 1


def test_ticked_drafts_are_all_sent_or_none_and_a_withdrawn_one_cannot_be(client, user):
    job = published(user, [make_finding(1), make_finding(2)])
    decide_late(job, user, 2, "reject", reason_code="duplicate")
    rfis, url = job.project.rfis, reverse("rfi-send", args=[job.project_id])
    refused = client.post(url, {f"rfi-{rfi.pk}": 1 for rfi in rfis.all()}, follow=True)
    assert ("RFI-002 has been withdrawn" in text(refused), rfis.filter(status="sent").count()) == (True, 0)
    client.post(url, {f"rfi-{rfis.first().pk}": 1})
    assert [rfi.status for rfi in rfis.all()] == ["sent", "draft"]


def test_naming_the_firm_on_an_old_page_does_not_wind_the_series_back(client, user):
    project = one_rfi(user).project
    form = as_shown(client.get(reverse("rfi-log", args=[project.pk])).context["form"])
    one_rfi(user, number=2)
    client.post(reverse("rfi-series", args=[project.pk]), form | {"firm": "A firm"})
    assert (series_of(project).firm, series_of(project).next_number) == ("A firm", 3)
