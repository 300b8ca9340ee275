"""Several moderators on one job, and a job too long for one page."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from moderation.pages.similar import FEW
from moderation.queue.models import Upcoming
from moderation.queue.order import ordered_items
from review.items.enqueue import enqueue
from review.items.models import StoredFinding
from review.pages import paging
from tests.review.factories import decide_on, gated_job, make_finding, make_user
from tests.review.pages.browsing import item_of, item_url, text

pytestmark = pytest.mark.usefixtures("moderator")


def job_of(count, **options):
    return gated_job([make_finding(number) for number in range(1, count + 1)], **options)


def colleague():
    client = Client()
    client.force_login(make_user())
    return client


def listed(response):
    return [int(number) for number in re.findall(r">Callout (\d+) points", response.text)]


@pytest.mark.parametrize("shared", [False, True])
def test_each_is_handed_their_own_item_and_then_the_one_that_was_drawn_ahead(client, shared):
    job, other = job_of(5), colleague()
    start = reverse("moderation-next") if shared else reverse("job-next", args=[job.pk])
    mine, theirs = client.post(start, follow=True), other.post(start, follow=True)
    assert [page.context["item"] for page in (mine, theirs)] == [item_of(job, 1), item_of(job, 3)]
    for who, page in ((other, theirs), (client, mine)):
        following = who.post(page.request["PATH_INFO"], {"decision": "confirm"}, follow=True)
        assert following.context["item"] == page.context["upcoming"]
        assert following.context["item"].holder == following.context["user"]


def test_what_another_has_drawn_ahead_is_taken_after_a_minute_or_when_nothing_else_is_left(client):
    job = job_of(4)
    start = reverse("job-next", args=[job.pk])
    client.post(start)
    Upcoming.objects.update(until=timezone.now() - timedelta(seconds=1))
    assert [colleague().post(start).url for _ in range(3)] == [item_url(job, n) for n in (2, 4, 3)]
    assert colleague().post(start).url == reverse("job-review", args=[job.pk])


def test_a_decision_and_the_next_page_decode_no_finding_that_they_do_not_show(client):
    job = job_of(FEW + 4)
    StoredFinding.objects.filter(issue_id__gt=f"AGENT-{FEW + 2:04}").update(document="")
    page = client.post(item_url(job), {"decision": "confirm"}, follow=True)
    assert all(words in text(page) for words in ("Item 2 of 9", "7 similar findings", f"Tick these {FEW}"))


def test_all_similar_findings_are_listed_on_request_and_a_refusal_keeps_their_ticks(client):
    job = job_of(FEW + 3)
    assert "Tick all" in text(client.get(item_url(job), {"similar": "more"}))
    last = item_of(job, FEW + 3).pk
    refused = client.post(item_url(job), {"decision": "reject", "also": [last]})
    assert (refused.status_code, f'value="{last}" checked' in refused.text) == (400, True)


def test_previous_and_next_follow_the_order_across_priorities(client, settings):
    settings.AGENT_REVIEW_AUDIT_SAMPLE = 0
    severities = ("low", "high", "medium", "critical", "low")
    job = gated_job([make_finding(n, severity=each) for n, each in enumerate(severities, 1)])
    enqueue(item_of(job, 5), reason="flagged", priority=1)
    keys = [item_of(job, number).pk for number in (5, 4, 2, 3, 1)]
    assert [item.pk for item in ordered_items(job)] == keys
    for at, key in enumerate(keys):
        shown = client.get(reverse("job-item", args=[job.pk, key])).context
        around = [None, *keys, None][at : at + 3 : 2]
        assert [shown[name] for name in ("position", "previous", "following")] == [at + 1, *around]


def test_the_list_is_paged_with_whole_counts_and_opens_at_an_item(client, monkeypatch):
    monkeypatch.setattr(paging, "ROWS_A_PAGE", 2)
    job = job_of(5)
    url = reverse("job-review", args=[job.pk])
    page = client.get(url, {"at": item_of(job, 4).pk})
    assert (listed(page), "Blocking 2 of 5" in text(page)) == ([3, 4], True)
    assert f'href="{url}?page=3"' in page.text
    refused = client.post(reverse("job-finalize", args=[job.pk]))
    assert f'href="{url}?page=2"' in refused.text


def test_the_list_costs_only_the_second_opinions_whose_answers_its_page_shows(client, moderator, monkeypatch):
    monkeypatch.setattr(paging, "ROWS_A_PAGE", 1)
    job = job_of(2)
    decide_on(job, make_user(), 2, "reject", reason_code="duplicate")
    for page, known in ((1, 0), (2, 1)):
        client.get(reverse("job-review", args=[job.pk]), {"page": page})
        assert moderator.known_precedents.count() == known


def test_earlier_answers_are_accepted_a_page_at_a_time(client, moderator, monkeypatch):
    monkeypatch.setattr(paging, "ROWS_A_PAGE", 2)
    submitter, _ = make_user("submitter"), make_user()
    earlier = job_of(3, user=submitter)
    for number in (1, 2, 3):
        decide_on(earlier, moderator, number)
    job = job_of(3, user=submitter)
    page = client.get(reverse("job-review", args=[job.pk]))
    assert "Accept all that are ticked on this page" in text(page)
    tokens = re.findall(r'name="offer" value="(.*?)"', page.text)
    client.post(reverse("job-accept", args=[job.pk]), {"offer": tokens})
    assert [item_of(job, number).decided for number in (1, 2, 3)] == [True, True, False]
