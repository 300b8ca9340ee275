from unittest import mock

import pytest
from django.db import connection

from pipeline.llm.gateway import Gateway
from pipeline.model.finding import DISPROVED, Suppression
from review.errors import UndecidedItems
from review.reports.current import current_report
from tests.agents.specialist_sets import line_of
from tests.review.factories import decide_on, finalize, make_finding, make_user
from tests.review.gate.claims import FINISH, INVENTED, SLAB, STUDS, claim
from tests.review.pages.browsing import item_url, read, text
from tests.scripted import COST, error, rewording

ANSWER = "Five studs are right."


@pytest.fixture
def user(transactional_db):
    return make_user()


def clarify(job, user, number=1, answer=ANSWER):
    decide_on(job, user, number, "needs_clarification", comment="How many?", clarification_answer=answer)


@pytest.fixture
def job(judged, user):
    """The stud packs are clarified. Another scope's finding is confirmed."""
    job = judged([STUDS], [SLAB])
    clarify(job, user)
    decide_on(job, user, 2)
    return job


def states(job):
    report = current_report(job)
    return {
        **{int(f.issue_id[-4:]): f.review_state for f in report.validated_issues},
        **{int(f.issue_id[-4:]): f.suppressed.reason for f in report.suppressed_issues},
    }


def test_only_the_answered_scope_is_rerun_and_its_survivor_keeps_its_id(job, user, served):
    before = job.analysis, list(job.findings.values_list("document", flat=True))
    served.on("critic", {"findings": [STUDS | {"description": "S201 is short of studs."}]})
    report = current_report(finalize(job, user))
    [asked] = served.asked("critic")
    assert asked.data["task"] == "scope 1"
    assert asked.data["clarification"] == {
        "finding": STUDS["title"],
        "question": "How many?",
        "answer": ANSWER,
    }
    assert (job.status, states(job), served.asked("brain")) == ("done", {1: "clarified", 2: "confirmed"}, [])
    assert report.rfis[0].background == "S201 is short of studs."
    assert report.validated_issues[0].clarification == ANSWER
    assert (job.analysis, list(job.findings.values_list("document", flat=True))) == before
    costs = report.summary.cost_by_stage
    assert (costs["agent.conflict"], costs["agent.rfi"]) == pytest.approx((3 * COST, COST))


def test_a_survivor_under_another_category_is_the_same_finding(job, user, served):
    served.on("critic", {"findings": [STUDS | {"category": "detail_gap", "severity": "low"}]})
    studs = current_report(finalize(job, user)).validated_issues[0]
    assert states(job) == {1: "clarified", 2: "confirmed"}
    assert (studs.category, studs.severity) == (STUDS["category"], "critical")


def test_a_misquote_in_a_rerun_does_not_replace_proven_quotes(job, user, served):
    quotes = job.findings.first().original.evidence
    misread = claim("Other words", STUDS["category"], 1, 4, misread={1: "(9) 2x8 POST", 4: "W8x10"})
    served.on("critic", {"findings": [misread]})
    studs = current_report(finalize(job, user)).validated_issues[0]
    assert (studs.title, studs.evidence, studs.review_state) == (STUDS["title"], quotes, "clarified")


def test_a_finding_that_the_answer_resolves_is_suppressed_with_that_reason(job, user, served, client):
    served.on("critic", {"findings": []})
    report = current_report(finalize(job, user))
    assert states(job) == {1: "resolved_by_clarification", 2: "confirmed"}
    assert [rfi.issue_id for rfi in report.rfis] == ["AGENT-0002"]
    client.force_login(user)
    assert f"Resolved by a reviewer's answer {ANSWER}" in read(client, "job-report", job)
    assert "The answer resolved it." in text(client.get(item_url(job)))


def test_a_new_blocking_finding_reopens_the_review_once(judged, user, served, client):
    job = judged([STUDS], [FINISH])
    clarify(job, user)
    served.on("critic", {"findings": [STUDS, SLAB]})
    finalize(job, user)
    assert (job.status, job.versions.count(), states(job)[3]) == ("needs_review", 0, "unreviewed")
    assert [email.kind for email in job.emails.all()] == ["review_required", "review_reopened"]
    [merging] = served.asked("brain")
    assert {finding["title"] for finding in merging.data["findings"]} == {STUDS["title"], SLAB["title"]}
    client.force_login(user)
    assert "Back in review" in read(client, "job-review", job)
    with pytest.raises(UndecidedItems):
        finalize(job, user)
    clarify(job, user, 3, "It slopes.")
    report = current_report(finalize(job, user))
    assert (job.status, len(served.asked("critic"))) == ("done", 1)
    assert states(job) == {1: "clarified", 2: "unreviewed", 3: "clarified"}
    answers = {finding.issue_id: finding.clarification for finding in report.validated_issues}
    assert answers[report.rfis[2].issue_id] == "It slopes."


def test_a_resolved_finding_comes_back_when_its_decision_is_changed(judged, user, served):
    job = judged([STUDS])
    clarify(job, user)
    served.on("critic", {"findings": [SLAB]})
    assert states(finalize(job, user)) == {1: "resolved_by_clarification", 2: "unreviewed"}
    decide_on(job, user, 1)
    assert states(job)[1] == "confirmed"


def test_new_findings_that_are_minor_or_refuted_do_not_reopen_the_review(job, user, served):
    served.on("critic", {"findings": [STUDS, FINISH, INVENTED]})
    assert (finalize(job, user).status, job.items.count()) == ("done", 4)
    assert states(job) == {1: "clarified", 2: "confirmed", 3: "missing_evidence", 4: "unreviewed"}


