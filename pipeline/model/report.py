"""The format of `conflicts.json`. Fields may be added with a default, never renamed or removed."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from pipeline.model.addenda import AddendumItem
from pipeline.model.checklist import RowOutcome
from pipeline.model.config import Mode
from pipeline.model.finding import Evidence, Finding, Record, SuppressedFinding
from pipeline.model.firms import NamedFirm
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef
from pipeline.model.phrases import sheet_name
from pipeline.model.plan_entries import PlanEntry, PlanHint, UnalignedPlan
from pipeline.model.rfi import Amendment, Rfi
from pipeline.model.schedule_entry import Schedule
from pipeline.model.scope_note import ScopeNote
from pipeline.model.sheet import TextSource
from pipeline.model.unchecked_place import UncheckedPlace


class ReviewSummary(Record):
    #: `preliminary` waits for a person. `unreviewed` skipped the gate.
    state: Literal["preliminary", "unreviewed", "reviewed"] = "preliminary"
    required: int = 0
    completed: int = 0
    remaining: int = 0
    total: int = 0


class Summary(Record):
    pipeline_mode: Mode
    agent_status: Literal["needs_review", "done"] = "needs_review"
    review: ReviewSummary = ReviewSummary()
    #: sheets, findings, suppressed, rfis, gaps, and one count for each severity.
    counts: dict[str, int] = {}
    #: Dollars; null where the provider did not say.
    cost_by_stage: dict[str, float | None] = {}
    #: The model of each stage that was called, under the same names.
    models: dict[str, str] = {}
    prompt_versions: dict[str, int] = {}
    #: What applies to the whole run: a repaired file, an absent discipline, no model.
    notes: tuple[str, ...] = ()


class InputFile(Record):
    #: The base name, unique in its set.
    file: str
    sha256: str
    pages: int
    repaired: bool = False
    #: The hash of the repaired copy, which is read in place of a damaged file.
    repaired_sha256: str | None = None
    #: The base names of other files with the same bytes, which were left out.
    duplicates: tuple[str, ...] = ()
    #: The PDFs and ZIPs that are attached to these drawings, and were not read.
    unread_attachments: tuple[str, ...] = ()
    #: Kept from the earlier issue, where only revised sheets were given.
    carried: bool = False
    #: 0 for a file of the last full issue, 1 for the first revised sheets laid over it, and so on.
    layer: int = 0

    @property
    def blob(self) -> str:
        return self.repaired_sha256 or self.sha256


class ProjectInput(Record):
    name: str = ""
    #: True for the set that the product draws itself.
    sample: bool = False
    files: tuple[InputFile, ...]


class ProjectFact(Record):
    value: str
    evidence: tuple[Evidence, ...] = ()
    stated_by: Literal["drawings", "submitter", "model"] = "drawings"


class GoverningCode(Record):
    code: str
    edition: str | None = None
    evidence: tuple[Evidence, ...] = ()
    stated_by: Literal["drawings", "submitter", "model"] = "drawings"


class Jurisdiction(Record):
    place: ProjectFact | None = None
    #: The postal code of the place's state, where it is in the US.
    state: str | None = None
    codes: tuple[GoverningCode, ...] | None = None


class ProjectIntelligence(Record):
    occupancy: ProjectFact | None = None
    construction_type: ProjectFact | None = None
    #: `yes` or `no`.
    sprinklered: ProjectFact | None = None
    #: `house` or `commercial`.
    use: ProjectFact | None = None
    levels: tuple[str, ...] = ()
    disciplines: tuple[str, ...] = ()


class UnreadPart(Record):
    reason: str
    box: Box | None = None


class SheetEntry(Record):
    file: str
    page: int
    number: str | None
    title: str | None
    discipline: str | None
    revision: str | None
    text_source: TextSource
    width: float = 0
    height: float = 0
    unread: tuple[UnreadPart, ...] = ()
    #: Which of `number` and `title` a model found in the sheet's text. The checks did not use them.
    found_by_model: tuple[str, ...] = ()
    #: Of what the page draws, whatever file holds it. Null where the page is too damaged to tell.
    content_hash: str | None = None
    #: It took part in no check.
    superseded: bool = False
    #: It is a page of the specification, and no sheet.
    specification: bool = False
    #: For such a page, the number and title of its section, if it is in one.
    section: str | None = None
    #: For a page of an addendum's letter, which is no sheet, its name: "Addendum 2".
    addendum: str | None = None

    @property
    def is_unread(self) -> bool:
        """Not a word of it was read. A specification's blank page has none."""
        return self.text_source == "none" and (bool(self.unread) or not self.specification)

    @property
    def ref(self) -> PageRef:
        return PageRef(self.file, self.page)

    @property
    def name(self) -> str:
        return sheet_name(self.number, self.file, self.page)


