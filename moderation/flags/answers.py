"""What became of a flag. It is read from the item's decisions, so the two cannot disagree."""

from dataclasses import dataclass

from django.db.models import QuerySet

from moderation.flags.models import Flag, FlagMessage
from review.accounts.models import User
from review.items.models import Action, Choice, Decision, ReviewItem
from review.jobs.models import Job

#: What the flagger reads: on a finding, and on a missing one.
OUTCOMES: dict[str, tuple[str, str]] = {
    "open": ("Waiting for a moderator", "Waiting for a moderator"),
    "declined": ("Your flag was declined: moderators have confirmed this finding several times", "Declined"),
    Action.APPROVED: (
        "The finding stands, and your flag was not upheld",
        "Your flag was upheld: a miss is recorded",
    ),
    Action.CORRECTED: ("The finding was corrected", "The report was corrected"),
    Action.REJECTED: ("The finding was rejected", "Nothing was found to be missing"),
    Choice.UNSURE: ("The moderator was unsure", "The moderator was unsure"),
    Choice.NEEDS_CLARIFICATION: ("The finding was clarified", "It was clarified"),
}


@dataclass(frozen=True)
class Answer:
    flag: Flag
    decision: Decision | None

    @property
    def outcome(self) -> str:
        if self.decision is None:
            return "declined" if self.flag.declined else "open"
        if self.decision.decision == Choice.CONFIRM:
            return Action.CORRECTED if self.decision.corrections.all() else Action.APPROVED
        return Action.REJECTED if self.decision.decision == Choice.REJECT else self.decision.decision

    @property
    def exchange(self) -> list[FlagMessage]:
        return list(self.flag.messages.all())

    @property
    def awaits_reply(self) -> bool:
        return self.outcome == "open" and any(last.is_question for last in self.exchange[-1:])

    @property
    def in_words(self) -> str:
        if self.awaits_reply:
            return "A moderator has a question for you"
        return OUTCOMES[self.outcome][self.flag.item.finding_id is None]


def settling_decisions(item: ReviewItem) -> list[Decision]:
    """Oldest first. A question with no answer settles nothing."""
    return [decision for decision in item.history if decision.review_state != "unreviewed"]


def answers_on(item: ReviewItem) -> list[Answer]:
    settled = settling_decisions(item)
    return [
        _answer(flag, settled)
        for flag in item.flags.select_related("user").prefetch_related("messages__author")
    ]


def answers_for(user: User, job: Job) -> list[Answer]:
    """The user's own flags on the job, newest first."""
    return answers_to(user.flags.filter(item__job=job).reverse())


def answers_to(flags: QuerySet[Flag]) -> list[Answer]:
    flags = flags.select_related("item__finding__rerun").prefetch_related(
        "messages__author", *(f"item__decisions__{to}" for to in ("corrections", "clarification", "reviewer"))
    )
    return [answer_to(flag) for flag in flags]


def answer_to(flag: Flag) -> Answer:
    return _answer(flag, settling_decisions(flag.item))


def _answer(flag: Flag, settled: list[Decision]) -> Answer:
    answered = not flag.declined and flag.round < len(settled)
    return Answer(flag, settled[flag.round] if answered else None)
