"""What went out for an RFI, and the files that came back."""

from django.conf import settings
from django.db import models
from django.db.models import Q


class Way(models.TextChoices):
    MAIL = "mail", "Emailed"
    EML = "eml", "Taken as an email file"
    MARKED = "marked", "Marked as sent"
    REVISED = "revised", "Saved as a revision"


class Delivery(models.TextChoices):
    WAITING = "waiting", "Waiting to be sent"
    SENDING = "sending", "Being sent"
    DONE = "done", "Done"
    FAILED = "failed", "Not sent"
    UNKNOWN = "unknown", "May not have been sent"


UNDER_WAY = (Delivery.WAITING, Delivery.SENDING)


class Transmittal(models.Model):
    """An RFI as it went out once. Nothing that happens to the RFI later reaches its files."""

    rfi = models.ForeignKey("review.LoggedRfi", models.CASCADE, related_name="transmittals")
    #: The RFI's version that it was asked from, by which a second click finds the first.
    version = models.PositiveIntegerField()
    revision = models.PositiveIntegerField()
    way = models.CharField(max_length=10, choices=Way)
    state = models.CharField(max_length=10, choices=Delivery, default=Delivery.DONE, db_index=True)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    to_name = models.TextField(blank=True)
    to_email = models.TextField(blank=True)
    cc = models.JSONField(default=list)
    note = models.TextField(blank=True)
    pdf = models.ForeignKey("review.Download", models.RESTRICT, related_name="+")
    #: Null where the app wrote no email.
    message = models.ForeignKey("review.Download", models.RESTRICT, null=True, related_name="+")
    #: What a draft's fields become once the mail server has taken it.
    stamp = models.JSONField(default=dict)
    error = models.TextField(blank=True)
    #: When it entered its state.
    at = models.DateTimeField()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["rfi", "version"], name="one_transmittal_a_version"),
            models.UniqueConstraint(
                fields=["rfi"], condition=Q(state__in=UNDER_WAY), name="one_transmittal_under_way"
            ),
        ]

    def __str__(self) -> str:
        return self.get_way_display() if self.state == Delivery.DONE else self.get_state_display()

    @property
    def under_way(self) -> bool:
        return self.state in UNDER_WAY


class AnswerFile(models.Model):
    """A file that came with an answer, such as a sketch. It is stored, and never opened."""

    rfi = models.ForeignKey("review.LoggedRfi", models.CASCADE, related_name="answer_files")
    name = models.CharField(max_length=255)
    size = models.PositiveIntegerField()
    blob = models.CharField(max_length=64)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name
