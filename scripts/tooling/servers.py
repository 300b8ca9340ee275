"""A PostgreSQL, a Redis and an S3 server on loopback that last as long as a `with` block."""

import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scripts.tooling import conda

Command = Sequence[str | Path]

START_SECONDS = 60  # far above the usual second, for a busy machine
MINIO_READY = """
import http.client, sys
server = http.client.HTTPConnection(sys.argv[1], timeout=5)
server.request("GET", "/minio/health/cluster")
sys.exit(server.getresponse().status != 200)
"""


@dataclass
class Server:
    url: str
    command: Command
    #: Succeeds once the server answers.
    ready: Command
    folder: Path
    variables: Mapping[str, str] | None = None

    def start(self) -> None:
        with (self.folder / "log").open("a") as output:
            # In its own session, Ctrl-C does not take the server from under the tests' clean-up.
            self.process = subprocess.Popen(
                self.command,
                stdout=output,
                stderr=output,
                env=os.environ | {"LC_ALL": "C", **(self.variables or {})},
                start_new_session=True,
                **_unprivileged(self.folder),
            )

    def start_again(self) -> None:
        """For a caller that has ended it."""
        self.process.wait()
        self.start()

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        while subprocess.run(self.ready, capture_output=True).returncode:
            if self.process.poll() is not None or time.monotonic() > deadline:
                sys.exit(f"{self.command[0]} did not start:\n{(self.folder / 'log').read_text()}")
            time.sleep(0.1)


@contextmanager
def postgresql() -> Iterator[str]:
    """Yields the URL of a server that never waits for the disk."""
    with postgresql_server("-F") as server:
        yield server.url


@contextmanager
def postgresql_server(*settings: str) -> Iterator[Server]:
    port, password = _free_port(), secrets.token_hex(16)
    with _scratch() as folder:
        programs = conda.install(folder / "conda", conda.POSTGRESQL)
        data, password_file = folder / "data", folder / "password"
        password_file.write_text(password)
        password_file.chmod(0o644)
        initdb: Command = [programs / "initdb", "-D", data, "-U", "postgres", f"--pwfile={password_file}"]
        options = ["--auth=scram-sha-256", "--encoding=UTF8", "--locale=C", "--no-sync"]
        subprocess.run([*initdb, *options], stdout=subprocess.DEVNULL, check=True, **_unprivileged(folder))
        server: Command = [
            programs / "postgres",
            "-D",
            data,
            "-h",
            "127.0.0.1",
            "-p",
            str(port),
            "-k",
            "",
            *settings,
        ]
        ready: Command = [programs / "pg_isready", "-h", "127.0.0.1", "-p", str(port), "-U", "postgres"]
        url = f"postgres://postgres:{password}@127.0.0.1:{port}/postgres"
        with _running(Server(url, server, ready, folder)) as running:
            yield running


@contextmanager
def redis() -> Iterator[str]:
    """Yields the server's URL."""
    with redis_server() as server:
        yield server.url


@contextmanager
def redis_server() -> Iterator[Server]:
    port, password = _free_port(), secrets.token_hex(16)
    with _scratch() as folder:
        program = conda.install(folder / "conda", "valkey-server") / "valkey-server"
        server: Command = [
            program,
            "--bind",
            "127.0.0.1",
            "--port",
            str(port),
            "--requirepass",
            password,
            "--save",
            "",
        ]
        url = f"redis://:{password}@127.0.0.1:{port}/0"
        ready = [
            sys.executable,
            "-S",
            "-c",
            f"import socket; socket.create_connection(('127.0.0.1', {port}))",
        ]
        with _running(Server(url, server, ready, folder)) as running:
            yield running


@contextmanager
def s3() -> Iterator[str]:
    """Yields MinIO's URL, with the access key and its secret as user and password."""
    address, key, secret = f"127.0.0.1:{_free_port()}", secrets.token_hex(8), secrets.token_hex(16)
    with _scratch() as folder:
        program = conda.install(folder / "conda", "minio-server") / "minio"
        server: Command = [program, "server", "--address", address, folder / "data"]
        variables = {
            "HOME": str(folder),
            "MINIO_ROOT_USER": key,
            "MINIO_ROOT_PASSWORD": secret,
            # It would otherwise ask its makers for a newer version, and open a second port.
            "MINIO_UPDATE": "off",
            "MINIO_BROWSER": "off",
        }
        ready = [sys.executable, "-c", MINIO_READY, address]
        with _running(
            Server(f"http://{key}:{secret}@{address}", server, ready, folder, variables)
        ) as running:
            yield running.url


@contextmanager
def _scratch() -> Iterator[Path]:
    """A server's folder. Its programs go there too, from rattler's cache: `nobody` may not reach .tools."""
    # Root's own TMPDIR can be closed to `nobody`.
    with tempfile.TemporaryDirectory(
        prefix="conflict-checker-", dir="/tmp" if _is_root() else None
    ) as folder:
        if _is_root():
            shutil.chown(folder, "nobody")
        yield Path(folder)


def _is_root() -> bool:
    return os.geteuid() == 0


def _unprivileged(folder: Path) -> dict[str, Any]:
    """Options for `subprocess`, because PostgreSQL refuses to run as root."""
    if not _is_root():
        return {"cwd": folder}
    nobody = pwd.getpwnam("nobody")
    return {"cwd": folder, "user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


@contextmanager
def _running(server: Server) -> Iterator[Server]:
    server.start()
    try:
        server.wait_until_ready()
        yield server
    finally:
        server.process.send_signal(signal.SIGINT)  # on SIGTERM, PostgreSQL would wait for its clients
        server.process.wait()


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])
