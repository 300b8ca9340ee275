from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageOps

from pipeline.agents.brief import Area, Brief
from pipeline.agents.claims import MOST_CLAIMS, MOST_CONFIDENCE, NOWHERE, findings_of
from pipeline.agents.pictures import LEAST_LETTER, SIDE, Picture
from pipeline.agents.showing import MOST_PICTURES, Quoted, show
from pipeline.agents.specialists import Specialists
from pipeline.agents.verifier import verify_findings
from pipeline.llm.question import ModelFailure
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef
from pipeline.run.waves.agents import linked_context
from pipeline.sample import kit
from tests.agents.specialist_sets import run_on
from tests.scripted import completion, frame

PAGE = PageRef("set.pdf", 1)
STUDS = "(5) 2x6 STUD PACK"
BRIEF = Brief("wall", "code", "the wall", (Area(PAGE, Box(200, 200, 1000, 900), pictured=True),))


@pytest.fixture
def context(tmp_path, pdf, scripted):
    paper = kit.sheet("S101", "FRAMING PLAN")
    paper.text((300, 300), STUDS, 10)
    paper.text((300, 314), "AT EACH JAMB", 10)
    paper.text((700, 800), "(2) 2x10 HEADER", 10)
    paper.text((1500, 800), "OUT OF VIEW", 10)
    with run_on(tmp_path, pdf, scripted, paper) as run:
        yield linked_context(run)


def claim(*quotes, **changes):
    return {"subject": "jamb", "category": "detail_gap", "title": "Too few.", "quotes": quotes, **changes}


def judged(context, scripted, *claims):
    scripted.on("code", {"findings": claims})
    return findings_of(context, BRIEF, "specialist")


def test_an_area_gives_its_own_lines_and_a_quote_keeps_the_models_words(context):
    shown = show(context, BRIEF)
    assert [line[3] for line in shown.data["areas"][0]["lines"]] == [STUDS, "AT EACH JAMB", "(2) 2x10 HEADER"]
    quote = shown.evidence(Quoted(text="(2) 2x6 STUD PACK AT EACH JAMB", lines=["L1", "L2"]))
    assert (quote.sheet, quote.source_text) == ("S101", "(2) 2x6 STUD PACK AT EACH JAMB")
    assert all(quote.box.holds(shown.lines[key].box) for key in ("L1", "L2"))


def test_a_quote_has_no_place_unless_it_was_shown_there(context):
    shown = show(context, BRIEF)
    for place in (
        {"lines": ["L99"]},
        {"lines": ["L3", "L1"]},
        {"picture": len(shown.frames) + 1, "box": frame(0, 0, 10, 10)},
        {"picture": -1, "box": frame(0, 0, 10, 10)},
        {"picture": 1, "box": frame(0, 0, 1200, 10)},
        {"picture": 1, "box": frame(0, 0, float("nan"), 10)},
        {"picture": 1, "box": frame(0, 0, 10)},
        {"picture": 1, "box": [0, 0, 10, 10]},
        {},
    ):
        assert shown.evidence(Quoted(text=STUDS, **place)) is None, place


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_ink_in_a_turned_picture_is_placed_where_it_is_printed(context, turn):
    place = Box(650, 700, 1000, 850)
    shown = show(
        context, Brief("k", "code", "t", (Area(PAGE, place),), views=(Picture(PAGE, place, 2, turn),))
    )
    picture = Image.open(BytesIO(shown.pictures[0])).convert("L")
    ink = ImageOps.invert(picture).getbbox()
    box = [1000 * edge / size for edge, size in zip(ink, picture.size * 2, strict=True)]
    quote = shown.evidence(Quoted(text="(2) 2x10 HEADER", picture=1, box=frame(*box)))
    assert quote.read_by == "vision"
    assert quote.box == pytest.approx(shown.lines["L1"].box, abs=4)


def test_a_whole_sheet_is_cut_into_pictures_that_can_be_read(context):
    shown = show(context, Brief("k", "code", "t", (Area(PAGE, Box(-50, -50, 9000, 9000), pictured=True),)))
    assert 1 < len(shown.frames) <= MOST_PICTURES
    assert min(each.scale for each in shown.frames) * 10 >= LEAST_LETTER
    assert max(max(Image.open(BytesIO(png)).size) for png in shown.pictures) <= SIDE


def test_code_bounds_what_a_model_claims(context, scripted):
    wild = claim({"text": STUDS, "lines": ["L1"]}, confidence=1e9, title="A\0B " + "x" * 9000)
    index = claim(category="sheet_index", severity="critical")
    bad = [claim(category="analysis_gap"), claim(confidence="NaN"), claim(severity="dire"), 7]
    first, second = judged(context, scripted, *bad, wild, index).findings
    assert (first.confidence_score, first.title[:4], len(first.title)) == (MOST_CONFIDENCE, "A\ufffdB ", 200)
    assert (first.scope, first.model, first.source_stage) == ("wall", "scripted/model", "code")
    assert second.severity == "medium"


def test_claims_past_the_most_are_counted(context, scripted):
    many = judged(context, scripted, *(claim(subject=str(n)) for n in range(200)))
    assert (len(many.findings), many.left_out) == (MOST_CLAIMS, 200 - MOST_CLAIMS)


def test_a_quote_without_a_place_counts_against_its_finding(context, scripted):
    true, invented = {"text": STUDS, "lines": ["L1"]}, {"text": "NO SUCH NOTE", "lines": ["L77"]}
    found = judged(
        context, scripted, claim(true), claim(true, invented, subject="b"), claim(subject="c")
    ).findings
    assert found[1].evidence[1].box == NOWHERE
    verified = verify_findings(context, found)
    statuses = {f.fingerprint: f.verification.status for f in (*verified.kept, *verified.suppressed)}
    assert [statuses[f.fingerprint] == "confirmed" for f in found] == [True, False, False]


def test_a_fingerprint_ignores_wording_and_order(context, scripted):
    quote = {"text": STUDS, "lines": ["L1"]}
    claims = claim(quote, subject="Door 101"), claim(quote, subject="101 door.", title="Other words")
    one, same, other = judged(context, scripted, *claims, claim(quote, subject="door 102")).findings
    assert one.fingerprint == same.fingerprint != other.fingerprint


def test_an_empty_list_is_clean(context, scripted):
    assert [scope.sheets for scope in judged(context, scripted).clean] == [("S101",)]


def test_a_list_with_nothing_valid_is_a_failure(context, scripted):
    with pytest.raises(ModelFailure, match="bad_answer"):
        judged(context, scripted, {"title": "No category"})


def test_a_truncated_answer_is_asked_for_again_in_halves(context, scripted):
    def answer(data):
        lines = [line for area in data["areas"] for line in area["lines"]]
        if len(lines) > 1:
            return completion("", finish_reason="length")
        return {"findings": [claim({"text": lines[0][3], "lines": [lines[0][0]]})]}

    scripted.on("code", answer)
    brief = replace(
        BRIEF, areas=(Area(PAGE, Box(600, 700, 1000, 900)), Area(PAGE, Box(1400, 700, 1700, 900)))
    )
    asked = Specialists(context).work_on(brief)
    assert [f.evidence[0].source_text for f in asked.value.findings] == ["(2) 2x10 HEADER", "OUT OF VIEW"]
