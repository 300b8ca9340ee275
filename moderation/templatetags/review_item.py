"""The parts of the review's pages that show earlier answers and rechecks."""

from typing import Any

from django import template
from django.template import Context

from moderation.pages.difference import Run, difference
from review.accounts.access import Right, can
from review.items.models import OPEN, Decision, ItemKind, ReviewItem
from review.precedents.applying import decided_by_precedent
from review.precedents.matching import PrecedentMatch
from review.precedents.models import Precedent

register = template.Library()
#: What the correction of a sheet did to an item, by its name in the audit trail.
RECHECKS = {
    "closed_by_correction": "Closed: the checks no longer find this.",
    "found_again": "Closed for a time, and now found again.",
    "evidence_changed": "Its evidence changed after it was decided.",
}


@register.inclusion_tag("moderation/precedents/on_item.html", takes_context=True)
def item_precedent(context: Context, item: ReviewItem, match: PrecedentMatch | None) -> dict[str, Any]:
    waiting = item.status in OPEN
    return {
        **{name: context.get(name) for name in ("user", "request", "shared", "obstacle", "publishes")},
        "item": item,
        "applied": decided_by_precedent(item),
        "match": match if match and match.from_elsewhere else None,
        "waiting": waiting,
        "opinion": waiting and item.kind == ItemKind.SECOND_OPINION,
        "dispute": _dispute(item) if waiting and can(context["user"], Right.TAKE_ESCALATED) else None,
    }


@register.inclusion_tag("moderation/review/rechecked.html")
def item_rechecked(item: ReviewItem) -> dict[str, Any]:
    event = item.events.filter(kind__in=RECHECKS).last() if item.job.run > 1 else None
    return {"what": RECHECKS[event.kind], "why": event.detail["words"]} if event else {}


@register.filter
def corrections_in_words(decision: Decision) -> dict[str, list[Run]]:
    return difference(decision.item) if decision.review_state == "confirmed" else {}


def _dispute(item: ReviewItem) -> Precedent | None:
    return Precedent.objects.filter(opinion=item).exclude(dissent=None).first()
