"""The way to the run's bucket, which can go wrong as S3 does."""

import socket
import struct
import sys
import threading
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from http import HTTPStatus
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from benchmarks.faults.kinds import S3_CUT, S3_ERROR, S3_FALSE_FAILURE, S3_HANG, S3_RESET, S3_SLOW_DOWN
from review.storage.bucket import CLIENT

TRIES = CLIENT.retries["total_max_attempts"]
_ONLY = {S3_CUT: "GET", S3_FALSE_FAILURE: "PUT"}


class BucketProxy(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, upstream: str) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.upstream = upstream
        self.url = f"http://127.0.0.1:{self.server_port}"
        #: The fault under way.
        self.spell: str | None = None
        #: Requests that were spoilt, and calls of the app that failed for it in spite of boto's retries.
        self.spoilt = self.defeated = 0
        self._until = 0
        self._tries: Counter[str] = Counter()
        self._lock = threading.Lock()

    def go_wrong(self, kind: str, calls: int) -> None:
        """For every request, until that many calls have failed for good."""
        with self._lock:
            self.spell, self._until = kind, self.defeated + calls
            self._tries.clear()

    def fate(self, method: str, call: str) -> str | None:
        with self._lock:
            kind = self.spell
            if kind is None or _ONLY.get(kind, method) != method:
                return None
            self.spoilt += 1
            self._tries[call] += 1
            # Once a body has begun, boto does not try again.
            self.defeated += kind == S3_CUT or self._tries[call] == TRIES
            if self.defeated >= self._until:
                self.spell = None
            return kind

    def handle_error(self, request: object, client_address: object) -> None:
        # The app's processes are killed in the middle of requests.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)  # type: ignore[arg-type]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: BucketProxy

    def serve(self) -> None:
        length = int(self.headers.get("Content-Length", 0))
        if len(body := self.rfile.read(length)) < length:
            raise ConnectionResetError
        kind = self.server.fate(self.command, self.headers.get("amz-sdk-invocation-id", ""))
        if kind == S3_ERROR:
            self._refuse(HTTPStatus.INTERNAL_SERVER_ERROR, "InternalError")
        elif kind == S3_SLOW_DOWN:
            self._refuse(HTTPStatus.SERVICE_UNAVAILABLE, "SlowDown")
        elif kind == S3_RESET:
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.connection.close()
            self.close_connection = True
        elif kind == S3_HANG:
            # Until the app hangs up.
            self.rfile.read()
            self.close_connection = True
        else:
            status, headers, answer = self._forwarded(body)
            if kind == S3_FALSE_FAILURE:
                self._refuse(HTTPStatus.INTERNAL_SERVER_ERROR, "InternalError")
            else:
                self._send(status, headers, answer[: len(answer) // 2] if kind else answer)
                self.close_connection |= bool(kind)

    do_GET = do_HEAD = do_PUT = do_POST = do_DELETE = serve

    def _forwarded(self, body: bytes) -> tuple[int, list[tuple[str, str]], bytes]:
        """With the Host that was signed."""
        headers = {name: value for name, value in self.headers.items() if name.lower() != "expect"}
        with closing(HTTPConnection(self.server.upstream)) as bucket:
            bucket.request(self.command, self.path, body or None, headers)
            answer = bucket.getresponse()
            return answer.status, answer.getheaders(), answer.read()

    def _refuse(self, status: int, code: str) -> None:
        body = f"<Error><Code>{code}</Code><Message>Scripted.</Message></Error>".encode()
        self._send(status, [("Content-Length", str(len(body)))], b"" if self.command == "HEAD" else body)

    def _send(self, status: int, headers: Iterable[tuple[str, str]], body: bytes) -> None:
        self.send_response_only(status)
        for name, value in headers:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


@contextmanager
def bucket_proxy(upstream: str) -> Iterator[BucketProxy]:
    """`upstream` is a host and port."""
    with BucketProxy(upstream) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
