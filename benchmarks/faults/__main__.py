"""python -m benchmarks.faults --faults 100 --seed 1"""

import argparse
import shutil
import signal
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.faults.deployment import KINDS
from benchmarks.faults.invariants import breaches
from benchmarks.faults.run import PHASES, Result, fault_run


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults")
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sets", type=int, default=3, choices=range(1, 10), help="Jobs under way at once.")
    parser.add_argument("--lease", type=int, default=5, help="JOB_LEASE, in seconds.")
    options = parser.parse_args()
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
        print(f"Only {result.faults.total()} faults were struck: no job reached the phase of the others.")
        return 1
    if any(broken.values()):
        return 1
    shutil.rmtree(folder)
    return 0


def _print_figures(result: Result, seconds: float) -> None:
    print(f"{'':24}", *(f"{phase:>10}" for phase in PHASES))
    for kind in KINDS:
        print(f"{kind:24}", *(f"{result.faults[kind, phase]:10}" for phase in PHASES))
    jobs = [case.job for case in result.cases]
    ends = [case.job.visit.ended_at - case.last_fault for case in result.cases if case.job.visit.ended_at]
    print(
        f"\n{result.faults.total()} faults in {seconds:.0f} s, over {len(jobs)} jobs with",
        f"{sum(len(job.visit.acknowledged) for job in jobs)} acknowledged decisions,",
        f"{sum(len(job.logged_rfis) for job in jobs)} RFIs and",
        f"{sum(len(job.answers) for job in jobs)} recorded answers, of which faults made it reuse",
        f"{sum(case.job.reused - case.undisturbed.reused for case in result.cases)}.",
        f"\nThe last job to end did so {max(ends, default=0):.0f} s after the last fault.",
        f"\nWorkers that ended with their child, and were started again: {result.worker_ends}.",
        f"\nSteps by their number of attempts: {result.attempts}\n",
    )


if __name__ == "__main__":
    sys.exit(main())
