import pymupdf

from benchmarks.plant.lines import lines_of
from benchmarks.plant.raw import RawSet
from benchmarks.scopes.pairs import Conflict, Place, planted_pairs
from benchmarks.scopes.reach import Reach
from pipeline.agents.brief import Brief
from pipeline.agents.contents.index import contents_of
from pipeline.run.waves.agents import linked_context
from pipeline.sample import kit
from tests.agents.specialist_sets import run_on

NOTES = {
    "A001": "SET THE GREASE TRAP IN A PIT BY THE DOOR",
    "P001": "GREASE TRAP HANGS FROM ITS OWN STEEL FRAME",
    "E001": "ALL WIRE IS COPPER AND RUNS IN CONDUIT",
}


def test_a_pair_is_reached_only_by_what_its_first_side_says(tmp_path, pdf, scripted):
    papers = [kit.sheet(number, "NOTES") for number in NOTES]
    for paper, note in zip(papers, NOTES.values(), strict=True):
        paper.text((300, 300), note)
    with run_on(tmp_path, pdf, scripted, *papers) as run:
        context = linked_context(run)
        numbers = {sheet.ref: sheet.number for sheet in context.drawings.sheets}
        entries = (entry for ref in numbers for entry in contents_of(context.drawings).entries(ref))
        by_text = {entry.text: entry for entry in entries}
        notes = [by_text[note] for note in NOTES.values()]
        pit, frame, wire = (Place(note.ref, note.box, note.text) for note in notes)
        reach = Reach(context, [Brief("pit", "code", "the pit", entries=(notes[0],))])
        assert reach.of(Conflict("", (frame, pit))) == "by tools"
        assert reach.of(Conflict("", (pit, wire))) == "missed"
        assert reach.of(Conflict("", (frame, wire))) == "in no start"
    with pymupdf.open(tmp_path / "set.pdf") as document:
        raw = RawSet({ref: lines_of(document[ref.page - 1], ref) for ref in numbers}, numbers)
    _, (pair,) = planted_pairs(raw, [], 30, 1, tmp_path / "planted")
    assert {place.text for place in pair.places} == {pit.text, frame.text}
    assert scripted.requests == []
