"""Adding a finding that the checks missed."""

import math
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from django.db import transaction
from django.utils import timezone
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from pipeline.checks.look_up import verification_of
from pipeline.model.digest import digest
from pipeline.model.errors import first_fault
from pipeline.model.finding import (
    ADDED_PREFIX,
    BY_REVIEWER,
    Category,
    Evidence,
    Finding,
    QuoteVerdict,
    Severity,
)
from pipeline.model.geometry import Box
from pipeline.model.identity import make_fingerprint
from pipeline.model.sheet_number import discipline_of
from pipeline.policy.gate import QueueEntry
from pipeline.report.wording import NO_TEXT
from review.accounts.access import Right, require
from review.accounts.models import User
from review.amend.pages_read import entry_at, lines_at, words_under
from review.decisions.corrections import LINE_LENGTH, PASSAGE_LENGTH, Line, Passage, Text
from review.errors import Invalid, WrongState
from review.items.counting import count_decision
from review.items.listing import add_items
from review.items.locking import record, write
from review.items.models import Action, Choice, Decision, ItemStatus, ReviewItem
from review.jobs.models import DECIDABLE, Job, JobStatus
from review.jobs.status import expect_status, lock_job, move
from review.precedents.learning import learn_from
from review.publishing.versions import republish
from review.reports.current import added_findings, analysis_of

MOST_BOXES = 20
TOO_MANY_BOXES = f"A finding has at most {MOST_BOXES} boxes."
#: Characters. A box around a whole sheet is no quote.
QUOTE_LENGTH = 2000
ADDED_REASON = "added_by_reviewer"


class PageBox(NamedTuple):
    place: int
    page: int
    box: Box


class FindingText(BaseModel):
    model_config = ConfigDict(extra="forbid")
    title: Line
    description: Passage
    severity: Severity
    category: Category
    question: Annotated[Text, Field(max_length=PASSAGE_LENGTH)] = ""
    location: Annotated[Text, Field(max_length=LINE_LENGTH)] = ""


@transaction.atomic
def add_finding(*, job: Job, user: User, spots: Sequence[PageBox], **wording: Any) -> ReviewItem:
    """Stored as confirmed. `wording` is Wording's fields. Raises PermissionDenied, Invalid or WrongState."""
    decision = enter_finding(job=job, user=user, spots=spots, **wording)
    republish(job, [decision])
    return job.items.get(pk=decision.item_id)


def enter_finding(*, job: Job, user: User, spots: Sequence[PageBox], **wording: Any) -> Decision:
    """Returns its confirmation, which the caller republishes in the same transaction."""
    require(user, Right.DECIDE)
    job = lock_job(job.pk)
    expect_status(job, DECIDABLE, to="add a finding")
    if not spots:
        raise Invalid("A finding needs at least one box on a sheet.")
    finding = _finding(job, _checked(wording), quotes_at(job, list(dict.fromkeys(spots))))
    same = job.items.filter(finding__fingerprint=finding.fingerprint).exclude(action=Action.REJECTED)
    if twin := same.first():
        raise WrongState(f"This finding has been added already, as {twin.review_item_id}.")
    key = f"finding:{finding.issue_id}"
    add_items(job, [QueueEntry(key, "finding", False, False, (ADDED_REASON,), finding)])
    item = job.items.get(review_item_id=key)
    decision = item.decisions.create(decision=Choice.CONFIRM, reviewer=user)
    write(item, status=ItemStatus.RESOLVED, action=Action.APPROVED, assignee=user, resolved_at=timezone.now())
    count_decision(decision)
    record(item, "finding_added", user, decision=decision.pk)
    learn_from(decision)
    if job.status == JobStatus.NEEDS_REVIEW:
        move(job, JobStatus.REVIEWING, actor=user)
    return decision


def quotes_at(job: Job, spots: Sequence[PageBox]) -> list[Evidence]:
    """The words under each box, which may be none. Raises Invalid."""
    if len(spots) > MOST_BOXES:
        raise Invalid(TOO_MANY_BOXES)
    quotes = []
    for place, page, box in spots:
        entry = entry_at(job, place, page)
        if entry.addendum:
            raise Invalid(f"{entry.name} is part of {entry.addendum}. Mark the sheet that it is about.")
        if entry.superseded:
            raise Invalid(f"Page {page} of {entry.file} is superseded, so no finding can rest on it.")
        # A page that could not be read has no known size.
        inside = box.within(Box(0, 0, entry.width or math.inf, entry.height or math.inf)).rounded()
        if not all(map(math.isfinite, box)) or inside.width <= 0 or inside.height <= 0:
            raise Invalid("A box must be x0, y0, x1, y1, in points from the top left, and on its page.")
        quote = words_under(inside, lines_at(job, place, page))
        if len(quote.text) > QUOTE_LENGTH:
            raise Invalid(f"A box holds more than {QUOTE_LENGTH:,} characters. Draw a smaller one.")
        where = {"file": entry.file, "page": page, "sheet": entry.number, "box": inside}
        role = "" if quote.text else NO_TEXT
        quotes.append(Evidence(**where, source_text=quote.text, read_by=quote.read_by, role=role))
    return quotes


def own_fingerprint(title: str, quotes: Sequence[Evidence]) -> str:
    return make_fingerprint(BY_REVIEWER, title, *(f"{q.file} {q.page} {q.box}" for q in quotes))


def _checked(wording: dict[str, Any]) -> FindingText:
    try:
        checked = FindingText.model_validate(wording)
    except ValidationError as error:
        field, reason = first_fault(error)
        raise Invalid(f"The finding's {field} is wrong. {reason}.") from error
    if checked.category == "analysis_gap":
        raise Invalid("A finding cannot be an analysis gap.")
    return checked


def _finding(job: Job, wording: FindingText, quotes: Sequence[Evidence]) -> Finding:
    number = added_findings(job).count() + 1
    # The text layer's own words need no second look. OCR's do, and so does a box with none.
    exact = (quote.source_text and quote.read_by == "text" for quote in quotes)
    return Finding(
        issue_id=f"{ADDED_PREFIX}{number:04}",
        fingerprint=own_fingerprint(wording.title, quotes),
        evidence_hash=digest(*sorted({quote.source_text for quote in quotes})),
        check=BY_REVIEWER,
        confidence_score=100,
        change="new" if analysis_of(job).report.reissue else None,
        disciplines=tuple(dict.fromkeys(filter(None, (discipline_of(q.sheet or "") for q in quotes)))),
        sheets=tuple(dict.fromkeys(q.sheet_name for q in quotes)),
        evidence=tuple(quotes),
        verification=verification_of(QuoteVerdict(verdict="confirmed" if e else "unchecked") for e in exact),
        **dict(wording),
    )
