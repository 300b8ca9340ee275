"""Installs the tests' npm packages, oidc-provider and axe-core, and a Node.js if there is none."""

import filecmp
import os
import shutil
import subprocess
import sys
from pathlib import Path

from scripts.tooling import ROOT, TOOLS

PROVIDER = ROOT / "tests/sso/provider"
AXE = ROOT / "tests/accessibility/axe"
LOCK = "package-lock.json"
#: A copy of the lock file, made once all that it names is installed.
INSTALLED = "node_modules/installed-lock.json"
CONDA = TOOLS / "node"
OLDEST_NODE = 20


def find_node() -> Path | None:
    """The first Node.js that is new enough and has npm beside it, which Debian packages apart."""
    for name in ("node", str(CONDA / "bin/node")):
        if (found := shutil.which(name)) and Path(found).with_name("npm").exists():
            version = subprocess.run([found, "--version"], capture_output=True, text=True).stdout
            if version and int(version.removeprefix("v").split(".")[0]) >= OLDEST_NODE:
                return Path(found)
    return None


def has_packages(folder: Path) -> bool:
    return (folder / INSTALLED).exists() and filecmp.cmp(folder / LOCK, folder / INSTALLED, shallow=False)


def ensure_packages(folder: Path) -> None:
    node = find_node() or _node_from_conda_forge()
    if has_packages(folder):
        return
    print(f"Installing npm packages in {folder.relative_to(ROOT)}", file=sys.stderr)
    # npm is a script that looks for its interpreter on PATH.
    environment = os.environ | {"PATH": f"{node.parent}{os.pathsep}{os.environ['PATH']}"}
    options = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error"]
    subprocess.run([node.with_name("npm"), "ci", *options], cwd=folder, env=environment, check=True)
    shutil.copyfile(folder / LOCK, folder / INSTALLED)


def _node_from_conda_forge() -> Path:
    print("Installing nodejs from conda-forge", file=sys.stderr)
    subprocess.run([sys.executable, "-m", "scripts.tooling.conda", CONDA, "nodejs=22"], cwd=ROOT, check=True)
    return CONDA / "bin/node"
