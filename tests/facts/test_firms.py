from pipeline.facts.firms import firms_of
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef, Quote, Text
from pipeline.model.sheet import Sheet, TitleBlock

STRIP = Box(2000, 0, 2400, 1600)
ADDRESS = ("12 Mill Street, Suite 3", "Salem, OR 97301")


def sheet(number, *blocks, x=2020):
    texts = [
        Text(line, Box(x, y, x + 5 * len(line), y + 10), 10)
        for at, block in enumerate(blocks)
        for row, line in enumerate(block)
        for y in [200 * at + 12 * row]
    ]
    return Sheet(
        PageRef(f"{number}.pdf", 1), texts=texts, title_block=TitleBlock(STRIP, Quote(number, STRIP))
    )


def named(*sheets):
    return firms_of(DrawingSet(list(sheets)))


def test_a_captioned_block_gives_the_firm_and_how_to_reach_it():
    block = ("Architect: Arc Studio", *ADDRESS, "Fax 503-555-0199", "Ann@arc.example | 503-555-0100")
    [firm] = named(sheet("A101", block), sheet("S101", block))
    assert (firm.firm, firm.email, firm.phone) == ("Arc Studio", "ann@arc.example", "503-555-0100")
    assert (firm.address, firm.disciplines) == ("\n".join(ADDRESS), ("Architectural",))


def test_a_list_with_no_gaps_is_parted_at_its_captions():
    team = ("MEP ENGINEER", "Flow", *ADDRESS, "LANDSCAPE ARCHITECT", "Green", "9 Elm Road", "Bend, OR 97701")
    assert {firm.firm: firm.disciplines for firm in named(sheet("G001", team, x=100))} == {
        "Flow": ("Mechanical", "Electrical", "Plumbing"),
        "Green": ("Landscape",),
    }


def test_without_a_caption_a_firm_answers_for_the_sheets_that_no_other_is_on():
    lead, engineer = ("Arc Studio", *ADDRESS, "503-555-0100"), ("Beam Works", *ADDRESS, "503-555-0177")
    firms = named(sheet("A101", lead), sheet("S101", lead, engineer))
    assert [(f.firm, f.disciplines) for f in firms] == [
        ("Arc Studio", ("Architectural",)),
        ("Beam Works", ("Structural",)),
    ]


def test_the_owner_the_site_and_a_maker_in_a_note_are_not_offered():
    owner, site = ("Owner: Holdings", *ADDRESS, "503-555-0100"), ("New Library", *ADDRESS)
    assert not named(sheet("A101", owner, site), sheet("A102", ("Tile Co", *ADDRESS, "800-555-0100"), x=100))
