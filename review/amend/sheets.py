"""Correcting what a page was read as. The job's checks then run again, as a new pass."""

from django.db import transaction

from pipeline.model.config import SheetFix
from pipeline.model.report import SheetEntry
from pipeline.run.waves.read import READ
from review.accounts.access import Right, require
from review.accounts.models import User
from review.amend.pages_read import entry_at
from review.errors import Invalid, WrongState
from review.jobs.advance import advance
from review.jobs.models import DECIDABLE, Job, JobEvent, JobStatus, Phase, Step
from review.jobs.status import lock_job, move
from review.jobs.steps import wake_workers

NUMBER_LENGTH = 40
TITLE_LENGTH = 200


@transaction.atomic
def fix_sheet(
    *,
    job: Job,
    user: User,
    place: int,
    page: int,
    number: str = "",
    title: str = "",
    superseded: bool = False,
    not_void: bool = False,
) -> Job:
    """Replace the page's correction. What is blank is as it was read, so all blank takes it back.

    Raises PermissionDenied, Invalid or WrongState.
    """
    require(user, Right.DECIDE)
    job = lock_job(job.pk)
    if refusal := obstacle(job):
        raise WrongState(refusal)
    entry = entry_at(job, place, page)
    before = fix_of(job, entry)
    fix = SheetFix(
        file=entry.file,
        page=entry.page,
        number=_given(entry, before, "number", number, NUMBER_LENGTH),
        title=_given(entry, before, "title", title, TITLE_LENGTH),
        superseded=superseded,
        not_void=not_void,
    )
    if not_void and (superseded or not (entry.superseded or before.not_void)):
        raise Invalid("Only a page that was left out can be marked as not void, and not as superseded too.")
    if fix == before and job.status != JobStatus.ERROR:
        raise Invalid("That would change nothing on this page.")
    others = [other for other in job.config.sheet_fixes if other != before]
    fixes = [*others, fix] if fix.says_something else others
    job.config_json |= {"sheet_fixes": [each.model_dump(mode="json") for each in fixes]}
    detail = {"place": place, "run": job.run + 1, "words": _in_words(entry, before, fix), **dict(fix)}
    JobEvent.objects.create(job=job, kind="sheet_corrected", actor=user, detail=detail)
    _start_pass(job, user)
    return job


def obstacle(job: Job) -> str:
    """Why no sheet of this job can be corrected now, or nothing. After a pass that failed, one can."""
    if job.status in DECIDABLE or (job.status == JobStatus.ERROR and job.analysis):
        return ""
    return f"Sheets are corrected while a job is in review or done, and this job's status is {job.status}."


def fix_of(job: Job, entry: SheetEntry) -> SheetFix:
    """One that changes nothing, where the page has none."""
    own = (fix for fix in job.config.sheet_fixes if (fix.file, fix.page) == (entry.file, entry.page))
    return next(own, SheetFix(file=entry.file, page=entry.page))


def _given(entry: SheetEntry, before: SheetFix, name: str, words: str, longest: int) -> str | None:
    """None where it only repeats what the readers found."""
    words = " ".join(words.split())
    if len(words) > longest or not words.isprintable():
        raise Invalid(f"A sheet's {name} is at most {longest} characters, all of them printable.")
    if name == "number" and words and not any(letter.isascii() and letter.isalnum() for letter in words):
        raise Invalid("A sheet's number needs a digit, or a letter from A to Z.")
    as_read = getattr(before, name) is None and name not in entry.found_by_model
    return None if as_read and words == getattr(entry, name) else words or None


def _in_words(entry: SheetEntry, before: SheetFix, fix: SheetFix) -> str:
    said = [
        f"its {name} was corrected to “{now}”" if now else f"the correction of its {name} was taken back"
        for name, was, now in (("number", before.number, fix.number), ("title", before.title, fix.title))
        if was != now
    ]
    if before.superseded != fix.superseded:
        said.append("it was marked superseded" if fix.superseded else "it is no longer marked superseded")
    if before.not_void != fix.not_void:
        said.append("it was marked as not void" if fix.not_void else "it is no longer marked as not void")
    name = entry.name.replace("\0", "")
    page = f"{name} ({entry.file} p. {entry.page})" if entry.number else name
    return f"{page}: {', and '.join(said)}." if said else ""


def _start_pass(job: Job, user: User) -> None:
    """It begins with its pages already read. The ledger answers each model call that is asked again."""
    read: list[Step] = list(job.steps.filter(run=job.run, wave=READ.name).exclude(phase=Phase.FOLD))
    job.run += 1
    job.save(update_fields=["run", "config_json"])
    for step in read:
        step.pk, step.run = None, job.run
    Step.objects.bulk_create(read)
    move(job, JobStatus.RUNNING, actor=user)
    advance(job.pk)
    wake_workers(job.pk)
