import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from moderation.queue.claims import claim, claim_next
from moderation.queue.listing import QueueFilters, queue_items
from moderation.queue.resolve import resolve
from review.items.enqueue import enqueue
from tests.moderation.queue.states import pass_time
from tests.review.factories import gated_job, make_finding


def test_an_item_says_why_it_is_queued(ann):
    doubtful = {"severity": "medium", "consequence": 4, "confidence_score": 30}
    fields = [{}, doubtful, {"confidence_score": 30}, {"severity": "low"}]
    gated_job([make_finding(n, **given) for n, given in enumerate(fields)])
    assert [(i.priority, i.reason, i.scores["confidence"]) for i in queue_items(ann, QueueFilters())] == [
        (2, "severity", 90),
        (2, "low_confidence", 30),
        (2, "mixed", 30),
        (5, "audit", 90),
    ]


def test_a_second_reason_keeps_the_claim_the_age_and_the_more_urgent_priority(item, ann):
    claim(user=ann, item=item)
    pass_time(item, 5)
    enqueue(item, reason="flagged", priority=1)
    enqueue(item, reason="audit", priority=5)
    assert (item.reason, item.priority, item.holder, item.age_minutes) == ("mixed", 1, ann, 5)


def test_each_filter_narrows_the_queue(job, ann):
    held, done = job.items.all()
    other = gated_job([make_finding(3, severity="low")])
    old = other.items.get()
    claim(user=ann, item=held)
    resolve(user=ann, item=done, action="approved")
    pass_time(old, 90)
    for filters, expected in [
        ({}, [held, old]),
        ({"statuses": ["resolved", "pending"]}, [done, old]),
        ({"priorities": [1, 2]}, [held]),
        ({"reasons": ["audit"]}, [old]),
        ({"min_age_minutes": 60}, [old]),
        ({"job_id": job.pk}, [held]),
        ({"project_id": other.project_id, "priorities": [5]}, [old]),
        ({"project_id": 0}, []),
        ({"assignee_id": ann.pk}, [held]),
    ]:
        assert list(queue_items(ann, QueueFilters(**filters))) == expected, filters


def test_a_longer_list_takes_no_more_queries(ann):
    def queries():
        with CaptureQueriesContext(connection) as made:
            items = queue_items(ann, QueueFilters(statuses=["resolved"]))
            assert all((i.payload.title, i.assignee.username, i.job.project.name) for i in items)
        return len(made)

    counts = []
    for numbers in (range(1), range(1, 5)):
        for item in gated_job([make_finding(n) for n in numbers]).items.all():
            resolve(user=ann, item=item, action="approved")
        counts.append(queries())
    assert counts[0] == counts[1]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL scans a table as small as this.")
def test_the_open_queue_and_next_are_read_in_order_from_an_index(job, ann):
    with CaptureQueriesContext(connection) as made:
        claim_next(user=ann)
    [taking] = [query["sql"] for query in made if 'ORDER BY "review_reviewitem"."priority"' in query["sql"]]
    listing = queue_items(ann, QueueFilters())[:50].explain()
    for plan in (listing, str(connection.cursor().execute(f"EXPLAIN QUERY PLAN {taking}").fetchall())):
        assert "item_open" in plan
        assert "TEMP B-TREE" not in plan
