"""Auto-tune: triage asks for less while the queue is long, and for more while it is short."""

from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from moderation.queue.listing import pending_items
from moderation.queue.models import TuningRun
from review.gate.policy import Load, Policy, Tuning, current_policy, tuning_in_force

DUE_HOUR_UTC = 3


def auto_tune_if_due() -> None:
    """The day's run, however late. The database and not the scheduler knows whether it was made."""
    due = _last_due(timezone.now())
    # A policy that was saved since then holds as it was previewed, until the next run.
    if current_policy().created_at > due or TuningRun.objects.filter(due_at=due).exists():
        return
    with transaction.atomic():
        _, first = TuningRun.objects.get_or_create(due_at=due)
        if first:
            auto_tune()


def _last_due(now: datetime) -> datetime:
    today = now.astimezone(UTC).replace(hour=DUE_HOUR_UTC, minute=0, second=0, microsecond=0)
    return today if today <= now else today - timedelta(days=1)


@transaction.atomic
def auto_tune() -> Tuning | None:
    """Returns the change, if it made one. The policy itself is never written."""
    # Locked, so that two calls at once log one change.
    policy = Policy.objects.select_for_update().get(pk=current_policy().pk)
    pending = pending_items().count()
    load, before = policy.load_at(pending), tuning_in_force(policy)
    if policy.triage_under(load) == policy.triage_under(before.load if before else Load.NORMAL):
        return None
    return Tuning.objects.create(policy=policy, pending=pending, load=load)
