"""Flags, for the pages of `review`, whose views know nothing of them."""

from collections.abc import Iterable

from django import template

from moderation.flags.answers import Answer, answers_for
from moderation.flags.exchange import last_words_on, waiting_for
from moderation.flags.models import Flag, FlagMessage
from review.accounts.models import User
from review.items.models import QueueReason, ReviewItem
from review.jobs.models import Job

register = template.Library()


@register.simple_tag
def own_flags(job: Job, user: User) -> dict[str, Answer]:
    """The user's latest flag on each finding."""
    oldest_first = reversed(answers_for(user, job))
    return {finding.issue_id: answer for answer in oldest_first if (finding := answer.flag.item.finding)}


@register.filter
def on_finding(answers: dict[str, Answer], issue_id: str) -> Answer | None:
    return answers.get(issue_id)


@register.simple_tag
def flags_awaiting_reply(user: User) -> list[Flag]:
    return waiting_for(user)


@register.simple_tag
def last_words(items: Iterable[ReviewItem]) -> dict[int, FlagMessage]:
    return last_words_on(item for item in items if item.reason == QueueReason.FLAGGED)


@register.filter
def on_item(said: dict[int, FlagMessage], item: ReviewItem) -> FlagMessage | None:
    return said.get(item.pk)
