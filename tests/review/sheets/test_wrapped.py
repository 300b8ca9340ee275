import pytest

from pipeline.model.geometry import Box
from pipeline.model.page import Text
from review.sheets.matching import searchable
from review.sheets.wrapped import matches, phrase_of

LINES = [
    ("200", 108, 114),
    ("LIVING", 100, 100),
    ("LIVING", 300, 100),
    ("201", 308, 114),
    ("200", 308, 200),
    ("PROVIDE FIRE-", 500, 100),
    ("RATED", 500, 112),
    ("SEALANT AT JOINTS", 500, 124),
]


def found(asked, angle=0):
    texts = [Text(t, Box(x, y, x + 5 * len(t), y + 9).upright(-angle), 9, angle) for t, x, y in LINES]
    words = "\n".join(searchable(text.text) for text in texts)
    return [list(map(tuple, match)) for match in matches(phrase_of(asked), words, lambda: texts)]


@pytest.mark.parametrize("angle", [0, 90])
def test_a_phrase_is_found_over_the_lines_of_a_tag_and_of_a_note(angle):
    assert found("living 200", angle) == [[(1, 0, 6), (0, 0, 3)]]
    assert found("fire-rated sealant", angle) == [[(5, 7, 12), (6, 0, 5), (7, 0, 7)]]


@pytest.mark.parametrize("asked", ["200 living", "fire- sealant", "living provide", "provide rated", "g2"])
def test_lines_that_do_not_follow_each_other_spell_nothing(asked):
    assert found(asked) == []
