import pytest

from pipeline.agents.brain import model_gaps
from pipeline.agents.meaning.buckets import BUCKET_TOKENS, buckets, listed
from pipeline.model.assertion import asserted
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef, Quote
from pipeline.model.sheet import Sheet
from pipeline.run.waves.agents import CRITIC, MEANING, linked_context
from pipeline.run.waves.conflict import CONFLICT
from pipeline.sample import kit
from tests.agents.comparing.parts import quote, small
from tests.scripted import calling, completion

NO_RULE = {"skipped_checks": ("member.size",)}


def framing(*second):
    """B1, B2 and so on are W12X26 on the first sheet, and as given on the second."""
    papers = small("S101", "FRAMING PLAN"), small("S102", "ENLARGED PLAN")
    for n, size in enumerate(second, start=1):
        for paper, own in zip(papers, ("W12X26", size), strict=True):
            paper.text((200 * n, 130 * n), f"B{n} {own}")
    return papers


def claiming(*places):
    def answer(data):
        quotes = [quote(data, words, sheet) for words, sheet in places]
        claim = {"title": "The beam is wrong", "category": "dimension_disagreement", "confidence": 85}
        return {"findings": [claim | {"quotes": quotes}]}

    return answer


def asked_about(scripted):
    return [[c["about"] for c in request.data["context"]["clusters"]] for request in scripted.asked("critic")]


def findings(run):
    return [finding for judged in CRITIC.values(run) for finding in judged.findings]


def clean(run):
    return [scope for judged in CRITIC.values(run) for scope in judged.clean]


@pytest.mark.parametrize("mode", ["agent", "classic"])
def test_disputes_share_a_call_and_equal_values_are_not_asked_about(drive, scripted, mode):
    drive(*framing("W14X30", "W12X26", "W14X30"), mode=mode, **NO_RULE)
    assert asked_about(scripted) == [["tag B1", "tag B3"]]


def test_what_a_rule_reported_is_not_asked_again(drive, scripted):
    run = drive(*framing("W12X26", "W14X30"))
    assert [f.check for outcome in run.output(CONFLICT) for f in outcome.findings] == ["member.size"]
    assert asked_about(scripted) == []


@pytest.mark.parametrize("most", [0, 1, 2])
def test_the_pictures_are_limited(drive, scripted, most):
    drive(*framing("W14X30", "W14X30"), models=scripted.settings(conflict_max_images=most), **NO_RULE)
    (request,) = scripted.asked("critic")
    assert len(request.pictures) == most
    assert sum(" W1" in line[3] for area in request.data["areas"] for line in area["lines"]) == 4


def test_a_finding_belongs_to_its_cluster_and_the_rest_of_the_call_is_clean(drive, scripted):
    scripted.on("critic", claiming(("B1", "S101"), ("B1", "S102")))
    alone, batched = (drive(*framing(*["W14X30"] * count), **NO_RULE) for count in (1, 2))
    assert findings(alone)[0].fingerprint == findings(batched)[0].fingerprint
    (scope,) = clean(batched)
    assert (scope.key, scope.kind, scope.sheets) == ("critic:tag:B2", "clean_cluster", ("S101", "S102"))
    assert sorted(q.source_text for q in scope.evidence) == ["B2 W12X26", "B2 W14X30"]


@pytest.mark.parametrize(("sheets", "confidence"), [(["S102"], "low"), (["S101", "S102"], "high")])
def test_one_reading_of_a_disputed_value_is_not_enough(drive, scripted, sheets, confidence):
    scripted.on("critic", claiming(*(("B1", sheet) for sheet in sheets)))
    (finding,) = findings(drive(*framing("W14X30"), **NO_RULE))
    assert finding.confidence == confidence
    assert ("also given as W12X26 on S101" in finding.description) == (confidence == "low")


def test_a_claim_that_cannot_be_read_is_a_gap_and_leaves_nothing_clean(drive, scripted):
    valid = claiming(("B1", "S101"), ("B1", "S102"))
    scripted.on("critic", lambda data: {"findings": [*valid(data)["findings"], {"title": "B2 is wrong"}]})
    run = drive(*framing("W14X30", "W14X30"), **NO_RULE)
    assert (len(findings(run)), clean(run)) == (1, [])
    (gap,) = model_gaps(CRITIC.results(run))
    assert "only part of the answer" in gap.title


