"""The services of docker-compose.yml, each as a plain process with a folder of its own."""

import json
import os
import re
import shlex
import signal
import socket
import subprocess
from contextlib import suppress
from pathlib import Path

import yaml

from tests.e2e.app import INHERITED, PATIENCE, PROGRAM

ROOT = Path(__file__).parents[2]
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
DOCKERFILE = (ROOT / "Dockerfile").read_text()
VARIABLE = re.compile(r"\$\$|\$\{(\w+):([-?])([^}]*)\}")


class Service:
    """`dotenv` stands for .env. `servers` replaces the addresses that only Compose's network knows."""

    def __init__(self, name, folder, dotenv, servers):
        self.folder, self._dotenv, self._service = folder, dotenv, SERVICES[name]
        folder.mkdir()
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.address = f"127.0.0.1:{listener.getsockname()[1]}"
        self.environment = {
            **{name: os.environ[name] for name in INHERITED if name in os.environ},
            **dotenv,
            **{name: self._filled(value) for name, value in self._service["environment"].items()},
            **servers,
            "PATH": f"{PROGRAM.parent}{os.pathsep}{os.environ['PATH']}",
            "DATA_DIR": str(folder / "data"),
            "HEARTBEAT_FILE": str(folder / "heartbeat"),
            "XDG_CACHE_HOME": str(folder / "cache"),
        }

    def __enter__(self):
        if "command" in self._service:
            command = shlex.split(self._filled(self._service["command"]))
        else:
            command = map(self._filled, json.loads(re.search(r"^CMD (.+)", DOCKERFILE, re.MULTILINE)[1]))
        with (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(
                list(command), cwd=self.folder, env=self.environment, stdout=log, stderr=log, process_group=0
            )
        return self

    def __exit__(self, *exception):
        with suppress(ProcessLookupError):
            if self.process.poll() is None:
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait(PATIENCE)
        print(f"== {self.folder.name}\n{self.output}")  # pytest shows it when the test fails

    @property
    def output(self):
        return (self.folder / "log").read_text()

    def run(self, *command, typed=""):
        """As `docker compose exec` would."""
        return subprocess.run(
            command, cwd=self.folder, env=self.environment, input=typed, capture_output=True, text=True
        )

    def healthy(self):
        kind, *command = map(self._filled, self._service["healthcheck"]["test"])
        return self.run(*(["sh", "-c"] if kind == "CMD-SHELL" else []), *command).returncode == 0

    def _filled(self, text):
        """With Compose's variables filled in, and a free port on loopback for the container's."""
        return VARIABLE.sub(self._value, re.sub(r"[\d.]+:8000", self.address, text))

    def _value(self, match):
        name, kind, default = match.groups()
        if not name:
            return "$"
        return self._dotenv[name] if kind == "?" else self._dotenv.get(name, default)
