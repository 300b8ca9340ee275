from collections.abc import Iterator
from dataclasses import replace
from math import inf

import pytest

from pipeline.model.geometry import Box
from pipeline.model.page import PageRef, Quote, Text
from pipeline.model.sheet import Sheet
from pipeline.model.workings import NOWHERE, Workings

CALLS = []


def lines_with(sheet: Sheet, word: str) -> Iterator[tuple[Quote, float]]:
    CALLS.append(sheet.ref)
    return ((text.quote, inf) for text in sheet.texts if word in text.text)


def page(file, *lines):
    return Sheet(PageRef(file, 1), texts=[Text(line, Box(0.1, 2, 3, 4), 10) for line in lines])


@pytest.fixture
def first():
    """What a first issue recalled of a page whose key is `same`."""
    sheet = page("old.pdf", "SEE\nNOTE", "DOOR")
    workings = Workings([(sheet, "same")])
    workings.recall(lines_with, sheet, "NOTE")
    workings.recall(lines_with, sheet, "WALL")
    CALLS.clear()
    return workings.take_used()


def test_a_page_in_another_file_is_answered_from_the_earlier_issue_even_with_nothing(first):
    sheet = page("new.pdf", "SEE\nNOTE", "DOOR")
    workings = Workings([(sheet, "same")], first)
    assert workings.recall(lines_with, sheet, "NOTE") == [(sheet.texts[0].quote, inf)]
    assert (workings.recall(lines_with, sheet, "WALL"), CALLS) == ([], [])
    assert (workings.take_used(), workings.take_used()) == (first, {})
    assert not any(b"\n" in answer for answer in first.values())


def test_another_page_another_argument_and_a_changed_copy_are_worked_out(first):
    same, other = page("new.pdf", "SEE\nNOTE", "DOOR"), page("new.pdf", "NOTE 2")
    workings = Workings([(same, "same"), (other, "other")], first)
    asked = (other, "NOTE"), (same, "DOOR"), (replace(same, texts=other.texts), "NOTE")
    found = [quote.text for each in asked for quote, _ in workings.recall(lines_with, *each)]
    assert (found, CALLS) == (["NOTE 2", "DOOR", "NOTE 2"], [NOWHERE] * 3)
    used = workings.take_used()
    assert len(used) == 2
    assert used.keys().isdisjoint(first)


def test_only_pages_that_gave_nothing_are_passed_over():
    def doors(sheet):
        CALLS.append(sheet.ref.file)
        return [sheet for text in sheet.texts if text.text == "DOOR"]

    sheets = [page("a.pdf", "DOOR"), page("b.pdf", "WALL"), page("changed.pdf", "WALL")]
    earlier = Workings(zip(sheets, "abc", strict=True))
    assert list(earlier.gather(doors, sheets)) == sheets[:1]
    CALLS.clear()
    sheets[2] = page("changed.pdf", "DOOR")
    later = Workings(zip(sheets, "abd", strict=True), earlier.take_used())
    assert (list(later.gather(doors, sheets)), CALLS) == (sheets[::2], ["a.pdf", "changed.pdf"])
    assert len(later.take_used()) == 1
