"""Tiles and crops give way to decisions.

A process runs one thread's Python at a time. Each finding asks for a dozen pictures, mostly of the one that
is drawn ahead, so a decision that took equal turns with them would take several times as long.
"""

from collections.abc import Callable
from threading import Condition

from django.http import HttpRequest, HttpResponseBase

#: Seconds for which a picture waits, at most.
PATIENCE = 0.3


class PicturesLast:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response
        self._changed = Condition()
        #: The review screen's requests that are under way.
        self._moves = 0

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if "Review-Screen" in request.headers:
            self._count(1)
            try:
                return self.get_response(request)
            finally:
                self._count(-1)
        if request.path.endswith(".png"):
            with self._changed:
                self._changed.wait_for(lambda: not self._moves, PATIENCE)
        return self.get_response(request)

    def _count(self, more: int) -> None:
        with self._changed:
            self._moves += more
            self._changed.notify_all()
