from types import SimpleNamespace

from pipeline.agents.contents.index import contents_of
from pipeline.agents.showing import ModelInput
from pipeline.agents.tools import use_tool
from pipeline.sample import kit
from tests.drawn import read
from tests.drawn_manual import section


def shown(drawings):
    return ModelInput(SimpleNamespace(drawings=drawings))


def test_a_result_names_the_second_page_of_one_number_so_that_it_can_be_read():
    first, second = kit.sheet("A101", "FLOOR PLAN"), kit.sheet("A101", "ROOF PLAN")
    second.text((500, 500), "SCUPPER AT PARAPET")
    seen = shown(read(first, second))
    (area,) = use_tool(seen, "search", '{"words": "scupper"}')["areas"]
    assert area["sheet"] == "A101 #2"
    assert "SCUPPER" in str(use_tool(seen, "read", '{"sheet": "A101 #2"}'))


def test_a_section_is_listed_once_with_its_title():
    pages = [section("07 62 00", "SHEET METAL FLASHING", "Copper.") for _ in range(2)]
    listed = use_tool(shown(read(*pages)), "sheets", "{}")["sheets"]
    assert listed == ["set.pdf p. 1 (to p. 2): section 07 62 00 SHEET METAL FLASHING"]


def test_a_keynote_is_listed_once_and_as_it_is_printed():
    paper = kit.sheet("A101", "FLOOR PLAN")
    paper.text((1200, 200), "KEYNOTES")
    notes = ["1. PATCH THE ROOF.", "2. NEW ROOF DRAIN.", "3. PAINT THE FASCIA."]
    for at, note in enumerate(notes):
        paper.text((1200, 220 + 14 * at), note)
    drawings = read(paper)
    entries = contents_of(drawings).entries(drawings.sheets[0].ref)
    assert [entry.text for entry in entries if "DRAIN" in entry.text] == ["2.|NEW ROOF DRAIN."]
