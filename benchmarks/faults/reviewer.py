"""A person with one set, who uploads, decides and finalizes, trying again while the app is away."""

import threading
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import httpx2

from benchmarks.faults.deployment import Deployment

#: Seconds between a reviewer's moves.
PAUSE = 0.2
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


class Reviewer:
    def __init__(self, app: Deployment, set_number: int, files: list[Path], give_up: threading.Event) -> None:
        self._app, self._set_number, self._files, self._give_up = app, set_number, files, give_up
        self.visits: list[Visit] = []

    def see_through(self) -> None:
        visit = Visit(self._set_number, self._upload())
        self.visits.append(visit)
        while True:
            [(visit.status,)] = self._app.database.rows(
                "SELECT status FROM review_job WHERE id = %s", visit.job
            )
            if visit.status in REVIEWING:
                self._review(visit)
            elif visit.status not in WORKING:
                visit.ended_at = time.time()
                return
            self._pause()

    def _upload(self) -> int:
        # A project of its own, so that no page or answer is taken over from an earlier job.
        name = f"Set {self._set_number}, visit {len(self.visits)}"
        files = [("files", (path.name, path.read_bytes())) for path in self._files]
        # An upload may have been saved though its answer never came.
        while not (found := self._app.database.rows("SELECT id FROM review_job WHERE name = %s", name)):
            self._pause()
            call(self._app, "POST", "jobs", data={"name": name}, files=files)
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
        self._insist("POST", f"jobs/{visit.job}/finalize-review")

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