#: How the reason starts where a check skipped nothing, and the set has nothing for it.
NOTHING_TO_EXAMINE = "Nothing to examine"


class CheckCoverage(Record):
    check: str
    status: Literal["ran", "partial", "not_run"]
    #: How many things the check looked at, and what they are: 212 "callouts".
    examined: int = 0
    unit: str = ""
    reason: str | None = None
    #: What it had to work with: "41 door tags, 38 rows".
    saw: str = ""
    #: With `not_run`: it went through the set, and met nothing that it could examine.
    searched: bool = False

    @property
    def skipped_nothing(self) -> bool:
        return self.status == "ran" or (self.searched and (self.reason or "").startswith(NOTHING_TO_EXAMINE))

    @property
    def is_off(self) -> bool:
        return self.status == "not_run" and not self.searched

    @property
    def extent(self) -> str:
        """Such as "212 callouts", or "1 line of text"."""
        if self.examined != 1:
            return f"{self.examined} {self.unit}"
        return "1 " + re.sub(r"s\b( (?:of|to) .*)?", r"\1", self.unit.replace(" and ", " or "))


class BrainDecision(Record):
    """What came of one piece of the model's advice. `refused` is a merge that the code did not allow."""

    action: Literal["ranked", "merged", "refused"]
    fingerprint: str
    #: The fingerprint of the other finding in a merge.
    other: str | None = None
    consequence: int | None = None
    reason: str = ""


class SheetPair(Record):
    old: SheetEntry
    new: SheetEntry


class SheetPairs(Record):
    """The sheets of two issues. Superseded pages are in none of the lists."""

    #: Also those of which it is not known, because one side has no `content_hash`.
    changed: tuple[SheetPair, ...] = ()
    same: tuple[SheetPair, ...] = ()
    added: tuple[SheetEntry, ...] = ()
    absent: tuple[SheetEntry, ...] = ()


class Reissue(SheetPairs):
    """How this issue of the set stands to the one before."""

    previous_name: str = ""
    #: Whether more sheets are left out than given, so that these are taken for the revised ones alone.
    partial: bool = False
    #: The numbers of the sheets that a partial issue, and any partial ones before it, left out.
    left_out: tuple[str, ...] = ()
    #: Rejected findings that this issue does not give. They stay rejected if a later one does.
    rejected: tuple[SuppressedFinding, ...] = ()
    #: The highest number among the RFIs of the earlier issues.
    last_rfi_number: int = 0


class UncheckedFinding(Finding):
    """A finding of an earlier issue that is neither found again nor known to be fixed."""

    #: One sentence: "A200 is not in this issue."
    why_unchecked: str
    #: Its pages, as they were when it was last found.
    on_sheets: tuple[SheetEntry, ...] = ()
    #: What its check said that it had skipped, when it was last found.
    skipped_then: str = ""


