"""The whole app on one machine: web server, worker and scheduler."""

import errno
import os
import socket
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

from django.db import connections
from django.urls import reverse

from conflict_checker.serving.startup import load_django, migrate
from conflict_checker.serving.supervisor import GRACE_SECONDS, Supervisor
from pipeline.intake.take_in import take_in
from pipeline.model.errors import InputError
from pipeline.pdf.pool import shared_pool
from pipeline.run.api import temporary_store

HOST = "127.0.0.1"
#: Each runs one thread's Python at a time, and a team that decides quickly needs more than a core.
WEB_PROCESSES = 2
#: Requests at once in each. Most wait for a tile or a crop, several to a browser.
WEB_THREADS = 24
#: Seconds. At gunicorn's 2, a connection is often closed just as the next decision is sent on it.
KEEP_ALIVE = 75
#: Steps at once, at most. Each has a Python process and a PDF helper, so memory bounds them before cores do.
MOST_WORKERS = 8
#: -P keeps Python files in the working folder from shadowing installed packages.
PYTHON = (sys.executable, "-P")
#: Celery's advice to root, to pass --uid, is for an option that `up` does not have.
NO_UID_ADVICE = "-Wignore:You're running the worker with superuser privileges"
CELERY = (*PYTHON, NO_UID_ADVICE, "-m", "celery", "--quiet", "--app", "conflict_checker.celery")
WORKER = (*CELERY, "worker", "--without-gossip", "--without-mingle", "--without-heartbeat")
#: The schedule is kept in memory, because a kill can corrupt its file.
SCHEDULER = (*CELERY, "beat", "--scheduler=celery.beat:Scheduler")


def run(paths: Sequence[Path], port: int) -> None:
    with suppress(KeyboardInterrupt), _listen(port) as listener, Supervisor() as supervisor:
        port = listener.getsockname()[1]
        url = f"http://{HOST}:{port}"
        _refuse_bad_input(paths)
        load_django()
        migrate()
        # The children inherit this, for the links in emails.
        os.environ["SITE_URL"] = os.environ.get("SITE_URL") or url
        _start_children(supervisor, listener)
        job_path = _admit(paths)
        _wait_for_web(supervisor, port)
        print(f"Conflict Checker is running at {url}/ (Ctrl-C stops it)", flush=True)
        if job_path:
            print(f"Job: {url}{job_path}", flush=True)
        supervisor.watch()


def _listen(port: int) -> socket.socket:
    """Bound here and handed to gunicorn, so a busy port is refused before anything has changed."""
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        why = "already in use" if error.errno == errno.EADDRINUSE else "not allowed for this user"
        raise InputError(f"Port {port}", f"{why}. Choose another with --port.") from error


def _refuse_bad_input(paths: Sequence[Path]) -> None:
    """Before the first admin is made, whose password would otherwise be shown by a run that failed."""
    if paths:
        with temporary_store(paths) as store:
            take_in(paths, store, shared_pool())


def web_command(listener: socket.socket) -> list[str]:
    return [
        *(*PYTHON, "-m", "gunicorn", "conflict_checker.wsgi"),
        f"--bind=fd://{listener.fileno()}",
        f"--workers={WEB_PROCESSES}",
        f"--threads={WEB_THREADS}",
        f"--keep-alive={KEEP_ALIVE}",
        f"--graceful-timeout={GRACE_SECONDS}",
        "--preload",  # an app that cannot load ends gunicorn, and is not tried again for ever
        "--no-control-socket",
        "--log-level=warning",
    ]


def _start_children(supervisor: Supervisor, listener: socket.socket) -> None:
    supervisor.start("web server", web_command(listener), pass_fds=[listener.fileno()])
    supervisor.start("worker", [*WORKER, f"--concurrency={min(os.cpu_count() or 1, MOST_WORKERS)}"])
    supervisor.start("scheduler", SCHEDULER)


def _admit(paths: Sequence[Path]) -> str | None:
    """Say how to sign in and submit the paths. Returns the path of the job's page."""
    from conflict_checker.serving.accounts import introduce_admin
    from review.lifecycle.submit import submit_job

    admin = introduce_admin()
    job = submit_job(user=admin, paths=paths) if paths else None
    # From here on this process only watches.
    shared_pool().close()
    connections.close_all()
    return reverse("job", args=[job.pk]) if job else None


def _wait_for_web(supervisor: Supervisor, port: int) -> None:
    while True:
        supervisor.raise_if_any_died()
        with suppress(TimeoutError, ConnectionError), closing(HTTPConnection(HOST, port, timeout=1)) as web:
            web.request("GET", "/healthz")
            web.getresponse().read()
            return
