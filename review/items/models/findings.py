from functools import cached_property

from django.db import models

from pipeline.model.finding import Finding, SuppressedFinding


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
    lesser = models.BooleanField(default=False)
    #: Divisions parted by spaces, for the queue's filter.
    trades = models.CharField(max_length=120, blank=True)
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
    """A finding as the rerun of its scope left it, or a later pass after a sheet was corrected."""

    class Outcome(models.TextChoices):
        STANDS = "stands", "It still stands."
        RESOLVED = "resolved", "The answer resolved it."
        REFUTED = "refuted", "The verifier refuted its quotes."
        RECHECKED = "rechecked", "It still stands."
        CLOSED = "closed", "It is closed."

    finding = models.OneToOneField(StoredFinding, models.CASCADE, related_name="rerun")
    outcome = models.CharField(max_length=10, choices=Outcome)
    document = models.TextField()

    def __str__(self) -> str:
        return f"Rerun of {self.finding}"

    @property
    def after_an_answer(self) -> bool:
        return self.outcome not in (self.Outcome.RECHECKED, self.Outcome.CLOSED)

    @cached_property
    def revised(self) -> Finding:
        kind = SuppressedFinding if self.outcome == self.Outcome.CLOSED else Finding
        return kind.model_validate_json(self.document)


class RevisedAnalysis(models.Model):
    """A job's analysis after its reruns. There is one at most, so no job reruns twice."""

    job = models.OneToOneField("review.Job", models.CASCADE, related_name="revised")
    #: Its hash in storage.
    analysis = models.CharField(max_length=64)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Revised analysis of job {self.job_id}"
