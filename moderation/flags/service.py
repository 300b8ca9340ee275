"""Flagging a finding of a published report, or one that it lacks."""

from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.text import Truncator

from moderation.flags.answers import answers_on, settling_decisions
from moderation.flags.models import Flag, FlagReason
from pipeline.model.analysis import CleanScope
from pipeline.model.phrases import counted
from review.accounts.models import User
from review.errors import Invalid, TooMany, WrongState
from review.gate.policy import current_policy
from review.items.enqueue import enqueue
from review.items.models import Action, ItemKind, ItemStatus, QueueReason, ReviewItem
from review.jobs.access import get_job
from review.jobs.models import Job, JobEvent, JobStatus
from review.jobs.status import lock_job

FLAGGED_PRIORITY = 1
#: A finding that was confirmed against flags more often than this declines further ones.
MOST_APPROVALS = 3
MAX_NOTES = 2000
MAX_TITLE = 200


@transaction.atomic
def flag(*, user: User, job: Job, issue_id: str | None, reason: str, notes: str = "") -> ReviewItem:
    """Raises PermissionDenied, Http404, Invalid, WrongState or TooMany."""
    get_job(user, job.pk)
    notes = notes.strip()
    if problem := _problem(issue_id or "", reason, notes):
        raise Invalid(problem)
    _keep_to_limit(user)
    # Deciding takes the same lock, so a flag falls wholly before a decision or wholly after it.
    job = lock_job(job.pk)
    if job.status != JobStatus.DONE:
        raise WrongState("Only a published report can be flagged, and this one is not final yet.")
    item = _item_of(job, issue_id) if issue_id else _missing_item(job, notes)
    raised = _raise(item, user, reason, notes)
    JobEvent.objects.create(
        job=job,
        kind="flag_declined" if raised.declined else "flagged",
        actor=user,
        item=item,
        detail={"flag": raised.pk, "reason": reason, "notes": notes},
    )
    if raised.declined:
        job.items.filter(pk=item.pk, status=ItemStatus.RESOLVED).update(status=ItemStatus.DECLINED, action="")
    else:
        enqueue(item, reason=QueueReason.FLAGGED, priority=FLAGGED_PRIORITY, actor=user)
    return job.items.get(pk=item.pk)


def _problem(issue_id: str, reason: str, notes: str) -> str | None:
    missing = reason == FlagReason.MISSING_FINDING
    if reason not in FlagReason.values:
        return f"The reason must be one of {', '.join(FlagReason.values)}."
    if "\0" in issue_id + notes:
        return "A flag cannot hold a NUL character."
    if len(notes) > MAX_NOTES:
        return f"The notes are longer than {MAX_NOTES:,} characters."
    if missing and issue_id:
        return "A missing finding has no issue_id."
    if not missing and not issue_id:
        return "Name the finding by its issue_id, or give the reason missing_finding."
    return None


def _keep_to_limit(user: User) -> None:
    # The user's row is the lock, since their flags may be on different jobs.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    limit = current_policy().flags_a_day
    since = timezone.now() - timedelta(days=1)
    raised = sorted(user.flags.filter(created_at__gt=since).values_list("created_at", flat=True))
    if len(raised) >= limit:
        wait = raised[-limit] - since if limit else timedelta(days=1)
        refusal = f"You may raise {counted(limit, 'flag')} in any 24 hours. Try again later."
        raise TooMany(refusal, retry_after=int(wait.total_seconds()) + 1)


def _item_of(job: Job, issue_id: str) -> ReviewItem:
    item = job.items.filter(finding__issue_id=issue_id).first()
    if item is None:
        raise Invalid(f"{issue_id}: this report has no such finding, or merged it into another.")
    return item


def _missing_item(job: Job, notes: str) -> ReviewItem:
    """Each is an item of its own. Confirming it records a miss."""
    key = f"missing:{job.items.filter(kind=ItemKind.MISSING_FINDING).count() + 1}"
    said = Truncator(" ".join(notes.split())).chars(MAX_TITLE)
    title = f"Reported missing: {said or 'no details given'}"
    return job.items.create(
        review_item_id=key,
        kind=ItemKind.MISSING_FINDING,
        clean_scope=CleanScope(key=key, kind="clean_scope", title=title).model_dump_json(),
        blocking=False,
        sampled=False,
    )


def _raise(item: ReviewItem, user: User, reason: str, notes: str) -> Flag:
    approvals = {answer.flag.round for answer in answers_on(item) if answer.outcome == Action.APPROVED}
    try:
        return item.flags.create(
            user=user,
            reason=reason,
            notes=notes,
            round=len(settling_decisions(item)),
            declined=len(approvals) > MOST_APPROVALS,
        )
    except IntegrityError as error:
        raise WrongState("You have flagged this finding already. It is waiting for a moderator.") from error
