"""Runs the benchmarks of speed and faults, each in a process of its own. Exits with 1 if one misses."""

import argparse
import os
import subprocess
import sys
import time

from benchmarks.speed.template import PERMIT_SET

#: Each benchmark's module and arguments.
SPEED = {
    "command_line": ["benchmarks.speed.command_line"],
    "jobs": ["benchmarks.speed.jobs"],
    "workers": ["benchmarks.speed.workers"],
    "model_waves": ["benchmarks.speed.model_waves"],
    "preparing": ["benchmarks.speed.preparing"],
}
BENCHMARKS = {
    **SPEED,
    "parsers": ["benchmarks.parsers"],
    "queue": ["benchmarks.queue"],
    "decisions": ["benchmarks.decisions"],
    "review_screen": ["benchmarks.review_screen", str(PERMIT_SET)],
    "moderators": ["benchmarks.moderators"],
    "faults": ["benchmarks.faults"],
}
GROUPS = {"speed": list(SPEED), **{name: [name] for name in BENCHMARKS}}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(GROUPS)}; by default all")
    asked = parser.parse_args().names or list(BENCHMARKS)
    if unknown := [name for name in asked if name not in GROUPS]:
        parser.error(f"no benchmark is called {unknown[0]}. Choose from {', '.join(GROUPS)}.")
    names = dict.fromkeys(name for group in asked for name in GROUPS[group])
    needing = [name for name in names if name in (*SPEED, "review_screen")]
    if needing and not PERMIT_SET.is_dir():
        parser.error(f"{needing[0]} needs the permit set in {PERMIT_SET}.")
    environment = {**os.environ, "PYTHONUNBUFFERED": "1"}
    missed = [name for name in names if not _passes(name, environment)]
    sys.exit(f"Missed or failed: {', '.join(missed)}." if missed else 0)


def _passes(name: str, environment: dict[str, str]) -> bool:
    print(f"\n{name}", flush=True)
    started = time.monotonic()
    ended = subprocess.run([sys.executable, "-m", *BENCHMARKS[name]], env=environment, check=False)
    print(f"  {name} took {time.monotonic() - started:.0f} s", flush=True)
    return ended.returncode == 0


if __name__ == "__main__":
    main()
