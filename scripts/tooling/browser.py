"""Finds or installs the Chromium that the page tests drive."""

import os
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from scripts.tooling import TOOLS, debian

NAMES = ("chromium", "chromium-browser", "google-chrome")
UNPACKED = TOOLS / "chromium"


def find_chromium() -> str | None:
    """The first Chromium that runs. Ubuntu's can be a stub that only asks for a snap."""
    for name in (os.environ.get("CHROMIUM", ""), *NAMES, str(UNPACKED / "chromium")):
        program = shutil.which(name)
        if program and subprocess.run([program, "--version"], capture_output=True).returncode == 0:
            return program
    return None


def ensure_chromium() -> None:
    if find_chromium():
        return
    print("Installing Chromium", file=sys.stderr)
    if debian.has_apt():
        with suppress(subprocess.CalledProcessError):  # apt has said why, and there is another way
            if os.geteuid() == 0:
                debian.install("chromium")
            else:
                _unpack_debian_chromium(UNPACKED)
        if find_chromium():
            return
    if subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"]).returncode:
        sys.exit("Chromium could not be installed. Put one on PATH, or set CHROMIUM to its path.")


def _unpack_debian_chromium(folder: Path) -> None:
    debian.unpack("chromium", folder)
    # Debian's own launcher looks in /usr, so this one takes its place.
    libraries = [*folder.glob("**/lib/*-linux-gnu"), *folder.glob("usr/lib/*-linux-gnu/pulseaudio")]
    search_path = shlex.quote(os.pathsep.join(map(str, libraries)))
    program = shlex.quote(str(folder / "usr/lib/chromium/chromium"))
    launcher = folder / "chromium"
    launcher.write_text(f'#!/bin/sh\nLD_LIBRARY_PATH={search_path} exec {program} "$@"\n')
    launcher.chmod(0o755)
