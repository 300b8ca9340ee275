import pytest

from review.jobs import read_set
from review.jobs.workings import WORKINGS
from review.reports.current import current_report
from review.sheets import text_index
from review.storage.blobs import blobs
from tests.review.reissue.issuing import faulty, sheet, worked_on

pytestmark = pytest.mark.slow

HARMS = {
    "missing": lambda path: path.unlink(),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-1]),
    "altered": lambda path: path.write_bytes(path.read_bytes().replace(b"TBD", b"TBC")),
}


def quoted(job):
    report = current_report(job)
    return {(f.check, quote.source_text) for f in report.validated_issues for quote in f.evidence}


@pytest.mark.parametrize("harm", HARMS)
def test_a_working_that_is_missing_or_damaged_is_done_again(issuer, harm):
    paths = issuer.paths(a=[faulty("A101"), sheet("A102", "FINISH TBD")])
    first = issuer.check(paths, use_ocr=False)
    assert ("text.placeholder", "FINISH TBD") in quoted(first)
    for kept in first.outputs.filter(name=WORKINGS):
        HARMS[harm](blobs.path(kept.blob))
    assert quoted(issuer.check(paths, use_ocr=False)) == quoted(first)


def test_a_release_that_changes_only_the_server_indexes_the_words_again(issuer, monkeypatch):
    paths = issuer.paths(a=[sheet("A101", "FINISH TBD")])
    issuer.check(paths, use_ocr=False)
    plain = text_index.searchable
    monkeypatch.setattr(text_index, "searchable", lambda text: plain(text).replace("tbd", "undecided"))
    monkeypatch.setattr(read_set, "_server_version", lambda: "the next")
    again = issuer.check(paths, use_ocr=False)
    [(words,)] = text_index._rows(again, "SELECT words FROM words")
    assert ("finishundecided" in words, worked_on(again)) == (True, [])
