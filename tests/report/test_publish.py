import pytest
from pydantic import ValidationError

from pipeline.model.analysis import Analysis
from pipeline.model.config import RunConfig
from pipeline.model.report import ReviewSummary
from pipeline.report.publish import Verdict, publish, unattended
from tests.report.made import entry, finding, quote, report

FINAL = ReviewSummary(state="reviewed")


def test_a_rejected_finding_is_suppressed_with_its_reason_and_gets_no_rfi():
    final = publish(report(finding()), {"AGENT-0001": Verdict("rejected", "duplicate", "See 2")}, FINAL)
    (rejected,) = final.suppressed_issues
    assert dict(rejected.suppressed) == {
        "by": "reviewer",
        "reason": "duplicate",
        "comment": "See 2",
        "merged_into": None,
    }
    assert (rejected.review_state, rejected.evidence) == ("rejected", finding().evidence)
    assert final.validated_issues == final.rfis == ()
    assert (final.summary.counts["findings"], final.summary.counts["suppressed"]) == (0, 1)


def test_each_kept_finding_with_no_open_question_gets_an_rfi_marked_with_its_decision():
    verdicts = {
        "AGENT-0001": Verdict("confirmed"),
        "AGENT-0002": Verdict("unsure"),
        "AGENT-0003": Verdict("clarified", clarification="A502 is meant."),
    }
    final = publish(report(*map(finding, (1, 2, 3, 4))), verdicts, FINAL)
    assert [rfi.review_state for rfi in final.rfis] == ["confirmed", "clarified", "unreviewed"]
    assert [held.issue_id for held in final.held_back()] == ["AGENT-0002"]
    assert "A502 is meant." not in final.rfis[1].background
    # All four are dead references, and so one clean-up list.
    assert (final.summary.agent_status, final.summary.counts["rfis"]) == ("done", 1)


def test_a_correction_reranks_and_recounts_but_renumbers_no_rfi():
    verdict = Verdict("confirmed", changes={"severity": "critical", "category": "egress"})
    final = publish(report(finding(1), finding(2)), {"AGENT-0002": verdict}, FINAL)
    first = final.validated_issues[0]
    assert (first.issue_id, first.category) == ("AGENT-0002", "egress")
    assert (final.summary.counts["critical"], final.summary.counts["medium"]) == (1, 1)
    assert [(rfi.rfi_id, rfi.priority) for rfi in final.rfis] == [
        ("RFI-001", "medium"),
        ("RFI-002", "critical"),
    ]


def test_a_correction_to_an_unknown_value_is_refused():
    with pytest.raises(ValidationError):
        publish(report(finding()), {"AGENT-0001": Verdict("confirmed", changes={"severity": "dire"})}, FINAL)


def test_a_gap_comes_first_and_never_becomes_an_rfi():
    found = report(finding(1, severity="critical"), finding(2, category="analysis_gap", severity="low"))
    final = publish(found, {"AGENT-0002": Verdict("confirmed", changes={"category": "egress"})}, FINAL)
    assert [f.issue_id for f in final.validated_issues] == ["AGENT-0002", "AGENT-0001"]
    assert [rfi.issue_id for rfi in final.rfis] == ["AGENT-0001"]
    assert [final.summary.counts[name] for name in ("findings", "gaps", "low")] == [1, 1, 0]


def test_an_rfi_cites_the_very_sheets_that_are_quoted():
    evidence = (quote(page=2), quote(page=3, sheet=None))
    sheets = (entry(title="OLD PLAN"), entry(page=2, revision="B"), entry(None, None, page=3))
    found = report(finding(evidence=evidence, sheets=("A101", "set.pdf p. 3", "S205")), sheet_index=sheets)
    (rfi,) = publish(found, {}, FINAL).rfis
    assert rfi.references == ("A101 – FLOOR PLAN (revision B)", "set.pdf p. 3", "S205")
    assert (rfi.subject, rfi.evidence, rfi.question) == ("Title 1", evidence, "Which sheet is meant?")


def test_a_gated_run_is_preliminary_with_the_gates_counts_and_no_rfis():
    analysis = Analysis(report=report(finding(0, severity="high"), *map(finding, range(1, 9))))
    stopped = unattended(analysis, RunConfig())
    assert stopped.summary.review == ReviewSummary(state="preliminary", required=1, remaining=1, total=9)
    assert (stopped.summary.agent_status, stopped.rfis) == ("needs_review", ())


@pytest.mark.parametrize("config", [RunConfig(mode="classic"), RunConfig(require_review=False)])
def test_a_run_that_skips_the_gate_gets_unreviewed_rfis(config):
    done = unattended(Analysis(report=report(finding(severity="high"))), config)
    assert (done.summary.agent_status, done.summary.review.state) == ("done", "unreviewed")
    assert [rfi.review_state for rfi in done.rfis] == ["unreviewed"]
