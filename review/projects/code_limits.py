"""The figures that the code checks use. A change is a new row, and each job keeps those that it ran under."""

from django.conf import settings
from django.db import models

from pipeline.code_limits import CodeLimits


class CodeLimitsVersion(models.Model):
    #: Only what differs from the shipped figures, so that a release can correct the others.
    amendments = models.JSONField(editable=False)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, editable=False, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        verbose_name = verbose_name_plural = "code limits"

    def __str__(self) -> str:
        return f"Code limits {self.pk}"


def current_code_limits() -> CodeLimits:
    latest = CodeLimitsVersion.objects.first()
    return CodeLimits.model_validate(latest.amendments if latest else {})
