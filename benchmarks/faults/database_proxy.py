"""The way to the run's database, which can hang. TCP goes on answering, so only a timeout ends a wait."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from socketserver import BaseRequestHandler, ThreadingTCPServer

HOST = "127.0.0.1"


@dataclass(eq=False)
class _Link:
    app: socket.socket
    server: socket.socket
    #: Nothing passes any more, and neither side hears that the other has closed.
    dead: bool = False
    #: The app has sent something since it last got an answer.
    waiting: bool = False


class DatabaseProxy(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, server_port: int) -> None:
        super().__init__((HOST, 0), BaseRequestHandler)
        self.port = self.server_address[1]
        self.answering = threading.Event()
        self.answering.set()
        #: When the last hang ended.
        self.resumed_at = 0.0
        self._server_port = server_port
        self._links: set[_Link] = set()

    def hang(self, seconds: float, *, for_good: bool) -> None:
        """Returns at once. What was sent meanwhile arrives late, or with `for_good` never."""

        def go_on() -> None:
            for link in list(self._links) if for_good else ():
                link.dead = True
            self.resumed_at = time.time()
            self.answering.set()

        self.answering.clear()
        timer = threading.Timer(seconds, go_on)
        timer.daemon = True
        timer.start()

    def waiting_in_vain(self) -> int:
        """Dead connections on which the app still waits for an answer."""
        return sum(link.dead and link.waiting for link in list(self._links))

    def finish_request(self, request: socket.socket, client_address: object) -> None:  # type: ignore[override]
        with suppress(OSError):
            link = _Link(request, socket.create_connection((HOST, self._server_port)))
            for end in (link.app, link.server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._links.add(link)
            threading.Thread(target=self._answer, args=[link], daemon=True).start()
            self._pass(link, link.app, link.server)
            self._links.discard(link)

    def _answer(self, link: _Link) -> None:
        with link.server:
            self._pass(link, link.server, link.app)

    def _pass(self, link: _Link, source: socket.socket, target: socket.socket) -> None:
        """Until `source` closes."""
        asking = source is link.app
        with suppress(OSError):
            while data := source.recv(2**16):
                link.waiting |= asking
                self.answering.wait()
                if not link.dead:
                    link.waiting &= asking
                    target.sendall(data)
        self.answering.wait()
        if not link.dead:
            with suppress(OSError):
                target.shutdown(socket.SHUT_RDWR)


@contextmanager
def database_proxy(server_port: int) -> Iterator[DatabaseProxy]:
    with DatabaseProxy(server_port) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
