"""A large job against the command line, and its reissue against its first check. All with default settings.

The command line checks the reissued files from nothing, and the reissue must find what it finds.
"""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed.large_set import CACHE, build
from benchmarks.speed.runs import SHEETS, default_check, row
from benchmarks.speed.team import team
from pipeline.model.report import Report

CHANGED = 0.05
#: What a comparison or a review adds to a finding.
LATER = {"change", "earlier_rfi", "review_state"}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed.jobs", description=__doc__)
    parser.add_argument("sheets", nargs="?", type=int, default=SHEETS)
    sheets = parser.parse_args().sheets
    drawings, reissued = build(CACHE, sheets), build(CACHE, sheets, changed=CHANGED)
    with team(workers=2) as deployment:
        first = deployment.check(drawings, "Large")
        again = deployment.check(reissued, "Large")
        found = deployment.report(again)
    name = f"A reissue of {sheets:,} sheets with {CHANGED:.0%} changed, against the first check"
    met = [
        row(f"{name}, without their uploads", again.working / first.working, 0.12),
        row(f"{name}, with their uploads", again.whole.wall / first.whole.wall, None),
    ]
    with TemporaryDirectory() as out:
        alone = default_check(reissued, Path(out))
        afresh = Report.model_validate_json(Path(out, "conflicts.json").read_bytes())
    print(f"  check, {reissued.name}: {alone}", flush=True)
    met.append(
        row(f"A job of {sheets:,} sheets, against the command line", first.whole.wall / alone.wall, 1.5)
    )
    if differing := differences(found, afresh):
        sys.exit(f"The reissue differs from a first check of its files in: {', '.join(differing)}.")
    print(f"  The reissue's {len(found.all_findings)} findings are those of a first check of its files.")
    sys.exit(0 if all(met) else 1)


def differences(reissue: Report, afresh: Report) -> list[str]:
    """The parts of the reports that differ: findings, the pages' hashes, and what went unchecked."""

    def parts(report: Report) -> dict[str, object]:
        return {
            "findings": [finding.model_dump(exclude=LATER) for finding in report.all_findings],
            "sheet_index": report.sheet_index,
            "unchecked_places": report.unchecked_places,
            "plan_hints": report.plan_hints,
            "scope_notes": report.scope_notes,
        }

    ours, theirs = parts(reissue), parts(afresh)
    return [name for name in ours if ours[name] != theirs[name]]


if __name__ == "__main__":
    main()
