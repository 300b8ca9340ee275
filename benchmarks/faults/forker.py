"""Loads the app once, and forks a process for each line that it reads. So a restart costs little.

A line is a name and the arguments of `python -m`, as JSON. The answer is the process's id.
"""

import gc
import json
import os
import runpy
import signal
import sys
from importlib import import_module

import django

LOADED = (
    "celery.app.amqp",
    "celery.apps.beat",
    "celery.apps.worker",
    "celery.bin.celery",
    "celery.concurrency.prefork",
    "celery.worker.consumer",
    "conflict_checker.urls",
    "gunicorn.app.wsgiapp",
    "gunicorn.workers.gthread",
    "kombu.transport.redis",
    "openai.resources.chat",
    "pipeline.llm.client",
    "review.storage.bucket",
    "review.tasks",
)


def main() -> None:
    django.setup()
    for module in LOADED:
        import_module(module)
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    for line in sys.stdin:
        if pid := os.fork():
            print(pid, flush=True)
        else:
            _become(*json.loads(line))
            return


def _become(name: str, arguments: list[str]) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    os.setsid()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    log = os.open(f"{name}.log", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    for stream in (1, 2):
        os.dup2(log, stream)
    sys.argv = arguments
    runpy.run_module(arguments[0], run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main()
