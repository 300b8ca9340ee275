import pytest

from pipeline.checks.look_up import look_up
from pipeline.checks.notes import note_value
from pipeline.checks.specification import spec_contents, spec_missing
from pipeline.link.manual import manual_of
from pipeline.link.manual.outline import paragraphs
from pipeline.model.config import RunConfig
from pipeline.model.sheet import Unread
from pipeline.run.api import check_set
from pipeline.run.local import no_progress
from pipeline.sample import kit
from tests.drawn import read, save
from tests.drawn_manual import SECTIONS, contents, manual, page, section


def detail(*labels, number="A501", title="DETAILS"):
    paper = kit.sheet(number, title)
    for place, label in enumerate(labels):
        paper.text((200 + 400 * (place % 3), 200 + 200 * place), label)
    return paper


def findings(check, *papers):
    drawings = read(*papers)
    found = check.run(drawings).findings
    for quote in (quote for finding in found for quote in finding.evidence):
        assert look_up(quote, drawings.at((quote.file, quote.page)).texts).verdict == "confirmed"
    return found


def titles(check, *papers):
    return [finding.title for finding in findings(check, *papers)]


def without(*numbers):
    return [section(number, title) for number, title in SECTIONS.items() if number not in numbers]


def test_a_section_runs_over_pages_as_parts_and_paragraphs():
    first = section("07 54 23", "TPO ROOFING", "2.1 MEMBRANE", " A. Sheet: white, and", "  reinforced.")
    second = page("  1. Thickness: 60 mils.", "PART 3 - EXECUTION", "3.1 LAYING", "END OF SECTION")
    second.text((450, 740), "07 54 23 - 2")
    (held,) = manual_of(read(first, second, page("Form of warranty"))).sections
    assert (held.name, len(held.pages)) == ("07 54 23 TPO ROOFING", 2)
    assert [(p.part, ".".join(p.labels), p.note.text) for p in paragraphs(held)] == [
        (2, "2.1", "2.1 MEMBRANE"),
        (2, "2.1.A", "A. Sheet: white, and reinforced."),
        (2, "2.1.A.1", "1. Thickness: 60 mils."),
        (3, "3.1", "3.1 LAYING"),
    ]


def test_short_sections_share_a_page_and_a_cited_section_opens_none():
    shared = page(
        *(
            "SECTION 09 29 00 - GYPSUM BOARD",
            "PART 1 - GENERAL",
            "1.1 RELATED",
            " SECTION 07 92 00 - SEALANTS",
        ),
        *("1.2 SCOPE", "END OF SECTION 09 29 00", "SECTION 09 91 00 - PAINTING", "PART 1 - GENERAL"),
        "END OF SECTION 09 91 00",
    )
    assert [held.key for held in manual_of(read(shared)).sections] == ["09 29 00", "09 91 00"]
    assert findings(spec_contents, shared) == []


def test_a_manual_that_agrees_with_itself_gives_nothing():
    papers = manual()
    for paper in papers:
        paper.text((60, 760), "Issued 2024-03-15")
    result = spec_contents.run(read(*papers))
    assert (result.findings, result.coverage.status, result.coverage.examined) == ([], "ran", len(SECTIONS))


def test_a_listed_section_that_is_absent_is_shown_with_its_drawn_work():
    (finding,) = findings(spec_contents, contents(), *without("07 72 33"), detail("NEW ROOF HATCH"))
    assert (finding.category, finding.severity) == ("missing_element", "high")
    assert [quote.source_text for quote in finding.evidence] == ["07 72 33", "NEW ROOF HATCH"]
    assert findings(spec_missing, contents(), *without("07 72 33"), detail("ROOF HATCH PER SPEC")) == []


def test_the_contents_run_on_to_an_untitled_page():
    more = page("10 44 00 FIRE EXTINGUISHERS ........ Issued for Bid", "12 24 13 ROLLER SHADES (NOT USED)")
    assert titles(spec_contents, contents(), more, *without()) == [
        "Section 10 44 00 FIRE EXTINGUISHERS is in the contents but not in the manual"
    ]


