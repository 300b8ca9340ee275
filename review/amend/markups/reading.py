"""From an uploaded file to what it says. PDF work, so never in a transaction."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from pipeline.files.scratch import scratch_folder
from pipeline.model import errors, limits
from pipeline.model.digest import digest
from pipeline.model.page import PageRef
from pipeline.pdf.annotations import Annotation, DrawnPage, ReturnedFile, ReturnedPage
from pipeline.pdf.mark_names import NO_JOB
from pipeline.pdf.pool import shared_pool
from review.accounts.models import User
from review.accounts.rates import keep_to_rate
from review.amend.markups.own_marks import kind_of, own_marks, replies_in
from review.amend.markups.returned import Answered, OwnMark, Returned, State
from review.amend.markups.taking import expect_takes_markups
from review.amend.markups.threads import Thread, threads_of
from review.jobs.access import visible_jobs
from review.jobs.models import Job
from review.sheets.pages import JobSheet, job_sheets
from review.storage.blobs import blobs

#: A PDF says that it is one within this many bytes.
HEADER = 1024
_NOT_OURS = "Download marked-up.pdf from the job, and mark that up."


def read_markups(*, job: Job, user: User, path: Path) -> Returned:
    """Raises PermissionDenied, WrongState, TooMany, or InputError with a line that names the file."""
    expect_takes_markups(job, user)
    keep_to_rate(user.pk, limits.UPLOAD_RATE)
    name = errors.printable(path.name)
    found = _open(path, name)
    _expect_of_job(found, name, job, user)
    sheets = job_sheets(job)
    answered: dict[str, list[tuple[str, Thread]]] = defaultdict(list)
    others: list[tuple[JobSheet, list[Thread]]] = []
    own: list[OwnMark] = []
    for page in found.pages:
        sheet = sheets.get(PageRef(page.origin.file, page.origin.page)) if page.origin else None
        theirs = []
        for thread in threads_of(page.annotations):
            # A reviewer may group a mark of ours under a cloud of theirs.
            if ours := next((member.ours for member in thread.members if member.ours), None):
                if ours.issue_id:
                    answered[ours.issue_id].append((sheet.name if sheet else f"page {page.number}", thread))
            elif not all(one.original for one in (thread.head, *thread.replies)):
                theirs.append(thread)
        if sheet and theirs:
            others.append((sheet, theirs))
        else:
            own += (_stray(page, thread.head) for thread in theirs)
    drawn = _drawn([sheet for sheet, _ in others], name)
    for sheet, theirs in others:
        own += own_marks(theirs, sheet, drawn[sheet.ref], name)
    limits.OWN_MARKS.check(len(own), name)
    answers = (_answered(issue_id, answered[issue_id]) for issue_id in sorted(answered))
    said = tuple(answer for answer in answers if answer.states or answer.replies)
    limits.DECISIONS.check(len(said), name)
    return Returned(file=name, answered=said, own=tuple(own))


def _open(path: Path, name: str) -> ReturnedFile:
    with path.open("rb") as stream:
        start = stream.read(HEADER)
    if not start:
        raise errors.EmptyFile(name)
    if b"%PDF-" not in start:
        raise errors.NotPdf(name, f"not a PDF. {_NOT_OURS}")
    most = limits.PAGES.most, limits.ANNOTATIONS.most
    with scratch_folder() as folder:
        # MuPDF cannot open every name that an upload can have.
        (link := folder / "returned.pdf").symlink_to(path.resolve())
        try:
            read = shared_pool().call("pipeline.pdf.returned:read_returned", link, *most)
        except errors.HelperLost as failure:
            raise errors.UnreadableFile(name, f"{failure}. {limits.ANNOTATIONS.cure}") from failure
        except errors.PdfFailure as failure:
            cause = "the PDF is damaged or incomplete. Save it again in your editor."
            raise errors.DamagedPdf(name, cause) from failure
    found: ReturnedFile | int | None = read
    if found is None:
        raise errors.PasswordProtected(name)
    if isinstance(found, int):
        raise errors.PastLimit(name, f"past the limit of {limits.PAGES}. {limits.ANNOTATIONS.cure}")
    limits.ANNOTATIONS.check(sum(len(page.annotations) for page in found.pages), name)
    return found


def _expect_of_job(found: ReturnedFile, name: str, job: Job, user: User) -> None:
    this = _named(job)
    if not found.jobs:
        raise errors.InputError(name, f"it is not a marked-up set of {this}. {_NOT_OURS}")
    if not (others := sorted(found.jobs - {job.key})):
        return
    key, number = others[0], others[0].partition("-")[0][:18]
    known = visible_jobs(user).filter(pk=number).first() if number.isascii() and number.isdigit() else None
    if known and known.key == key:
        whose, cure = _named(known), "Upload it there."
    else:
        whose = "a check on the command line" if key == NO_JOB else "another server's job, or a deleted one"
        cure = _NOT_OURS
    if job.key in found.jobs:
        raise errors.InputError(name, f"it mixes pages or marks of {whose} with {this}. Take those out.")
    raise errors.InputError(name, f"it is the marked-up set of {whose}, not of {this}. {cure}")


def _named(job: Job) -> str:
    return f"job {job.pk} ({job.name})"


def _drawn(sheets: Sequence[JobSheet], name: str) -> dict[PageRef, DrawnPage]:
    files = defaultdict(list)
    for sheet in sheets:
        files[sheet.blob, sheet.entry.file].append(sheet.entry.page)
    drawn: dict[PageRef, DrawnPage] = {}
    for (blob, file), pages in files.items():
        try:
            read = shared_pool().call("pipeline.pdf.returned:read_drawn", blobs.path(blob), pages)
        except errors.PdfFailure as failure:
            raise errors.UnreadableFile(name, f"it cannot be compared with {file}: {failure}.") from failure
        drawn |= {PageRef(file, number): page for number, page in read.items()}
    return drawn


def _stray(page: ReturnedPage, head: Annotation) -> OwnMark:
    return OwnMark(
        place=0,
        page=0,
        sheet=f"page {page.number} of the file",
        kind=kind_of(head),
        author=head.author,
        text=head.text,
        no_finding="Its page is not one of this job's.",
    )


def _answered(issue_id: str, marks: Sequence[tuple[str, Thread]]) -> Answered:
    states, written = [], []
    for sheet, thread in marks:
        written += [*(member for member in thread.members if not member.ours), *thread.replies]
        for one in thread.states:
            # The count tells a state from the same one set again, where the editor names and dates neither.
            which = one.name, str(one.created if one.name else one.date), str(thread.changes[one.author])
            key = digest(issue_id, one.author, one.state, *which)
            states.append(State(state=one.state, author=one.author, sheet=sheet, key=key))
    return Answered(issue_id=issue_id, states=tuple(states), replies=replies_in(written))
