import pytest

from pipeline.model.finding import QuoteVerdict, Verification
from pipeline.model.report import ReviewSummary
from pipeline.report.publish import Verdict, publish
from pipeline.run.rfis import polish
from tests.report.made import finding, quote, report
from tests.scripted import COST, MODEL, completion, error, rewording

GOOD = {
    "subject": "Callout 5/A501 has no detail",
    "background": 'A101 calls for "5/A501", which is not in the set.',
    "question": "Which detail applies?",
    "proposed_answer": "Issue A501.",
}


def drafted(found, verdicts=None):
    return publish(report(found), verdicts or {}, ReviewSummary(state="reviewed"))


def test_the_words_are_the_models_and_the_rest_is_the_findings(scripted):
    scripted.on("rfi", rewording(GOOD | {"references": ["Z999"], "evidence": [], "priority": "low"}))
    plain = drafted(finding(), {"AGENT-0001": Verdict("clarified", clarification="It was left out.")})
    polished = polish(scripted.gateway(), plain)
    assert "left out" not in str(scripted.requests)
    assert polished.rfis == (plain.rfis[0].model_copy(update=GOOD | {"model": MODEL}),)
    assert polished.summary.cost_by_stage == {"agent.verify": 0, "agent.rfi": COST}


@pytest.mark.parametrize(
    "answer",
    [
        error(500),
        "Certainly!",
        {"question": " "},
        GOOD | {"proposed_answer": "Use 7/A501."},
        GOOD | {"question": "Does S201 govern?"},
        GOOD | {"background": "A101 says “BY OTHERS”."},
    ],
)
def test_a_failure_or_an_invention_keeps_the_plain_draft_and_says_so(scripted, answer):
    scripted.on("rfi", rewording(answer) if isinstance(answer, dict) else answer)
    plain = drafted(finding())
    polished = polish(scripted.gateway(), plain)
    assert polished.rfis == plain.rfis
    assert [(entry.check, entry.status) for entry in polished.coverage] == [("agent.rfi", "not_run")]


def several(count, **fields):
    plain = drafted(finding())
    rfis = [
        plain.rfis[0].model_copy(update={"issue_id": f"X-{n}", "subject": f"Door 70{n}", **fields})
        for n in range(count)
    ]
    found = [plain.validated_issues[0].model_copy(update={"issue_id": rfi.issue_id}) for rfi in rfis]
    return plain.model_copy(update={"rfis": tuple(rfis), "validated_issues": tuple(found)})


def test_drafts_share_a_call_and_none_takes_the_figures_of_another(scripted):
    scripted.on("rfi", rewording({"question": "Is door 701 right?"}))
    polished = polish(scripted.gateway(), several(3))
    assert (len(scripted.requests), [rfi.model for rfi in polished.rfis]) == (1, [None, MODEL, None])


def test_a_truncated_answer_is_asked_for_in_halves(scripted):
    cut = completion("", finish_reason="length")
    scripted.on("rfi", lambda data: cut if len(data["drafts"]) > 1 else rewording(GOOD)(data))
    assert [rfi.model for rfi in polish(scripted.gateway(), several(2)).rfis] == [MODEL, MODEL]


def test_the_items_of_a_list_are_not_reworded(scripted):
    plain = several(2, kind="cleanup")
    assert (polish(scripted.gateway(), plain).rfis, scripted.requests) == (plain.rfis, [])


def test_an_rfi_quotes_the_sheet_and_not_the_misreading():
    verdicts = QuoteVerdict(verdict="corrected", actual_text="(5) 2x6"), QuoteVerdict(verdict="not_found")
    mixed = Verification(status="mixed", verdicts=verdicts)
    [rfi] = drafted(
        finding(model="m", evidence=(quote("(2) 2x6"), quote("MADE UP")), verification=mixed)
    ).rfis
    assert [said.source_text for said in rfi.evidence] == ["(5) 2x6"]
    assert "Corrected: the sheet says “(5) 2x6”" in rfi.background
