import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.parsers import PARSERS, PHRASES, callouts_in
from benchmarks.patterns import UNITS
from pipeline.read.titles.number import _WIDE

#: Digits that `int` refuses or that are not ASCII, and letters that change length or script with their case.
ODD = (
    "²",
    "٣",
    "①",
    "⅓",
    "ß",
    "ſ",
    "İ",
    "ı",
    "\u212a",
    "0",
    "/0",
    "9" * 5000,
    "'",
    '"',
    "X",
    "MM",
    "M2",
    "\ufffd",
)
pieces = st.sampled_from([*UNITS, *PHRASES, *ODD]) | st.text(max_size=3)
lines = st.lists(pieces, min_size=1, max_size=10).map(lambda parts: " ".join("".join(parts).split()))


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(lines.filter(bool))
def test_no_text_makes_a_parser_raise_and_a_callout_quotes_its_own_words(text):
    for parser in PARSERS.values():
        parser(text)
    for callout in callouts_in(*text.split(" ")):
        assert callout.quote.text in text


@pytest.mark.parametrize("number", ["A(20)001", "A(2)(10)01", "1234-ABC-ZZ-00-DR-A-1001"])
def test_sheet_numbers_with_brackets_and_many_parts_are_still_numbers(number):
    assert _WIDE.fullmatch(number)
