from django.conf import settings
from django.db import models
from django.db.models import Q


class FlagReason(models.TextChoices):
    WRONG_VERDICT = "wrong_verdict", "The verdict is wrong"
    MISSING_FINDING = "missing_finding", "A finding is missing"
    OTHER = "other", "Something else"


class Flag(models.Model):
    """A reader's doubt about a published report. It never changes: the item's next decision answers it."""

    item = models.ForeignKey("review.ReviewItem", models.CASCADE, related_name="flags")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="flags")
    reason = models.CharField(max_length=20, choices=FlagReason)
    notes = models.TextField(blank=True)
    #: How often the item had been settled by then. Flags of one round share an answer, and the
    #: flags of the item's latest round are its open ones.
    round = models.PositiveIntegerField()
    declined = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["item", "user", "round"],
                condition=Q(declined=False),
                name="one_open_flag_a_user_and_finding",
            ),
            models.CheckConstraint(condition=Q(reason__in=FlagReason.values), name="flag_reason_known"),
        ]
        indexes = [models.Index(fields=["user", "created_at"], name="flag_by_user")]

    def __str__(self) -> str:
        return f"Flag {self.pk} by {self.user}"


class FlagMessage(models.Model):
    """A moderator's question to whoever raised a flag, or their reply."""

    flag = models.ForeignKey(Flag, models.CASCADE, related_name="messages")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    to = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    text = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)
    #: When its email is next tried. Null where none is owed any more.
    mail_at = models.DateTimeField(null=True, blank=True, db_index=True)
    mail_attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Message {self.pk} on flag {self.flag_id}"

    @property
    def is_question(self) -> bool:
        return self.to_id == self.flag.user_id
