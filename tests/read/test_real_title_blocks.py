"""Against the model-labelled keys in ../shared, where that folder exists."""

import pytest

from pipeline.checks.catalogue import CHECKS
from tests.real import PERMIT_SET, key, needs_real_sets, real_set

pytestmark = needs_real_sets


@pytest.mark.parametrize("name", [PERMIT_SET, "madison-facility"])
def test_every_number_and_title_matches_the_key(name):
    read = {sheet.ref: (sheet.number, sheet.title) for sheet in real_set(name).sheets}
    assert read == {(s["file"], s["page"]): (s["number"], s["title"]) for s in key(name)["sheets"]}


def test_the_permit_set_gives_the_keys_index_findings_and_no_others():
    checks = [check for check in CHECKS if check.id.startswith("index.")]
    found = [finding for check in checks for finding in check.run(real_set(PERMIT_SET)).findings]
    keyed = [c for c in key(PERMIT_SET)["conflicts"] if c["check"].startswith("index.")]
    assert sorted((f.check, sorted(f.sheets)) for f in found) == sorted(
        (c["check"], sorted({quote["sheet"] for quote in c["evidence"]})) for c in keyed
    )
