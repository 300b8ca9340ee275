"""The permit set against its next issue, and against a copy with planted defects."""

from functools import partial

import pytest

import pipeline
from benchmarks.plant.planters import PLANTERS
from benchmarks.plant.trial import measure
from pipeline.reissue.findings import compare
from pipeline.rerun.matching import fingerprints
from tests.real import DRAWINGS, PERMIT_SET, needs_real_sets, real_set

pytestmark = needs_real_sets
check = partial(pipeline.check, model=False, ocr=False)
FILES = sorted((DRAWINGS / PERMIT_SET).glob("*.pdf"))


@pytest.fixture(scope="module")
def permit():
    return check(FILES)


def test_the_repeated_number_is_still_open_and_the_beam_is_fixed(permit):
    report = check(DRAWINGS / "downtowner-2017-05-19", previous=permit)
    repeated = [(f.location, f.change) for f in report.validated_issues if f.check == "index.duplicate"]
    assert repeated == [("M.000", "still_open")]
    assert [sheet.number for sheet in report.reissue.absent] == ["A200", "A300", "S300"]
    assert sorted(f.check for f in report.fixed_issues) == [
        "member.size",
        "schedule.value",
        "tag.unscheduled",
    ]


def test_exactly_the_planted_defects_come_out_fixed(permit, tmp_path):
    reports = []

    def remembering(files):
        reports.append(permit if files == FILES else check(files))
        return reports[-1]

    result = measure(FILES, remembering, PLANTERS, seed=1, runs=1, folder=tmp_path)
    report = compare(permit, reports[-1], real_set(PERMIT_SET))

    assert len(result.found) >= 10 and not report.unchecked_issues
    assert all(any(defect.explains(f) for defect in result.found) for f in report.fixed_issues)
    # A defect can also be one more place of a finding that the set has anyway.
    known = {each for finding in permit.validated_issues for each in fingerprints(finding)}
    joined = [f for f in reports[-1].validated_issues if known & fingerprints(f)]
    own = [defect for defect in result.found if not any(map(defect.explains, joined))]
    assert [str(defect) for defect in own if not any(map(defect.explains, report.fixed_issues))] == []
    assert {finding.change for finding in report.validated_issues} == {"still_open"}
