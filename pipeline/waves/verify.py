"""Wave 5b: look every quote up on its sheet again."""

from __future__ import annotations

from pipeline.drawing_set import DrawingSet
from pipeline.finding import Finding
from pipeline.look_up import look_up, verification_of
from pipeline.misread import as_possible_misread, may_be_misread
from pipeline.page import PageRef
from pipeline.waves.conflict import CONFLICT
from pipeline.waves.read import READ
from pipeline.waves.wave import Run
from pipeline.waves.whole_set import WholeSetWave


class VerifyWave(WholeSetWave[list[Finding]]):
    """Drops nothing: a rule quotes the very text that is searched, so a miss is ours and not the sheet's."""

    name = "verify"
    label = "Verifying quotes"
    output_type = list[Finding]

    def build(self, run: Run) -> list[Finding]:
        drawings = run.output(READ)
        outcomes = run.output(CONFLICT)
        return [_verified(finding, drawings) for outcome in outcomes for finding in outcome.findings]


def _verified(finding: Finding, drawings: DrawingSet) -> Finding:
    verdicts = (look_up(q, drawings.at(PageRef(q.file, q.page)).texts) for q in finding.evidence)
    verified = finding.model_copy(update={"verification": verification_of(verdicts)})
    return as_possible_misread(verified) if may_be_misread(verified) else verified


VERIFY = VerifyWave()
