"""Letters in several styles: which pages they are, their items, and what those link to."""

from functools import cache

import pytest

from pipeline.link.addenda import addendum_items
from pipeline.model.config import SheetFix
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef
from pipeline.model.sheet import Sheet
from pipeline.read.letters.targets import targets_in
from pipeline.read.page import read_sheet
from pipeline.read.set import assemble
from pipeline.sample import kit
from tests.drawn import content
from tests.drawn_letters import addendum, letter_page
from tests.drawn_manual import page, section


@cache
def _contents():
    details = kit.sheet("A2.3", "DETAILS")
    kit.view_title(details, (200, 500), "5", "PARAPET")
    plans = [kit.sheet(number, "PLAN") for number in ("A101", "A102", "A103", "M0.2")]
    return [content(paper) for paper in (details, *plans, section("07 55 00", "ROOFING"))]


def with_letter(*papers, fixes=()):
    pages = [read_sheet(PageRef("set.pdf", n), page) for n, page in enumerate(_contents(), 1)]
    pages += [read_sheet(PageRef("letter.pdf", n), content(paper)) for n, paper in enumerate(papers, 1)]
    return assemble(pages, fixes)


def items(*papers):
    return list(addendum_items(with_letter(*papers)))


def linked(found):
    return [(item.label, [link.words for link in item.links]) for item in found]


def test_headings_govern_the_items_under_them():
    found = items(
        addendum(
            "CHANGES TO SPECIFICATIONS",
            "1. Section 07 55 00 - Roofing",
            "  a. Delete paragraph 2.3.",
            "  b. Add the following paragraphs:",
            "    1) Walk pads shall be grey.",
            "    2) Pads shall be adhered.",
            "CHANGES TO DRAWINGS",
            "2. Sheet A2.3:",
            "  a. Detail 5: revise the coping.",
            "  b. Add a general note.",
            "3. Sheet M0.2: delete the controls note.",
            "4. The bid date is unchanged.",
            "",
            "ATTACHMENTS",
            "1. Sign-in sheet",
        )
    )
    assert linked(found) == [
        ("1.a", ["Section 07 55 00"]),
        ("1.b", ["Section 07 55 00"]),
        ("2.a", ["5/A2.3"]),
        ("2.b", ["A2.3"]),
        ("3", ["M0.2"]),
        ("4", []),
    ]
    assert found[1].text.endswith("2) Pads shall be adhered.")
    assert found[2].links[0].box
    assert [item.trade for item in found[::4]] == ["07", "23"]


def test_a_letter_in_capitals_with_no_numbers():
    found = items(
        addendum(
            "SHEET A101 - FLOOR PLAN",
            "  DELETE THE CASEWORK AT THE NORTH WALL.",
            "",
            "DRAWING M0.2: REVISE THE CONTROLS.",
            "",
            "SECTION 075500 - ROOFING",
            "  REPLACE THE WARRANTY.",
            heading="BULLETIN #03",
        )
    )
    assert linked(found) == [("", ["A101"]), ("", ["M0.2"]), ("", ["Section 07 55 00"])]
    assert found[0].name == "Bulletin 3, page 1"


def test_an_item_runs_over_a_page_without_its_header_and_footer():
    head = "Example School, Addendum Two"
    first = addendum(
        "Item 2.1  Drawings A101 through A103: add a north arrow.",
        "Item 2.2  Replace the flashing at all of the parapets, and at each of the curbs that are shown in",
        heading="Addendum Number Two",
        head=head,
        foot="Page 1 of 2",
    )
    second = letter_page(
        "   Detail 5/A2.3 and on Sheet A900.",
        "",
        "Sincerely,",
        "1. A. Architect",
        head=head,
        foot="Page 2 of 2",
    )
    found = items(first, second)
    assert linked(found) == [("2.1", ["A101", "A102", "A103"]), ("2.2", ["5/A2.3", "A900 (not in the set)"])]
    assert found[1].text.endswith("shown in Detail 5/A2.3 and on Sheet A900.")
    assert [place.page for place in found[1].places] == [1, 2]
    assert found[1].name == "Addendum 2, item 2.2"


@pytest.mark.parametrize(
    ("asked", "answered", "labels"),
    [("Q{}:", "A{}:", ["Q1", "Q2"]), ("Question {}.", "Answer:", ["1", "2"]), ("Q:", "A:", ["", ""])],
)
def test_a_question_and_its_answer_are_one_item(asked, answered, labels):
    lines = [
        f"{asked.format(1)} Which coping is meant?",
        f"{answered.format(1)} See detail 5 on sheet A2.3.",
        "",
        f"{asked.format(2)} Is there a bid bond?",
        f"{answered.format(2)} Yes.",
    ]
    assert linked(items(addendum(*lines))) == [(labels[0], ["5/A2.3"]), (labels[1], [])]


def test_a_table_of_items():
    rows = ["No.\tSheet\tChange", "1\tA101\tMove the wall.", "2\tM0.2\tDelete note 4."]
    assert linked(items(addendum(*rows))) == [("1", ["A101"]), ("2", ["M0.2"])]


def test_a_supplemental_instruction_in_prose():
    form = letter_page(
        "Architect's Supplemental Instructions",
        "PROJECT: Example School\t\t\tASI Number: 004",
        "",
        "The Contractor shall carry out the Work in accordance with the following, without change in price.",
        "",
        "Relocate the hose bibb on Sheets A101 and A102 to the east wall.",
    )
    [item] = items(form)
    assert (item.addendum, linked([item])) == ("ASI 4", [("", ["A101", "A102"])])


