"""Tiles and crops give way to decisions.

A process runs one thread's Python at a time. Each finding asks for a dozen pictures, mostly of the one that
is drawn ahead, so a decision that took equal turns with them would take several times as long.
"""

import re
from collections.abc import Callable
from threading import Condition, Semaphore

from django.http import HttpRequest, HttpResponseBase

#: Seconds for which a picture waits for decisions, at most.
PATIENCE = 0.3
#: More would only wait for the two helpers, ahead of the crops that stand in for them.
TILES_AT_ONCE = 2
#: Seconds for which a tile waits for others, at most. It may be cached, and they slow to draw.
IN_LINE = 2.0

_TILE = re.compile(r"/\d+_\d+\.png$").search


class PicturesLast:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response
        self._changed = Condition()
        #: The review screen's requests that are under way.
        self._moves = 0
        self._tiles = Semaphore(TILES_AT_ONCE)

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if "Review-Screen" in request.headers:
            self._count(1)
            try:
                return self.get_response(request)
            finally:
                self._count(-1)
        if not request.path.endswith(".png"):
            return self.get_response(request)
        placed = bool(_TILE(request.path)) and self._tiles.acquire(timeout=IN_LINE)
        try:
            with self._changed:
                self._changed.wait_for(lambda: not self._moves, PATIENCE)
            return self.get_response(request)
        finally:
            if placed:
                self._tiles.release()

    def _count(self, more: int) -> None:
        with self._changed:
            self._moves += more
            self._changed.notify_all()
