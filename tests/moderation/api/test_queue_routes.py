from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.review.factories import gated_job, make_finding


def test_the_queue_lists_the_most_urgent_first_with_what_a_script_needs(pat, job, ids):
    job.items.update(queued_at=timezone.now() - timedelta(minutes=90))
    page = pat.get("queue").json()
    assert ([entry["queue_id"] for entry in page["items"]], page["total"]) == (ids, 3)
    first = {"job_id": job.pk, "priority": 2, "reason": "severity", "status": "pending", "age_minutes": 90}
    assert page["items"][0].items() >= first.items()


def test_each_filter_narrows_the_queue(pat, script, job, ids):
    first, second, audit = ids
    other = gated_job().items.get().pk
    pat.post(f"queue/{first}/claim")
    script(name="sam").resolve(second, action="approved")
    job.items.filter(pk=audit).update(queued_at=timezone.now() - timedelta(hours=2))
    expected = {
        "": [first, other, audit],
        "status=&assigned_to=": [first, other, audit],
        "status=pending": [other, audit],
        "status=in_review,resolved": [first, second],
        "priority=1,5": [audit],
        "priority=2&priority=5": [first, other, audit],
        "reason=audit": [audit],
        "assigned_to=me": [first],
        "assigned_to=sam&status=resolved": [second],
        f"job={job.pk}": [first, audit],
        f"project={job.project_id}&priority=2": [first],
        "min_age_minutes=60": [audit],
        "limit=1&offset=1": [other],
    }
    assert {query: pat.listed(query) for query in expected} == expected
    assert pat.get("queue?limit=1").json()["total"] == 3


@pytest.mark.parametrize("query", ["status=open", "priority=1,6", "assigned_to=nobody", f"offset={2**63}"])
def test_a_filter_that_cannot_be_met_is_named_and_not_ignored(pat, query):
    answer = pat.get(f"queue?{query}")
    assert (answer.status_code, list(answer.json())) == (400, [query.split("=")[0]])


def test_a_longer_page_takes_no_more_queries(pat):
    job = gated_job([make_finding(number) for number in range(1, 7)])
    for item in job.items.all():
        pat.resolve(item.pk, action="approved")
    counts = []
    for limit in (1, 6):
        with CaptureQueriesContext(connection) as queries:
            assert len(pat.listed(f"status=resolved&limit={limit}")) == limit
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_claim_keeps_others_out_until_it_is_released(pat, script, ids):
    sam, entry = script(), f"queue/{ids[0]}"
    claimed = pat.post(f"{entry}/claim").json()
    assert claimed["assigned_to"] == "pat" and claimed["assigned_at"] < claimed["lease_until"]
    refused = [sam.post(f"{entry}/{verb}") for verb in ("claim", "renew", "release", "escalate")]
    refused.append(sam.resolve(ids[0], action="approved"))
    assert [answer.status_code for answer in refused] == [409] * 5
    assert pat.post(f"{entry}/renew").json()["lease_until"] > claimed["lease_until"]
    released = pat.post(f"{entry}/release").json()
    assert (released["status"], released["assigned_to"]) == ("pending", None)
    assert sam.post(f"{entry}/claim").status_code == 200


def test_a_lapsed_claim_reads_as_pending_and_cannot_be_renewed(pat, job, ids):
    pat.post(f"queue/{ids[0]}/claim")
    job.items.filter(pk=ids[0]).update(lease_until=timezone.now())
    entry = pat.get(f"queue/{ids[0]}").json()
    assert (entry["status"], entry["assigned_to"]) == ("pending", None)
    assert pat.post(f"queue/{ids[0]}/renew").status_code == 409


def test_next_hands_out_each_item_once_and_then_nothing(script, ids):
    taken = [script().post("queue/next").json() for _ in ids]
    assert [entry["queue_id"] for entry in taken] == ids
    assert (taken[0]["finding"]["issue_id"], taken[0]["scope"]) == ("AGENT-0001", None)
    assert (taken[2]["finding"], taken[2]["scope"]["title"]) == (None, "Door 1")
    assert script().post("queue/next").status_code == 204


def test_an_escalated_item_is_a_seniors_to_hand_back(pat, script, ids):
    senior, entry = script("senior_moderator", "lee"), f"queue/{ids[0]}"
    assert pat.post(f"{entry}/escalate", notes="A code question").json()["escalated"]
    assert pat.post(f"{entry}/claim").status_code == 403
    for name in ("nobody", script("engineer").user.username):
        assert senior.post(f"{entry}/reassign", assigned_to=name).status_code == 400
    assert senior.post(f"{entry}/reassign", assigned_to="pat").json()["assigned_to"] == "pat"
    history = [event for event in pat.get(entry).json()["history"] if event["actor"]]
    assert [(event["kind"], event["actor"]) for event in history] == [
        ("escalated", "pat"),
        ("reassigned", "lee"),
    ]
    assert history[0]["detail"]["notes"] == "A code question"
