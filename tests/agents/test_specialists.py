from dataclasses import replace

import pytest

import pipeline
from pipeline.agents.contents.parts import Entry, tokens_of
from pipeline.agents.showing import show
from pipeline.agents.specialists.packing import START, Piece, packs
from pipeline.model.config import HouseRule, RunConfig
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef
from pipeline.run.estimate import estimate, rough_estimate
from pipeline.run.waves.agents import SPECIALISTS, linked_context
from pipeline.sample import kit
from tests.agents.specialist_sets import line_of, plan, run_on
from tests.drawn import save

DUCT = "24x12 DUCT UP"
TURNED = {"corner": 1200 + 300j, "factor": 1j}


def floor(**others):
    return plan("A101", "FIRST FLOOR PLAN", **others)


def ducts(**others):
    return plan("M101", "FIRST FLOOR HVAC PLAN", note=DUCT, **others)


def test_the_framing_overhead_is_pictured_at_the_same_place(tmp_path, pdf, scripted):
    framing = plan("S102", "SECOND FLOOR FRAMING PLAN", corner=700 + 500j, rooms=[], note="W12X26")
    with run_on(tmp_path, pdf, scripted, floor(), framing, ducts(grids=False, **TURNED)) as run:
        brief = SPECIALISTS.agent(run).briefs["floor:1:"]
    assert [view.ref.page for view in brief.views] == [1, 3, 2]
    architects, _, engineers = (view.box for view in brief.views)
    assert (engineers.x0 - architects.x0, engineers.y0 - architects.y0) == pytest.approx((200, 100), abs=2)


def test_one_area_is_pictured_on_both_plans_of_its_storey(tmp_path, pdf, scripted):
    upstairs = plan("A100", "SECOND FLOOR PLAN")
    with run_on(tmp_path, pdf, scripted, upstairs, floor(), ducts(**TURNED)) as run:
        briefs = SPECIALISTS.agent(run).briefs
        shown = show(linked_context(run), briefs["floor:1:"])
    assert {brief.agent for brief in briefs.values()} == {"code", "completeness", "constructability"}
    assert {area["sheet"] for area in shown.data["areas"] if "elsewhere" not in area} == {"M101", "A101"}
    duct, column = (shown.lines[line_of(shown.data, text)].box for text in (DUCT, "STEEL COLUMN"))
    theirs, mine = shown.frames
    assert (mine.box.holds(duct), theirs.box.holds(column)) == (True, True)
    assert (theirs.turn, mine.turn) == (0, 270)
    assert (mine.ref.page, theirs.ref.page) == (3, 2)


def test_a_system_starts_with_what_other_trades_say_of_it(tmp_path, pdf, scripted):
    site, gas = kit.sheet("A001", "SITE PLAN"), kit.sheet("P001", "NOTES")
    site.text((300, 300), "GAS FIRE PIT")
    site.text((300, 600), "BICYCLE RACK")
    kit.general_notes(gas, (100, 100), ["THE GAS LOAD IS 290 CFH.", "RUN NO GAS PIPING BELOW THE SLAB."])
    with run_on(tmp_path, pdf, scripted, site, gas) as run:
        brief = SPECIALISTS.agent(run).briefs["completeness:plumbing work:P001"]
    assert [entry.text for entry in brief.related] == ["GAS FIRE PIT"]


def test_every_line_outside_the_title_blocks_is_in_some_start(tmp_path, pdf, scripted):
    papers = [floor(), ducts(), plan("A100", "FIRST FLOOR DEMOLITION PLAN"), kit.sheet("S301", "SECTIONS")]
    kit.table(papers[3], (200, 200), "BEAM SCHEDULE", ["MARK", "SIZE"], [["B1", "W8X10"], ["B2", "W8X18"]])
    papers[3].text((900, 900), "A LONE LABEL")
    with run_on(tmp_path, pdf, scripted, *papers) as run:
        entries = [entry for brief in SPECIALISTS.agent(run).plan() for entry in brief.entries]
        drawings = linked_context(run).drawings
    started = {(entry.ref, word) for entry in entries for line in entry.lines for word in line.text.split()}
    drawn = [(s.ref, t) for s in drawings.sheets for t in s.texts if t.box.x1 < 0.8 * s.width]
    assert len(drawn) > 50
    assert {(ref, word) for ref, text in drawn for word in text.text.split()} <= started


