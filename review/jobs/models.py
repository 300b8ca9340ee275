import hashlib
import shutil
from typing import Any, NoReturn

from django.conf import settings
from django.db import models
from django.db.models import Q

from pipeline.model.config import RunConfig
from pipeline.model.report import ProjectInput


class JobStatus(models.TextChoices):
    QUEUED = "queued", "Queued"
    RUNNING = "running", "Running"
    NEEDS_REVIEW = "needs_review", "Needs review"
    REVIEWING = "reviewing", "Reviewing"
    FINALIZING = "finalizing", "Finalizing"
    DONE = "done", "Done"
    ERROR = "error", "Error"
    FINALIZATION_ERROR = "finalization_error", "Finalization error"
    CANCELLED = "cancelled", "Cancelled"


#: A worker has the next move.
WORKING = (JobStatus.QUEUED, JobStatus.RUNNING, JobStatus.FINALIZING)
#: A person has the next move.
IN_REVIEW = (JobStatus.NEEDS_REVIEW, JobStatus.REVIEWING)
#: The job's items can be worked on, and findings added.
DECIDABLE = (*IN_REVIEW, JobStatus.DONE)
#: Free bytes below which a disk is called full.
LEAST_ROOM = 2**20


class Job(models.Model):
    project = models.ForeignKey("review.Project", models.CASCADE, related_name="jobs")
    #: The project's job before this one, which its findings are compared with.
    previous = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="reissues")
    name = models.CharField(max_length=200)
    submitted_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="jobs")
    status = models.CharField(max_length=20, choices=JobStatus, default=JobStatus.QUEUED, db_index=True)
    #: The submitter asked for review, whatever the mode and the settings say.
    flagged = models.BooleanField(default=False)
    policy = models.ForeignKey("review.Policy", models.PROTECT, related_name="jobs")
    config_json = models.JSONField()
    input_json = models.JSONField()
    #: Each prompt's version when the job started. Empty where no model runs.
    prompt_versions = models.JSONField(default=dict)
    #: The cause of a final error, after which no model is called.
    calls_stopped = models.CharField(max_length=20, blank=True)
    #: Which pass through the waves this is. Steps belong to one.
    run = models.PositiveIntegerField(default=1)
    #: The hash of the stored Analysis. Empty until the gate has run.
    analysis = models.CharField(max_length=64, blank=True)
    #: How many findings triage looked at when the report was published, and how many of them it queued.
    triaged = models.PositiveIntegerField(default=0)
    triage_queued = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.CheckConstraint(condition=Q(status__in=JobStatus.values), name="job_status_known")
        ]

    def __str__(self) -> str:
        return f"Job {self.pk}: {self.name}"

    @property
    def key(self) -> str:
        """Names it in the files that leave. The id alone would be another job's on another server."""
        made = f"{self.created_at.timestamp():.6f}"
        return f"{self.pk}-{hashlib.sha256(made.encode()).hexdigest()[:8]}"

    @property
    def config(self) -> RunConfig:
        return RunConfig.model_validate(self.config_json)

    @property
    def input(self) -> ProjectInput:
        return ProjectInput.model_validate(self.input_json)

    @property
    def gated(self) -> bool:
        return self.flagged or self.config.gated

    @property
    def working(self) -> bool:
        return self.status in WORKING

    @property
    def short_of_room(self) -> bool:
        """A database on a full disk cannot record that it is, so the disk is asked."""
        return self.working and shutil.disk_usage(settings.DATA_DIR).free < LEAST_ROOM

    @property
    def in_review(self) -> bool:
        return self.status in IN_REVIEW

    @property
    def decidable(self) -> bool:
        return self.status in DECIDABLE


class AuditTrailEdited(Exception):
    def __init__(self) -> None:
        super().__init__("The audit trail is only appended to.")


class AuditTrailQuerySet(models.QuerySet["JobEvent"]):
    def update(self, **values: Any) -> NoReturn:
        raise AuditTrailEdited

    def delete(self) -> NoReturn:
        raise AuditTrailEdited


class JobEvent(models.Model):
    """The audit trail. A row goes only with its job, and a trigger refuses any update, even in SQL."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="events")
    #: What happened, such as `submitted`, `status`, `claimed` or `decided`.
    kind = models.CharField(max_length=30)
    #: Null where the system acted.
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    item = models.ForeignKey("review.ReviewItem", models.CASCADE, null=True, related_name="events")
    detail = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = AuditTrailQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.kind} on job {self.job_id}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise AuditTrailEdited
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise AuditTrailEdited


class Phase(models.TextChoices):
    """A wave's three steps, and the two that follow the waves."""

    PLAN = "plan"
    WORK = "work"
    FOLD = "fold"
    GATE = "gate"
    FINALIZE = "finalize"


class StepState(models.TextChoices):
    PENDING = "pending"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


UNFINISHED = (StepState.PENDING, StepState.RUNNING)


class Step(models.Model):
    job = models.ForeignKey(Job, models.CASCADE, related_name="steps")
    run = models.PositiveIntegerField()
    wave = models.CharField(max_length=50, blank=True)
    phase = models.CharField(max_length=10, choices=Phase)
    scope = models.CharField(max_length=200, blank=True)
    state = models.CharField(max_length=10, choices=StepState, default=StepState.PENDING)
    attempt = models.PositiveIntegerField(default=0)
    #: The attempts that failed by the step's own fault, and not by a worker's or the database's.
    failures = models.PositiveIntegerField(default=0)
    #: The attempts that found the bucket away. There is no limit to these.
    outages = models.PositiveIntegerField(default=0)
    #: For steps that wait on a model: how many run at once, on one worker's threads or across several.
    at_once = models.PositiveIntegerField(null=True)
    #: When the sweep stops waiting for it to be taken, or to be renewed.
    due_at = models.DateTimeField()
    #: The hash of the stored result.
    result = models.CharField(max_length=64, blank=True)
    #: All that the result depends on, hashed. Empty where no later job of the project may take it over.
    reuse_key = models.CharField(max_length=64, blank=True)
    error = models.TextField(blank=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["job", "run", "wave", "phase", "scope"], name="step_once"),
            models.CheckConstraint(condition=Q(state__in=StepState.values), name="step_state_known"),
        ]
        indexes = [
            models.Index(fields=["job", "state", "id"], name="step_next"),
            models.Index(fields=["state", "due_at"], name="step_overdue"),
        ]

    def __str__(self) -> str:
        return f"Step {self.pk} of job {self.job_id} ({self.wave} {self.phase})"


class ModelCall(models.Model):
    """Rows are only appended."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="calls")
    stage = models.CharField(max_length=20)
    #: Dollars, against the budget.
    charge = models.FloatField()
    # JSON as ASCII text: a server may send NUL or half a surrogate pair, which no column type takes.
    call_json = models.TextField()
    answer_json = models.TextField()
    #: What a usable answer is kept under.
    key = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["job", "key"], name="call_kept")]

    def __str__(self) -> str:
        return f"Call {self.pk} of job {self.job_id}"


class Reservation(models.Model):
    """A call under way or in line. It holds one of its stage's places, and the most that it can cost."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="reservations")
    stage = models.CharField(max_length=20)
    dollars = models.FloatField()
    #: When it lapses, unless its worker renews it.
    due_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Reservation {self.pk} of job {self.job_id}"
