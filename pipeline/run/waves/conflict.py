"""Wave 4: run every check."""

import logging
from collections.abc import Mapping
from dataclasses import replace

from pipeline.checks.catalogue import CHECKS
from pipeline.checks.check import Check, CheckResult
from pipeline.checks.gaps import failed_check
from pipeline.checks.on_labels import with_doubts
from pipeline.model.drawing_set import DrawingSet
from pipeline.run.waves.link import linked_set, unlabelled_set
from pipeline.run.waves.wave import Failed, Run, Wave

logger = logging.getLogger(__name__)


class ConflictWave(Wave[CheckResult, list[CheckResult]]):
    """A scope is a check's id."""

    name = "conflict"
    label = "Running checks"
    result_type = CheckResult
    output_type = list[CheckResult]

    def concurrency(self, run: Run) -> int:
        # Checks wait for nothing, so threads would only take turns, and each work out what they share.
        return 1

    def scopes(self, run: Run) -> list[str]:
        return [check.id for check in CHECKS]

    def working_order(self, run: Run, scopes: list[str]) -> list[str]:
        return sorted(scopes, key=lambda scope: _check(scope).uses_frames)

    def work(self, run: Run, scope: str) -> CheckResult:
        check, drawings = _check(scope), linked_set(run)
        if check.id in run.config.skipped_checks:
            return check.not_run("It is switched off for this project.")
        try:
            result = check.run(drawings)
            if drawings.labels:
                result = with_doubts(result, check.run(unlabelled_set(run)), drawings.labels)
            return _by_titles(result, drawings)
        except Exception as error:
            # What it reads is fetched only when it asks.
            if run.is_drivers(error):
                raise
            # A check is pure, so a retry would fail the same way. It costs only itself.
            logger.exception("The check %s failed", check.id)
            return failed_check(check, type(error).__name__)

    def fold(self, run: Run, results: Mapping[str, CheckResult | Failed]) -> list[CheckResult]:
        return [
            failed_check(_check(scope), result.reason) if isinstance(result, Failed) else result
            for scope, result in results.items()
        ]


def _by_titles(result: CheckResult, drawings: DrawingSet) -> CheckResult:
    """A check knows disciplines only by sheet numbers, which take a cover sheet T1 for telecommunications."""
    findings = [
        finding.model_copy(update={"disciplines": drawings.disciplines_of(q.sheet for q in finding.evidence)})
        if "Telecommunications" in finding.disciplines
        else finding
        for finding in result.findings
    ]
    return replace(result, findings=findings)


def _check(scope: str) -> Check:
    return {check.id: check for check in CHECKS}[scope]


CONFLICT = ConflictWave()
