import pytest

from pipeline.checks.cleanup import consultant_of, is_cleanup
from tests.review.factories import make_finding


@pytest.mark.parametrize(
    ("fields", "cleanup"),
    [
        ({}, True),
        ({"check": "text.placeholder", "category": "detail_gap"}, True),
        ({"severity": "high"}, False),
        ({"consequence": 4}, False),
        ({"check": "room.name", "category": "schedule_disagreement"}, False),
        ({"check": "code", "model": "m", "category": "egress", "severity": "low"}, True),
        ({"check": "code", "model": "m", "category": "egress", "consequence": 1}, True),
        ({"check": "code", "model": "m", "category": "egress", "consequence": 2}, False),
        ({"check": "code", "model": "m", "category": "egress", "consequence": 1, "severity": "high"}, False),
        ({"check": "room.name", "category": "egress", "consequence": 1, "severity": "low"}, False),
        ({"category": "analysis_gap"}, False),
    ],
)
def test_clean_up_is_a_drafting_slip_on_which_little_hangs(fields, cleanup):
    assert is_cleanup(make_finding(**{"severity": "medium"} | fields)) is cleanup


def test_it_goes_to_the_first_discipline_that_is_not_general():
    assert consultant_of(make_finding(disciplines=("General", "Civil", "Structural"))) == "Civil"
    assert consultant_of(make_finding()) == "General"
