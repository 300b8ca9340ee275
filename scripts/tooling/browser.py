"""Finds or installs the Chromium that the page tests drive."""

import ctypes.util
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
LIBRARIES = "**/lib/*-linux-gnu"
FONT_FOLDERS = """<fontconfig>
  <dir prefix="relative">usr/share/fonts</dir>
  <dir>/usr/share/fonts</dir>
  <cachedir prefix="xdg">fontconfig</cachedir>
</fontconfig>
"""


def find_chromium() -> str | None:
    """The first Chromium that runs. Ubuntu's can be a stub that only asks for a snap."""
    for name in (os.environ.get("CHROMIUM", ""), *NAMES, str(UNPACKED / "chromium")):
        program = shutil.which(name)
        if program and subprocess.run([program, "--version"], capture_output=True).returncode == 0:
            return program
    return None


def ensure_playwright() -> None:
    """Playwright's own Node.js needs libatomic, which a minimal Debian lacks."""
    if not debian.has_apt() or ctypes.util.find_library("atomic"):
        return
    folder = TOOLS / "libatomic"
    if not any(folder.glob(LIBRARIES)):
        debian.unpack("libatomic1", folder)
    search_path = [*map(str, folder.glob(LIBRARIES)), os.environ.get("LD_LIBRARY_PATH", "")]
    os.environ["LD_LIBRARY_PATH"] = os.pathsep.join(filter(None, search_path))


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
    libraries = [*folder.glob(LIBRARIES), *folder.glob("usr/lib/*-linux-gnu/pulseaudio")]
    search_path = shlex.quote(os.pathsep.join(map(str, libraries)))
    program = shlex.quote(str(folder / "usr/lib/chromium/chromium"))
    # With no font, text has no size, and Playwright takes it for hidden.
    fonts = folder / "fonts.conf"
    fonts.write_text(FONT_FOLDERS)
    variables = f"LD_LIBRARY_PATH={search_path} FONTCONFIG_FILE={shlex.quote(str(fonts))}"
    launcher = folder / "chromium"
    launcher.write_text(f'#!/bin/sh\n{variables} exec {program} "$@"\n')
    launcher.chmod(0o755)
