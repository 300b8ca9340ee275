"""What a returned file would do to a job as it stands, for this user. It changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import TextChoices
from django.utils.text import Truncator

from pipeline.model import limits
from pipeline.model.digest import digest
from pipeline.model.finding import Evidence
from pipeline.model.geometry import Box
from pipeline.report.wording import REASON_CODES
from review.accounts.access import Right, can
from review.accounts.models import User
from review.amend.findings import QUOTE_LENGTH, PageBox, own_fingerprint, quotes_at
from review.amend.markups.returned import Answered, OwnMark, Reply, Returned
from review.amend.pages_read import entry_at, lines_at, words_under
from review.decisions.corrections import PASSAGE_LENGTH
from review.decisions.decide import DecisionInput, is_override
from review.errors import Invalid, WrongState
from review.items.listing import review_items
from review.items.locking import expect_free_for
from review.items.models import OPEN, Choice, Decision, ItemStatus, ReviewItem
from review.jobs.models import Job, JobStatus

#: The event that records which marks an item took in.
TAKEN = "markup_taken"
CHOICES: dict[str, str] = {"Accepted": Choice.CONFIRM, "Rejected": Choice.REJECT}
TITLE_LENGTH = 120
#: A PDF has nowhere to say either. The reviewer corrects them as on any finding.
GRADE = {"severity": "medium", "category": "detail_gap"}


class Outcome(TextChoices):
    CONFIRM = "confirm"
    REJECT = "reject"
    ADD = "add", "Add a finding"
    UNCHANGED = "unchanged", "No change"
    LEFT = "left", "Left out"


@dataclass
class Entry:
    """One of our findings, or one mark of the reviewer's."""

    outcome: str
    title: str
    sheets: list[str]
    authors: list[str]
    #: Why nothing happens, or what else does.
    note: str = ""
    comment: str = ""
    item: ReviewItem | None = None
    #: To be recorded, so that these marks are taken in once.
    keys: Sequence[str] = ()
    decision: DecisionInput | None = None
    spots: Sequence[PageBox] = ()
    quotes: Sequence[Evidence] = ()
    wording: dict[str, Any] = field(default_factory=dict)

    @property
    def issue_id(self) -> str | None:
        return self.item.finding.issue_id if self.item and self.item.finding else None

    @property
    def reason_code(self) -> str:
        return self.decision.reason_code if self.decision else ""


@dataclass
class Plan:
    file: str
    entries: list[Entry]

    @property
    def counts(self) -> dict[str, int]:
        return {outcome: sum(one.outcome == outcome for one in self.entries) for outcome in Outcome.values}

    @property
    def changes(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.decision or entry.spots]

    @property
    def token(self) -> str:
        """Differs once the same file would do something else."""
        return digest(*(repr((one.decision, one.spots, one.note)) for one in self.changes))


def plan_for(job: Job, user: User, returned: Returned) -> Plan:
    items = {item.finding.issue_id: item for item in review_items(job) if item.finding}
    taken = _taken(job, {item.pk: item for item in items.values()})
    twins = {item.finding.fingerprint: item for item in items.values() if item.finding}
    entries = [_answer(job, user, one, items.get(one.issue_id), taken) for one in returned.answered]
    seen: set[str] = set()
    entries += (_own(job, mark, taken, twins, seen) for mark in returned.own)
    return Plan(returned.file, entries)


def _taken(job: Job, items: dict[int, ReviewItem]) -> dict[str, ReviewItem]:
    """The marks that earlier uploads took in. One whose decision was undone can be taken in again."""
    standing = {decision.pk for item in items.values() for decision in item.history}
    return {
        key: items[item_id]
        for item_id, detail in job.events.filter(kind=TAKEN).values_list("item", "detail")
        if item_id in items and detail["decision"] in standing
        for key in detail["marks"]
    }


def _answer(
    job: Job, user: User, answered: Answered, item: ReviewItem | None, taken: dict[str, ReviewItem]
) -> Entry:
    states = [state for state in answered.states if state.state in CHOICES]
    entry = Entry(
        Outcome.LEFT,
        item.payload.title if item else answered.issue_id,
        sheets=list(item.payload.sheets) if item else [],
        authors=_authors([*answered.states, *answered.replies]),
        comment=_comment(answered.replies),
        item=item,
    )
    if item is None:
        entry.note = "This job has no such finding."
    elif not states:
        set_to = " and ".join(sorted({state.state for state in answered.states}))
        entry.note = f"The state {set_to} decides nothing." if set_to else "A reply alone decides nothing."
    elif len({state.state for state in states}) > 1:
        each = dict.fromkeys(f"{one.state} on {one.sheet}{_by(one.author)}" for one in states)
        entry.note = f"Its marks disagree: {', '.join(each)}."
    else:
        keys = [state.key for state in states]
        reply = [digest(answered.issue_id, states[0].state, entry.comment)] if entry.comment else []
        fresh = any(key not in taken for key in keys)
        entry.keys = [key for key in (*keys, *reply) if key not in taken]
        _weigh(entry, job, user, item, CHOICES[states[0].state], fresh=fresh)
    return entry