class Report(Record):
    format_version: Literal[1] = 1
    #: Finalizing publishes version 1, and each later decision one more.
    version: int = 1
    summary: Summary
    project_input: ProjectInput
    jurisdiction: Jurisdiction = Jurisdiction()
    sheet_index: tuple[SheetEntry, ...] = ()
    project_intelligence: ProjectIntelligence = ProjectIntelligence()
    #: The order of `validated_issues`. One ranked by severity keeps that order in every version.
    ranked_by: Literal["severity", "exposure"] = "severity"
    validated_issues: tuple[Finding, ...] = ()
    suppressed_issues: tuple[SuppressedFinding, ...] = ()
    fixed_issues: tuple[Finding, ...] = ()
    #: Earlier findings that could not be looked at again. Their ids and places are the earlier issue's.
    unchecked_issues: tuple[UncheckedFinding, ...] = ()
    #: Null without a previous issue.
    reissue: Reissue | None = None
    rfis: tuple[Rfi, ...] = ()
    coverage: tuple[CheckCoverage, ...] = ()
    #: The tables, tags and pictures that no check used, in the order of the sheets.
    unchecked_places: tuple[UncheckedPlace, ...] = ()
    plans: tuple[PlanEntry, ...] = ()
    unaligned_plans: tuple[UnalignedPlan, ...] = ()
    plan_hints: tuple[PlanHint, ...] = ()
    schedules: tuple[Schedule, ...] = ()
    #: The design firms that the sheets name, for a project's directory.
    firms: tuple[NamedFirm, ...] = ()
    #: The estimator's list, by trade.
    scope_notes: tuple[ScopeNote, ...] = ()
    #: The items of the set's addenda, bulletins and supplemental instructions, in their order.
    addendum_items: tuple[AddendumItem, ...] = ()
    #: How each row ended in the run: a firm's own, then the built-in ones.
    checklist: tuple[RowOutcome, ...] = ()
    brain_decisions: tuple[BrainDecision, ...] = ()
    #: Oldest first, from version 2 to this one.
    amendments: tuple[Amendment, ...] = ()

    @property
    def sheets(self) -> list[SheetEntry]:
        return [entry for entry in self.sheet_index if not entry.specification and not entry.addendum]

    @property
    def letters(self) -> list[list[SheetEntry]]:
        """The pages of each addendum's letter."""
        pages = (entry for entry in self.sheet_index if entry.addendum and not entry.superseded)
        return [list(run) for _, run in groupby(pages, key=lambda entry: (entry.file, entry.addendum))]

    @property
    def specification(self) -> list[list[SheetEntry]]:
        """The pages of each section, and each run of pages that is in none, as they are bound."""
        pages = sorted((entry for entry in self.sheet_index if entry.specification), key=lambda e: e.ref)
        return [list(run) for _, run in groupby(pages, key=lambda e: (e.file, e.section, e.superseded))]

    @property
    def all_findings(self) -> tuple[Finding, ...]:
        return (*self.validated_issues, *self.suppressed_issues)

    def with_findings(self, findings: Sequence[Finding]) -> Report:
        """These in place of its own, each in the list where it belongs."""
        kept = tuple(f for f in findings if not isinstance(f, SuppressedFinding))
        suppressed = tuple(f for f in findings if isinstance(f, SuppressedFinding))
        return self.model_copy(update={"validated_issues": kept, "suppressed_issues": suppressed})

    def last_amendments(self) -> dict[str, Amendment]:
        """By `issue_id`."""
        return {amendment.issue_id: amendment for amendment in self.amendments if amendment.issue_id}

    def notices(self, rfi: Rfi) -> list[Amendment]:
        """The later decisions that bear on it."""
        return [
            made for made in self.amendments if (made.rfi_id, made.issue_id) == (rfi.rfi_id, rfi.issue_id)
        ]

    def held_back(self) -> list[Finding]:
        """The kept findings that have no RFI because of an open question."""
        drafted = {rfi.issue_id for rfi in self.rfis if rfi.status != "withdrawn"}
        return [f for f in self.validated_issues if f.is_held_back and f.issue_id not in drafted]

    def rfis_by_number(self) -> dict[str, list[Rfi]]:
        """Each RFI as it goes out: one entry, or the lines of a clean-up list."""
        entries: dict[str, list[Rfi]] = {}
        for rfi in self.rfis:
            entries.setdefault(rfi.rfi_id, []).append(rfi)
        return entries

    def by_fingerprint(self) -> dict[str, Finding]:
        """Of findings that share a fingerprint, the one that stands for the others."""
        originals = (f for f in self.suppressed_issues if f.suppressed.merged_into != f.fingerprint)
        return {finding.fingerprint: finding for finding in (*originals, *self.validated_issues)}