def test_specialists_are_told_what_is_disputed_and_what_is_found(tmp_path, pdf, scripted):
    papers = [kit.sheet("A301", "SECTIONS"), kit.sheet("S301", "SECTIONS")]
    for paper, upper in zip(papers, ("112'-0\"", "113'-0\""), strict=True):
        for row, (name, height) in enumerate(
            [("ROOF", "124'-0\""), ("LEVEL 2", upper), ("LEVEL 1", "100'-0\"")]
        ):
            kit.level(paper, (900, 400 + 216 * row), name, height)
    with run_on(tmp_path, pdf, scripted, *papers) as run:
        context = SPECIALISTS.agent(run).plan()[0].context
    (dispute,) = context["disputed_attributes"]
    assert {reading["sheet"] for reading in dispute["readings"]} == {"A301", "S301"}
    assert any("LEVEL 2" in title.upper() for title in context["already_found"])


def test_a_firms_checks_are_one_more_specialist_and_go_as_data(tmp_path, pdf, scripted):
    rule = HouseRule(name="Risers", instruction="Every duct riser has a fire damper.")
    with run_on(tmp_path, pdf, scripted, floor(), ducts(), house_rules=(rule,)) as run:
        (brief,) = (brief for brief in SPECIALISTS.agent(run).plan() if brief.agent == "house_rules")
        assert SPECIALISTS.work(run, brief.key).sheets == ("A101", "M101")
    (request,) = scripted.asked("house_rules")
    assert request.data["context"]["checks"] == [rule.model_dump()]
    assert request.pictures
    assert rule.instruction not in str(request.body["messages"][0])


def test_a_specialists_finding_reaches_the_report_only_in_agent_mode(tmp_path, scripted, monkeypatch):
    def clash(data):
        quotes = [{"text": text, "lines": [line_of(data, text)]} for text in (DUCT, "STEEL COLUMN")]
        return {
            "findings": [{"category": "spatial_clash", "title": "A duct meets a column.", "quotes": quotes}]
        }

    scripted.configure(monkeypatch)
    scripted.on("constructability", clash)
    path = save(tmp_path / "set.pdf", floor(), ducts())
    (found,) = (f for f in pipeline.check(path, ocr=False).validated_issues if f.check == "constructability")
    assert (found.verification.status, found.sheets) == ("confirmed", ("M101", "A101"))
    assert not SPECIALISTS.applies(RunConfig(mode="classic", models=scripted.settings()))


def test_packs_are_bounded_and_lose_no_entry():
    def notes(page, count):
        return Piece(
            [Entry(PageRef("set.pdf", page), Box(0, 0, 2, 2), f"NOTE {n}", ()) for n in range(count)]
        )

    filled = packs([notes(0, 9000), *(notes(page, 1) for page in range(1, 1000))])
    assert max(tokens_of(pack.entries) for pack in filled) <= START
    assert len({entry for pack in filled for entry in pack.entries}) == 9000 + 999


def test_an_estimate_counts_the_planned_calls_at_the_set_prices_and_makes_none(tmp_path, pdf, scripted):
    with run_on(tmp_path, pdf, scripted, floor(), ducts()) as run:
        total = estimate(run)
        toolless = run.config.model_copy(update={"models": scripted.settings(steps=0)})
        at_once = estimate(replace(run, config=toolless)).by_stage
        assert at_once["specialist"].calls == len(SPECIALISTS.agent(run).plan())
        for stage in ("specialist", "challenge"):
            assert total.by_stage[stage].calls > at_once[stage].calls
            assert total.by_stage[stage].tokens_in > 2 * at_once[stage].tokens_in
        classic = estimate(replace(run, config=run.config.model_copy(update={"mode": "classic"})))
    assert total.dollars == pytest.approx((0.5 * total.tokens_in + 3 * total.tokens_out) / 1e6)
    assert classic.by_stage.keys().isdisjoint({"specialist", "verify", "brain", "challenge", "rfi"})
    assert scripted.requests == []
    dear = scripted.settings(price_in=1, price_out=6)
    assert rough_estimate(10, dear).dollars == pytest.approx(
        2 * rough_estimate(10, scripted.settings()).dollars
    )


def test_the_completeness_specialist_is_told_what_other_trades_leave_to_others(tmp_path, pdf, scripted):
    with run_on(tmp_path, pdf, scripted, floor(note="EXHAUST FAN BY OTHERS"), ducts()) as run:
        briefs = SPECIALISTS.agent(run).plan()
    (brief,) = (brief for brief in briefs if brief.key.startswith("completeness:mechanical"))
    assert brief.context["scope_notes"] == [
        {"trade": "23 HVAC", "kind": "by_others", "text": "EXHAUST FAN BY OTHERS", "sheets": ["A101"]}
    ]
    assert {brief.agent for brief in briefs if "scope_notes" in brief.context} == {"completeness"}
