import pymupdf
import pytest

from pipeline.checks.look_up import Quoted
from pipeline.model import workings
from pipeline.model.errors import PdfFailure
from pipeline.model.parts.plans import Matrix
from pipeline.model.sheet import Sheet
from pipeline.run.waves import read
from pipeline.run.waves.brain import BRAIN
from pipeline.run.waves.extract import EXTRACT
from review.jobs.read_set import fold_readings, load_read_set
from review.jobs.runs import output_hash, run_of
from review.lifecycle.submit import submit_job
from review.reports.current import current_report
from review.storage.blobs import blobs
from tests.checks.test_plans_compared import WALL, floor
from tests.plans.floor_drawing import ARCHITECT, plan
from tests.review.factories import run_worker
from tests.review.reissue.issuing import faulty, sheet, worked_on
from tests.scripted import error, frame


@pytest.mark.slow
def test_only_the_changed_sheet_is_read_and_the_findings_are_those_of_a_fresh_reading(issuer):
    issuer.full(old=[faulty("A101"), sheet("A102"), sheet("A103")])
    paths = issuer.paths(new=[sheet("A103"), faulty("A102"), faulty("A101")])
    again, fresh = issuer.check(paths), issuer.check(paths, project="School")
    assert (worked_on(again), worked_on(fresh)) == (["1:2"], ["1:1", "1:2", "1:3"])
    assert run_of(again).output(read.READ) == run_of(fresh).output(read.READ)
    quoted = [(f.evidence[0].file, f.evidence[0].page) for f in current_report(again).validated_issues]
    assert sorted(quoted) == [("new.pdf", 2), ("new.pdf", 3)]


@pytest.mark.slow
def test_only_changed_pages_are_worked_on_again_and_the_report_is_that_of_a_first_check(issuer, monkeypatch):
    def papers(strength, **plumbing):
        notes = [
            sheet(n, f"CONCRETE FOOTINGS SHALL BE {psi} PSI AT 28 DAYS.", "FINISH TBD") for n, psi in strength
        ]
        plans = floor("A101"), floor("E101", without=[WALL]), floor("P101", **plumbing)
        return [*notes, *(paper for paper, _ in plans)]

    old = issuer.paths(old=papers([("S001", 3000), ("S002", 3000)]))
    issuer.check(old, use_ocr=False)
    new = issuer.paths(new=papers([("S002", 3000), ("S001", 4000)], without=[WALL]))
    worked, plain = set(), workings._worked

    def watched(work, arguments):
        # A new finding's quote is looked up, also on a page that did not change.
        if not isinstance(arguments[-1], Quoted):
            worked.add(frozenset(each.number for each in arguments if isinstance(each, Sheet)))
        return plain(work, arguments)

    monkeypatch.setattr(workings, "_worked", watched)
    again = issuer.check(new, use_ocr=False)
    assert worked == set(map(frozenset, [{"S001"}, {"P101"}, {"A101", "P101"}]))
    fresh = issuer.check(new, project="School", use_ocr=False)
    assert {"S002"} in worked
    ours, theirs = (run_of(job).output(BRAIN).report for job in (again, fresh))
    assert ours.model_dump(exclude={"project_input"}) == theirs.model_dump(exclude={"project_input"})
    assert {"note.value", "plan.background", "text.placeholder"} <= {f.check for f in ours.validated_issues}


@pytest.mark.slow
def test_another_worker_gets_the_set_as_it_was_folded_with_its_corrections(issuer):
    job = submit_job(user=issuer.user, paths=issuer.paths(a=[faulty("A101"), sheet("A102"), sheet("A103")]))
    fixes = [{"file": "a.pdf", "page": 1, "number": "A900"}, {"file": "a.pdf", "page": 2, "superseded": True}]
    job.config_json |= {"sheet_fixes": fixes, "use_ocr": False}
    job.save()
    run_worker(job)
    folded, _ = fold_readings(job, run_of(job))
    data = blobs.read(output_hash(job, read.READ))
    assert load_read_set(job, data) == folded
    assert ([s.number for s in folded.sheets], len(folded.superseded)) == (["A103", "A900"], 1)
    assert b"DOOR SCHEDULE" not in data
    assert load_read_set(job, read.READ.output_json.dump_json(folded)) == folded


