from django.conf import settings
from django.db import models


class TuningRun(models.Model):
    """A day's run of auto-tune, whether or not it changed anything."""

    due_at = models.DateTimeField(unique=True)
    ran_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Auto-tune run of {self.due_at:%Y-%m-%d}"


class Upcoming(models.Model):
    """The item that a moderator's screen has drawn ahead. It is a hint, and bars nobody."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    #: No foreign key, so that writing it never waits for the item's row.
    item_id = models.BigIntegerField()
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"Item {self.item_id}, ahead of user {self.user_id}"
