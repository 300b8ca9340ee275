"""A second opinion never leaves anyone's queue without a word."""

import pytest
from django.urls import reverse

from tests.review.factories import finalize, make_user
from tests.review.pages.browsing import item_url, read, text
from tests.review.precedents.steps import open_opinions, reject


@pytest.fixture
def opinion(client, issue, ann, ben):
    reject(issue(), ann)
    client.force_login(ben)
    return open_opinions()[0]


def queue(client):
    return text(client.get(reverse("moderation-queue")))


def test_one_that_is_left_to_others_is_counted_on_the_queue(client, opinion):
    make_user()
    read(client, "job-review", opinion.job)
    assert "you can no longer give 1 second opinion" in queue(client)
    assert "Not listed: 1 second opinion" in queue(client)


@pytest.mark.parametrize(
    ("name", "sheet"), [("job-sheets-so-far", ()), ("job-sheet-so-far", (1, 1)), ("api:sheets", ())]
)
def test_watching_the_sheets_being_read_costs_none(client, opinion, name, sheet):
    """The last poll comes when the job has its findings, and shows none of them."""
    assert client.get(reverse(name, args=[opinion.job_id, *sheet])).status_code == 200
    assert open_opinions() == [opinion]


def test_one_that_nobody_can_give_says_why_it_was_withdrawn(client, opinion, ann):
    read(client, "job-review", finalize(opinion.job, ann))
    assert "1 second opinion was withdrawn" in queue(client)
    assert "was withdrawn" in text(client.get(reverse("moderation-item", args=[opinion.pk])))
    client.force_login(ann)
    assert "Withdrawn this week: 1 second opinion" in queue(client)
    assert "every moderator has seen this answer" in text(client.get(item_url(opinion.job)))


@pytest.mark.parametrize(
    ("decision", "senior", "said"),
    [
        ("reject", False, "You agree with the first answer"),
        ("confirm", True, "A senior moderator will settle it"),
        ("confirm", False, "There is no senior moderator"),
        ("unsure", False, "The first answer stands"),
    ],
)
def test_whoever_gives_one_is_told_what_came_of_it(client, opinion, decision, senior, said):
    if senior:
        make_user("senior_moderator")
    sent = {"decision": decision, "reason_code": "other"}
    assert said in text(client.post(reverse("moderation-item", args=[opinion.pk]), sent, follow=True))
