import pytest

from review.gate.policy import Policy, current_policy
from tests.review.factories import decide_on, finalize, gated_job, make_finding, make_user, run_worker

pytestmark = pytest.mark.django_db


def queue_of(job):
    """Each finding's status, priority and reason, by its number."""
    rows = job.items.exclude(finding=None).values_list("finding__issue_id", "status", "priority", "reason")
    return {int(issue_id[-4:]): tuple(rest) for issue_id, *rest in rows}


def set_policy(**values):
    Policy.objects.filter(pk=current_policy().pk).update(auto_tune=False, **values)


def test_a_job_that_skips_the_gate_is_published_and_then_triaged():
    set_policy()
    findings = [
        make_finding(1),
        make_finding(2, confidence_score=49),
        make_finding(3, category="egress", severity="medium", confidence_score=70),
        make_finding(4, category="analysis_gap", confidence_score=10),
    ]
    job = run_worker(gated_job(findings, mode="classic"))
    assert (job.status, job.rfis.count(), job.triaged, job.triage_queued) == ("done", 3, 3, 2)
    assert queue_of(job) == {
        1: ("auto_closed", None, ""),
        2: ("pending", 3, "low_confidence"),
        3: ("pending", 4, "sensitive_topic"),
        4: ("auto_closed", None, ""),
    }
    assert job.items.get(priority=4).scores == {"confidence": 70, "risk": 49}


def test_a_gated_job_has_only_what_nobody_decided_triaged():
    set_policy(block_low_confidence=False)
    doubtful = {"severity": "low", "confidence_score": 30}
    findings = [make_finding(1), make_finding(2, **doubtful), make_finding(3, **doubtful)]
    job, user = gated_job([*findings, make_finding(4, severity="low")]), make_user()
    decide_on(job, user, 1)
    decide_on(job, user, 2)
    finalize(job, user)
    assert [status for _, (status, *_) in sorted(queue_of(job).items())] == [
        "resolved",
        "resolved",
        "pending",
        "auto_closed",
    ]
    assert (queue_of(job)[3], job.triaged, job.triage_queued) == (("pending", 3, "low_confidence"), 2, 1)
