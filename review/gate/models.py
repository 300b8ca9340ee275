from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q

from pipeline.finding import Finding, ReviewState
from pipeline.gate import REFUTED_REASON
from pipeline.report.schema import CleanScope


class StoredFinding(models.Model):
    """What the machine found. It never changes."""

    job = models.ForeignKey("review.Job", models.CASCADE, related_name="findings")
    issue_id = models.CharField(max_length=30)
    fingerprint = models.CharField(max_length=200, db_index=True)
    evidence_hash = models.CharField(max_length=200)
    #: All that the gate and triage read, so that a policy is previewed without opening any document.
    source_stage = models.CharField(max_length=20)
    category = models.CharField(max_length=30)
    severity = models.CharField(max_length=10)
    confidence_score = models.SmallIntegerField(default=0)
    #: JSON as text, since PostgreSQL's JSON type refuses the NUL that drawing text can hold.
    document = models.TextField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["job", "issue_id"], name="issue_id_once_a_job")]

    def __str__(self) -> str:
        return self.issue_id

    @cached_property
    def original(self) -> Finding:
        return Finding.model_validate_json(self.document)

    @property
    def current(self) -> Finding:
        return self.rerun.revised if hasattr(self, "rerun") else self.original


class RerunFinding(models.Model):
    """A finding as the rerun of its scope left it."""

    class Outcome(models.TextChoices):
        STANDS = "stands", "It still stands."
        RESOLVED = "resolved", "The answer resolved it."
        REFUTED = "refuted", "The verifier refuted its quotes."

    finding = models.OneToOneField(StoredFinding, models.CASCADE, related_name="rerun")
    outcome = models.CharField(max_length=10, choices=Outcome)
    document = models.TextField()

    def __str__(self) -> str:
        return f"Rerun of {self.finding}"

    @cached_property
    def revised(self) -> Finding:
        return Finding.model_validate_json(self.document)


class RevisedAnalysis(models.Model):
    """A job's analysis after its reruns. There is one at most, so no job reruns twice."""

    job = models.OneToOneField("review.Job", models.CASCADE, related_name="revised")
    #: Its hash in storage.
    analysis = models.CharField(max_length=64)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Revised analysis of job {self.job_id}"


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
    resolved_at = models.DateTimeField(null=True)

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
        indexes = [models.Index(fields=["status", "priority", "id"], name="item_queue")]

    def __str__(self) -> str:
        return self.review_item_id

    @property
    def decided(self) -> bool:
        return self.status == ItemStatus.RESOLVED

    @property
    def refuted(self) -> bool:
        """Suppressed by the verifier. Confirming it restores it."""
        rerun = getattr(self.finding, "rerun", None)
        return REFUTED_REASON in self.reasons or bool(rerun and rerun.outcome == RerunFinding.Outcome.REFUTED)

    @property
    def history(self) -> list["Decision"]:
        """Oldest first."""
        return list(self.decisions.all())

    @property
    def latest(self) -> "Decision | None":
        return history[-1] if (history := self.history) else None

    @property
    def changes(self) -> dict[str, Any]:
        """Each field that reviewers have left different from the machine's, with its value now."""
        if self.finding is None:
            return {}
        values = {fix.field: fix.diff["to"] for step in self.history for fix in step.corrections.all()}
        return {field: to for field, to in values.items() if to != getattr(self.finding.original, field)}

    @property
    def payload(self) -> Finding | CleanScope:
        """The finding with its corrections and review state, or the scope that was found clean."""
        if self.finding is None:
            return CleanScope.model_validate_json(self.clean_scope)
        update = self.changes
        if latest := self.latest:
            update |= {"review_state": latest.review_state, "clarification": latest.answer or None}
        return self.finding.current.model_copy(update=update)


class Choice(models.TextChoices):
    CONFIRM = "confirm", "Confirm"
    REJECT = "reject", "Reject"
    UNSURE = "unsure", "Unsure"
    NEEDS_CLARIFICATION = "needs_clarification", "Needs clarification"


class ReasonCode(models.TextChoices):
    WRONG_CLUSTER_LINK = "wrong_cluster_link", "These are different things"
    SAME_VALUE = "same_value_different_representation", "Same value, written differently"
    NOT_A_CONTRADICTION = "not_a_contradiction", "Not a contradiction"
    MISSING_EVIDENCE = "missing_evidence", "The evidence does not show it"
    EXTRACTION_MISREAD = "extraction_misread", "The sheet was misread"
    CODE_PATH_NOT_APPLICABLE = "code_path_not_applicable", "That code does not apply"
    DUPLICATE = "duplicate", "Duplicate"
    SEVERITY_TOO_HIGH = "severity_too_high", "Severity too high"
    SEVERITY_TOO_LOW = "severity_too_low", "Severity too low"
    OTHER = "other", "Other"


class Decision(models.Model):
    """Only appended. An item's latest decision is the one that counts."""

    item = models.ForeignKey(ReviewItem, models.CASCADE, related_name="decisions")
    decision = models.CharField(max_length=20, choices=Choice)
    reason_code = models.CharField(max_length=40, choices=ReasonCode, blank=True)
    comment = models.TextField(blank=True)
    reviewer = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="decisions")
    reviewed_at = models.DateTimeField(auto_now_add=True, db_index=True)
    #: Copied from a gold precedent, whose moderator is the reviewer. It is no new label.
    automatic = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(condition=Q(decision__in=Choice.values), name="decision_known"),
            models.CheckConstraint(
                condition=~Q(decision="reject", reason_code=""), name="rejection_has_reason_code"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.decision} by {self.reviewer}"

    @property
    def answer(self) -> str:
        return self.clarification.answer if self.decision == Choice.NEEDS_CLARIFICATION else ""

    @property
    def review_state(self) -> ReviewState:
        if self.decision == Choice.NEEDS_CLARIFICATION:
            return "clarified" if self.answer else "unreviewed"
        return _STATES[self.decision]


_STATES: dict[str, ReviewState] = {"confirm": "confirmed", "reject": "rejected", "unsure": "unsure"}


class Correction(models.Model):
    decision = models.ForeignKey(Decision, models.CASCADE, related_name="corrections")
    #: A field of the finding.
    field = models.CharField(max_length=30)
    #: `{"from": ..., "to": ...}`.
    diff = models.JSONField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["decision", "field"], name="field_corrected_once")]

    def __str__(self) -> str:
        return f"{self.field}: {self.diff['from']} → {self.diff['to']}"


class Clarification(models.Model):
    """A reviewer's question. Its answer may come with it, or with a later decision."""

    decision = models.OneToOneField(Decision, models.CASCADE, related_name="clarification")
    question = models.TextField(blank=True)
    answer = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.question