def test_a_failed_call_leaves_nothing_clean(drive, scripted):
    scripted.on("critic", "All is well.")
    run = drive(*framing("W14X30"), **NO_RULE)
    assert ([asked.failure for asked in CRITIC.results(run)], clean(run)) == (["bad_answer"], [])


def noted(thickness=4):
    first, second = small("A001", "NOTES"), small("A501", "DETAILS")
    notes = [f"ROOF INSULATION IS {thickness} INCHES OF POLYISO.", "ROOF HATCH IS BY THE OWNER."]
    kit.general_notes(first, (100, 100), notes)
    kit.general_notes(second, (100, 100), ["LAY MINERAL WOOL BOARD UNDER THE MEMBRANE."])
    return first, second


def grouping(*groups):
    def answer(data):
        notes = [line for area in data["areas"] for line in area["lines"]]
        ids = ([key for key, _, _, text in notes if any(word in text for word in group)] for group in groups)
        return {"groups": [*({"ids": [*own, "N999"]} for own in ids), 7]}

    return answer


@pytest.mark.parametrize("mode", ["agent", "classic"])
def test_notes_in_different_words_are_joined_and_judged(drive, scripted, mode):
    scripted.on("meaning", grouping(("POLYISO", "WOOL"), ("POLYISO", "HATCH")))
    scripted.on("critic", claiming(("POLYISO", "A001"), ("WOOL", "A501")))
    run = drive(*noted(), mode=mode)
    (cluster,) = linked_context(run).note_clusters()
    assert (cluster.bond, len(cluster.members)) == ("meaning", 2)
    (finding,) = findings(run)
    assert finding.sheets == ("A001", "A501")
    assert findings(drive(*noted(thickness=6), mode=mode))[0].fingerprint == finding.fingerprint


def test_buckets_are_bounded_and_hold_each_wording_once():
    sheets = [Sheet(PageRef("set.pdf", page)) for page in range(1, 9)]
    texts = [f"SEAL DUCT JOINT {n} AT THE ROOF" for n in range(900)]
    notes = [
        asserted(sheets[(n + copy) % 8], Quote(text, Box(0, n, 50, n + 1)), "note", "text", text)
        for n, text in enumerate(texts)
        for copy in (0, 1)
    ]
    filled = [bucket for _, bucket in buckets(notes)]
    assert sorted(note.value for bucket in filled for note in bucket) == sorted(texts)
    assert max(sum(listed(note).tokens for note in bucket) for bucket in filled) <= BUCKET_TOKENS


def test_a_truncated_answer_is_asked_for_again_with_whole_clusters(drive, scripted):
    cut = completion("", finish_reason="length")
    scripted.on("critic", lambda data: cut if len(data["context"]["clusters"]) > 1 else {"findings": []})
    run = drive(*framing("W14X30", "W14X30"), **NO_RULE)
    assert asked_about(scripted)[-2:] == [["tag B1"], ["tag B2"]]
    assert len(clean(run)) == 2


def test_truncated_groups_are_asked_for_again_in_halves(drive, scripted):
    cut = completion("", finish_reason="length")
    scripted.on(
        "meaning", lambda data: cut if sum(len(a["lines"]) for a in data["areas"]) > 2 else {"groups": []}
    )
    assert [asked.failure for asked in MEANING.results(drive(*noted()))] == [None]
    assert len(scripted.asked("meaning")) > 2


def test_the_critic_has_two_steps_of_tools(drive, scripted):
    scripted.on("critic", calling(("search", {"words": "B1"})))
    drive(*framing("W14X30"), **NO_RULE)
    assert len(scripted.asked("critic")) == 3


@pytest.mark.parametrize(("mode", "asked"), [("agent", []), ("classic", [["detail 3/S501"]])])
def test_only_in_classic_mode_is_a_detail_held_to_its_plan(drive, scripted, mode, asked):
    plan, details = small("S101", "FRAMING PLAN"), small("S501", "DETAILS")
    plan.text((350, 300), "SEAL THE BEAM POCKET WITH GROUT")
    kit.bubble(plan, (300, 320), "3", "S501")
    details.text((350, 300), "LEAVE THE BEAM POCKET OPEN TO AIR")
    kit.view_title(details, (250, 500), "3", "BEAM BEARING")
    drive(plan, details, mode=mode, **NO_RULE)
    assert asked_about(scripted) == asked
