import threading

import pytest

from conflict_checker.assistant import findings
from conflict_checker.assistant.opening import Opening
from conflict_checker.assistant.session import Session
from pipeline.agents.tools.tool import Refusal
from pipeline.model.config import RunConfig
from pipeline.pdf.pool import PdfPool
from pipeline.report.publish import unattended
from pipeline.run.dry_run import dry_run
from pipeline.run.waves.agents import linked_context
from pipeline.run.waves.brain import BRAIN
from pipeline.sample import kit
from tests.drawn import save

RULES = RunConfig(use_model=False, use_ocr=False)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    plan = kit.sheet("A101", "FLOOR PLAN")
    kit.bubble(plan, (950, 800), "5", "A501")
    kit.bubble(plan, (650, 800), "7", "A501")
    notes = ["DO NOT CUT THE JOISTS.", "KEEP 3'-0\" CLEAR AT PANELS.", "USE 3 BOLTS AT 0 DEGREES, SEE 1.01."]
    kit.general_notes(plan, (1200, 200), notes)
    details = kit.sheet("A501", "DETAILS")
    kit.view_title(details, (400, 800), "1", "JAMB")
    for x, rows in ((200, [["EF-1", "250"], ["EF-2", "600"]]), (1000, [["EF-3", "75"], ["EF-4", "90"]])):
        kit.table(details, (x, 200), "FAN SCHEDULE", ["MARK", "CFM"], rows)
    return save(tmp_path_factory.mktemp("served") / "set.pdf", plan, details)


@pytest.fixture(scope="module")
def session(path, pdf):
    with dry_run([path], RULES, pdf) as run:
        yield Session(linked_context(run), unattended(run.output(BRAIN), RULES))


@pytest.fixture
def use(session):
    return lambda name, **arguments: session.call(name, arguments).data


def lines(result):
    return [line for area in result["areas"] for line in area["lines"]]


def test_findings_are_filtered_and_paged(use, monkeypatch):
    monkeypatch.setattr(findings, "A_PAGE", 1)
    first, second = (use("findings", check="reference", sheet="a-101", page=page) for page in (1, 2))
    assert (first["total"], first["next_page"], "next_page" in second) == (2, 2, False)
    assert first["findings"] != second["findings"]
    assert use("findings", words="7/a501")["total"] == 1
    assert use("findings", severity="critical")["findings"] == []


def test_what_was_not_checked_is_told(use):
    assert "No model ran" in " ".join(use("not_checked")["notes"])
    assert "FAN SCHEDULE" in {place["what"] for place in use("not_checked", sheet="A501")["places"]}


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("keep 3'-0\" clear", "confirmed"),
        ("KEEP 4'-0\" CLEAR", "corrected"),
        ("CUT THE JOISTS", "corrected"),
        ("AT", "unchecked"),
        ("ZEPPELIN MOORING", "not_found"),
    ],
)
def test_a_quote_is_held_to_its_sheet(use, text, verdict):
    assert use("verify_quote", sheet="A101", text=text)["verdict"] == verdict


def test_a_value_is_held_to_the_row_that_is_named(use):
    one, two = (lines(use("search", words=mark))[0][0] for mark in ("EF-1", "EF-2"))
    verdicts = [use("verify_quote", sheet="A501", text="600", line=line)["verdict"] for line in (one, two)]
    assert verdicts == ["corrected", "confirmed"]


def test_a_figure_is_searched_for_whole(use):
    (line,) = lines(use("search", words="3'-0\""))
    assert "CLEAR AT PANELS" in line[3]
    assert lines(use("search", words="101", sheet="A1")) == []


def test_the_second_part_of_one_name_can_be_read(use):
    assert "EF-3|75" in [line[3] for line in lines(use("read", sheet="A501", part="FAN SCHEDULE #2"))]


def test_a_call_brings_only_its_own_picture_and_a_small_box_gets_its_surroundings(session):
    for _ in range(2):
        reply = session.call("picture", {"sheet": "A101", "box": [945, 795, 955, 805]})
    assert (reply.data["picture"], len(reply.pngs)) == (1, 1)
    assert reply.data["box"][0] < 900


@pytest.mark.parametrize(
    ("name", "arguments", "reason"),
    [
        ("write", {}, "no such tool"),
        ("findings", {"sheets": "A101"}, "takes only"),
        ("findings", {"severity": "dire"}, "severity"),
        ("findings", {"page": 9}, "last page"),
        ("finding", {"id": "AGENT-0099"}, "No finding"),
        ("search", {"words": "fan", "sheet": "Z"}, "No sheet"),
        ("verify_quote", {"sheet": "A101", "text": "JOISTS", "line": "L9999"}, "No line"),
    ],
)
def test_a_bad_call_is_refused_with_a_reason(session, name, arguments, reason):
    with pytest.raises(Refusal, match=reason):
        session.call(name, arguments)


def test_calls_hear_how_far_the_reading_is_and_leaving_stops_it(path, pdf):
    reading, closed = threading.Event(), threading.Event()

    class Stalling(PdfPool):
        def call(self, target, *args, **options):
            if target.startswith("pipeline.read"):
                reading.set()
                closed.wait()
                return super().call(target, *args, **options)
            return pdf.call(target, *args, **options)

        def close(self):
            super().close()
            closed.set()

    with Opening([path], RULES, Stalling(1)) as opening:
        reading.wait()
        with pytest.raises(Refusal, match="Reading sheets, 0 of 2"):
            opening.session()
    assert closed.is_set()