def test_only_the_changed_plan_is_fitted_again(issuer):
    def issue(plumbing):
        drawn = {"A101": ARCHITECT, "M101": ARCHITECT, "P101": plumbing}
        return issuer.full(set=[plan(number, "FIRST FLOOR PLAN", onto) for number, onto in drawn.items()])

    first, second = issue(ARCHITECT), issue(ARCHITECT.then(Matrix(e=-60)))
    assert (len(worked_on(first, "fit")), len(worked_on(second, "fit"))) == (2, 1)
    before, after = (
        {e.sheet: Matrix(*e.matrix) for e in current_report(job).plans} for job in (first, second)
    )
    assert after["M101"] == before["M101"]
    assert after["P101"].point(0, 0) == pytest.approx(before["P101"].point(60, 0), abs=2)


@pytest.mark.slow
def test_a_plan_is_not_fitted_again_for_a_new_note_on_its_sheet(issuer):
    def issue(note):
        papers = [plan(number, "FIRST FLOOR PLAN", ARCHITECT) for number in ("A101", "M101")]
        papers[1].text((1700, 100), note)
        return issuer.full(set=papers)

    first, second = issue("SEAL ALL DUCTS"), issue("LINE ALL DUCTS")
    assert [(len(worked_on(job)), len(worked_on(job, "fit"))) for job in (first, second)] == [(2, 1), (1, 0)]
    fits = [[(entry.matrix, entry.fit) for entry in current_report(job).plans] for job in (first, second)]
    assert len(fits[0]) == 2 and fits[0] == fits[1]


@pytest.mark.slow
def test_another_reader_or_ocr_setting_reads_again(issuer, monkeypatch):
    paths = issuer.paths(a=[sheet("A101")])
    issuer.check(paths)
    assert worked_on(issuer.check(paths)) == []
    assert worked_on(issuer.check(paths, use_ocr=False)) == ["1:1"]
    monkeypatch.setattr(read, "reader_version", lambda: "the next")
    assert worked_on(issuer.check(paths)) == ["1:1"]


@pytest.mark.parametrize("failing", [read.READER, read.OCR_READER])
@pytest.mark.slow
def test_a_failed_reading_is_tried_again(issuer, monkeypatch, failing):
    paths, real = issuer.paths(a=[sheet("A101")]), read._read

    def flaky(pdf, reader, *arguments, deadline):
        if reader == failing:
            raise PdfFailure("out of memory")
        return real(pdf, reader, *arguments, deadline=deadline)

    with monkeypatch.context() as patch:
        patch.setattr(read, "_read", flaky)
        patch.setattr(Sheet, "wants_ocr", True)
        assert current_report(issuer.check(paths)).sheet_index[0].unread
    again = issuer.check(paths)
    assert (worked_on(again), current_report(again).sheet_index[0].unread) == (["1:1"], ())


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_a_model_is_paid_once_to_extract_from_a_scan_whatever_its_file_is_called(issuer, served, tmp_path):
    with pymupdf.open(issuer.paths(a=[sheet("S501")])[0]) as drawn, pymupdf.open() as scan:
        scan.new_page(width=400, height=300).insert_image(
            (0, 0, 400, 300), pixmap=drawn[0].get_pixmap(dpi=20)
        )
        for name in ("old", "new"):
            scan.save(tmp_path / f"{name}.pdf")

    def extracted(name):
        asked = len(served.asked("extract"))
        job = issuer.check([tmp_path / f"{name}.pdf"], mode="classic", use_ocr=False)
        said = EXTRACT.assertions(run_of(job))
        return len(served.asked("extract")) > asked, {(a.ref.file, a.value) for a in said}

    served.on("extract", error(400))
    assert extracted("old") == (True, set())
    served.on(
        "extract", {"assertions": [{"quote": {"text": "W14X30", "picture": 1, "box": frame(9, 9, 99, 99)}}]}
    )
    assert extracted("old") == (True, {("old.pdf", "W14X30")})
    assert extracted("new") == (False, {("new.pdf", "W14X30")})
