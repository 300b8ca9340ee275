from django.db import models


class TuningRun(models.Model):
    """A day's run of auto-tune, whether or not it changed anything."""

    due_at = models.DateTimeField(unique=True)
    ran_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Auto-tune run of {self.due_at:%Y-%m-%d}"
