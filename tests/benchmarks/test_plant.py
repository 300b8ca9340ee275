from dataclasses import replace

import pytest

from benchmarks.plant.__main__ import table
from benchmarks.plant.checker import checker
from benchmarks.plant.defect import Defect
from benchmarks.plant.lines import Letter, Words
from benchmarks.plant.planters import PLANTERS
from benchmarks.plant.planters.code import small_door
from benchmarks.plant.planters.reference import empty_bubble
from benchmarks.plant.rewrite import Edit
from benchmarks.plant.trial import judge, measure, named_by
from pipeline.model.finding import Evidence, Finding
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef
from pipeline.model.report import ProjectInput, Report, SheetEntry, Summary
from pipeline.model.unchecked_place import UncheckedPlace
from pipeline.pdf.pool import PdfPool
from pipeline.run.waves.read import READER
from pipeline.sample import kit
from tests.checks.test_measuring import plan
from tests.drawn import save

TITLES = {"G001": "CODE SUMMARY", "A101": "FLOOR PLAN", "A201": "ELEVATIONS", "A501": "DETAILS"}
ISSUES = [("1", "REVIEW", "2025-02-07"), ("2", "PERMIT", "2025-03-14")]
PLACE = Box(100, 100, 110, 110)
DEFECT = Defect(
    "index.missing_sheet",
    (Edit(Words(PageRef("set.pdf", 1), (Letter("1", PLACE, (100, 110)),), 10, 0), "2"),),
    changes=frozenset({"A101"}),
    follows=frozenset({"index.unlisted_sheet"}),
)


@pytest.fixture
def clean_set(tmp_path):
    papers = [kit.sheet(*sheet, revisions=ISSUES, rotate=90) for sheet in TITLES.items()]
    cover, plan, _, details = papers
    rows = [(*sheet, "X", "X") for sheet in TITLES.items()]
    kit.sheet_index(cover, (200, 200), rows, issues=[f"{name}\n{date}" for _, name, date in ISSUES])
    kit.bubble(plan, (400, 300), "1", "A501")
    kit.leader(plan, (700, 500), "SEE 1/A501 FOR WINDOW HEAD", (600, 600))
    kit.room(plan, (900, 900), "OFFICE", "101")
    kit.dimension(plan, (200, 1000), (600, 1000), "24'-0\"")
    kit.view_title(details, (200, 700), "1", "WINDOW HEAD")
    kit.view_title(details, (900, 700), "2", "DOOR SILL")
    return [save(tmp_path / "set.pdf", *papers)]


def finds_nothing(paths):
    blank = dict.fromkeys(("title", "discipline", "revision"))
    entries = [
        SheetEntry(file="set.pdf", page=page, number=number, text_source="text", **blank)
        for page, number in enumerate(TITLES, 1)
    ]
    summary = Summary(pipeline_mode="agent")
    return Report(summary=summary, project_input=ProjectInput(files=()), sheet_index=entries)


def finding(check, box=PLACE, page=1, text="A199"):
    return Finding(
        fingerprint=f"{check}:{text}",
        evidence_hash="",
        check=check,
        category="sheet_index",
        severity="low",
        confidence_score=90,
        title="",
        description="",
        evidence=[Evidence(file="set.pdf", page=page, sheet=None, box=box, source_text=text)],
    )


def test_a_checker_that_finds_nothing_misses_every_kind_of_broken_reference(clean_set, tmp_path):
    result = measure(clean_set, finds_nothing, PLANTERS, seed=1, runs=12, folder=tmp_path / "planted")

    references = {
        *(
            f"index.{fault}"
            for fault in ("missing_sheet", "unlisted_sheet", "title", "duplicate", "revision")
        ),
        *(f"reference.{fault}" for fault in ("sheet", "detail", "subject")),
        "text.placeholder",
    }
    assert {defect.check for defect in result.missed} >= references
    assert result.found == result.unwritten == []


def test_one_seed_plants_the_same_defects_and_leaves_the_set_as_it_was(clean_set, tmp_path):
    original = clean_set[0].read_bytes()

    first, again, other = (
        measure(clean_set, finds_nothing, PLANTERS, seed=seed, runs=1, folder=tmp_path / "planted").missed
        for seed in (1, 1, 2)
    )

    assert first == again != other
    assert clean_set[0].read_bytes() == original


@pytest.mark.slow
def test_the_product_finds_what_is_planted_in_drawn_sheets(clean_set, tmp_path):
    with checker(ocr=False) as check:
        result = measure(clean_set, check, PLANTERS, seed=1, runs=2, folder=tmp_path / "planted")

    assert len(result.found) > 4
    assert [str(defect) for defect in result.missed] == []
    assert result.false == []


