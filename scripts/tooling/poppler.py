"""Finds or installs poppler, the second reader that the tests open our PDFs with."""

import shutil
import subprocess
import sys

from scripts.tooling import ROOT, TOOLS

CONDA = TOOLS / "poppler"


def find_poppler(program: str) -> str | None:
    return shutil.which(program) or shutil.which(CONDA / "bin" / program)


def ensure_poppler() -> None:
    if not find_poppler("pdftoppm"):
        print("Installing poppler from conda-forge", file=sys.stderr)
        subprocess.run(
            [sys.executable, "-m", "scripts.tooling.conda", CONDA, "poppler"], cwd=ROOT, check=True
        )
