from dataclasses import replace

import pymupdf
import pytest

from pipeline.agents.extraction.regions import regions_of
from pipeline.link.linked_set import link
from pipeline.model.assertion import Location, asserted
from pipeline.model.config import RunConfig
from pipeline.model.geometry import Box
from pipeline.model.page import Quote
from pipeline.model.sheet import PHOTOGRAPH, Unread
from pipeline.run.waves.agents import CRITIC
from pipeline.run.waves.conflict import CONFLICT
from pipeline.run.waves.extract import EXTRACT
from pipeline.run.waves.link import LINK
from pipeline.sample import kit
from tests.agents.comparing.parts import small
from tests.drawn import read, read_one, save
from tests.scripted import completion, frame


def plan():
    paper = small("S101", "FRAMING PLAN")
    paper.text((300, 300), "B1 W12X26")
    return paper


@pytest.fixture
def with_a_scan(tmp_path):
    path = save(tmp_path / "drawn.pdf", plan(), small("S501", "DETAILS"))
    with pymupdf.open(path) as document:
        picture, page = document[1].get_pixmap(), document[1].rect
        document.delete_page(1)
        document.new_page(width=page.width, height=page.height).insert_image(page, pixmap=picture)
        document.save(tmp_path / "set.pdf")
    return tmp_path / "set.pdf"


def beam(size="W14X30", box=(100, 100, 300, 130), **others):
    quote = {"text": f"B1 {size}", "picture": 1, "box": frame(*box)}
    return {"quote": quote, "family": "structure", "attribute": "Size", "value": size, "mark": "B-1"} | others


@pytest.mark.parametrize("mode", ["agent", "classic"])
def test_a_differing_value_on_a_scan_is_a_dispute_for_the_critic_and_no_rule(
    with_a_scan, drive, scripted, mode
):
    scripted.on("extract", {"assertions": [beam()]})
    run = drive(path=with_a_scan, mode=mode)
    links = run.output(LINK)
    sizes = {(a.value, a.quote.read_by) for a in links.assertions if a.attribute == "member size"}
    assert sizes == {("W12X26", "text"), ("W14X30", "vision")}
    assert {dispute.exact for cluster in links.clusters for dispute in cluster.disputed_attributes} == {False}
    assert not [f for outcome in run.output(CONFLICT) for f in outcome.findings if f.check == "member.size"]
    (dispute, *_) = scripted.asked("critic")[0].data["context"]["disputed_attributes"]
    assert dispute["may_be_a_misreading"]
    assert {row[4] for row in dispute["readings"]} == {"B1 W12X26", "B1 W14X30"}
    assert {area["sheet"] for r in scripted.asked("extract") for area in r.data["pictures"]} == {
        "set.pdf p. 2"
    }


def test_an_absurd_statement_costs_only_itself(with_a_scan, drive, scripted):
    absurd = [beam(box=(0, 0, 9999, 5)), beam(value="W8X10"), beam(family="x"), 7, beam(box=(1, 2))]
    scripted.on("extract", {"assertions": [*absurd, beam("W12X26")]})
    run = drive(path=with_a_scan)
    assert {a.value for a in EXTRACT.assertions(run)} == {"W12X26"}
    assert not any(cluster.disputed_attributes for cluster in run.output(LINK).clusters)
    assert not CRITIC.results(run)


@pytest.mark.parametrize("answer", [{}, {"assertions": [7]}])
def test_an_answer_with_nothing_valid_is_a_failure(with_a_scan, drive, scripted, answer):
    scripted.on("extract", answer)
    assert {asked.failure for asked in EXTRACT.results(drive(path=with_a_scan))} == {"bad_answer"}


def test_a_truncated_answer_is_asked_for_again_with_fewer_pictures(with_a_scan, drive, scripted):
    cut = completion("", finish_reason="length")
    whole = len(drive(path=with_a_scan) and scripted.asked("extract")[0].pictures)
    scripted.on("extract", lambda data: cut if len(data["pictures"]) == whole else {"assertions": [beam()]})
    assert EXTRACT.results(drive(path=with_a_scan))[0].value


def test_a_rereading_never_replaces_the_text_and_a_repeat_adds_nothing():
    drawings, config = read(plan()), RunConfig()
    before = link(drawings, config).assertions
    exact = next(a for a in before if a.attribute == "member size")
    repeat = replace(exact, quote=exact.quote._replace(read_by="vision"))
    assert link(drawings, config, [repeat]).assertions == before
    misread = replace(repeat, quote=repeat.quote._replace(text="B1 W12X28"), value="W12X28")
    *kept, added = link(drawings, config, [misread]).assertions
    assert (kept, added.value) == (before, "W12X28")


def test_what_a_model_saw_is_placed_and_clustered_within_the_limit():
    drawings = read(small("A101", "FIRST FLOOR PLAN"))
    quotes = (Quote(f"TYPE {n}", Box(100, 20 * n, 160, 20 * n + 9), "vision") for n in range(7))
    seen = [asserted(drawings.sheets[0], q, "wall", "text", q.text, location=Location()) for q in quotes]
    clusters = link(drawings, RunConfig(link_max_assertions=3), seen).clusters
    assert [len(c.members) for c in clusters if c.key.startswith("level:1 wall")] == [3, 3, 1]


def test_only_what_was_not_read_is_shown():
    paper = plan()
    assert not any(region.tiles for region in regions_of(read_one(paper)))
    kit.view_title(paper, (600, 650), "2", "EAVE")
    sheet = read_one(paper)
    sheet.unread.append(Unread("A picture.", Box(50, 50, 200, 150)))
    sheet.unread += [Unread(PHOTOGRAPH, Box(300, 50, 500, 150)), Unread("A picture.", sheet.title_block.box)]
    unread, by_ocr, quiet = (region.tiles for region in regions_of(sheet))
    assert (unread, by_ocr) == ([Box(50, 50, 200, 150)], [])
    assert any(tile.holds(Box(650, 550, 650, 550)) for tile in quiet)
