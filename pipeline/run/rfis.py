"""The step after the review, in which a model rewords a report's RFIs."""

from concurrent.futures import ThreadPoolExecutor

from pipeline.agents.brain.account import with_spending
from pipeline.agents.brain.gaps import stage_coverage
from pipeline.agents.rfi_writer import RFIS_A_CALL, Wording, reword
from pipeline.llm.gateway import Gateway
from pipeline.model.finding import SEVERITIES, Finding
from pipeline.model.report import Report
from pipeline.model.rfi import Rfi
from pipeline.report.rfis import background_of, subject_line


def polish(gateway: Gateway, report: Report) -> Report:
    """An RFI whose call fails, or whose new wording brings in facts of its own, keeps its plain draft.

    So do the items of a clean-up list.
    """
    if not report.rfis or report.summary.pipeline_mode != "agent":
        return report
    findings = {finding.issue_id: finding for finding in report.validated_issues}
    alone = (rfi for rfi in report.rfis if rfi.kind != "cleanup")
    worst_first = sorted(alone, key=lambda rfi: SEVERITIES.index(rfi.priority))
    calls = [worst_first[at : at + RFIS_A_CALL] for at in range(0, len(worst_first), RFIS_A_CALL)]
    with ThreadPoolExecutor(gateway.settings.stages["rfi"].concurrency) as threads:
        asked = [result for call in threads.map(lambda rfis: reword(gateway, rfis), calls) for result in call]
    model = gateway.settings.stages["rfi"].model
    reworded = {
        rfi.issue_id: _reworded(rfi, findings[rfi.issue_id], result.value, model)
        for rfi, result in zip(worst_first, asked, strict=True)
        if result.value
    }
    coverage = stage_coverage("rfi", asked)
    return report.model_copy(
        update={
            "rfis": tuple(reworded.get(rfi.issue_id, rfi) for rfi in report.rfis),
            "coverage": (*(entry for entry in report.coverage if entry.check != coverage.check), coverage),
            "summary": with_spending(report.summary, gateway.ledger.calls()),
        }
    )


def _reworded(rfi: Rfi, finding: Finding, wording: Wording, model: str) -> Rfi:
    changes = {
        "subject": subject_line(wording.subject or rfi.subject),
        "background": background_of(finding, wording.background or finding.description),
        "question": wording.question,
        "proposed_answer": wording.proposed_answer or None,
        "model": model,
    }
    return rfi.model_copy(update=changes)
