"""The two ways to run the app, each with data of its own and one checked job."""

import json
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from socket import create_server
from typing import Any

import httpx2
from diskcache import Cache

from conflict_checker.serving.up import PYTHON, SCHEDULER, WORKER
from scripts.tooling import servers
from tests.e2e.app import App

DOCKERFILE = Path(__file__).parents[2] / "Dockerfile"
PASSWORD = "eight at one table"
#: A drawn set has nothing for OCR to read.
SETTINGS = {"JOB_OCR": "false"}
#: Seconds for the job to be checked.
PATIENCE = 600


@dataclass(frozen=True)
class Site:
    app: App
    url: str

    def enrol(self, names: Sequence[str]) -> None:
        """In one command, since each start takes seconds."""
        each = f"save_user(username=name, roles=['moderator'], password={PASSWORD!r})"
        code = f"from review.accounts.users import save_user\nfor name in {list(names)!r}: {each}"
        self.app.run("manage", "shell", "--command", code).check_returncode()

    def client(self) -> httpx2.Client:
        """An admin's, for the API."""
        headers = {"Authorization": f"Token {self.app.token('benchmark', 'admin')}"}
        return httpx2.Client(base_url=f"{self.url}/api/v1/", headers=headers, timeout=60, trust_env=False)

    def forget_tiles(self) -> None:
        with Cache(self.app.folder / "data" / "tiles") as tiles:
            tiles.clear()


def checked_job(api: httpx2.Client, drawings: Path) -> int:
    with drawings.open("rb") as pdf:
        job: dict[str, Any] = api.post("jobs", files=[("files", pdf)]).raise_for_status().json()
    ends = time.monotonic() + PATIENCE
    while job["status"] in ("queued", "running") and time.monotonic() < ends:
        time.sleep(1)
        job = api.get(f"jobs/{job['id']}").raise_for_status().json()
    if job["status"] != "needs_review":
        raise RuntimeError(f"The job did not reach its review: {job}")
    return int(job["id"])


@contextmanager
def embedded(folder: Path) -> Iterator[Site]:
    """`conflict-checker up`, on SQLite."""
    with App(folder, SETTINGS) as app:
        app.start()
        yield Site(app, app.url)
        app.stop()
        print(*(line for line in app.output.splitlines() if line.startswith("{")), sep="\n", end="")
        app.process = None


@contextmanager
def on_postgresql(folder: Path) -> Iterator[Site]:
    """The image's own gunicorn command, with a worker and the scheduler, on PostgreSQL and Redis."""
    with servers.postgresql() as database, servers.redis() as broker, ExitStack() as running:
        app = App(folder, {**SETTINGS, "DATABASE_URL": database, "CELERY_BROKER_URL": broker})
        app.run("manage", "migrate").check_returncode()
        listener = running.enter_context(create_server(("127.0.0.1", 0)))
        [web] = map(json.loads, re.findall(r"^CMD (.*)", DOCKERFILE.read_text(), re.MULTILINE))
        web = [f"--bind=fd://{listener.fileno()}" if word.startswith("--bind") else word for word in web]
        for command in (
            [*PYTHON, "-m", *web, "--log-level=warning"],
            [*WORKER, "--concurrency=2"],
            SCHEDULER,
        ):
            process = subprocess.Popen(
                command, cwd=folder, env=app.environment, pass_fds=[listener.fileno()], stdout=sys.stderr
            )
            running.callback(process.wait)
            running.callback(process.terminate)
        yield Site(app, f"http://127.0.0.1:{listener.getsockname()[1]}")
