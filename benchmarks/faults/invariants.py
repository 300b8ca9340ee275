"""What must hold for every job, however it was disturbed."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from benchmarks.faults.model import Asked
from benchmarks.faults.reviewer import Visit
from benchmarks.faults.sets import BAD_FILE

FINDINGS = ("validated_issues", "suppressed_issues", "sheet_index", "coverage")


@dataclass
class Record:
    """What a job left behind."""

    visit: Visit
    storage: str
    #: Empty where the job has none.
    report: dict[str, Any]
    #: The item, decision and comment of each stored decision.
    decisions: list[tuple[str, str, str]]
    #: The subject of each RFI in its project's log.
    logged_rfis: list[str]
    #: Each paid answer in the job's ledger: its line in the bill, and when it was recorded.
    answers: list[tuple[int, float]]
    #: Calls that were answered from the ledger.
    reused: int


@dataclass
class Case:
    job: Record
    #: The job of the same set that no fault met.
    undisturbed: Record
    last_fault: float
    #: Seconds for which a job may stand still.
    patience: float
    bill: Sequence[Asked]
    #: What hung on a dead connection in its deployment, long after the last fault.
    left_waiting: list[str]


def ends_in_time(case: Case) -> Iterator[str]:
    visit = case.job.visit
    if visit.status != "done" or visit.ended_at is None:
        yield f"its status is {visit.status}"
    elif visit.stood_still > case.patience:
        yield f"it stood still for {visit.stood_still:.0f} s"


def files_whole(case: Case) -> Iterator[str]:
    for name in case.job.visit.spoilt:
        yield f"its file {name} is missing or spoilt"


def nothing_hangs(case: Case) -> Iterator[str]:
    for left in case.left_waiting:
        yield f"its deployment has {left} on dead connections"


def same_findings(case: Case) -> Iterator[str]:
    for part in FINDINGS:
        if case.job.report.get(part) != case.undisturbed.report[part]:
            yield f"its {part} differ"


def decisions_kept(case: Case) -> Iterator[str]:
    for lost in Counter(case.job.visit.acknowledged) - Counter(case.job.decisions):
        yield f"{lost} is lost"


def rfis_once(case: Case) -> Iterator[str]:
    if case.job.report.get("rfis") != case.undisturbed.report["rfis"]:
        yield "its report has other RFIs"
    if case.job.logged_rfis != case.undisturbed.logged_rfis:
        yield f"its log has {case.job.logged_rfis}"


def paid_once(case: Case) -> Iterator[str]:
    # The set's next job asks the same questions, and rightly pays for them.
    ended = case.job.visit.ended_at or float("inf")
    for line, recorded in case.job.answers:
        question = case.bill[line - 1].question
        if any(asked.question == question and recorded < asked.at < ended for asked in case.bill):
            yield f"the answer on line {line} was asked for again"


def only_the_bad_page_is_a_gap(case: Case) -> Iterator[str]:
    report = case.job.report
    files = [file["file"] for file in case.undisturbed.report["project_input"]["files"]]
    gaps = [gap["sheets"] for gap in report.get("validated_issues", []) if gap["category"] == "analysis_gap"]
    if gaps != ([[f"{BAD_FILE} p. 1"]] if BAD_FILE in files else []):
        yield f"its gaps are on {gaps}"


INVARIANTS: dict[str, Callable[[Case], Iterator[str]]] = {
    "Every job is done, and never stood still for long": ends_in_time,
    "Its stored files are whole": files_whole,
    "Nothing waits for ever on a dead connection": nothing_hangs,
    "It has the findings of an undisturbed run": same_findings,
    "No acknowledged decision is lost": decisions_kept,
    "No RFI is doubled or lost": rfis_once,
    "No recorded model answer is paid for again": paid_once,
    "The page that crashes its reader is the only gap": only_the_bad_page_is_a_gap,
}


def breaches(cases: Sequence[Case]) -> dict[str, list[str]]:
    """By invariant. Each list is empty where it held."""
    return {
        name: [
            f"{case.job.storage}, job {case.job.visit.job}: {breach}"
            for case in cases
            for breach in check(case)
        ]
        for name, check in INVARIANTS.items()
    }
