import os
import sqlite3
from contextlib import closing, suppress
from copy import deepcopy
from threading import Event

import psutil
import pytest

from benchmarks.faults.invariants import INVARIANTS, breaches
from benchmarks.faults.kinds import DEAD_HANG, GROUPS, POWER_CUT, S3_CUT, S3_SLOW_DOWN
from benchmarks.faults.model import Asked
from benchmarks.faults.run import fault_run
from benchmarks.faults.sets import draw_set
from pipeline import check
from review.jobs.models import WORKING
from tests.e2e.app import PATIENCE, alive, wait_for

pytestmark = pytest.mark.slow

LEASE = 2
KINDS = (*GROUPS["kills"], POWER_CUT, DEAD_HANG, S3_SLOW_DOWN, S3_CUT)


def stands_still(case):
    case.job.visit.stood_still = case.patience + 1


def loses_a_file(case):
    case.job.visit.spoilt.append(min(case.job.visit.files))


def leaves_a_wait(case):
    case.left_waiting.append("1 open transactions")


def ends_in_error(case):
    case.job.visit.status = "error"


def misquotes(case):
    quoted = next(finding for finding in case.job.report["validated_issues"] if finding["evidence"])
    quoted["evidence"][0]["source_text"] += "!"


def loses_a_decision(case):
    case.job.decisions = [kept for kept in case.job.decisions if kept != case.job.visit.acknowledged[0]]


def reports_an_rfi_twice(case):
    case.job.report["rfis"].append(case.job.report["rfis"][0])


def logs_an_rfi_twice(case):
    case.job.logged_rfis.append(case.job.logged_rfis[-1])


def asks_again(case):
    line, recorded = case.job.answers[0]
    case.bill.append(Asked(case.bill[line - 1].question, recorded + 0.001))


def blames_a_sound_page(case):
    # In the undisturbed job too, which a comparison alone would let pass.
    for record in (case.job, case.undisturbed):
        record.report["validated_issues"].append({"category": "analysis_gap", "sheets": ["S101"]})


HARMS = {
    stands_still: "ends_in_time",
    loses_a_file: "files_whole",
    leaves_a_wait: "nothing_hangs",
    ends_in_error: "ends_in_time",
    misquotes: "same_findings",
    loses_a_decision: "decisions_kept",
    reports_an_rfi_twice: "rfis_once",
    logs_an_rfi_twice: "rfis_once",
    asks_again: "paid_once",
    blames_a_sound_page: "only_the_bad_page_is_a_gap",
}


def broken(cases):
    return {INVARIANTS[name].__name__: found for name, found in breaches(cases).items() if found}


@pytest.mark.timeout(400)
@pytest.mark.skipif(not os.environ.get("DATABASE_URL"), reason="Starts PostgreSQL, as scripts/test does.")
def test_faults_break_no_invariant_and_each_check_can_fail(tmp_path):
    result = fault_run(
        tmp_path, faults=len(KINDS), seed=1, sets=1, lease=LEASE, kinds=KINDS, storages=["bucket"]
    )

    assert sorted(kind for kind, *_ in result.faults.elements()) == sorted(KINDS)
    assert broken(result.cases) == {}
    assert set(HARMS.values()) == {check.__name__ for check in INVARIANTS.values()}
    for harm, invariant in HARMS.items():
        case = deepcopy(result.cases[0])
        harm(case)
        assert list(broken([case])) == [invariant], harm.__name__


@pytest.mark.timeout(300)
def test_a_job_outlives_a_kill_of_the_whole_embedded_deployment(app, scripted, monkeypatch):
    [drawings] = draw_set(app.folder, 1)
    scripted.configure(monkeypatch)
    undisturbed = check(drawings).model_dump(mode="json")
    scripted.requests.clear()
    midway, killed = Event(), Event()

    def hold(_):
        midway.set()
        killed.wait(PATIENCE)
        return {"findings": []}

    scripted.on("completeness", hold)
    app.environment |= scripted.environment | {"JOB_LEASE": str(LEASE)}
    app.start(drawings)
    job, token = app.printed(r"Job: http://\S+/(jobs/\d+)"), app.token("mo", "moderator")
    assert midway.wait(PATIENCE)
    assert app.api(job, token)["status"] == "running"
    processes = [psutil.Process(app.process.pid), *app.descendants()]
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    wait_for(lambda: not alive(processes))
    app.process.wait()
    killed.set()
    assert scripted.asked("meaning")
    scripted.requests.clear()

    app.start()

    wait_for(lambda: app.api(job, token)["status"] not in WORKING)
    assert app.api(f"{job}/report", token)["validated_issues"] == undisturbed["validated_issues"]
    # The call that was cut off is made again, and those of an earlier wave are not.
    assert scripted.asked("completeness")
    assert not scripted.asked("meaning")
    with closing(sqlite3.connect(app.folder / "data" / "db.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
