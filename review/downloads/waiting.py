"""Requests that wait for a worker. Only a few may, so that the rest of the site keeps its threads."""

import socket
import threading
from time import monotonic, sleep

from django.http import Http404, HttpRequest

from review.downloads.models import Download

#: Of a web process's threads.
MOST_WAITING = 3
#: Seconds between looks at the row.
LOOK_EVERY = 0.1

_places = threading.BoundedSemaphore(MOST_WAITING)


def wait_for(request: HttpRequest, download: Download, seconds: float, *, for_a_place: float = 0) -> Download:
    """As it stands once it has ended, the time is up, or the caller has gone. Raises Http404 if deleted."""
    if not download.unfinished or not _places.acquire(timeout=for_a_place):
        return download
    try:
        ends = monotonic() + seconds
        while download.unfinished and monotonic() < ends and not _hung_up(request):
            sleep(LOOK_EVERY)
            download.refresh_from_db()
    except Download.DoesNotExist:
        raise Http404 from None
    finally:
        _places.release()
    return download


def _hung_up(request: HttpRequest) -> bool:
    """WSGI does not tell, but gunicorn hands over the connection."""
    connection: socket.socket | None = request.META.get("gunicorn.socket")
    try:
        return connection is not None and connection.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT) == b""
    except (BlockingIOError, ValueError):
        # It is open and silent, or under TLS, which allows no peeking.
        return False
    except OSError:
        return True
