from collections.abc import Iterable
from datetime import timedelta
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from pipeline.model.analysis import CleanScope
from pipeline.model.corrections import corrected, net_changes
from pipeline.model.finding import Finding
from pipeline.policy.gate import REFUTED_REASON
from review.accounts.models import User
from review.items.models.decisions import Decision
from review.items.models.findings import RerunFinding, StoredFinding
from review.items.ranking import Ranking, ranking


class ItemKind(models.TextChoices):
    FINDING = "finding"
    AUDIT_FINDING = "audit_finding"
    CLEAN_CLUSTER = "clean_cluster"
    CLEAN_SCOPE = "clean_scope"
    MISSING_FINDING = "missing_finding"
    SECOND_OPINION = "second_opinion"


class ItemStatus(models.TextChoices):
    PENDING = "pending"
    IN_REVIEW = "in_review"
    RESOLVED = "resolved"
    DECLINED = "declined"
    AUTO_CLOSED = "auto_closed"


class Action(models.TextChoices):
    APPROVED = "approved"
    CORRECTED = "corrected"
    REJECTED = "rejected"


class QueueReason(models.TextChoices):
    FLAGGED = "flagged"
    LOW_CONFIDENCE = "low_confidence", "Low confidence"
    SENSITIVE_TOPIC = "sensitive_topic", "Sensitive topic"
    SEVERITY = "severity"
    AUDIT = "audit"
    MIXED = "mixed"


OPEN = (ItemStatus.PENDING, ItemStatus.IN_REVIEW)
CLOSED = (ItemStatus.RESOLVED, ItemStatus.DECLINED, ItemStatus.AUTO_CLOSED)
#: In the shared queue, but no part of their job's gate.
SIDE_KINDS = (ItemKind.MISSING_FINDING, ItemKind.SECOND_OPINION)
#: The values of an item that nobody holds.
UNCLAIMED: dict[str, Any] = {
    "status": ItemStatus.PENDING,
    "assignee_id": None,
    "assigned_at": None,
    "lease_until": None,
}
# Worded to match the index `item_open`, which a test of the status alone would not use.
STILL_OPEN = Q(resolved_at=None) & ~Q(status__in=CLOSED)


def has_status(status: str) -> Q:
    """Filter by this and never by the column, in which a claim that has lapsed is still `in_review`."""
    held = Q(lease_until__isnull=False, lease_until__gt=timezone.now())
    if status in OPEN:
        return STILL_OPEN & (held if status == ItemStatus.IN_REVIEW else ~held)
    return Q(status=status)


