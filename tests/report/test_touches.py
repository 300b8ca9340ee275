"""Which addendum items a finding is told of."""

import pytest

from pipeline.model.addenda import AddendumItem, ItemLink
from pipeline.model.finding import Evidence, Finding
from pipeline.model.geometry import Box
from pipeline.report.templating import templates
from pipeline.report.touches import touched

SHEET = ItemLink(kind="sheet", number="A501", title="ROOF DETAILS", file="set.pdf", pages=(1,))
VIEW = SHEET.model_copy(update={"view": "5", "box": Box(0, 0, 100, 100)})
OTHER_VIEW = SHEET.model_copy(update={"view": "6", "box": Box(200, 0, 300, 100)})
ELSEWHERE = ItemLink(kind="sheet", number="M601", file="set.pdf", pages=(2,))
SECTION = ItemLink(kind="section", number="07 55 00", file="set.pdf", pages=(1, 2))


def quote(words, file="set.pdf"):
    return Evidence(file=file, page=1, sheet=None, box=Box(10, 10, 50, 20), source_text=words)


def told(quoted, says, link):
    item = AddendumItem(
        addendum="Addendum 1", label="2", text=says, trade="07", places=(quote("", "a.pdf"),), links=(link,)
    )
    finding = Finding(
        fingerprint="f",
        evidence_hash="e",
        check="note.value",
        category="note_or_spec_contradiction",
        severity="low",
        confidence_score=90,
        title="Two values",
        description="",
        evidence=(quote(quoted),),
    )
    return touched(finding, [item])


@pytest.mark.parametrize(
    ("quoted", "says", "link", "expected"),
    [
        ("COPING", "Revise as attached.", VIEW, [("view", "5/A501")]),
        ("COPING", "Revise as attached.", OTHER_VIEW, [("sheet", "A501")]),
        ("COPING", "Revise the coping.", ELSEWHERE, []),
        ("101A", "Door 101A shall be rated.", SHEET, [("mark", "101A")]),
        ("101A", "Door 101A shall be rated.", ELSEWHERE, []),
        ("101B", "Door 101A shall be rated.", SHEET, [("sheet", "A501")]),
        ("CURB FOR RTU-1", "Delete RTU-1.", ELSEWHERE, [("mark", "RTU-1")]),
        ("CURB FOR RTU-12", "Delete RTU-1.", ELSEWHERE, []),
        ("24 GA METAL COPING", "Metal copings shall be 22 gauge.", SHEET, [("words", "Metal copings")]),
        ("CONTRACTOR SHALL PROVIDE", "Contractor shall provide pads.", SHEET, [("sheet", "A501")]),
        ("ROOF DETAILS", "Sheet A501 Roof Details: add a note.", SHEET, [("sheet", "A501")]),
        ("07 55 00", "Section 07 55 00: add pads.", SECTION, [("sheet", "Section 07 55 00")]),
        ("076200", "Its footer is not 07 62 00.", SECTION, [("words", "07 62 00")]),
        ("SEE A900", "Sheet A900 is withdrawn.", ItemLink(kind="sheet", number="A900"), [("words", "A900")]),
    ],
)
def test_what_an_item_shares_with_a_finding(quoted, says, link, expected):
    assert [(touch.by, touch.shared) for touch in told(quoted, says, link).addenda] == expected


def test_only_a_close_item_is_a_warning_and_its_words_stay_text():
    macro = templates().get_template("parts.html").module.addenda
    close, far = (macro(told("COPING", "<b>Revise</b>", link)) for link in (VIEW, OTHER_VIEW))
    assert "Addendum 1, item 2 also names 5/A501" in close
    assert "&lt;b&gt;Revise" in close
    assert "Also about A501: Addendum 1, item 2." in far
    assert "notice" not in far


def test_a_long_item_is_quoted_where_it_bears_on_the_finding():
    [touch] = told("RTU-1", "Paint it all. " * 40 + "Delete RTU-1.", SHEET).addenda
    assert touch.text == "… Delete RTU-1."