def test_a_finding_of_the_expected_check_at_the_planted_place_finds_the_defect():
    result = judge([DEFECT], [], [finding("index.missing_sheet")])

    assert (result.found, result.missed, result.false) == ([DEFECT], [], [])


@pytest.mark.parametrize(
    "stray",
    [
        finding("index.title"),
        finding("index.missing_sheet", box=Box(100, 112, 110, 122)),
        finding("index.missing_sheet", page=2),
    ],
)
def test_another_check_or_another_place_is_a_miss_and_a_false_finding(stray):
    result = judge([DEFECT], [], [stray])

    assert (result.found, result.missed, result.false) == ([], [DEFECT], [stray])


def test_old_findings_and_true_consequences_are_not_false():
    old = finding("index.title", page=3)
    consequence, unrelated = (finding("index.unlisted_sheet", page=2, text=n) for n in ("A-101", "A201"))

    assert judge([DEFECT], [old], [old, consequence, unrelated]).false == [unrelated]


def test_a_door_that_lost_its_row_is_a_true_consequence_though_its_mark_is_a_bare_number():
    defect = replace(DEFECT, changes=frozenset({"10"}), follows=frozenset({"tag.unscheduled"}))
    consequence, unrelated = (finding("tag.unscheduled", page=2, text=mark) for mark in ("10", "11"))

    assert judge([defect], [], [consequence, unrelated]).false == [unrelated]


def test_a_door_that_is_made_too_narrow_rightly_differs_from_its_swing(tmp_path):
    paper, marks = plan(), ("101", "102", "103", "104", "105", "106", "107")
    for at, mark in enumerate(marks):
        kit.door(paper, (320 + 125 * at, 650), 54, mark=mark)
    rows = [(mark, "OFFICE", "3'-0\"", "7'-0\"") for mark in marks]
    kit.table(paper, (1500, 200), "DOOR SCHEDULE", ("MARK", "ROOM", "WIDTH", "HEIGHT"), rows)
    files = [save(tmp_path / "set.pdf", paper)]

    with checker(ocr=False) as check:
        result = measure(files, check, [small_door], seed=1, runs=1, folder=tmp_path / "planted")
        after = check([tmp_path / "planted" / "1" / "set.pdf"])

    assert "door.drawn" in {each.check for each in after.validated_issues}
    assert result.false == []


def test_the_table_gives_recall_and_false_findings_for_each_check():
    result = judge([DEFECT], [], [finding("index.missing_sheet")])
    result.add(judge([DEFECT], [], [finding("index.title")]))

    assert [line.split() for line in table("set", result).splitlines()[3:]] == [
        ["index.missing_sheet", "2", "1", "50%", "0"],
        ["index.title", "0", "0", "-", "1"],
        ["all", "references", "2", "1", "50%", "1"],
        ["total", "2", "1", "50%", "1"],
        ["0", "of", "the", "1", "missed", "lie", "in", "something", "that", "coverage", "names."],
    ]


def test_only_a_rewritten_page_is_read_again(clean_set, tmp_path, monkeypatch):
    read, call = [], PdfPool.call

    def counting(pool, target, *args, **options):
        read.extend([args[1].page] if target == READER else [])
        return call(pool, target, *args, **options)

    monkeypatch.setattr(PdfPool, "call", counting)
    with checker(ocr=False) as check:
        result = measure(clean_set, check, [empty_bubble], seed=1, runs=1, folder=tmp_path / "planted")

    assert len(result.found) == 1
    assert sorted(read) == [1, 2, 2, 3, 4]


def test_a_planter_that_breaks_is_reported_and_spares_the_others(clean_set, tmp_path):
    def broken(raw, chance):
        raise IndexError("odd sheet")

    result = measure(clean_set, finds_nothing, [broken, empty_bubble], seed=1, runs=1, folder=tmp_path / "p")

    assert len(result.missed) == 1
    assert ["odd sheet" in failure for failure in result.failures] == [True]


@pytest.mark.parametrize(
    ("page", "box", "named"),
    [(1, PLACE.grown(50), "TABLE"), (1, None, "TABLE"), (2, None, None), (1, Box(0, 0, 50, 50), None)],
)
def test_coverage_names_a_miss_only_where_its_place_holds_it(page, box, named):
    place = UncheckedPlace(file="set.pdf", page=page, sheet=None, box=box, what="TABLE", why="")

    assert named_by(finds_nothing([]).model_copy(update={"unchecked_places": (place,)}), DEFECT) == named
