"""What scripts/install and scripts/test run. Only `conda` needs more than the standard library."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TOOLS = ROOT / ".tools"
