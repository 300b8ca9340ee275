import re

import pytest
from django.urls import reverse

from review.precedents.models import Precedent
from tests.review.factories import decide_on, gated_job, make_finding, make_user
from tests.review.pages.browsing import item_of, item_url, read, stored_input, text
from tests.review.precedents.steps import open_opinions, opine, reject, standing

SECRET = "Said by the first"


def tokens_on(response):
    return re.findall(r'name="offer" value="([^"]+)"', response.text)


def test_an_offer_is_accepted_on_the_items_page(client, issue, ann, ben):
    reject(issue(), ann, comment="<b>Twice</b>")
    job = issue()
    client.force_login(ben)
    page = client.get(item_url(job))
    assert "&lt;b&gt;Twice" in page.text
    client.post(reverse("moderation-accept", args=[item_of(job).pk]), {"offer": tokens_on(page)})
    assert (item_of(job).action, item_of(job).assignee) == ("rejected", ben)


def test_all_offers_are_accepted_on_the_jobs_list(client, issue, ann, ben):
    first = issue(make_finding(1), make_finding(2), make_finding(3))
    for number in (1, 2, 3):
        decide_on(first, ann, number)
    job = issue(make_finding(1), make_finding(2), make_finding(3, evidence_hash="changed"))
    client.force_login(ann)
    page = client.get(reverse("job-review", args=[job.pk]))
    assert "the evidence has changed: Callout 3" in text(page)
    url = reverse("job-accept", args=[job.pk])
    assert "Tick at least one" in text(client.post(url, follow=True))
    client.post(url, {"offer": tokens_on(page)})
    assert [item.action for item in job.items.all()] == ["approved", "approved", ""]
    assert "Nothing was decided" in text(client.post(url, {"offer": tokens_on(page)}, follow=True))
    changed = client.get(item_url(job, 3))
    assert ("Decided before, on other evidence Confirmed ann" in text(changed), tokens_on(changed)) == (
        True,
        [],
    )


def test_gold_is_marked_and_reopened_on_its_page(client, issue, ann):
    reject(issue(), ann)
    job = issue()
    client.force_login(ann)
    assert "1 finding decided as before" in read(client, "job-review", job)
    assert "Decided as before" in text(client.get(item_url(job)))
    client.post(reverse("moderation-reopen", args=[item_of(job).pk]))
    assert item_of(job).status == "pending"


def test_a_second_opinion_shows_nothing_of_the_first(client, issue, ben):
    job, first = issue(), make_user("moderator", "firstmoderator")
    decide_on(job, first, comment=SECRET, corrections={"title": {"from": make_finding().title, "to": SECRET}})
    [item] = open_opinions()
    client.force_login(ben)
    for url in (
        reverse("moderation-queue"),
        reverse("moderation-item", args=[item.pk]),
        reverse("job-item", args=[job.pk, item.pk]),
        reverse("moderation-api:queue"),
        reverse("moderation-api:entry", args=[item.pk]),
    ):
        # The queue's filter names every moderator.
        shown = re.sub(r"<option.*</option>", "", client.get(url).text)
        assert make_finding().title in shown
        assert SECRET not in shown
        assert first.username not in shown
    client.get(reverse("job", args=[job.pk]))
    opine(ben, "approved")
    assert standing() == [("gold", "confirm")]


@pytest.mark.parametrize(
    "address",
    [
        "/jobs/{job}/review",
        "/jobs/{job}/review/{item}",
        "/jobs/{job}/report",
        "/jobs/{job}/files/conflicts.json",
        "/jobs/{later}/review",
        "/moderation?status=resolved",
        "/api/v1/jobs/{job}/review",
        "/api/v1/jobs/{job}/report",
        "/api/v1/moderation/queue?status=resolved",
        "/api/v1/moderation/queue/{item}",
        "/api/v1/moderation/labels",
    ],
)
def test_whoever_was_shown_the_answer_cannot_make_it_gold(client, issue, ann, address):
    admin, job = make_user("admin"), issue()
    reject(job, ann)
    later = issue()
    client.force_login(admin)
    assert client.get(address.format(job=job.pk, item=item_of(job).pk, later=later.pk)).status_code == 200
    assert open_opinions() == [], "nobody is left who could give it"
    reject(later, admin)
    assert Precedent.objects.get().tier == "silver"


def test_a_sheets_tiles_give_no_answer_away(client, ann, ben):
    job = gated_job(input=stored_input())
    reject(job, ann)
    client.force_login(ben)
    assert client.get(reverse("job-tile", args=[job.pk, 1, 1, 0, 0, 0])).status_code == 200
    opine(ben, "rejected")
    assert standing() == [("gold", "reject")]


def test_a_senior_sees_both_answers(client, issue, ann, ben, senior):
    reject(issue(), ann, comment=SECRET)
    opine(ben, "approved", notes="It is real")
    [dispute] = open_opinions()
    client.force_login(senior)
    shown = text(client.get(reverse("moderation-item", args=[dispute.pk])))
    assert SECRET in shown
    assert "It is real" in shown
