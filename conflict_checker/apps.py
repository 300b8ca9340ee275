import logging
from importlib import import_module

from django.apps import AppConfig
from django.db.backends.signals import connection_created

from conflict_checker.sqlite_turns import take_turns


class ProjectConfig(AppConfig):
    name = "conflict_checker"

    def ready(self) -> None:
        # Not in the package's __init__, where Celery's guide has it: `check` must not load Celery.
        import_module("conflict_checker.celery")
        connection_created.connect(take_turns)
        # A warning can quote the value that it is about.
        logging.captureWarnings(True)
