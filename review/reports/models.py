from functools import cached_property

from django.conf import settings
from django.db import models

from pipeline.model.parts.plans import Matrix
from pipeline.model.rfi import Rfi
from pipeline.plans.by_hand import HandFit


class ReportVersion(models.Model):
    """A published report. It never changes."""

    job = models.ForeignKey("review.Job", models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    #: The hash of its stored `conflicts.json`.
    document = models.CharField(max_length=64)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["job", "number"], name="version_once_a_job")]

    def __str__(self) -> str:
        return f"Version {self.number} of job {self.job_id}"


class StoredRfi(models.Model):
    """An entry of a report's `rfis`: what ties one finding to an RFI in the project's log."""

    job = models.ForeignKey("review.Job", models.CASCADE, related_name="rfis")
    #: The version that drafted it.
    version = models.ForeignKey(ReportVersion, models.CASCADE, related_name="rfis")
    withdrawn_in = models.ForeignKey(ReportVersion, models.CASCADE, null=True, related_name="+")
    finding = models.ForeignKey("review.StoredFinding", models.CASCADE, related_name="rfis")
    logged = models.ForeignKey("review.LoggedRfi", models.CASCADE, related_name="entries")
    #: The entry of another job that first raised this finding.
    repeats = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    #: The finding's own, and those merged into it.
    fingerprints = models.JSONField()
    revised = models.BooleanField(default=False)
    #: Decisions up to this version were worked into the draft, and so need no note.
    reworded_in = models.PositiveIntegerField(default=0)
    #: In a joined RFI: the key of the RFI that it came from, under `rfi`, and that one's words.
    apart = models.JSONField(null=True)
    #: As it was issued, or reworded while it was a draft. JSON as text, like a finding's.
    document = models.TextField()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["finding"], condition=models.Q(withdrawn_in=None), name="one_standing_rfi_a_finding"
            ),
        ]

    def __str__(self) -> str:
        return self.rfi.rfi_id

    @cached_property
    def rfi(self) -> Rfi:
        return Rfi.model_validate_json(self.document)


class StoredFit(models.Model):
    """A plan that someone fitted with two points. Undoing it deletes the row, and the trail keeps both."""

    job = models.ForeignKey("review.Job", models.CASCADE, related_name="fits")
    #: The keys of the plan, and of the one that it was laid on.
    plan = models.CharField(max_length=100)
    base = models.CharField(max_length=100)
    #: From the points of its page to those of the base's.
    matrix = models.JSONField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Fit {self.pk} of job {self.job_id}"

    @property
    def fit(self) -> HandFit:
        by = self.user.get_full_name() or self.user.get_username()
        return HandFit(self.plan, self.base, Matrix(*self.matrix), by, self.created_at)


class OutputFile(models.Model):
    """A download or a crop, kept from the first time that someone asked for it."""

    job = models.ForeignKey("review.Job", models.CASCADE, related_name="outputs")
    name = models.CharField(max_length=50)
    #: The hash of what it was built from.
    source = models.CharField(max_length=64)
    blob = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "name", "source"], name="output_once")]

    def __str__(self) -> str:
        return f"{self.name} of job {self.job_id}"
