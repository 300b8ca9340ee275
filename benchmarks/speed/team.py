"""A team's deployment on loopback: PostgreSQL, Redis, web, scheduler, and workers of one process."""

from __future__ import annotations

import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from socket import create_server
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx2
import psutil
import psycopg

from benchmarks.speed.measure import Measured
from conflict_checker.serving.up import CELERY, PYTHON, SCHEDULER
from pipeline.model.report import Report
from scripts.tooling import servers
from tests.e2e.app import App, wait_for

#: Seconds between looks at a job, as on its page.
POLL = 0.7
#: Each wave's seconds. The reading's phases stand apart, since a reissue's plan hashes and its fold decodes.
WAVES = """
    SELECT CASE wave WHEN 'read' THEN 'read ' || phase WHEN '' THEN phase ELSE wave END,
        extract(epoch FROM max(finished_at) - min(started_at))::float
    FROM review_step WHERE job_id = %s AND started_at IS NOT NULL GROUP BY 1 ORDER BY min(id)
"""


class TimedJob(NamedTuple):
    id: int
    #: With its upload.
    whole: Measured
    #: Seconds from the upload's answer to needs_review.
    working: float


class Team:
    def __init__(self, app: App, processes: ExitStack) -> None:
        self._app, self._stack = app, processes
        self._started: list[psutil.Process] = []
        self.database: str = app.environment["DATABASE_URL"]
        token = app.token("benchmark", "admin")
        with create_server(("127.0.0.1", 0)) as listener:
            bind = f"--bind=fd://{listener.fileno()}"
            web = ("-m", "gunicorn", "conflict_checker.wsgi", bind, "--threads=8", "--no-control-socket")
            self._start(*PYTHON, *web, "--log-level=warning", pass_fds=[listener.fileno()])
            api = f"http://127.0.0.1:{listener.getsockname()[1]}/api/v1/"
        headers = {"Authorization": f"Token {token}"}
        self._api = httpx2.Client(base_url=api, headers=headers, timeout=600, trust_env=False)
        self._start(*SCHEDULER)
        self._api.get("jobs").raise_for_status()

    def add_worker(self) -> None:
        beat = self._app.folder / f"{len(self._started)}.heartbeat"
        worker = ("worker", "--concurrency=1", "--without-gossip", "--without-mingle")
        self._start(*CELERY, *worker, HEARTBEAT_FILE=str(beat))
        wait_for(beat.exists)

    def check(self, drawings: Path, project: str) -> TimedJob:
        """From the start of the upload to needs_review. CPU and memory leave out PostgreSQL and Redis."""
        with ExitStack() as opened:
            files = [
                ("files", opened.enter_context(pdf.open("rb"))) for pdf in sorted(drawings.glob("*.pdf"))
            ]
            started, (spent, peak) = time.perf_counter(), self._usage()
            job = self._api.post("jobs", data={"project": project}, files=files).raise_for_status().json()
        upload, answered = time.perf_counter() - started, time.time()
        while job["status"] in ("queued", "running"):
            time.sleep(POLL)
            job = self._api.get(f"jobs/{job['id']}").raise_for_status().json()
            peak = max(peak, self._usage()[1])
        if job["status"] != "needs_review" or any(wave["failed"] for wave in job["waves"]):
            raise RuntimeError(f"The job did not end whole: {job}")
        # The server's own record, since a look comes up to `POLL` late. It shares this machine's clock.
        with psycopg.connect(self.database) as database:
            [(ended,)] = database.execute("SELECT updated_at FROM review_job WHERE id = %s", [job["id"]])
            waves = database.execute(WAVES, [job["id"]]).fetchall()
        working = ended.timestamp() - answered
        measured = Measured(upload + working, self._usage()[0] - spent, peak)
        print(f"  job, {drawings.name}: {measured}; its upload took {upload:.1f} s", flush=True)
        print("    " + ", ".join(f"{name} {seconds:.1f}" for name, seconds in waves), flush=True)
        return TimedJob(job["id"], measured, working)

    def report(self, job: TimedJob) -> Report:
        answer = self._api.get(f"jobs/{job.id}/files/conflicts.json").raise_for_status()
        return Report.model_validate_json(answer.content)

    def _start(self, *command: str, pass_fds: Sequence[int] = (), **settings: str) -> None:
        environment = self._app.environment | settings
        process = subprocess.Popen(command, cwd=self._app.folder, env=environment, pass_fds=pass_fds)
        self._stack.callback(process.wait)
        self._stack.callback(process.terminate)
        self._started.append(psutil.Process(process.pid))

    def _usage(self) -> tuple[float, int]:
        family = [each for root in self._started for each in (root, *root.children(recursive=True))]
        seen = [each.as_dict(["cpu_times", "memory_info"]) for each in family if each.is_running()]
        return sum(sum(each["cpu_times"][:4]) for each in seen), sum(each["memory_info"].rss for each in seen)


@contextmanager
def team(workers: int, settings: Mapping[str, str] | None = None) -> Iterator[Team]:
    """With default settings, and an empty cache for OCR."""
    with TemporaryDirectory() as folder, servers.postgresql() as database, servers.redis() as broker:
        given = {"DATABASE_URL": database, "CELERY_BROKER_URL": broker, "XDG_CACHE_HOME": f"{folder}/cache"}
        with ExitStack() as processes:
            started = Team(App(Path(folder), {**given, **(settings or {})}), processes)
            for _ in range(workers):
                started.add_worker()
            yield started
