import pytest
from django.urls import reverse

from moderation.flags.service import flag
from moderation.queue.claims import claim
from tests.moderation.queue.states import pass_time
from tests.review.factories import decide_on, finalize, gated_job, make_finding, make_user
from tests.review.pages.browsing import item_of, item_url, text

pytestmark = pytest.mark.usefixtures("moderator")
DISABLED = 'id="decision-controls" class="stack" disabled'


def post(client, name, job, **body):
    return client.post(reverse(f"moderation-{name}", args=[item_of(job).pk]), body)


def test_reading_claims_nothing_holding_does_and_leaving_releases(client, moderator):
    job = gated_job()
    client.get(item_url(job))
    client.get(reverse("moderation-item", args=[item_of(job).pk]))
    assert client.get(reverse("moderation-hold", args=[item_of(job).pk])).status_code == 405
    assert item_of(job).holder is None
    post(client, "hold", job)
    pass_time(item_of(job), 1)
    first = item_of(job)
    post(client, "hold", job)
    assert (first.holder, item_of(job).lease_until > first.lease_until) == (moderator, True)
    post(client, "leave", job)
    assert item_of(job).holder is None


def test_someone_alone_is_told_nothing_of_claims(client):
    job = gated_job()
    assert text(post(client, "hold", job)) == ""
    assert not {"Claimed", "Release", "Escalate"} & set(text(client.get(item_url(job))).split())
    make_user()
    assert {"Claimed", "Release", "Escalate"} <= set(text(client.get(item_url(job))).split())


def test_anothers_claim_disables_the_form_and_a_refused_decision_keeps_its_text(client):
    job, holder = gated_job(), make_user(username="first")
    claim(user=holder, item=item_of(job))
    assert DISABLED in client.get(item_url(job)).text
    assert post(client, "hold", job).status_code == 409
    refused = post(client, "item", job, decision="confirm", comment="My words", title="My title")
    assert refused.status_code == 409
    for words in ("first is reviewing this item", "My words", "My title"):
        assert words in text(refused)
    post(client, "leave", job)
    assert item_of(job).holder == holder


def test_a_jobs_review_passes_over_what_someone_else_holds(client):
    job = gated_job([make_finding(number) for number in (1, 2, 3)])
    claim(user=make_user(), item=item_of(job, 2))
    assert client.post(item_url(job), {"decision": "confirm"}).url == item_url(job, 3)


def test_releasing_returns_to_the_queue(client):
    job = gated_job()
    post(client, "hold", job)
    assert (post(client, "item", job, handover="release").url, item_of(job).holder) == ("/moderation", None)


def test_an_escalated_item_goes_to_a_senior_with_its_note_and_can_be_handed_back(client, moderator):
    job = gated_job()
    post(client, "item", job, handover="escalate", comment="A code question.")
    assert "only a senior moderator" in text(post(client, "hold", job))
    client.force_login(make_user("senior_moderator"))
    assert f"Escalated by {moderator}. A code question." in text(client.get(item_url(job)))
    post(client, "reassign", job, to=moderator.pk)
    client.force_login(moderator)
    assert post(client, "hold", job).status_code == 200
    post(client, "leave", job)
    assert item_of(job).holder == moderator
    assert f"Reassigned to {moderator}" in text(client.get(item_url(job)))


def test_a_senior_overrides_only_a_decision_that_they_have_been_shown(client, moderator):
    job = gated_job()
    first = decide_on(job, moderator)
    client.force_login(make_user("senior_moderator"))
    unaware = post(client, "item", job, decision="unsure", seen="")
    assert (unaware.status_code, item_of(job).latest) == (409, first)
    assert f'name="seen" value="{first.pk}"' in unaware.text
    post(client, "item", job, decision="unsure", seen=first.pk)
    assert "Overridden (unsure)" in text(client.get(item_url(job)))


@pytest.mark.parametrize(("issue_id", "reason"), [("AGENT-0001", "other"), (None, "missing_finding")])
def test_a_flag_on_a_published_report_is_shown_and_decided(client, moderator, issue_id, reason):
    job = gated_job()
    decide_on(job, moderator)
    finalize(job, moderator)
    item = flag(user=job.submitted_by, job=job, issue_id=issue_id, reason=reason, notes="See <b>A501")
    page = client.post(reverse("moderation-next"), follow=True)
    assert "Flagged Priority 1" in text(page)
    assert "Whoever flagged it will read your comment or answer." in text(page)
    assert '<p class="prose">See &lt;b&gt;A501' in page.text
    client.post(page.redirect_chain[0][0], {"decision": "reject", "reason_code": "other"})
    item.refresh_from_db()
    assert item.action == "rejected"