def _weigh(entry: Entry, job: Job, user: User, item: ReviewItem, choice: str, *, fresh: bool) -> None:
    """`fresh`: at least one of its states was not in an earlier upload."""
    latest = item.latest if item.decided else None
    agreeing = latest if latest and latest.decision == choice else None
    # A reply that was written later still reaches one's own decision, until that is published.
    reworded = (
        agreeing
        and entry.keys
        and job.in_review
        and not is_override(item, user)
        and entry.comment not in ("", agreeing.comment)
    )
    if not reworded and (agreeing or not fresh):
        entry.outcome = Outcome.UNCHANGED
        entry.note = (
            f"It is already {_standing(agreeing)}." if agreeing else "An earlier upload took this in."
        )
        entry.keys = entry.keys if agreeing else ()
    elif obstacle := _obstacle(job, user, item):
        entry.note, entry.keys = obstacle, ()
    else:
        entry.outcome = choice
        reason = (agreeing and agreeing.reason_code) or "other"
        entry.decision = DecisionInput(
            review_item_id=item.review_item_id,
            decision=choice,
            reason_code=(_reason(entry.comment) or reason) if choice == Choice.REJECT else "",
            comment=entry.comment,
        )
        if agreeing:
            entry.note = "Only its comment is new."
        elif latest:
            verb = "overrides" if is_override(item, user) else "replaces"
            entry.note = f"It was {_standing(latest)}. This {verb} that."


def _obstacle(job: Job, user: User, item: ReviewItem) -> str:
    """What `decide` would refuse. One such item must not cost the reviewer all the others."""
    try:
        expect_free_for(item, user)
    except PermissionDenied:
        return "It is escalated, so a senior moderator decides it."
    except WrongState:
        return f"{item.holder} is reviewing it." if item.holder else "It closed when a sheet was corrected."
    now = f"It is {_standing(item.latest)}." if item.latest else "It is closed."
    if is_override(item, user) and not can(user, Right.OVERRIDE):
        return f"{now} Only a senior moderator can override that."
    closed = item.status not in (*OPEN, ItemStatus.AUTO_CLOSED)
    if job.status == JobStatus.DONE and closed and not can(user, Right.OVERRIDE):
        return f"{now} That is published, so it takes a flag or a senior moderator to change it."
    return ""


def _standing(decision: Decision) -> str:
    state = {"unsure": "marked unsure"}.get(decision.review_state, decision.review_state)
    return f"{state} by {'a precedent' if decision.automatic else decision.reviewer}"


def _reason(comment: str) -> str:
    """The reason that the reply starts with, by its code or its words."""
    said = " ".join(comment[:200].casefold().replace("_", " ").split())
    named = (
        code
        for code, words in REASON_CODES.items()
        if said.startswith((code.replace("_", " "), words.casefold()))
    )
    return next(named, "")


def _comment(replies: Sequence[Reply]) -> str:
    several = len({reply.author for reply in replies}) > 1
    lines = (f"{one.author}: {one.text}" if several and one.author else one.text for one in replies)
    return Truncator("\n".join(lines)).chars(PASSAGE_LENGTH)


def _authors(written: Sequence[Any]) -> list[str]:
    return list(dict.fromkeys(one.author for one in written if one.author))


def _by(author: str) -> str:
    return f" by {author}" if author else ""


def _own(
    job: Job, mark: OwnMark, taken: dict[str, ReviewItem], twins: dict[str, ReviewItem], seen: set[str]
) -> Entry:
    said = "\n".join(filter(None, (mark.text, _comment(mark.replies))))
    unworded = f"{mark.kind.capitalize()} on {mark.sheet}"
    title = Truncator(" ".join(said.partition("\n")[0].split()) or unworded).chars(TITLE_LENGTH).strip()
    entry = Entry(Outcome.LEFT, title, [mark.sheet], _authors([mark, *mark.replies]), note=mark.no_finding)
    entry.item = next((taken[key] for key in mark.keys if key in taken), None)
    if entry.item is None and not mark.no_finding:
        try:
            whole = _on_sheet(job, mark)
            spots = [_quotable(job, spot) for spot in whole]
            quotes = quotes_at(job, spots)
        except Invalid as refusal:
            entry.note = str(refusal)
            return entry
        fingerprint = own_fingerprint(title, quotes)
        entry.item = twins.get(fingerprint)
        if fingerprint in seen:
            entry.note = "The file has this mark twice."
        elif entry.item is None:
            seen.add(fingerprint)
            entry.outcome, entry.spots, entry.quotes, entry.keys = Outcome.ADD, spots, quotes, mark.keys
            description = Truncator(said or f"This place on {mark.sheet} was marked in review.")
            entry.comment = description.chars(PASSAGE_LENGTH)
            entry.wording = {"title": title, "description": entry.comment, **GRADE}
            if spots != whole:
                entry.note = f"It holds over {QUOTE_LENGTH:,} characters, so only its upper part is quoted."
    if entry.item:
        entry.outcome, entry.note = Outcome.UNCHANGED, "It has been added already."
    return entry


def _on_sheet(job: Job, mark: OwnMark) -> list[PageBox]:
    sheet = entry_at(job, mark.place, mark.page)
    # A page that could not be read has no known size.
    paper = Box(0, 0, sheet.width or limits.PAGE_SIDE.most, sheet.height or limits.PAGE_SIDE.most)
    boxes = dict.fromkeys(box.within(paper).rounded() for box in mark.boxes)
    if not (inside := [box for box in boxes if min(box.width, box.height) > 0]):
        raise Invalid("It lies outside the sheet.")
    return [PageBox(mark.place, mark.page, box) for box in inside]


def _quotable(job: Job, spot: PageBox) -> PageBox:
    """A cloud around a whole schedule keeps its top, where the title and headings are."""
    lines, box = lines_at(job, spot.place, spot.page), spot.box
    while box.height > 1 and len(words_under(box, lines).text) > QUOTE_LENGTH:
        box = box._replace(y1=box.y0 + box.height * 0.8).rounded()
    return spot._replace(box=box)
