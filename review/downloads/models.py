from django.db import models


class DownloadState(models.TextChoices):
    WAITING = "waiting"
    BUILDING = "building"
    READY = "ready"
    FAILED = "failed"


UNFINISHED = (DownloadState.WAITING, DownloadState.BUILDING)


class Download(models.Model):
    """A file that a worker builds once, however many ask for it."""

    job = models.ForeignKey("review.Job", models.CASCADE, related_name="downloads")
    #: Which builder makes it: the name of a report's file, `rfi.pdf`, `rfi.eml` or `rfis.zip`.
    kind = models.CharField(max_length=50)
    #: The hash of the stored JSON that it is built from, so that later edits do not reach it.
    source = models.CharField(max_length=64)
    filename = models.CharField(max_length=100)
    state = models.CharField(max_length=10, choices=DownloadState, default=DownloadState.WAITING)
    #: Goes up whenever a worker takes it, so that one whose lease has lapsed can write nothing.
    attempt = models.PositiveIntegerField(default=0)
    #: Attempts that raised or lost their worker, since it was last asked for afresh.
    failures = models.PositiveSmallIntegerField(default=0)
    #: When the sweep steps in: to send its message again, to free it, or to remove a ZIP. Else null.
    due_at = models.DateTimeField(null=True, db_index=True)
    done = models.PositiveIntegerField(default=0)
    #: Zero where the builder has no parts to count.
    total = models.PositiveIntegerField(default=0)
    blob = models.CharField(max_length=64, blank=True)
    error = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "kind", "source"], name="download_once")]

    def __str__(self) -> str:
        return f"{self.filename} of job {self.job_id}"

    @property
    def unfinished(self) -> bool:
        return self.state in UNFINISHED
