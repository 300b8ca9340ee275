"""The servers and processes that the run starts, and the ways to hurt them. It touches no others."""

import os
import random
import socket
import subprocess
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

import httpx2
import psutil
import redis

from benchmarks.faults import kinds
from benchmarks.faults.database import Database, own_database
from benchmarks.faults.database_proxy import DatabaseProxy, database_proxy
from benchmarks.faults.disk import JOURNAL, Disk
from benchmarks.faults.services import Service, kill_at_once
from benchmarks.faults.stores import Bucket, Folder, own_store
from conflict_checker.serving.up import HOST, PYTHON, SCHEDULER, WORKER, web_command
from scripts.tooling import ROOT, servers

WORKERS = 2
#: Seconds for an answer, which may have to wait for a new web process.
PATIENCE = 120
#: All that the app inherits, so that no setting of the developer's reaches it.
INHERITED = ("PATH", "HOME", "LANG", "LC_ALL", "TMPDIR", "PYTHONPYCACHEPREFIX")
#: In leases: the app's timeout, as by default, and the shortest and longest hang.
DATABASE_TIMEOUT, HANG_LASTS = 2, (1.2, 2.6)
#: Calls that one S3 fault defeats. The largest would use up a step's failures, if they counted.
DEFEATS = (1, 1, 2, 4)


@dataclass
class Deployment:
    #: Signed in to the API as a moderator.
    client: httpx2.Client
    database: Database
    line: DatabaseProxy
    broker: servers.Server
    store: Folder | Bucket
    disk: Disk
    web: Service
    workers: list[Service]
    scheduler: Service
    lease: int
    #: When the power last came back.
    cut_at: float = 0.0
    #: Held while the power is off.
    power: threading.Lock = field(default_factory=threading.Lock)

    @property
    def services(self) -> list[Service]:
        return [self.web, *self.workers, self.scheduler]

    @property
    def troubled(self) -> bool:
        """By a fault that lasts."""
        return not self.line.answering.is_set() or bool(self.store.proxy and self.store.proxy.spell)

    def tend(self) -> None:
        for service in self.services:
            service.children()

    def can_take(self, kind: str) -> bool:
        """Hurting what has not come up yet would prove nothing."""
        if kind in kinds.OF_S3:
            return bool(self.store.proxy and not self.store.proxy.spell)
        if kind in kinds.HANGS:
            return self.line.answering.is_set()
        if kind == kinds.WEB:
            return bool(self.web.children())
        return kind in (kinds.DATABASE, kinds.BROKER) or bool(self._workers_up())

    def strike(self, kind: str, chance: random.Random) -> None:
        if kind == kinds.DATABASE:
            self.database.restart()
        elif kind == kinds.BROKER:
            with redis.Redis.from_url(self.broker.url) as broker:
                broker.flushall()
        elif kind == kinds.POWER_CUT:
            self._cut_power(chance)
        elif kind in kinds.HANGS:
            self.line.hang(self.lease * chance.uniform(*HANG_LASTS), for_good=kind == kinds.DEAD_HANG)
        elif kind in kinds.OF_S3:
            assert self.store.proxy
            self.store.proxy.go_wrong(kind, chance.choice(DEFEATS))
        elif kind == kinds.CHILD:
            worker = chance.choice(self._workers_up() or self.workers)
            for child in worker.children():
                with suppress(psutil.NoSuchProcess):
                    child.kill()
            worker.lost_a_child = True
        else:
            victim = self.web if kind == kinds.WEB else chance.choice(self._workers_up() or self.workers)
            victim.kill()
            victim.start()

    def left_waiting(self) -> list[str]:
        """What still hangs on a dead connection, on either side."""
        [(holding,)] = self.database.rows(
            """SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend'
            AND xact_start < to_timestamp(%s)""",
            self.line.resumed_at,
        )
        counts = {"waits of the app": self.line.waiting_in_vain(), "open transactions": holding}
        return [f"{count} {what}" for what, count in counts.items() if count]

    def _workers_up(self) -> list[Service]:
        return [worker for worker in self.workers if worker.children()]

    def _cut_power(self, chance: random.Random) -> None:
        self.tend()
        with self.power, self.database.down():
            others = [psutil.Process(server.process.pid) for server in (self.database.server, self.broker)]
            kill_at_once([*(service.process for service in self.services), *others])
            self.disk.cut(chance)
            self.broker.start_again()
        self.broker.wait_until_ready()
        self.cut_at = time.time()
        for service in self.services:
            service.start()


@contextmanager
def deployed(folder: Path, storage: str, lease: int, settings: Mapping[str, str]) -> Iterator[Deployment]:
    with ExitStack() as stack:
        disk = Disk(folder / "disk", folder / "syncs")
        database = stack.enter_context(own_database())
        port = int(urlsplit(database.server.url).port or 0)
        line = stack.enter_context(database_proxy(port))
        broker = stack.enter_context(servers.redis_server())
        store = stack.enter_context(own_store(storage, disk.folder / "data"))
        # Held here, so that the port stays ours while the web process is dead.
        listener = stack.enter_context(socket.create_server((HOST, 0)))
        environment = {name: os.environ[name] for name in INHERITED if name in os.environ} | {
            "PYTHONPATH": str(ROOT),
            "DJANGO_SETTINGS_MODULE": "benchmarks.faults.settings",
            JOURNAL: str(disk.journal),
            "DATA_DIR": str(disk.folder / "data"),
            "XDG_CACHE_HOME": str(disk.folder / "cache"),
            "DATABASE_URL": database.server.url.replace(f":{port}/", f":{line.port}/"),
            "DATABASE_TIMEOUT": str(DATABASE_TIMEOUT * lease),
            "CELERY_BROKER_URL": broker.url,
            # Django's checks of the code, at every start.
            "CELERY_SKIP_CHECKS": "true",
            "JOB_LEASE": str(lease),
            **store.settings,
            **settings,
        }

        def started(name: str, command: Sequence[str]) -> Service:
            service = Service(name, command, forker)
            service.start()
            stack.callback(service.kill)
            return service

        # The run begins on an installation that has been there for a while.
        (disk.folder / "data").mkdir(mode=0o700)
        disk.settle()
        forker = stack.enter_context(
            subprocess.Popen(
                [*PYTHON, "-m", "benchmarks.faults.forker"],
                cwd=folder,
                env=environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                pass_fds=[listener.fileno()],
                start_new_session=True,
            )
        )
        enrol = [*PYTHON, "-m", "conflict_checker", "user", "reviewer", "--role", "moderator"]
        unhurried = environment | {"DATABASE_URL": database.server.url, "DATABASE_TIMEOUT": ""}
        token = subprocess.check_output(enrol, cwd=folder, env=unhurried, text=True).split()[-1]
        worker = [*WORKER, "--concurrency=1"]
        api = f"http://{HOST}:{listener.getsockname()[1]}/api/v1/"
        headers = {"Authorization": f"Token {token}", "Connection": "close"}
        yield Deployment(
            client=stack.enter_context(
                httpx2.Client(base_url=api, headers=headers, timeout=PATIENCE, trust_env=False)
            ),
            database=database,
            line=line,
            broker=broker,
            store=store,
            disk=disk,
            web=started("web", web_command(listener)),
            workers=[started(f"worker-{n}", [*worker, f"--hostname=worker-{n}"]) for n in range(WORKERS)],
            scheduler=started("scheduler", SCHEDULER),
            lease=lease,
        )
