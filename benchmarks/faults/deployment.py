"""The servers and processes that the run starts, and the five ways to hurt them. It touches no others."""

import os
import signal
import socket
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx2
import psutil
import redis

from benchmarks.faults.database import Database, own_database
from conflict_checker.serving.up import HOST, PYTHON, SCHEDULER, WORKER, web_command
from scripts.tooling import ROOT, servers

CHILD, WHOLE_WORKER, WEB, DATABASE, BROKER = KINDS = (
    "worker's child killed",
    "whole worker killed",
    "web process killed",
    "database restarted",
    "broker emptied",
)
WORKERS = 2
#: Seconds for an answer, which may have to wait for a new web process.
PATIENCE = 60
#: All that the app inherits, so that no setting of the developer's reaches it.
INHERITED = ("PATH", "HOME", "LANG", "LC_ALL", "TMPDIR")


@dataclass
class Service:
    """A process group. One that ends with no fault to explain it fails the run."""

    name: str
    command: Sequence[str]
    folder: Path
    environment: Mapping[str, str]
    pass_fds: Sequence[int] = ()
    lost_a_child: bool = False
    #: How often it ended after that, as Celery does where a child dies before the worker is ready.
    ends: int = 0

    def start(self) -> None:
        self.lost_a_child = False
        with (self.folder / f"{self.name}.log").open("a") as log:
            self.process = subprocess.Popen(
                self.command,
                cwd=self.folder,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=self.pass_fds,
                start_new_session=True,
            )

    def children(self) -> list[psutil.Process]:
        """Empty until it has loaded the app."""
        if (status := self.process.poll()) is not None:
            if not self.lost_a_child:
                raise RuntimeError(f"The {self.name} ended by itself, with status {status}.")
            # What the restart policy in docker-compose.yml does.
            self.ends += 1
            self.start()
        living = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.NoSuchProcess):
                if child.status() != psutil.STATUS_ZOMBIE:
                    living.append(child)
        return living

    def kill(self) -> None:
        if self.process.returncode is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()


@dataclass
class Deployment:
    #: Signed in to the API as a moderator.
    client: httpx2.Client
    database: Database
    broker: str
    web: Service
    workers: list[Service]
    scheduler: Service

    def tend(self) -> None:
        for service in (self.web, *self.workers, self.scheduler):
            service.children()

    def can_take(self, kind: str, pick: int) -> bool:
        """Killing what has not come up yet would prove nothing."""
        return kind in (DATABASE, BROKER) or bool(self._victim(kind, pick).children())

    def strike(self, kind: str, pick: int) -> None:
        if kind == DATABASE:
            self.database.restart()
        elif kind == BROKER:
            with redis.Redis.from_url(self.broker) as broker:
                broker.flushall()
        elif kind == CHILD:
            for child in self.workers[pick].children():
                child.kill()
            self.workers[pick].lost_a_child = True
        else:
            self._victim(kind, pick).kill()
            self._victim(kind, pick).start()

    def _victim(self, kind: str, pick: int) -> Service:
        return self.web if kind == WEB else self.workers[pick]


@contextmanager
def deployed(folder: Path, settings: Mapping[str, str]) -> Iterator[Deployment]:
    with ExitStack() as stack:
        database = stack.enter_context(own_database())
        broker = stack.enter_context(servers.redis())
        # Held here, so that the port stays ours while the web process is dead.
        listener = stack.enter_context(socket.create_server((HOST, 0)))
        environment = {name: os.environ[name] for name in INHERITED if name in os.environ} | {
            "PYTHONPATH": str(ROOT),
            "DATA_DIR": str(folder / "data"),
            "XDG_CACHE_HOME": str(folder / "cache"),
            "DATABASE_URL": database.url,
            "CELERY_BROKER_URL": broker,
            **settings,
        }

        def started(name: str, command: Sequence[str], *pass_fds: int) -> Service:
            service = Service(name, command, folder, environment, pass_fds)
            service.start()
            stack.callback(service.kill)
            return service

        enrol = [*PYTHON, "-m", "conflict_checker", "user", "reviewer", "--role", "moderator"]
        token = subprocess.check_output(enrol, cwd=folder, env=environment, text=True).split()[-1]
        worker = [*WORKER, "--concurrency=1", "--include=benchmarks.faults.bad_page"]
        api = f"http://{HOST}:{listener.getsockname()[1]}/api/v1/"
        headers = {"Authorization": f"Token {token}", "Connection": "close"}
        yield Deployment(
            client=stack.enter_context(
                httpx2.Client(base_url=api, headers=headers, timeout=PATIENCE, trust_env=False)
            ),
            database=database,
            broker=broker,
            web=started("web", web_command(listener), listener.fileno()),
            workers=[started(f"worker-{n}", [*worker, f"--hostname=worker-{n}"]) for n in range(WORKERS)],
            scheduler=started("scheduler", SCHEDULER),
        )