def test_another_volume_is_a_line_in_coverage():
    listed = contents("23 05 00 HVAC", "23 31 00 DUCTS", "26 05 00 WIRING")
    result = spec_contents.run(read(listed, *without()))
    assert (result.findings, result.coverage.status) == ([], "partial")
    assert "23 31 00" in result.coverage.reason


@pytest.mark.parametrize(("at", "reported"), [(4, 0), (7, 1)])
def test_an_unread_page_may_be_the_section_that_belongs_there(at, reported):
    papers = [contents(), *without("07 72 33")]
    drawings = read(*papers[:at], page(), *papers[at:])
    drawings.at(("set.pdf", at + 1)).unread.append(Unread("A scan."))
    assert len(spec_contents.run(drawings).findings) == reported
    assert spec_missing.run(drawings).coverage.status == "not_run"


@pytest.mark.parametrize(
    ("paper", "title"),
    [
        (("09 19 00", "PAINTING"), "Section 09 19 00 has another number in the contents"),
        (("09 91 00", "CARPET"), "Section 09 91 00 has another title in the contents"),
    ],
)
def test_a_section_that_differs_from_its_row_is_one_finding(paper, title):
    assert titles(spec_contents, contents(), *without("09 91 00"), section(*paper)) == [title]


def test_a_section_is_unlisted_only_in_a_division_that_the_contents_cover():
    extra = section("09 68 00", "CARPET"), section("26 05 00", "WIRING")
    assert titles(spec_contents, *manual(), *extra) == ["Section 09 68 00 has no row in the contents"]


def test_a_copied_footer_is_one_finding_and_hides_no_absent_section():
    second = page("3.1 LAYING")
    second.text((450, 740), "07 72 33 - 2")
    roofing = section("07 54 23", "TPO ROOFING", footer="07 72 33")
    absent, footer = findings(spec_contents, contents(), *without("07 54 23", "07 72 33"), roofing, second)
    assert absent.location == "Section 07 72 33"
    assert footer.description == "07 54 23 TPO ROOFING has 07 72 33 in the footer of 2 pages."


def test_a_miscopied_header_opens_no_section():
    second = page("3.1 LAYING")
    second.text((400, 50), "SECTION 07 45 23")
    second.text((450, 740), "07 54 23 - 2")
    assert titles(spec_contents, section("07 54 23", "TPO ROOFING"), second) == [
        "Section 07 54 23 has another number in the header"
    ]


def test_drawn_work_with_no_section_is_one_finding_a_division():
    labels = "CARPET TILE", "CARPET ON PAD", "CERAMIC TILE PER SPEC", "ROOF HATCH PER SPEC"
    (finding,) = findings(spec_missing, *manual(), detail(*labels))
    assert finding.title == "No section specifies the tiling and carpet that the drawings show"
    assert "09 29 00 GYPSUM BOARD and 09 91 00 PAINTING" in finding.description
    assert len(finding.merged_fingerprints) == 1


@pytest.mark.parametrize(
    "sheet",
    [
        detail("NEW CARPET"),
        detail("EXISTING CARPET", "CARPET BY OWNER", "REMOVE CARPET"),
        detail("CARPET TILE", "CARPET ON PAD", title="DEMOLITION PLAN"),
        detail("CARPET TILE", "CARPET ON PAD", number="E101"),
        detail("STEEL BEAM PER PLAN", "STEEL COLUMN PER PLAN", number="S501"),
    ],
)
def test_what_is_not_this_manuals_work_needs_no_section(sheet):
    assert findings(spec_missing, *manual(), sheet) == []


@pytest.mark.parametrize(
    ("lines", "reported"),
    [
        (("2.1 ACCESSORIES", " A. Ladders: aluminum."), 0),
        (("PART 3 - EXECUTION", "3.1 Keep ladders clear."), 1),
    ],
)
def test_work_is_specified_among_another_sections_products_and_not_in_passing(lines, reported):
    hatch = section("07 72 33", "ROOF HATCHES", "2.0 HATCH", *lines)
    assert (
        len(findings(spec_missing, contents(), *without("07 72 33"), hatch, detail("LADDER PER SPEC")))
        == reported
    )


