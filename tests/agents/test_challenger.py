import pytest

import pipeline
from pipeline.agents.challenger import challenge_findings
from pipeline.model.evidence import cite
from pipeline.model.finding import DISPROVED, Finding
from pipeline.policy.gate import refuted
from tests.agents.specialist_sets import line_of, plan
from tests.drawn import save
from tests.scripted import calling

ANSWER = "DUCT PASSES BESIDE THE COLUMN"


@pytest.fixture
def clash(office_set):
    sheet = office_set.drawings.find("M101")[0]
    quote = next(text.quote for text in sheet.texts if "DUCT UP" in text.text)
    return Finding(
        fingerprint="f",
        evidence_hash="e",
        check="constructability",
        model="scripted/model",
        category="spatial_clash",
        severity="medium",
        confidence_score=75,
        title="A duct meets a column.",
        description="",
        evidence=(cite(sheet, quote, "plan"),),
    )


def disproving(words):
    def answer(data):
        if "results" not in data:
            return calling(("follow", {"callout": "5/A501"}))
        quote = {"text": words, "lines": [line_of(data["results"][0], ANSWER)]}
        return {"verdict": "disproved", "reason": "The detail parts them.", "quotes": [quote]}

    return answer


def test_a_finding_that_another_sheet_answers_is_set_aside_with_the_proof(office, scripted, clash):
    scripted.on("challenger", disproving(ANSWER))
    (after,), failures = challenge_findings(office(), [clash])
    assert (after.suppression_reason, failures) == (DISPROVED, [])
    assert [(q.sheet, q.source_text) for q in after.challenge.evidence] == [("A501", ANSWER)]
    assert [look.sheet for look in after.challenge.looked_at] == ["M101", "A501"]


def test_a_disproof_with_an_invented_quote_only_casts_doubt(office, scripted, clash):
    scripted.on("challenger", disproving("THE COLUMN IS DELETED"))
    (after,), _ = challenge_findings(office(), [clash])
    assert (after.suppression_reason, after.challenge.verdict, after.confidence) == (None, "doubtful", "low")


def test_a_rules_finding_loses_confidence_and_is_never_suppressed(office, scripted, clash):
    scripted.on("challenger", disproving(ANSWER))
    (after,), _ = challenge_findings(office(), [clash.model_copy(update={"model": None})])
    assert (after.suppression_reason, after.confidence, after.severity) == (None, "low", "medium")


@pytest.mark.parametrize("change", [{"severity": "low"}, {"model": None, "confidence_score": 95}])
def test_slight_findings_and_sure_rules_are_not_challenged(office, scripted, clash, change):
    finding = clash.model_copy(update=change)
    assert (challenge_findings(office(), [finding]), scripted.requests) == (([finding], []), [])


def test_a_failed_challenge_leaves_the_finding_and_is_reported(office, scripted, clash):
    scripted.on("challenger", "It looks fine to me.")
    after, (failure,) = challenge_findings(office(), [clash])
    assert (after, failure.failure) == ([clash], "bad_answer")


def test_a_moderator_is_offered_what_was_disproved(tmp_path, scripted, monkeypatch):
    def quoting(data):
        return [{"text": ANSWER, "lines": [line_of(data, ANSWER)]}]

    scripted.configure(monkeypatch)
    claim = {"category": "spatial_clash", "title": "A clash."}
    scripted.on("constructability", lambda data: {"findings": [claim | {"quotes": quoting(data)}]})
    scripted.on("challenger", lambda data: {"verdict": "disproved", "reason": "No.", "quotes": quoting(data)})
    report = pipeline.check(
        save(tmp_path / "set.pdf", plan("A101", "FIRST FLOOR PLAN", note=ANSWER)), ocr=False
    )
    assert [finding.title for finding in refuted(report)] == ["A clash."]
    assert not any(finding.model for finding in report.validated_issues)


@pytest.mark.parametrize(("count", "reason"), [(2, DISPROVED), (3, None)])
def test_one_note_does_not_dispose_of_finding_after_finding(office, scripted, clash, count, reason):
    scripted.on("challenger", disproving(ANSWER))
    clashes = [clash.model_copy(update={"fingerprint": str(n)}) for n in range(count)]
    after, _ = challenge_findings(office(), clashes)
    assert [(f.suppression_reason, f.confidence) for f in after] == [(reason, "low")] * count
