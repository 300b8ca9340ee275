"""An item's audit trail, in words."""

from dataclasses import dataclass

from review.accounts.models import User
from review.items.models import ReviewItem
from review.jobs.models import Job, JobEvent, JobStatus
from review.precedents.outcomes import withdrawal_in_words

#: Someone who works alone has no use for these.
CLAIMING = ("claimed", "released", "lapsed")
WORDS = {
    "precedent_restored": "Precedent put back as it was",
    "flagger_asked": "Question about a flag",
    "flagger_replied": "Reply about a flag",
    "lapsed": "Claim lapsed",
    "auto_closed": "Closed at finalization",
    "closed_by_correction": "Closed when a sheet was corrected",
    "opinion_asked": "Second opinion asked for",
    "precedent_gold": "Precedent made gold",
}


@dataclass(frozen=True)
class AuditEntry:
    event: JobEvent
    what: str


def audit_trail(item: ReviewItem, *, in_a_team: bool) -> list[AuditEntry]:
    """Newest first."""
    events = item.events.select_related("actor").exclude(kind__in=() if in_a_team else CLAIMING)
    handed = [event.detail["to"] for event in events if event.kind == "reassigned"]
    people = User.objects.in_bulk(handed)
    return [AuditEntry(event, _in_words(event, item.job, people)) for event in reversed(events)]


def _in_words(event: JobEvent, job: Job, people: dict[int, User]) -> str:
    if event.kind == "auto_closed" and job.status == JobStatus.CANCELLED:
        return "Closed when the job was cancelled"
    if event.kind == "opinion_withdrawn":
        return f"Second opinion was withdrawn: {withdrawal_in_words(event.detail.get('why'))}"
    what = WORDS.get(event.kind, event.kind.replace("_", " ").capitalize())
    if event.kind == "reassigned":
        return f"{what} to {people.get(event.detail['to'], 'a former user')}"
    about = event.detail.get("action") or event.detail.get("choice") or event.detail.get("reason")
    return f"{what} ({about.replace('_', ' ')})" if about else what
