"""A signed-in moderator, who makes the requests of static/review.js, claim.js and stage.js."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from itertools import cycle
from random import Random
from threading import Event

import httpx2

from benchmarks.moderators.deployments import PASSWORD
from benchmarks.moderators.screen import View, attribute, decision_fields, views_in

#: A browser has six to a site. One is left for the page's own requests.
PICTURE_CONNECTIONS = 5
ANSWERS = (
    {"decision": "confirm"},
    {"decision": "confirm"},
    {"decision": "reject", "reason_code": "not_a_contradiction"},
    {"decision": "unsure"},
)


@dataclass
class Record:
    """Of one moderator in one round."""

    #: Seconds from each decision until the next finding had arrived, and until its crops had too.
    arrivals: list[float] = field(default_factory=list)
    pictured: list[float] = field(default_factory=list)
    #: How often the finding that came was the one drawn ahead.
    foreseen: int = 0
    pictures: int = 0
    #: By the item's key.
    handed: list[int] = field(default_factory=list)
    decided: dict[int, str] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)


@dataclass
class Pane:
    """One finding's evidence, on show or drawn ahead."""

    key: str
    posters: list[Future[float]]
    #: Not yet asked for.
    tiles: deque[str]


class Moderator:
    def __init__(self, url: str, name: str) -> None:
        self.name, self._random = name, Random(name)
        self._web = httpx2.Client(base_url=url, follow_redirects=True, timeout=60, trust_env=False)
        self._web.get("/sign-in").raise_for_status()
        self._post("/sign-in", username=name, password=PASSWORD).raise_for_status()
        self._idle, self._record = Event(), Record()
        self._cached: set[str] = set()
        self._leave = ""

    def review(self, first: str, moves: int, reading: float) -> Record:
        """Presses the button that posts to `first`, and decides that many findings with an empty cache."""
        self._record, self._cached = Record(), set()
        with (
            ThreadPoolExecutor(PICTURE_CONNECTIONS) as self._pictures,
            ThreadPoolExecutor(16) as self._scripts,
        ):
            try:
                self._review(first, moves, reading)
            except (httpx2.HTTPError, ValueError) as error:
                self._record.errors.append(f"{self.name}: {error!r}")
            self._idle.set()
        return self._record

    def leave(self) -> None:
        """Gives back the finding that the round ended on."""
        if self._leave:
            self._post(self._leave).raise_for_status()

    def _review(self, first: str, moves: int, reading: float) -> None:
        record, answers = self._record, cycle(ANSWERS)
        page, ahead, pressed = self._post(first).raise_for_status(), None, 0.0
        for move in range(moves + 1):
            html, arrived = page.text, time.perf_counter()
            record.handed.append(int(attribute(html, "data-item")))
            self._leave = attribute(html, "data-leave")
            self._idle.set()
            hold = self._scripts.submit(self._post, attribute(html, "data-hold"), seen="")
            shown = self._show(html, ahead)
            gone = Event()
            ahead = self._scripts.submit(self._draw_ahead, attribute(html, "data-upcoming"), gone)
            if move:
                record.arrivals.append(arrived - pressed)
                self._scripts.submit(self._time_posters, shown, pressed, arrived)
            time.sleep(reading * self._random.uniform(0.5, 1.5))
            if move < moves:
                answer = next(answers)
                fields = decision_fields(html) | answer
                pressed = time.perf_counter()
                self._idle.clear()
            hold.result().raise_for_status()
            if move < moves:
                page = self._web.post(
                    page.url, data=fields, headers={"Review-Screen": "1"}
                ).raise_for_status()
                record.decided[record.handed[-1]] = answer["decision"]
            gone.set()
            shown.tiles.clear()

    def _show(self, html: str, ahead: Future[Pane | None] | None) -> Pane:
        pane = ahead.result() if ahead and ahead.done() else None
        if pane and pane.key == attribute(html, "data-evidence"):
            self._record.foreseen += 1
        else:
            pane = self._open(html, views_in(html))
        for _ in range(PICTURE_CONNECTIONS):
            self._pictures.submit(self._load_tiles, pane, lambda: True)
        return pane

    def _draw_ahead(self, url: str, gone: Event) -> Pane | None:
        """Its tiles load one at a time, and not while the screen waits for the server."""
        response = self._get(url) if url else None
        if response is None or gone.is_set():
            return None
        pane = self._open(response.text, views_in(response.text))
        self._pictures.submit(self._load_tiles, pane, lambda: self._idle.wait() and not gone.is_set())
        return pane

    def _open(self, html: str, views: list[View]) -> Pane:
        posters = [self._pictures.submit(self._picture, view.poster) for view in views]
        tiles = deque(tile for view in views for tile in view.tiles)
        return Pane(attribute(html, "data-evidence"), posters, tiles)

    def _load_tiles(self, pane: Pane, go_on: Callable[[], bool]) -> None:
        while go_on():
            try:
                tile = pane.tiles.popleft()
            except IndexError:
                return
            if tile not in self._cached:
                self._cached.add(tile)
                self._picture(tile)

    def _time_posters(self, pane: Pane, pressed: float, arrived: float) -> None:
        loaded = (poster.result() for poster in wait(pane.posters).done)
        self._record.pictured.append(max([arrived, *loaded]) - pressed)

    def _picture(self, url: str) -> float:
        """Returns when it arrived."""
        response = self._get(url)
        if response and response.headers["Content-Type"] != "image/png":
            self._record.errors.append(f"{self.name}: {url} gave no picture")
        self._record.pictures += 1
        return time.perf_counter()

    def _get(self, url: str) -> httpx2.Response | None:
        try:
            return self._web.get(url).raise_for_status()
        except httpx2.HTTPError as error:
            self._record.errors.append(f"{self.name}: {error!r}")
            return None

    def _post(self, url: str, **fields: str) -> httpx2.Response:
        return self._web.post(url, data={**fields, "csrfmiddlewaretoken": self._web.cookies["csrftoken"]})
