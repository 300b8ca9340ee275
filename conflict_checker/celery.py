"""The Celery app: `celery -A conflict_checker.celery worker`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "conflict_checker.settings")

app = Celery("conflict_checker")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# The current app is per thread, and web threads send tasks too.
app.set_default()
