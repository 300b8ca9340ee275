"""A file that a worker or the scheduler touches while it reaches the broker, for health checks to look at."""

from pathlib import Path

from celery import signals
from django.conf import settings


def touch(**_: object) -> None:
    if settings.HEARTBEAT_FILE:
        Path(settings.HEARTBEAT_FILE).touch()


def touch_on_sending(**_: object) -> None:
    """The scheduler has no heartbeat of its own, but it sends the sweep every few seconds."""
    signals.after_task_publish.connect(touch)
