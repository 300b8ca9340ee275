"""The rules of the gate and of triage, as rows. A change is a new row, so earlier ones stay as they were."""

from django.conf import settings
from django.db import models

from pipeline.model.config import GatePolicy
from pipeline.policy.triage import TriageRules


def _sensitive_categories() -> list[str]:
    return list(TriageRules().grey_zone_categories)


class Policy(models.Model):
    blocking_severities = models.JSONField(blank=True)
    blocking_stages = models.JSONField(blank=True)
    sensitive_categories = models.JSONField(blank=True)
    block_low_confidence = models.BooleanField()
    spare_lesser = models.BooleanField(default=True)
    audit_sample = models.PositiveSmallIntegerField()
    allow_classic = models.BooleanField()
    confidence_threshold = models.PositiveSmallIntegerField(default=50)
    grey_zone_from = models.PositiveSmallIntegerField(default=45)
    grey_zone_to = models.PositiveSmallIntegerField(default=60)
    grey_zone_categories = models.JSONField(blank=True, default=_sensitive_categories)
    auto_tune = models.BooleanField(default=True)
    busy_over = models.PositiveIntegerField(default=50)
    quiet_under = models.PositiveIntegerField(default=5)
    quiet_threshold = models.PositiveSmallIntegerField(default=65)
    lease_minutes = models.PositiveSmallIntegerField(default=10)
    flags_a_day = models.PositiveSmallIntegerField(default=5)
    gold_threshold = models.PositiveIntegerField(default=200)
    created_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, editable=False, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "policies"

    def __str__(self) -> str:
        return f"Policy {self.pk}"

    @property
    def rules(self) -> GatePolicy:
        return GatePolicy.model_validate(self, from_attributes=True)

    def load_at(self, pending: int) -> "Load":
        if self.auto_tune and pending > self.busy_over:
            return Load.BUSY
        return Load.QUIET if self.auto_tune and pending < self.quiet_under else Load.NORMAL

    def triage_under(self, load: str) -> TriageRules:
        rules = TriageRules.model_validate(self, from_attributes=True)
        if load == Load.BUSY:
            return rules.model_copy(update={"grey_zone_categories": ()})
        if load == Load.QUIET:
            raised = max(self.confidence_threshold, self.quiet_threshold)
            return rules.model_copy(update={"confidence_threshold": raised})
        return rules


class Load(models.TextChoices):
    QUIET = "quiet"
    NORMAL = "normal"
    BUSY = "busy"


class Tuning(models.Model):
    """A change that auto-tune made. The latest one holds."""

    policy = models.ForeignKey(Policy, models.PROTECT, related_name="+")
    pending = models.PositiveIntegerField("items pending")
    load = models.CharField("queue", max_length=10, choices=Load)
    created_at = models.DateTimeField("when", auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        verbose_name = "auto-tune change"

    def __str__(self) -> str:
        return f"Auto-tune change {self.pk}"

    @property
    def effect(self) -> str:
        tuned, own = self.policy.triage_under(self.load), self.policy.triage_under(Load.NORMAL)
        if tuned == own:
            return "The policy's own values hold."
        if self.load == Load.BUSY:
            return "The sensitive-topic rule is dropped."
        was, now = own.confidence_threshold, tuned.confidence_threshold
        return f"The confidence threshold is raised from {was} to {now}."


def current_policy() -> Policy:
    return Policy.objects.first() or Policy.objects.create(
        **GatePolicy(audit_sample=settings.AGENT_REVIEW_AUDIT_SAMPLE).model_dump(mode="json")
    )


def tuning_in_force(policy: Policy) -> Tuning | None:
    """An admin's new version holds as it was previewed, until auto-tune next runs."""
    return Tuning.objects.filter(policy=policy).first()


def triage_rules() -> TriageRules:
    """The values in force, after auto-tune."""
    policy = current_policy()
    tuning = tuning_in_force(policy)
    return policy.triage_under(tuning.load if tuning else Load.NORMAL)
