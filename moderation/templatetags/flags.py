"""Flags, for the pages of `review`, whose views know nothing of them."""

from django import template

from moderation.flags.answers import Answer, answers_for
from review.accounts.models import User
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
