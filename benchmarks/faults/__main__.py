"""python -m benchmarks.faults --faults 100 --seed 1"""

import argparse
import shutil
import signal
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.faults.invariants import breaches
from benchmarks.faults.kinds import GROUPS, SHARES
from benchmarks.faults.run import PHASES, Result, fault_run
from benchmarks.faults.stores import BUCKET, STORAGES


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults")
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sets", type=int, default=3, choices=range(1, 10), help="Jobs at once, a storage.")
    parser.add_argument("--lease", type=int, default=3, help="JOB_LEASE, in seconds.")
    parser.add_argument("--kinds", nargs="+", choices=GROUPS, default=list(GROUPS))
    parser.add_argument("--storages", nargs="+", choices=STORAGES, default=STORAGES)
    options = parser.parse_args()
    options.kinds = [kind for group in options.kinds for kind in GROUPS[group]]
    if options.kinds == list(GROUPS["s3"]) and BUCKET not in options.storages:
        parser.error("faults of S3 need the bucket.")
    # As with Ctrl-C, it then stops all that it started.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder, started = Path(tempfile.mkdtemp(prefix="conflict-checker-faults-")), time.monotonic()
    print(f"Logs and data are in {folder}, which stays if the run fails.", file=sys.stderr)
    result = fault_run(folder, **vars(options))
    _print_figures(result, time.monotonic() - started)
    broken = breaches(result.cases)
    for name, found in broken.items():
        print(f"{'BROKEN' if found else 'holds':7}{name}", *found, sep="\n         ")
    if result.faults.total() < options.faults:
        print(f"Only {result.faults.total()} faults were struck, since a job was stuck.")
        return 1
    if any(broken.values()):
        return 1
    shutil.rmtree(folder)
    return 0


def _print_figures(result: Result, seconds: float) -> None:
    """The table is the one in docs/faults.md."""
    columns = (*PHASES, *STORAGES)
    print(f"| Fault | {' | '.join(map(str.title, columns))} |\n|{'---|' * (len(columns) + 1)}")
    for kind in (*SHARES, "All"):
        struck = [fault for fault in result.faults.elements() if kind in (fault[0], "All")]
        if struck:
            print(f"| {kind} |", *(f"{sum(column in fault for fault in struck)} |" for column in columns))
    jobs = [case.job for case in result.cases]
    ends = [case.job.visit.ended_at - case.last_fault for case in result.cases if case.job.visit.ended_at]
    figures = {
        "Seconds": round(seconds),
        "Jobs": len(jobs),
        "Acknowledged decisions": sum(len(job.visit.acknowledged) for job in jobs),
        "RFIs": sum(len(job.logged_rfis) for job in jobs),
        "Recorded model answers": sum(len(job.answers) for job in jobs),
        "Of those, used again after a fault": sum(c.job.reused - c.undisturbed.reused for c in result.cases),
        "Steps that ran more than once": sum(steps for tries, steps in result.attempts.items() if tries > 1),
        "Most attempts at one step": max(result.attempts, default=0),
        **result.harm,
        "Most seconds that a job stood still": round(max((job.visit.stood_still for job in jobs), default=0)),
        "Seconds from the last fault to the last job's end": round(max(ends, default=0)),
    }
    print(
        "\n| In that run | |\n|---|---|",
        *(f"| {name} | {n:,} |" for name, n in figures.items()),
        "",
        sep="\n",
    )


if __name__ == "__main__":
    sys.exit(main())