def test_sheets_and_sections_that_are_bound_behind_a_letter_stay_what_they_are():
    drawings = with_letter(
        addendum("1. Add Sheet A104 and Section 07 72 00.", "", "END OF ADDENDUM 1"),
        letter_page("ACME HATCH DATA", "1. Weight: 40 lb."),
        section("07 72 00", "HATCHES"),
        kit.sheet("A104", "ROOF PLAN"),
    )
    [letter] = drawings.letters
    assert [page.ref.page for page in letter.all_pages] == [1, 2]
    assert not drawings.unnumbered
    assert linked(addendum_items(drawings)) == [("1", ["A104", "Section 07 72 00"])]


def test_a_page_that_was_not_read_stays_a_gap():
    first, last = addendum("1. Delete Sheet A101."), letter_page("2. Delete Sheet A102.")
    pages = [read_sheet(PageRef("a.pdf", n), content(paper)) for n, paper in ((1, first), (3, last))]
    drawings = assemble([*pages, Sheet(PageRef("a.pdf", 2), failure="it took too long")])
    assert [sheet.ref.page for sheet in drawings.sheets] == [2]
    assert [item.label for item in addendum_items(drawings)] == ["1", "2"]


def test_what_only_mentions_an_addendum_is_no_letter():
    form = page("BID FORM", "Bidders acknowledge the following:", "Addendum No. 1 dated ______")
    reissued = section("07 92 00", "SEALANTS", "A. Replace sealant as the Contract Documents say.")
    reissued.text((450, 40), "ADDENDUM 1")
    sheet = kit.sheet("A105", "PLAN")
    for y, words in enumerate(["ADDENDUM 1", "BIDDERS: REVISE PER THE CONTRACT DOCUMENTS"]):
        sheet.text((100, 100 + 20 * y), words)
    assert not with_letter(page("PROJECT MANUAL", "ADDENDUM 1"), form, reissued, sheet).letters


def test_a_person_can_make_it_a_sheet_or_supersede_it():
    letter = addendum("1. Delete Sheet A101.")
    numbered = with_letter(letter, fixes=[SheetFix(file="letter.pdf", page=1, number="G002")])
    gone = with_letter(letter, fixes=[SheetFix(file="letter.pdf", page=1, superseded=True)])
    assert numbered.find("G002")
    assert (numbered.letters, gone.letters, len(gone.superseded)) == ([], [], 1)


def test_an_item_that_names_only_a_mark_belongs_to_its_schedule():
    sheet = kit.sheet("M601", "SCHEDULES")
    rows = [("MARK", "CFM", "MODEL"), ("EF-1", "200", "X1"), ("EF-2", "300", "X2")]
    kit.table(sheet, (100, 100), "FAN SCHEDULE", rows[0], rows[1:])
    [item] = items(addendum("1. Change EF-2 to 350 CFM."), sheet)
    assert linked([item]) == [("1", ["EF-2 on M601"])]
    assert isinstance(item.links[0].box, Box)


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("Sheets A101 (Plan), A102 and M-201: revise.", ["A101", "A102", "M-201"]),
        ("Dwg. No. E 101: add a light.", ["E 101"]),
        ("Specification Sections 08 71 00 and 081113", ["08 71 00", "08 11 13"]),
        ("Sheet A501, Details 3 and 4", ["A501", "3/A501", "4/A501"]),
        ("See Section B/S301.", ["B/S301"]),
        ("Use 5/8 board, 120 mph, by 03 28 2023, on page 78.", []),
    ],
)
def test_targets(words, named):
    found = [t for t in targets_in(words) if not t.bare]
    assert [f"{t.view}/{t.number}" if t.view else t.number for t in found] == named


def test_a_door_that_is_numbered_like_a_sheet_is_no_sheet():
    assert linked(items(addendum("1. Door A101 shall be rated.", "2. On A102, move a wall."))) == [
        ("1", []),
        ("2", ["A102"]),
    ]


def test_an_addendum_that_is_set_as_a_document_of_the_manual():
    paper = addendum(
        "1.1 NOTICE TO BIDDERS",
        "  A. The date for receipt of bids is unchanged.",
        "1.2 REVISIONS TO DRAWING SHEETS",
        "  A. Sheet A101 - Floor Plan (not reissued).",
        "    1. Delete the bench.",
        "    2. Move the door to match 5/A2.3.",
        "  B. Sheet A102 - Roof Plan (reissued).",
        "",
        "END OF DOCUMENT 009113",
        head="DOCUMENT 009113 - ADDENDA",
        foot="ADDENDA 009113 - 1",
    )
    found = items(paper)
    assert linked(found) == [
        ("1.1.A", []),
        ("1.2.A.1", ["A101"]),
        ("1.2.A.2", ["A101", "5/A2.3"]),
        ("1.2.B", ["A102"]),
    ]
    assert found[-1].text.endswith("(reissued).")


def test_a_line_that_only_wraps_onto_a_number_or_a_sheet_is_no_new_item():
    found = items(
        addendum(
            "1. Replace the membrane and each of its accessories with those that are listed in Paragraph",
            "2.3 Materials, and carry it up all of the parapets to the height that is shown and noted on",
            "Sheet A2.3, without seams.",
            "2. Add a north arrow to Sheet A101.",
        )
    )
    assert linked(found) == [("1", ["A2.3"]), ("2", ["A101"])]


def test_an_address_is_no_section():
    paper = addendum("12345 Main Street", "", "The following changes are made.", "1. Delete Sheet A101.")
    assert linked(items(paper)) == [("1", ["A101"])]
