"""The gate's rules, as rows. A change is a new row, so each job keeps the rules that it ran under."""

from django.conf import settings
from django.db import models

from pipeline.config import GatePolicy


class Policy(models.Model):
    blocking_severities = models.JSONField(blank=True)
    blocking_stages = models.JSONField(blank=True)
    sensitive_categories = models.JSONField(blank=True)
    block_low_confidence = models.BooleanField()
    audit_sample = models.PositiveSmallIntegerField(help_text="Further items offered for a spot check.")
    allow_classic = models.BooleanField(help_text="Classic mode skips the gate.")
    confidence_threshold = models.PositiveSmallIntegerField(default=50)
    grey_zone_from = models.PositiveSmallIntegerField(default=45)
    grey_zone_to = models.PositiveSmallIntegerField(default=60)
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


def current_policy() -> Policy:
    return Policy.objects.first() or Policy.objects.create(
        **GatePolicy(audit_sample=settings.AGENT_REVIEW_AUDIT_SAMPLE).model_dump(mode="json")
    )
