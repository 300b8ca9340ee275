from collections import Counter

import pytest

from pipeline.model.analysis import Analysis, CleanScope
from pipeline.model.config import GatePolicy
from pipeline.model.finding import Challenge, Verification
from pipeline.policy.gate import blocking_reasons, build_queue
from tests.report.made import finding, report

POLICY = GatePolicy()
NO_SLIP = {"check": "room.name", "category": "schedule_disagreement"}
UPHELD = {
    "verification": Verification(status="confirmed"),
    "challenge": Challenge(verdict="stands", reason=""),
}
CLEAN = tuple(
    CleanScope(key=f"{kind}-{n}", kind=kind, title="Clean")
    for kind in ("clean_cluster", "clean_scope")
    for n in range(40)
)


def sample(findings, clean=CLEAN, seed="job", policy=POLICY):
    queue = build_queue(Analysis(report=report(*findings), clean=clean), policy, seed)
    return [entry for entry in queue if entry.sampled]


@pytest.mark.parametrize(
    ("fields", "reasons"),
    [
        ({}, ()),
        ({"severity": "critical"}, ("severity_high",)),
        ({"severity": "high"}, ("severity_high",)),
        ({"confidence_score": 49}, ("confidence_low",)),
        ({"confidence_score": 50}, ()),
        ({"source_stage": "code"}, ("sensitive_category",)),
        ({"category": "egress"}, ("sensitive_category",)),
        (
            {"severity": "high", "confidence_score": 10, "source_stage": "code", "category": "ada"},
            ("severity_high", "confidence_low", "sensitive_category"),
        ),
    ],
)
def test_a_finding_blocks_with_every_reason_that_applies(fields, reasons):
    assert blocking_reasons(finding(**NO_SLIP | fields), POLICY) == reasons


@pytest.mark.parametrize(
    ("fields", "blocks"),
    [
        ({"severity": "low", "confidence_score": 10}, False),
        ({"consequence": 1}, False),
        (UPHELD, False),
        (UPHELD | {"severity": "high", "consequence": 1}, True),
        (UPHELD | {"confidence_score": 40}, True),
        (UPHELD | {"verification": Verification(status="mixed")}, True),
        (UPHELD | {"challenge": None}, True),
        (UPHELD | {"challenge": Challenge(verdict="doubtful", reason="")}, True),
    ],
)
def test_a_lesser_finding_is_spared_unless_its_job_was_stored_with_an_older_policy(fields, blocks):
    found = finding(check="code", model="m", category="egress", **fields)
    older = GatePolicy.model_validate_json(POLICY.model_dump_json(exclude={"spare_lesser"}))
    assert bool(blocking_reasons(found, POLICY)) is blocks
    assert "sensitive_category" in blocking_reasons(found, older)


def test_the_policy_decides_what_blocks():
    policy = GatePolicy(blocking_severities=("medium",), block_low_confidence=False, sensitive_categories=())
    assert blocking_reasons(finding(confidence_score=10, category="ada"), policy) == ("severity_high",)


def test_a_gap_neither_blocks_nor_is_sampled():
    gap = finding(category="analysis_gap", severity="critical", confidence_score=0)
    (entry,) = build_queue(Analysis(report=report(gap)), POLICY, "job")
    assert (entry.blocking, entry.sampled, entry.reasons) == (False, False, ())


def test_every_finding_has_one_entry_and_what_blocks_comes_first():
    findings = [*map(finding, range(1, 10)), finding(10, severity="high")]
    queue = build_queue(Analysis(report=report(*findings)), POLICY, "job")
    assert sorted(entry.review_item_id for entry in queue) == [f"finding:{f.issue_id}" for f in findings]
    assert [(entry.kind, entry.blocking, entry.sampled) for entry in queue] == (
        [("finding", True, False)] + [("audit_finding", False, True)] * 5 + [("finding", False, False)] * 4
    )


def test_the_sample_mixes_its_three_kinds():
    kinds = Counter(entry.kind for entry in sample(map(finding, range(30))))
    assert kinds == {"audit_finding": 2, "clean_cluster": 2, "clean_scope": 1}


def test_other_kinds_fill_in_for_one_that_runs_out():
    assert Counter(entry.kind for entry in sample([finding()], CLEAN[:40])) == {
        "audit_finding": 1,
        "clean_cluster": 4,
    }


def test_the_sample_depends_on_the_seed_and_not_on_order():
    findings = [finding(n) for n in range(30)]
    assert sample(findings) == sample(findings[::-1], CLEAN[::-1])
    assert sample(findings) != sample(findings, seed="another job")


def test_the_policy_can_switch_the_sample_off():
    assert sample([finding()], policy=GatePolicy(audit_sample=0)) == []
