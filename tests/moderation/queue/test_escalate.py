import pytest
from django.core.exceptions import PermissionDenied

from moderation.queue.claims import claim, claim_next, renew
from moderation.queue.resolve import resolve
from moderation.queue.seniors import escalate, reassign
from review.errors import Invalid, WrongState
from tests.moderation.queue.states import fresh, pass_time, trail
from tests.review.factories import decide_on


def test_only_a_senior_takes_an_escalated_item(job, item, ann, senior):
    escalate(user=ann, item=claim(user=ann, item=item), notes="Two codes apply")
    with pytest.raises(PermissionDenied):
        claim(user=ann, item=item)
    with pytest.raises(PermissionDenied):
        decide_on(job, ann)
    assert [claim_next(user=ann), claim_next(user=ann)] == [job.items.last(), None]
    assert claim_next(user=senior) == item
    assert item.events.get(kind="escalated").detail == {"notes": "Two codes apply"}


def test_an_item_that_someone_else_holds_cannot_be_escalated(item, ann, bob):
    claim(user=ann, item=item)
    with pytest.raises(WrongState):
        escalate(user=bob, item=item)


def test_a_senior_moves_a_claim_and_it_outlasts_the_usual_lease(item, ann, bob, senior):
    claim(user=ann, item=item)
    with pytest.raises(PermissionDenied):
        reassign(user=bob, item=item, to=bob)
    renew(user=bob, item=reassign(user=senior, item=item, to=bob))
    pass_time(item, 60)
    with pytest.raises(WrongState):
        resolve(user=ann, item=item, action="approved")
    assert item.events.get(kind="reassigned").detail == {"from": ann.pk, "to": bob.pk}


def test_an_escalated_item_can_be_handed_back_to_a_moderator_only(job, item, ann, senior):
    escalate(user=ann, item=item)
    with pytest.raises(Invalid, match="not a moderator"):
        reassign(user=senior, item=item, to=job.submitted_by)
    reassign(user=senior, item=item, to=ann)
    assert resolve(user=ann, item=item, action="approved").status == "resolved"


def test_an_override_is_a_seniors_and_is_named_in_the_trail(item, ann, bob, senior):
    resolve(user=ann, item=item, action="approved")
    with pytest.raises(PermissionDenied):
        resolve(user=bob, item=item, action="rejected", reason_code="other")
    resolve(user=senior, item=item, action="rejected", reason_code="other")
    assert (fresh(item).action, trail(item)) == ("rejected", [("decided", ann), ("overridden", senior)])