def test_an_engineers_equipment_needs_a_section_where_the_manual_has_its_division():
    schedules = kit.sheet("M601", "SCHEDULES")
    rows = [("B-1", "GAS", "400"), ("B-2", "GAS", "400")]
    kit.table(schedules, (300, 300), "BOILER SCHEDULE", ["MARK", "FUEL", "MBH"], rows)
    power = detail("CHILLER", "CHILLER FEED", "PANELBOARD PER SPEC", number="E501")
    ducts = contents("23 31 00 DUCTS"), *without(), section("23 31 00", "DUCTS")
    assert titles(spec_missing, *ducts, schedules, power) == [
        "No section specifies the boilers that the drawings show"
    ]
    assert titles(spec_missing, *ducts, schedules, detail(number="M001", title="SPECIFICATIONS")) == []
    assert titles(spec_missing, *ducts, section("23 52 16", "CONDENSING BOILERS"), schedules) == []


def test_only_a_whole_manual_proves_a_section_missing():
    drawn = detail("LADDER PER SPEC")
    assert spec_missing.run(read(*without(), drawn)).coverage.status == "not_run"
    result = spec_missing.run(read(contents("DIVISION 05 - METALS", "SEE DRAWINGS"), *without(), drawn))
    assert (result.findings, result.coverage.status) == ([], "partial")


@pytest.mark.parametrize(
    ("lines", "label", "conflict"),
    [
        (("2.1 COVER BOARD", " A. Glass mat.", '  1. Thickness: 5/8".'), '1/2" COVER BOARD', True),
        (("2.1 COVER BOARD", " A. Glass mat.", '  1. Thickness: 5/8".'), 'EXISTING 1/2" COVER BOARD', False),
        ((" A. TPO Sheet: 0.060 inch thick.",), "60 MIL TPO MEMBRANE", False),
        ((" A. TPO Sheet: 0.060 inch thick.",), "45 MIL TPO MEMBRANE", True),
        ((" A. Copings: minimum 24 gauge.",), "22 GA. METAL COPING", False),
        ((" A. Copings: minimum 24 gauge.",), "26 GA. METAL COPING", True),
        ((" A. Copings: 24 gauge.",), "22 GA. CLEAT AT COPING", False),
        ((" A. Copings: 24 gauge.", " B. Wide Copings: 22 gauge."), "22 GA. METAL COPING", False),
        ((" A. Copings: 24 gauge, unless shown thicker.",), "22 GA. METAL COPING", False),
        ((" A. Roof Insulation: R-30.",), "R-20 ROOF INSULATION", True),
        ((" A. Sheet: white.",), "NEW EPDM ROOFING", True),
        ((" A. Sheet: white.",), "NEW TPO ROOFING", False),
    ],
)
def test_a_label_is_held_to_the_products_of_the_manual(lines, label, conflict):
    assert len(findings(note_value, section("07 54 23", "TPO ROOFING", *lines), detail(label))) == conflict


@pytest.mark.slow
def test_a_later_issue_that_supplies_the_sections_fixes_the_findings(tmp_path, pdf):
    def issue(name, *papers, previous=None):
        files = [
            save(tmp_path / name / "plans.pdf", detail("LADDER PER SPEC")),
            save(tmp_path / name / "manual.pdf", *papers),
        ]
        config = RunConfig(use_model=False, use_ocr=False)
        return check_set(files, None, config, pdf, only_json=True, progress=no_progress, previous=previous)

    miscopied = section("09 91 00", "PAINTING", footer="09 99 00")
    first = issue("first", contents(), *without("07 72 33", "09 91 00"), miscopied)
    assert sorted(f.check for f in first.validated_issues) == [
        "spec.contents",
        "spec.contents",
        "spec.missing",
    ]
    ladders = section("05 51 33", "METAL LADDERS")
    second = issue("second", contents("05 51 33 METAL LADDERS"), *without(), ladders, previous=first)
    assert (len(second.fixed_issues), second.validated_issues, second.unchecked_issues) == (3, (), ())
