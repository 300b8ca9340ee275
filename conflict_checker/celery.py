"""The Celery app: `celery -A conflict_checker.celery worker`."""

import gc
import os

from celery import Celery, signals

from conflict_checker import heartbeat
from conflict_checker.garbage import collect_seldom
from conflict_checker.private_files import keep_files_private

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "conflict_checker.settings")

#: Where both want a core, the web process gets three times a worker's share.
WORKER_NICENESS = 5

app = Celery("conflict_checker")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# The current app is per thread, and web threads send tasks too.
app.set_default()

signals.worker_init.connect(keep_files_private)
signals.heartbeat_sent.connect(heartbeat.touch)
signals.beat_init.connect(heartbeat.touch_on_sending)


@signals.worker_init.connect
def give_way_to_the_web(**_: object) -> None:
    """Its children and their PDF helpers inherit this, so a job does not starve the viewer's tiles."""
    os.nice(WORKER_NICENESS)


@signals.worker_process_init.connect
def collect_garbage_seldom(**_: object) -> None:
    gc.freeze()
    collect_seldom()


@signals.setup_logging.connect
def keep_djangos_logging(**_: object) -> None:
    """Celery replaces the log's handlers unless something listens here."""
