import json
from unittest import mock

import pytest

from pipeline.report.outputs import OUTPUTS
from review.reports.files import output_file
from tests.review.factories import decide_on, gated_job, make_user

pytestmark = pytest.mark.django_db


def test_a_download_is_built_once_for_each_state_of_the_report():
    job, writer = gated_job(), mock.Mock(wraps=OUTPUTS["conflicts.json"])
    with mock.patch.dict(OUTPUTS, {"conflicts.json": writer}):
        assert output_file(job, "conflicts.json") == output_file(job, "conflicts.json")
        decide_on(job, make_user())
        report = json.loads(output_file(job, "conflicts.json").read_text())
    assert (writer.call_count, report["validated_issues"][0]["review_state"]) == (2, "confirmed")
