"""A person with one set, who uploads, decides and finalizes, trying again while the app is away."""

import threading
import time
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

import httpx2

from benchmarks.faults.deployment import Deployment

#: Seconds between a reviewer's moves.
PAUSE = 0.2
#: On a busy machine, the run's short timeouts fail a request now and then with no fault.
LOOKS = 20
REVIEWING = ("needs_review", "reviewing")
WORKING = ("queued", "running", "finalizing")


class GaveUp(Exception):
    """The run's time is over."""


@dataclass
class Visit:
    """One job, as its reviewer saw it."""

    set_number: int
    job: int
    #: The item, decision and comment of each decision that was answered with 200.
    acknowledged: list[tuple[str, str, str]] = field(default_factory=list)
    status: str = "queued"
    #: When the reviewer saw that it had ended.
    ended_at: float | None = None
    #: The most seconds in which it finished no step and took no decision.
    stood_still: float = 0.0
    #: The hashes of the files that its project uses, and of those that its rows name but that are not whole.
    files: set[str] = field(default_factory=set)
    spoilt: list[str] = field(default_factory=list)


class Reviewer:
    def __init__(self, app: Deployment, set_number: int, files: list[Path], give_up: threading.Event) -> None:
        self._app, self._set_number, self._files, self._give_up = app, set_number, files, give_up
        self.visits: list[Visit] = []
        #: Files that this set's jobs make, and no other's. Equal bytes are stored once, so these are removed
        #: before each job, which would otherwise write next to nothing.
        self.own_files: set[str] = set()
        self._moved_at: float | None = None

    def see_through(self) -> None:
        with self._app.power:
            for own in self.own_files:
                self._app.store.remove(own)
        self._moved_at = time.monotonic()
        visit, steps = Visit(self._set_number, self._upload()), None
        self.visits.append(visit)
        while True:
            [(visit.status, done)] = self._app.database.rows(
                """SELECT status, (SELECT count(*) FROM review_step WHERE job_id = job.id AND state = 'done')
                FROM review_job job WHERE id = %s""",
                visit.job,
            )
            if done != steps:
                steps = done
                self._move(visit)
            if visit.status in REVIEWING:
                self._review(visit)
            elif visit.status not in WORKING:
                visit.ended_at, self._moved_at = time.time(), None
                self._look_at_files(visit)
                return
            self._pause()

    def stands_still(self) -> float:
        """Seconds since the job in hand last got further."""
        moved_at = self._moved_at
        return time.monotonic() - moved_at if moved_at else 0.0

    def leave_off(self) -> None:
        """Notes how a job that is stuck stands."""
        if self._moved_at is None:
            return
        if (visit := self.visits[-1]).ended_at:
            raise RuntimeError(f"Set {self._set_number} could not be uploaded again.")
        visit.stood_still = max(visit.stood_still, self.stands_still())
        self._look_at_files(visit)

    def look_up(self, route: str) -> Any:
        """Once the faults are over. Empty where the app cannot say."""
        for _ in range(LOOKS):
            if (answer := call(self._app, "GET", route)) is not None:
                return answer
            self._pause()
        return {}

    def _move(self, visit: Visit) -> None:
        visit.stood_still = max(visit.stood_still, self.stands_still())
        self._moved_at = time.monotonic()

    def _look_at_files(self, visit: Visit) -> None:
        used = self._app.database.rows(
            """SELECT blob_id, blob_id IN (SELECT result FROM review_step WHERE job_id = job.id)
                OR blob_id = job.analysis OR strpos(job.input_json::text, blob_id) > 0
            FROM review_blobuse JOIN review_job job USING (project_id) WHERE job.id = %s""",
            visit.job,
        )
        visit.files = {name for name, _ in used}
        with self._app.power:
            stored = {name: self._app.store.read(name) for name, named in used if named}
        visit.spoilt = [
            name for name, data in stored.items() if data is None or sha256(data).hexdigest() != name
        ]

    def _upload(self) -> int:
        # A project of its own, so that no page or answer is taken over from an earlier job.
        name = f"Set {self._set_number}, visit {len(self.visits)}"
        files = [("files", (path.name, path.read_bytes())) for path in self._files]
        # An upload may have been saved though its answer never came.
        while not (found := self._app.database.rows("SELECT id FROM review_job WHERE name = %s", name)):
            call(self._app, "POST", "jobs", data={"name": name}, files=files)
            # A database that hangs may yet save it.
            self._app.line.answering.wait()
            self._pause()
        return int(found[0][0])

    def _review(self, visit: Visit) -> None:
        queue = self._insist("GET", f"jobs/{visit.job}/review")["queue"]
        items = [item for item in queue if item["blocking"] or item["kind"] == "finding"]
        for place, item in enumerate(sorted(items, key=lambda item: item["review_item_id"])):
            if item["payload"].get("category") == "analysis_gap":
                continue
            # Two looks at each, so that a lost decision is not only one that would stop finalizing.
            for look, choice in enumerate(({"decision": "unsure"}, _verdict(item["payload"], place)), 1):
                name, comment = item["review_item_id"], f"Look {look}."
                given = {"review_item_id": name, "comment": comment, "make_precedent": False, **choice}
                self._insist("POST", f"jobs/{visit.job}/review-decisions", json={"decisions": [given]})
                visit.acknowledged.append((name, choice["decision"], comment))
                self._move(visit)
        self._insist("POST", f"jobs/{visit.job}/finalize-review")
        self._move(visit)

    def _insist(self, method: str, route: str, **body: Any) -> Any:
        while True:
            self._pause()
            if (answer := call(self._app, method, route, **body)) is not None:
                return answer

    def _pause(self) -> None:
        if self._give_up.wait(PAUSE):
            raise GaveUp


def call(app: Deployment, method: str, route: str, **body: Any) -> Any:
    """The answer, or None where the app is away. A refusal is an error."""
    try:
        response = app.client.request(method, route, **body)
    except httpx2.TransportError:
        return None
    if response.is_server_error or response.status_code == httpx2.codes.TOO_MANY_REQUESTS:
        return None
    if not response.is_success:
        raise RuntimeError(f"{method} {route}: {response.status_code} {response.text}")
    return response.json()


def _verdict(finding: dict[str, Any], place: int) -> dict[str, str]:
    if finding.get("model"):
        # The answer has its scope rerun while the job is finalizing.
        return {"decision": "needs_clarification", "clarification_answer": "No size is given anywhere."}
    return {"decision": "reject", "reason_code": "other"} if place % 2 else {"decision": "confirm"}
