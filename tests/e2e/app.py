"""The real `conflict-checker` command, in a folder and with data of its own."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import psutil

PROGRAM = Path(sys.executable).with_name("conflict-checker")
#: Seconds. Only a failing test waits this long.
PATIENCE = 60
#: All that the app inherits, so that no setting of the developer's reaches it.
INHERITED = ("PATH", "HOME", "LANG", "LC_ALL", "TMPDIR")


def wait_for(condition, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, "Gave up waiting"
        time.sleep(0.1)
    return result


def alive(processes):
    living = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                living.append(process)
    return living


class App:
    def __init__(self, folder, settings=None, program=PROGRAM):
        self.folder, self.program = folder, program
        self.environment = {name: os.environ[name] for name in INHERITED if name in os.environ}
        self.environment |= {"DATA_DIR": str(folder / "data"), **(settings or {})}
        self.process = None
        self.port = 0
        self._log = folder / "up.log"

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        if self.process:
            self.stop()
            print(self.output)  # pytest shows it when the test fails

    def run(self, *arguments, typed=""):
        command = [self.program, *map(str, arguments)]
        return subprocess.run(
            command, cwd=self.folder, env=self.environment, input=typed, capture_output=True, text=True
        )

    def start(self, *paths):
        """Run `up`, on the same port as the last time, and wait until it has said all it has to say."""
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [self.program, "up", *paths, "--port", str(self.port)],
                cwd=self.folder,
                env=self.environment,
                stdout=log,
                stderr=log,
                process_group=0,
            )
        last_line = "Job: " if paths else "is running at"
        wait_for(lambda: last_line in self.output or self.process.poll() is not None)
        self.port = int(self.printed(r"is running at http://127\.0\.0\.1:(\d+)"))

    def stop(self, number=signal.SIGINT):
        """Signal the whole foreground group, as a terminal does. Returns the exit status."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, number)
        return self.process.wait(PATIENCE)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return self._log.read_text()

    def printed(self, pattern):
        match = re.search(pattern, self.output)
        assert match, self.output
        return match[1]

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def token(self, name, role):
        return self.run("user", name, "--role", role).stdout.splitlines()[-1]

    def get(self, path, token=None):
        request = Request(self.url + path, headers={"Authorization": f"Token {token}"} if token else {})
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as response:
            return response.read()

    def api(self, route, token):
        return json.loads(self.get(f"/api/v1/{route}", token))
