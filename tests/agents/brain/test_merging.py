import pytest

from pipeline.agents.brain import merge_findings
from pipeline.agents.brain.groups import GROUP_SIZE
from pipeline.agents.context import AgentContext
from pipeline.model.config import RunConfig
from pipeline.model.finding import QuoteVerdict, Verification
from tests.report.made import finding, quote
from tests.scripted import error

PROVEN = Verification(status="confirmed", verdicts=(QuoteVerdict(verdict="confirmed"),))
ELSEWHERE = (quote(box=(900, 900, 940, 910)),)


def judged(number, **fields):
    return finding(number, **{"model": "m", "check": "critic", "verification": PROVEN} | fields)


def advising(*opinions):
    """Each is (title, the title that it duplicates, consequence)."""

    def answer(data):
        ids = {shown["title"]: shown["id"] for shown in data["findings"]}
        return {
            "findings": [
                {"id": ids[one], "duplicate_of": ids.get(other), "consequence": weight, "reason": "Because."}
                for one, other, weight in opinions
                if one in ids
            ]
        }

    return answer


@pytest.fixture
def merge(scripted):
    def run(findings, answer, mode="agent"):
        scripted.on("brain", answer)
        config = RunConfig(mode=mode, models=scripted.settings())
        return merge_findings(AgentContext(config, (), None, None, scripted.gateway(), None), findings)

    return run


def test_a_rules_finding_stays_as_it_was_whichever_way_the_model_merges(merge):
    rule = finding(1, severity="high")
    result = merge([rule, judged(2, evidence=(quote("OTHER"),))], advising(("Title 1", "Title 2", None)))
    assert result.kept == [rule.model_copy(update={"merged_fingerprints": ("v1:2",)})]
    [gone] = result.suppressed
    assert (gone.title, gone.suppressed.by, gone.suppressed.merged_into) == ("Title 2", "brain", "v1:1")
    assert [(d.action, d.fingerprint, d.other) for d in result.decisions] == [("merged", "v1:2", "v1:1")]


@pytest.mark.parametrize(
    "other",
    [
        finding(2),
        judged(2, evidence=ELSEWHERE, title="The roof has no drain", description=""),
        judged(2, evidence=ELSEWHERE, title="Door 102 has no closer"),
    ],
)
def test_a_merge_of_two_rules_or_of_two_things_is_refused_on_record(merge, other):
    rule = finding(1, title="Door 101 has no closer")
    result = merge([rule, other], advising((other.title, rule.title, None)))
    assert (len(result.kept), result.suppressed) == (2, [])
    assert [decision.action for decision in result.decisions] == ["refused"]


def test_one_cause_that_is_quoted_in_two_places_is_merged_on_advice(merge):
    one = judged(1, title="The range has no hood")
    other = judged(2, title="A hood is specified but not drawn", evidence=(quote("HOOD", page=2),))
    assert len(merge([one, other], advising((other.title, one.title, None))).kept) == 1


WIDTH = "The width of door 101 differs between plan and schedule"


@pytest.mark.parametrize(
    ("fields", "stands"),
    [
        ({"title": "Plan and schedule give door 101 a different width"}, False),
        ({"title": WIDTH.replace("width", "height")}, True),
        ({"title": WIDTH.replace("101", "102")}, True),
        ({"title": WIDTH.replace("door 101", "doors 101 and 102")}, True),
        ({"description": "It is 4'-0\" or 5'-0\"."}, True),
        ({"evidence": ELSEWHERE}, True),
        ({"model": None}, True),
    ],
)
def test_code_alone_merges_only_a_plain_repeat_of_a_rules_finding(merge, fields, stands):
    said = {"title": WIDTH, "description": "It is 3'-0\" or 2'-8\"."}
    result = merge([finding(1, **said), judged(2, **said | fields)], error(500), mode="classic")
    assert sorted(f.fingerprint for f in result.kept) == ["v1:1", "v1:2"][: 1 + stands]
    assert [f.suppressed.merged_into for f in result.suppressed] == ["v1:1"] * (not stands)


def test_of_two_repeats_the_one_that_names_more_stays_and_the_model_sees_only_it(merge, scripted):
    both = judged(2, title=WIDTH.replace("door 101", "doors 101 and 102"))
    result = merge([judged(1, title=WIDTH, severity="high"), both, finding(3)], advising())
    assert (result.kept[0].title, result.kept[0].severity) == (both.title, "high")
    assert {shown["title"] for shown in scripted.requests[0].data["findings"]} == {both.title, "Title 3"}


def test_a_ring_of_duplicates_leaves_the_best_verified_with_every_fingerprint(merge):
    findings = [
        judged(1, verification=Verification(), severity="critical"),
        judged(2),
        judged(3, severity="high"),
    ]
    ring = advising(("Title 1", "Title 2", None), ("Title 2", "Title 3", None), ("Title 3", "Title 1", None))
    result = merge(findings, ring)
    [kept] = result.kept
    assert (kept.fingerprint, kept.merged_fingerprints, kept.severity) == ("v1:3", ("v1:1", "v1:2"), "high")
    assert [gone.suppressed.merged_into for gone in result.suppressed] == ["v1:3", "v1:3"]


def test_a_merge_cannot_hide_a_proven_severity(merge):
    findings = [finding(1, severity="low"), judged(2, severity="critical")]
    assert [f.severity for f in merge(findings, advising(("Title 2", "Title 1", None))).kept] == ["critical"]


def test_consequence_orders_findings_only_within_their_severity(merge):
    findings = [finding(1), finding(2), finding(3, severity="high")]
    result = merge(findings, advising(("Title 1", None, 2), ("Title 2", None, 5), ("Title 3", None, 1)))
    assert [(f.title[-1], f.consequence) for f in result.kept] == [("3", 1), ("2", 5), ("1", 2)]


def test_absurd_advice_costs_only_itself(merge):
    answer = """{"findings": [{"id": "F9", "consequence": 5}, 7, {"id": "F2", "consequence": 4},
        {"id": "F1", "consequence": NaN, "duplicate_of": "F1", "severity": "low", "evidence": []}]}"""
    result = merge([finding(1), finding(2)], answer)
    assert result.kept == [finding(2, consequence=4), finding(1)]


def test_a_failed_group_keeps_its_findings(merge):
    result = merge([finding(1), judged(2)], error(402))
    assert (len(result.kept), [group.failure for group in result.failures]) == (2, ["no_credit"])


def test_classic_mode_asks_nothing_and_still_records_a_repeated_fingerprint(merge, scripted):
    result = merge([judged(1), judged(2, fingerprint="v1:1"), finding(3)], error(500), mode="classic")
    assert ([gone.title for gone in result.suppressed], scripted.requests) == (["Title 2"], [])


def test_a_large_set_goes_in_bounded_groups_that_keep_duplicates_together(merge, scripted):
    findings = [judged(n, evidence=(quote(page=n % 50),)) for n in range(100)]
    result = merge(findings, advising(*((f"Title {n}", f"Title {n + 50}", None) for n in range(50))))
    assert (len(result.kept), len(result.suppressed)) == (50, 50)
    assert max(len(request.data["findings"]) for request in scripted.requests) == GROUP_SIZE
