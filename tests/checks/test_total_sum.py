import pytest

from pipeline.checks.totals.total_sum import run
from pipeline.sample import kit
from tests.drawn import read

ROOMS = [("101", "OFFICE", "120 SF"), ("102", "SHOP", "450 SF"), ("103", "STORE", "85 SF")]
UPPER = [("201", "STUDIO", "310 SF"), ("202", "LOFT", "222 SF")]
HEADS = ("NUMBER", "NAME", "AREA")
SIDE = ("CKT", "DESCRIPTION", "TRIP", "POLES", "A", "B", "C")


def tabled(rows, headings=HEADS, *, title="AREA SCHEDULE", number="A001", under="", **style):
    paper = kit.sheet(number, "SCHEDULES")
    box = kit.table(paper, (200, 200), title, headings, rows, **style)
    if under:
        paper.text((205, box.y1 + 14), under)
    return paper


def listed(*lines, number="G001"):
    paper = kit.sheet(number, "PROJECT DATA")
    for at, line in enumerate(lines):
        for column, text in enumerate([line] if isinstance(line, str) else line):
            paper.text((200 + 260 * column, 200 + 16 * at), text)
    return paper


def panel(*totals, head=("BUS AMPS: 100 A",), loads=(1200, 900, 1500, 700, 1100, 400)):
    paper = kit.sheet("E601", "PANEL SCHEDULES")
    paper.text((200, 150), "PANEL LP1", 16)
    for at, line in enumerate(("VOLTS: 208Y/120", *head)):
        paper.text((200 + 200 * at, 185), line)
    sides = [
        (str(n + 1), "RECEPTACLES", "20", "1", *(str(va) if n // 2 % 3 == at else "" for at in range(3)))
        for n, va in enumerate((*loads, 0, 0))
    ]
    rows = [(*left, *right) for left, right in zip(sides[::2], sides[1::2], strict=True)]
    box = kit.table(paper, (200, 205), "", (*SIDE, *SIDE), rows, widths=[45, 130, 45, 55, 55, 55, 55] * 2)
    for at, line in enumerate(totals):
        paper.text((400, box.y1 + 16 * (at + 1)), line)
    return paper


def found(*papers):
    return run(read(*papers)).findings


def test_a_total_that_its_rows_do_not_give_shows_the_sum():
    [finding] = found(tabled([*ROOMS, ("TOTAL", "", "755 SF")]))

    assert finding.title == "“AREA SCHEDULE” states 755 SF where its figures give 655 SF"
    assert "120 SF + 450 SF + 85 SF = 655 SF" in finding.description
    assert [quote.source_text for quote in finding.evidence] == ["755 SF", "120 SF", "450 SF", "85 SF"]


@pytest.mark.parametrize("style", [{}, {"ruled": False}, {"align": "right"}])
@pytest.mark.parametrize(("total", "count"), [("655 SF", 0), ("656 SF", 0), ("660 SF", 0), ("695 SF", 1)])
def test_rounding_is_no_conflict(style, total, count):
    result = run(read(tabled([*ROOMS, ("", "TOTAL", total)], **style)))

    assert (len(result.findings), result.coverage.examined) == (count, 1)


@pytest.mark.parametrize(
    ("first", "grand", "wrong"),
    [("655", "1,187", []), ("755", "1,287", ["755"]), ("655", "1,387", ["1,387"])],
)
def test_subtotals_and_their_total(first, grand, wrong):
    rows = [*ROOMS, ("", "SUBTOTAL", first), *UPPER, ("", "SUBTOTAL", "532"), ("", "GRAND TOTAL", grand)]

    assert [finding.evidence[0].source_text for finding in found(tabled(rows))] == wrong


def test_a_group_with_no_figures_totals_nothing():
    rows = [*ROOMS, ("", "SUBTOTAL", "655"), ("201", "VOID", "-"), ("", "SUBTOTAL", "0")]

    assert found(tabled(rows)) == []


@pytest.mark.parametrize(("total", "count"), [("655", 0), ("855", 1)])
def test_a_total_under_a_table_is_of_the_column_that_it_names(total, count):
    result = run(read(tabled(ROOMS, under=f"TOTAL AREA: {total} SF")))

    assert (len(result.findings), result.coverage.examined) == (count, 1)


def test_a_wrong_product_and_the_total_that_it_spoils_are_one_finding():
    rows = [("SHOWER", "2", "8", "20"), ("SINK", "2", "3", "6"), ("TOILET", "4", "8", "32")]
    rows += [("WASHER", "3", "2", "6"), ("TOTAL", "", "", "60")]

    [finding] = found(tabled(rows, ("FIXTURE", "DFU EACH", "QTY", "TOTAL DFU")))

    assert "2 × 8 = 16" in finding.description
    assert "20 + 6 + 32 + 6 = 64" in finding.description


def test_a_total_across_a_row():
    rows = [
        ("LEVEL 1", "4", "6", "2", "12"),
        ("LEVEL 2", "5", "7", "", "12"),
        ("LEVEL 3", "5", "7", "3", "19"),
    ]
    rows.append(("LEVEL 4", "1", "2", "3", "6"))

    [finding] = found(tabled(rows, ("FLOOR", "STUDIO", "1 BED", "2 BED", "TOTAL"), title="UNIT MIX"))

    assert "TOTAL of LEVEL 3 is stated as 19, but 5 + 7 + 3 = 15" in finding.description


@pytest.mark.parametrize(
    ("headings", "footer"),
    [
        (("MARK", "QTY", "LOAD VA"), ("TOTAL DEMAND", "", "500")),
        (("MARK", "QTY", "LOAD VA"), ("TOTAL", "6", "1,220")),
        (("MARK", "QTY", "LOAD FACTOR"), ("TOTAL", "6", "500")),
        (("MARK", "QTY", "PRESSURE"), ("TOTAL", "6", "350")),
    ],
    ids=["demand", "each row so many times", "a rate", "the greatest"],
)
def test_a_footer_that_is_no_plain_sum(headings, footer):
    rows = [("H-1", "2", "120"), ("H-2", "1", "350"), ("H-3", "3", "210")]

    assert found(tabled([*rows, footer], headings)) == []


def test_a_table_in_two_parts_is_added_whole_and_a_part_that_may_be_lacking_proves_nothing():
    first = tabled(ROOMS)
    whole = run(read(first, tabled([*UPPER, ("TOTAL", "", "1,187 SF")], number="A002")))
    part = run(read(tabled([*UPPER, ("TOTAL", "", "987 SF")], title="AREA SCHEDULE (CONT.)")))

    assert (whole.findings, whole.coverage.examined) == ([], 1)
    assert part.findings == []
    assert [place.why for place in part.places] == ["The table may be continued elsewhere."]


@pytest.mark.parametrize(("phase_b", "count"), [("5.5", 0), ("4.2", 1)])
def test_a_board_whose_feeders_have_their_phases_abreast(phase_b, count):
    paper = kit.sheet("E601", "PANEL SCHEDULES")
    paper.text((200, 150), "PANEL MDP", 16)
    paper.text((200, 185), "VOLTS: 208Y/120")
    headings = ("CKT", "CIRCUIT DESCRIPTION", "TRIP", "POLES", "KVA A", "KVA B", "KVA C")
    rows = [(str(n), f"PANEL L{n}", "100", "3", f"{n}.1", f"{n - 0.5}", f"{n}.3") for n in (1, 2, 4)]
    box = kit.table(paper, (200, 205), "", headings, rows, widths=[45, 200, 45, 55, 55, 55, 55])
    paper.text((300, box.y1 + 16), "TOTAL KVA BY PHASE")
    for at, stated in enumerate(("7.3", phase_b, "7.9")):
        paper.text((550 + 55 * at, box.y1 + 16), stated)

    result = run(read(paper))

    assert [finding.title[:9] for finding in result.findings] == ["Panel MDP"] * count
    assert result.coverage.examined == 3


def test_a_table_with_workings_under_its_total_is_not_continued_in_the_next():
    closed = kit.sheet("A002", "SCHEDULES")
    rows = [*ROOMS, ("TOTAL", "", f"{sum(int(row[2].split()[0]) for row in ROOMS)} SF")]
    box = kit.table(closed, (200, 200), "AREA SCHEDULE", HEADS, rows, widths=(90, 200, 90))
    closed.text((205, box.y1 + 14), "WITH CIRCULATION")
    closed.text((495, box.y1 + 14), "900 SF")

    [finding] = found(closed, tabled([*ROOMS, ("TOTAL", "", "755 SF")]))

    assert finding.sheets == ("A001",)


def test_words_among_the_figures_are_named_in_coverage():
    result = run(read(tabled([*ROOMS, ("104", "HALL", "NOTE 2"), ("TOTAL", "", "755 SF")])))

    assert result.findings == []
    assert "1 total on A001 could not be added up" in result.coverage.reason


def test_when_most_totals_of_a_form_fail_the_reading_is_suspected_once():
    result = run(read(*(tabled([*ROOMS, ("TOTAL", "", f"{n}55")], number=f"A00{n}") for n in (7, 8, 9))))

    assert result.findings == []
    assert result.coverage.reason == "Most totals of columns do not add up, so they were probably misread."


def test_a_list_that_is_printed_on_two_sheets_is_one_finding():
    lines = ("FIRST FLOOR: 1,200 SF", "SECOND FLOOR: 950 SF", "TOTAL: 2,450 SF")

    [finding] = found(listed(*lines), listed(*lines, number="A101"))

    assert finding.sheets == ("A101", "G001")
    assert "1,200 SF + 950 SF = 2,150 SF" in finding.description


@pytest.mark.parametrize(
    "lines",
    [
        ("FIRST FLOOR: 1,200 SF", "SECOND FLOOR: 950 SF", "GARAGE: 480 SF", "TOTAL LIVING: 2,150 SF"),
        ("EXISTING: 1,200 SF", "DEMOLISHED: 150 SF", "ADDITION: 480 SF", "TOTAL: 1,530 SF"),
        ("OFFICE: 12 SPACES", "SHOP: 9 SPACES", "TOTAL PROVIDED: 25 SPACES"),
        (("STREET PRESSURE", "60 PSI"), ("METER LOSS", "12 PSI"), ("SUBTOTAL", "48 PSI")),
        ("SITE AREA: 40,000 SF", "PAVING: 9,000 SF", "TOTAL BUILDING AREA: 6,200 SF"),
    ],
)
def test_a_list_may_leave_out_take_off_or_be_about_something_else(lines):
    assert found(listed(*lines)) == []


def test_a_list_with_its_figures_in_a_column():
    assert (
        len(found(listed(("ROOFING", "6 PSF"), ("DECK", "3 PSF"), ("JOISTS", "4 PSF"), ("TOTAL", "17 PSF"))))
        == 1
    )


@pytest.mark.parametrize(
    ("total", "count"),
    [
        ("TOTAL CONNECTED LOAD: 5800 VA", 0),
        ("TOTAL CONNECTED LOAD: 5.8 KVA", 0),
        ("TOTAL CONNECTED LOAD: 5690 VA", 0),
        ("TOTAL DEMAND LOAD: 4100 VA", 0),
        ("TOTAL LIGHTING LOAD: 900 VA", 0),
        ("TOTAL CONNECTED AMPS: 16", 0),
        ("TOTAL PHASE B: 2200", 0),
        ("TOTAL CONNECTED LOAD: 4800 VA", 1),
        ("TOTAL CONNECTED LOAD: 6.9 KVA", 1),
        ("TOTAL PHASE B: 2900", 1),
    ],
)
def test_a_panels_totals(total, count):
    assert len(found(panel(total))) == count


def test_a_panel_that_feeds_through_may_total_more_than_its_circuits():
    assert found(panel("TOTAL CONNECTED LOAD: 9800 VA", head=("FEED-THRU LUGS",))) == []
