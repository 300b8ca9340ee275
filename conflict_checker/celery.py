"""The Celery app: `celery -A conflict_checker.celery worker`."""

import os

from celery import Celery, signals

from conflict_checker import heartbeat

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "conflict_checker.settings")

app = Celery("conflict_checker")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# The current app is per thread, and web threads send tasks too.
app.set_default()

signals.heartbeat_sent.connect(heartbeat.touch)
signals.beat_init.connect(heartbeat.touch_on_sending)


@signals.setup_logging.connect
def keep_djangos_logging(**_: object) -> None:
    """Celery replaces the log's handlers unless something listens here."""