def test_a_finding_that_is_disproved_again_is_not_offered_twice(judged, user, served):
    def disproving(data):
        quote = {"text": "SLAB IS LEVEL", "lines": [line_of(data, "SLAB IS LEVEL")]}
        return {"verdict": "disproved", "quotes": [quote]}

    slab = judged([SLAB]).findings.get().original
    job = judged([STUDS], set_aside=[slab.suppress(Suppression(by="verifier", reason=DISPROVED))])
    clarify(job, user)
    served.on("critic", {"findings": [STUDS, SLAB]})
    served.on("challenger", disproving)
    assert states(finalize(job, user)) == {1: "clarified", 2: DISPROVED}


def test_the_brain_can_tell_that_a_new_finding_is_the_clarified_one(job, user, served):
    served.on("critic", {"findings": [claim("A post is undersized", "detail_gap", 4, 6)]})
    served.on("brain", {"findings": [{"id": "F1", "duplicate_of": "F2"}]})
    assert states(finalize(job, user)) == {1: "clarified", 2: "confirmed", 3: "duplicate"}


def test_a_repeat_of_another_scopes_finding_does_not_reopen_the_review(job, user, served):
    served.on("critic", {"findings": [STUDS, SLAB]})
    assert states(finalize(job, user)) == {1: "clarified", 2: "confirmed", 3: "duplicate"}
    assert job.status == "done"


def test_a_scope_is_rerun_once_for_all_its_answers_and_other_decisions_stand(judged, user, served):
    job = judged([STUDS, SLAB, FINISH])
    clarify(job, user, 1)
    clarify(job, user, 2, "It slopes.")
    decide_on(job, user, 3, "reject", reason_code="other")
    served.on("critic", {"findings": [SLAB, FINISH]})
    assert states(finalize(job, user)) == {1: "resolved_by_clarification", 2: "clarified", 3: "other"}
    [asked] = served.asked("critic")
    assert asked.data["clarification"]["answer"] == f"1. {ANSWER}\n2. It slopes."


def test_reruns_are_bounded_worst_first(job, user, served, monkeypatch):
    monkeypatch.setattr("pipeline.rerun.plan.MAX_RERUNS", 1)
    clarify(job, user, 2)
    served.on("critic", {"findings": []})
    assert states(finalize(job, user)) == {1: "resolved_by_clarification", 2: "clarified"}
    assert any("AGENT-0002 kept the answer" in note for note in current_report(job).summary.notes)


def test_quotes_that_a_rerun_gets_refuted_leave_their_finding_suppressed(judged, user, served):
    unchecked = judged([INVENTED]).findings.get().original
    job = judged(rules=[unchecked])
    clarify(job, user)
    served.on("critic", {"findings": [INVENTED]})
    assert (states(finalize(job, user)), job.items.get().refuted) == ({1: "missing_evidence"}, True)


def assert_gap(job):
    gap = current_report(job).validated_issues[0]
    assert (gap.category, "AGENT-0001" in gap.description) == ("analysis_gap", True)
    assert (job.status, job.rfis.count(), states(job)[1]) == ("done", 2, "clarified")


@pytest.mark.parametrize("fault", [error(402), error(500), "I cannot say."])
def test_a_failed_rerun_is_a_gap_and_does_not_block(job, user, served, fault):
    served.on("critic", fault)
    assert_gap(finalize(job, user))


@pytest.mark.parametrize("broken", ["agents.investigation.show", "rerun.results.verify_findings"])
def test_a_rerun_that_keeps_crashing_is_a_gap_too(job, user, served, broken):
    with mock.patch(f"pipeline.{broken}", side_effect=RuntimeError):
        served.on("critic", {"findings": [STUDS]})
        assert_gap(finalize(job, user))


def test_a_rules_finding_takes_the_answer_without_a_rerun(judged, user, served):
    job = judged(rules=[make_finding()])
    clarify(job, user)
    report = current_report(finalize(job, user))
    [rfi], [finding] = report.rfis, report.validated_issues
    assert (served.asked("critic"), rfi.review_state, finding.clarification) == ([], "clarified", ANSWER)
    assert ANSWER not in rfi.background


def test_a_crash_while_storing_repeats_no_call_and_no_row(job, user, served):
    served.on("critic", {"findings": [STUDS, claim("The finish is unclear", "egress", 3, 6)]})
    with mock.patch("review.publishing.reruns.queue_email", side_effect=[OSError, None]):
        finalize(job, user)
    assert (job.status, job.findings.count(), job.items.count()) == ("needs_review", 3, 3)
    assert [request.prompt for request in served.requests] == ["critic", "brain", "challenger"]


def test_no_model_is_asked_in_a_transaction(job, user, served, monkeypatch):
    turn, seen = Gateway.turn, set()

    def watched(gateway, question):
        seen.add((question.stage, connection.in_atomic_block))
        return turn(gateway, question)

    monkeypatch.setattr(Gateway, "turn", watched)
    served.on("critic", {"findings": [STUDS, FINISH]})
    finalize(job, user)
    assert seen == {("conflict", False), ("brain", False), ("rfi", False)}


def test_the_rfi_page_shows_the_proposed_answer_as_a_models(judged, user, served, client):
    job = judged([FINISH])
    served.on(
        "rfi", rewording({"question": "Which finish applies?", "proposed_answer": "Galvanize <b>it</b>."})
    )
    client.force_login(user)
    page = read(client, "job-rfis", finalize(job, user))
    assert "Proposed answerGalvanize <b>it</b>.A model's suggestion." in page
