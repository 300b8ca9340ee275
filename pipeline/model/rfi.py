"""The RFIs in `conflicts.json`, and the amendments that revise them."""

from __future__ import annotations

from datetime import datetime
from typing import Literal

from pydantic import Field

from pipeline.model.finding import Evidence, Record, Severity, Touch

RfiStatus = Literal["issued", "revised", "withdrawn"]


class Rfi(Record):
    """What is asked about one finding. The entries of one clean-up list share their `rfi_id`."""

    rfi_id: str
    issue_id: str
    #: `cleanup` is a line in the list for the consultant that `discipline` names.
    kind: Literal["question", "cleanup"] = "question"
    #: True where another job of the project had raised this RFI already.
    carried: bool = False
    subject: str
    #: Each sheet that it is about, with its title.
    references: tuple[str, ...]
    #: The sections of the project manual that it cites, or that specify its work.
    specification: tuple[str, ...] = Field(default=(), exclude_if=lambda sections: not sections)
    background: str
    #: What each sheet says. Their crops are the RFI's pictures.
    evidence: tuple[Evidence, ...]
    question: str
    #: A model's suggestion, which no person has checked.
    proposed_answer: str | None = None
    #: The model that worded it. Null for a plain draft.
    model: str | None = None
    discipline: str | None
    priority: Severity
    review_state: Literal["unreviewed", "confirmed", "unsure", "clarified"]
    #: The report's `amendments` say why it was revised or withdrawn. Its wording stays as it was issued.
    status: RfiStatus = "issued"
    #: The version of the report that first held it.
    issued_in: int = 1
    #: Its finding's: the addenda's items to read before it is sent.
    addenda: tuple[Touch, ...] = Field(default=(), exclude_if=lambda touches: not touches)


class Change(Record):
    """One field of a finding, in words. Of `evidence`, only the quotes that were removed and added."""

    field: str
    before: str
    after: str


Outcome = Literal[
    "confirmed",
    "corrected",
    "rejected",
    "restored",
    "added",
    "clarified",
    "unsure",
    "missed",
    "not_missed",
    "sheet_corrected",
    "found",
    "closed",
    "rechecked",
]


class Amendment(Record):
    """A decision made after publication, and what it changed from the version before."""

    version: int
    #: Null where it is about something that the report lacks.
    issue_id: str | None
    title: str
    outcome: Outcome
    #: "Verified by analyst", unless the analyst was unsure.
    badge: str | None
    analyst: str
    decided_at: datetime
    reason_code: str = ""
    comment: str = ""
    changes: tuple[Change, ...] = ()
    #: The finding's RFI, and whether this issued, revised or withdrew it.
    rfi_id: str | None = None
    rfi_status: RfiStatus | None = None
