"""What a new job takes over from the one before: its files under a partial reissue, and its sheet fixes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from pipeline.model.config import SheetFix
from pipeline.model.report import InputFile
from pipeline.reissue.layers import carried_under
from review.errors import Invalid, WrongState
from review.jobs.models import Job, JobStatus
from review.reports.current import current_report

Reissue = Literal["full", "partial"]


class NewSet(NamedTuple):
    files: tuple[InputFile, ...]
    fixes: tuple[SheetFix, ...]


def expect_current_set(earlier: Job | None) -> Job:
    """The job whose set revised sheets can be laid over."""
    if earlier is None:
        raise Invalid(
            "This project has no earlier set to lay revised sheets over. "
            "Choose the project that has it, or upload the full set."
        )
    if earlier.status in (JobStatus.QUEUED, JobStatus.RUNNING):
        raise WrongState(
            f"The project’s current set, “{earlier.name}”, is still being checked. "
            "Upload the revised sheets when that has finished."
        )
    return earlier


def new_set(given: Sequence[InputFile], earlier: Job | None, reissue: Reissue) -> NewSet:
    carried: list[InputFile] = []
    if reissue == "partial":
        earlier = expect_current_set(earlier)
        carried = list(_carried(earlier, given))
        layer = 1 + max(file.layer for file in earlier.input.files)
        given = [file.model_copy(update={"layer": layer}) for file in given]
    files = (*carried, *given)
    return NewSet(files, tuple(_kept_fixes(earlier, files)) if earlier else ())


def _carried(earlier: Job, given: Sequence[InputFile]) -> Iterator[InputFile]:
    gone = Counter(entry.file for entry in current_report(earlier).sheet_index if entry.superseded)
    return carried_under([file for file in earlier.input.files if gone[file.file] < file.pages], given)


def _kept_fixes(earlier: Job, files: Sequence[InputFile]) -> Iterator[SheetFix]:
    """A fix follows its file's bytes. A page that is given again is no longer superseded."""
    by_hash = {file.sha256: file for file in files}
    now = {file.file: by_hash[file.sha256] for file in earlier.input.files if file.sha256 in by_hash}
    for fix in earlier.config.sheet_fixes:
        if file := now.get(fix.file):
            kept = fix.model_copy(update={"file": file.file, "superseded": fix.superseded and file.carried})
            if kept.says_something:
                yield kept
