"""The app's processes. Each is forked from one that has its libraries loaded, so a restart costs little."""

import gc
import multiprocessing
import os
import runpy
import signal
import socket
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

#: Nothing here reads the app's settings or files: each start does that itself.
LOADED = """
boto3 celery.app.amqp celery.apps.beat celery.apps.worker celery.bin.celery celery.concurrency.prefork
celery.worker.consumer diskcache django.contrib.admin django.db.backends.postgresql.base
django.db.migrations django.test environ gunicorn.app.wsgiapp gunicorn.workers.gthread jinja2 jwt
kombu.transport.redis openai.resources.chat prometheus_client requests yaml
pipeline.llm.client pipeline.run.api pipeline.run.waves.rerun pipeline.run.waves.sequence
benchmarks.faults.services
""".split()  # noqa: SIM905
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(LOADED)


@dataclass
class Service:
    """A process group. One that ends with no fault to explain it fails the run."""

    name: str
    #: One that holds `-m MODULE`.
    command: Sequence[str]
    folder: Path
    environment: Mapping[str, str]
    listener: socket.socket | None = None
    lost_a_child: bool = False
    #: How often it ended after that, as Celery does where a child dies before the worker is ready.
    ends: int = 0

    def start(self) -> None:
        self.lost_a_child = False
        arguments = self.name, self.command, self.folder, self.environment, self.listener
        self.process = _FORKS.Process(target=_become, args=arguments)
        self.process.start()

    def children(self) -> list[psutil.Process]:
        """Empty until it has loaded the app."""
        if (status := self.process.exitcode) is not None:
            if not self.lost_a_child:
                raise RuntimeError(f"The {self.name} ended by itself, with status {status}.")
            # What the restart policy in docker-compose.yml does.
            self.ends += 1
            self.start()
        return [child for child in children_of(self.process.pid) if is_alive(child)]

    def kill(self) -> None:
        if self.process.exitcode is None:
            kill_at_once([self.process.pid])
            self.process.join()


def _become(
    name: str,
    command: Sequence[str],
    folder: Path,
    environment: Mapping[str, str],
    listener: socket.socket | None,
) -> None:
    gc.freeze()
    sys.dont_write_bytecode = False
    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    log = os.open(f"{name}.log", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    for stream in (1, 2):
        os.dup2(log, stream)
    sys.argv = list(command[command.index("-m") + 1 :])
    if listener:
        # It has another number here.
        sys.argv = [f"--bind=fd://{listener.detach()}" if "fd://" in word else word for word in sys.argv]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)


def kill_at_once(roots: Iterable[int | None]) -> None:
    """With their descendants. All are stopped first, so that none sees another die."""
    stopped, found = [], [psutil.Process(pid) for pid in roots]
    while found:
        for process in found:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGSTOP)
        stopped += found
        # The same again, for a child that was forked as its parent was stopped.
        found = [child for process in stopped for child in children_of(process.pid) if child not in stopped]
    for process in stopped:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    while any(map(is_alive, stopped)):
        time.sleep(0.01)


def children_of(pid: int | None) -> list[psutil.Process]:
    """psutil would read every process of the machine."""
    children = []
    with suppress(OSError):
        for listing in Path(f"/proc/{pid}/task").glob("*/children"):
            with suppress(OSError):
                for child in listing.read_text().split():
                    with suppress(psutil.NoSuchProcess):
                        children.append(psutil.Process(int(child)))
    return children


def is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return bool(process.status() != psutil.STATUS_ZOMBIE)
    return False
