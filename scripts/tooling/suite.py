"""Runs the linters and the tests, and says which failed."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping

from scripts.tooling import ROOT, servers
from scripts.tooling.browser import ensure_chromium, ensure_playwright
from scripts.tooling.npm import AXE, PROVIDER, ensure_packages
from scripts.tooling.poppler import ensure_poppler

LINTERS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports", "--no-logo"])
SIDE_BY_SIDE = ("--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal")


def main(pytest_arguments: list[str]) -> None:
    # As with Ctrl-C, these then unwind the `with` that stops the servers.
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    ensure_playwright()
    ensure_chromium()
    ensure_poppler()
    ensure_packages(PROVIDER)
    ensure_packages(AXE)
    commands = [["pytest", *pytest_arguments]] if pytest_arguments else [*LINTERS, ["pytest", *SIDE_BY_SIDE]]
    with servers.postgresql() as database, servers.redis() as broker, servers.s3() as s3:
        environment = os.environ | {"DATABASE_URL": database, "CELERY_BROKER_URL": broker, "TEST_S3_URL": s3}
        # The tests start hundreds of processes, and each would otherwise compile all that it imports.
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        failed = [" ".join(command) for command in commands if not passes(command, environment)]
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


def passes(command: list[str], environment: Mapping[str, str]) -> bool:
    print(f"\n== {' '.join(command)}", flush=True)
    program = ROOT / ".venv/bin" / command[0]
    with subprocess.Popen([program, *command[1:]], cwd=ROOT, env=environment) as process:
        try:
            return process.wait() == 0
        except KeyboardInterrupt:
            process.send_signal(signal.SIGINT)
            process.wait()  # pytest stops the apps that it started
            raise


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