class ReviewItem(models.Model):
    """Something that a person can decide. Its key is the API's `queue_id`."""

    job = models.ForeignKey("review.Job", models.CASCADE, related_name="items")
    review_item_id = models.TextField()
    kind = models.CharField(max_length=20, choices=ItemKind)
    finding = models.OneToOneField(StoredFinding, models.CASCADE, null=True, related_name="item")
    #: The CleanScope as JSON, on an item that has no finding.
    clean_scope = models.TextField(blank=True)
    blocking = models.BooleanField()
    sampled = models.BooleanField()
    reasons = models.JSONField(default=list)
    status = models.CharField(max_length=20, choices=ItemStatus, default=ItemStatus.PENDING)
    #: 1 is the most urgent. Null on an item that nobody is asked to look at.
    priority = models.PositiveSmallIntegerField(null=True)
    #: Why it is in the shared queue, and since when. Both go with a priority.
    reason = models.CharField(max_length=20, choices=QueueReason, blank=True)
    queued_at = models.DateTimeField(null=True)
    #: A finding's `confidence` and `risk`, from 0 to 100.
    scores = models.JSONField(default=dict)
    #: Only a senior moderator may take it.
    escalated = models.BooleanField(default=False)
    action = models.CharField(max_length=20, choices=Action, blank=True)
    assignee = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    assigned_at = models.DateTimeField(null=True)
    lease_until = models.DateTimeField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)
    #: When it was closed, in whichever way.
    resolved_at = models.DateTimeField(null=True)
    #: These four are its `Ranking`. Write them again when its finding, reasons or `blocking` change.
    aside = models.PositiveSmallIntegerField(default=0)
    #: The discipline whose drafting clean-up it is, or nothing.
    bundle = models.TextField(blank=True)
    #: Orders the items of one priority.
    rank = models.CharField(max_length=64, blank=True)
    #: Shared by the findings that can be decided together.
    alike = models.CharField(max_length=64, blank=True)

    #: Whose claim had run out when this row was read.
    lapsed_from: int | None = None

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["job", "review_item_id"], name="item_id_once_a_job"),
            models.CheckConstraint(condition=Q(status__in=ItemStatus.values), name="item_status_known"),
            models.CheckConstraint(
                condition=Q(priority=None) | Q(priority__range=(1, 5)), name="item_priority_1_to_5"
            ),
            models.CheckConstraint(
                condition=~Q(status="in_review") | Q(assignee__isnull=False, lease_until__isnull=False),
                name="claim_has_assignee_and_lease",
            ),
            models.CheckConstraint(
                condition=~Q(status="resolved") | Q(resolved_at__isnull=False), name="resolved_has_time"
            ),
            models.CheckConstraint(condition=Q(action="") | Q(status="resolved"), name="action_is_resolved"),
            models.CheckConstraint(
                condition=~Q(blocking=True, status="auto_closed"), name="blocking_never_auto_closed"
            ),
        ]
        indexes = [
            # The last three let open items be counted without reading the table.
            models.Index(
                fields=["priority", "queued_at", "id", "status", "lease_until", "kind"],
                condition=Q(priority__isnull=False, resolved_at=None),
                name="item_open",
            ),
            models.Index(fields=["status", "priority", "queued_at", "id"], name="item_queue"),
            models.Index(fields=["job", "priority", "rank", "id"], name="item_order"),
        ]

    def __str__(self) -> str:
        return self.review_item_id

    @classmethod
    def from_db(cls, *args: Any, **kwargs: Any) -> Self:
        """A claim that has run out reads as pending at once, without waiting for the sweep."""
        item = super().from_db(*args, **kwargs)
        # `vars` leaves a deferred field unread.
        until = vars(item).get("lease_until")
        if until and until <= timezone.now() and item.status == ItemStatus.IN_REVIEW:
            vars(item).update(UNCLAIMED, lapsed_from=item.assignee_id)
        return item

    @property
    def holder(self) -> User | None:
        return self.assignee if self.status == ItemStatus.IN_REVIEW else None

    @property
    def time_in_queue(self) -> timedelta:
        """Until it was closed, or until now."""
        return (self.resolved_at or timezone.now()) - (self.queued_at or self.created_at)

    @property
    def age_minutes(self) -> int:
        return self.time_in_queue // timedelta(minutes=1)

    @property
    def time_in_review(self) -> timedelta | None:
        """Since the claim that holds it, or that ended in its decision."""
        return (self.resolved_at or timezone.now()) - self.assigned_at if self.assigned_at else None

    @property
    def decided(self) -> bool:
        """Declining a flag leaves the last decision standing."""
        return self.status in (ItemStatus.RESOLVED, ItemStatus.DECLINED)

    @property
    def refuted(self) -> bool:
        """Suppressed by the verifier. Confirming it restores it."""
        rerun = getattr(self.finding, "rerun", None)
        return REFUTED_REASON in self.reasons or bool(rerun and rerun.outcome == RerunFinding.Outcome.REFUTED)

    @property
    def closed_by_correction(self) -> bool:
        """The checks no longer find it since a sheet was corrected. Only taking that back reopens it."""
        rerun = getattr(self.finding, "rerun", None)
        return bool(rerun and rerun.outcome == RerunFinding.Outcome.CLOSED)

    @property
    def ranking(self) -> Ranking:
        """As it should be stored now."""
        finding, closed = self.finding.current if self.finding else None, self.closed_by_correction
        return ranking(finding, blocking=self.blocking, refuted=self.refuted, closed=closed)

    @property
    def history(self) -> list[Decision]:
        """Oldest first."""
        return list(self.decisions.all())

    @property
    def latest(self) -> Decision | None:
        return history[-1] if (history := self.history) else None

    @property
    def answer(self) -> str:
        """That of the last clarification. Like a correction, it outlasts the decisions that follow."""
        asked = (made for made in reversed(self.history) if made.decision == "needs_clarification")
        return next((made.answer for made in asked), "")

    @property
    def changes(self) -> dict[str, Any]:
        """Each field that reviewers have left different from the machine's, with its value now."""
        return self.changes_by(self.history)

    def changes_by(self, decisions: Iterable[Decision]) -> dict[str, Any]:
        if self.finding is None:
            return {}
        diffs = ((fix.field, fix.diff) for decision in decisions for fix in decision.corrections.all())
        return net_changes(self.finding.current, diffs)

    @property
    def payload(self) -> Finding | CleanScope:
        """The finding with its corrections and review state, or the scope that was found clean."""
        if self.finding is None:
            return CleanScope.model_validate_json(self.clean_scope)
        if not (history := self.history):
            return self.finding.current
        state = {"review_state": history[-1].review_state, "clarification": self.answer or None}
        return corrected(self.finding.current, self.changes_by(history)).model_copy(update=state)
