"""What a check is, and how it words a finding."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from pipeline.checks.reissue_rule import ReissueRule
from pipeline.facts.use import Used, UsedBoxes, used_boxes
from pipeline.link.linked_set import LinkedSet
from pipeline.model.analysis import CleanScope
from pipeline.model.checklist import RowOutcome
from pipeline.model.digest import digest
from pipeline.model.finding import Category, Evidence, Finding, Severity, Stage
from pipeline.model.identity import make_fingerprint
from pipeline.model.plan_entries import PlanHint
from pipeline.model.report import NOTHING_TO_EXAMINE, CheckCoverage
from pipeline.model.sheet_number import discipline_of
from pipeline.model.unchecked_place import UncheckedPlace


@dataclass(frozen=True)
class CheckResult:
    findings: list[Finding]
    coverage: CheckCoverage
    clean: list[CleanScope] = field(default_factory=list)
    used: UsedBoxes = field(default_factory=list)
    places: list[UncheckedPlace] = field(default_factory=list)
    hints: list[PlanHint] = field(default_factory=list)
    checklist: list[RowOutcome] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Check:
    """A pure function from the read set to findings, and all that the rest of the program knows of it."""

    #: Part of every fingerprint, so it never changes.
    id: str
    #: What people read in place of the id.
    name: str
    run: Callable[[LinkedSet], CheckResult]
    #: What it counts in `coverage`: "callouts".
    unit: str
    #: Of its findings, unless one gives its own. The category also says how a misreading lowers them.
    category: Category
    severity: Severity
    stage: Stage = "conflict"
    #: Whether a drafter can mend its findings without a design decision.
    cleanup: bool = False
    #: Whether it asks for aligned plans. The other checks run while those are being fitted.
    uses_frames: bool = False
    #: Its place in `coverage` and in the manual. Checks that give none come last, by id.
    position: float = math.inf
    #: For the manual, in Markdown: what the set must have, an example, and what it does not find.
    needs: str
    finds: str
    limits: str = ""
    #: For the manual: what it does differently on text that OCR read.
    under_ocr: str = ""
    #: An RFI's proposed answer, where no model gives one. It must not pick a side.
    proposal: str = ""
    reissue: ReissueRule = field(default_factory=ReissueRule)

    def finding(
        self,
        *,
        subject: str,
        attribute: str = "",
        members: Iterable[tuple[str, str]] = (),
        values: Iterable[str],
        confidence: int,
        title: str,
        description: str,
        question: str,
        evidence: Sequence[Evidence],
        location: str = "",
        target: str = "",
        severity: Severity | None = None,
        category: Category | None = None,
    ) -> Finding:
        """`subject` and `attribute` name the cause, and must hold no value, box, file or wording.

        A finding about several things gives as `members` the subject and attribute that each would have
        alone, so that it is still known when some of them are mended.
        """
        own = self._fingerprint(subject, attribute)
        numbers = [quote.sheet for quote in evidence if quote.sheet]
        return Finding(
            fingerprint=own,
            merged_fingerprints=tuple(sorted({self._fingerprint(*member) for member in members} - {own})),
            evidence_hash=digest(*sorted(set(values))),
            check=self.id,
            source_stage=self.stage,
            category=category or self.category,
            severity=severity or self.severity,
            confidence_score=confidence,
            drafting=self.cleanup,
            title=title,
            description=description,
            question=question,
            location=location,
            target=target,
            disciplines=tuple(dict.fromkeys(filter(None, map(discipline_of, numbers)))),
            sheets=tuple(dict.fromkeys(q.sheet_name for q in evidence)),
            evidence=tuple(evidence),
        )

    def _fingerprint(self, subject: str, attribute: str) -> str:
        return make_fingerprint(self.id, subject, attribute)

    def agreed(
        self, *, subject: str, title: str, sheets: tuple[str, ...], evidence: tuple[Evidence, ...]
    ) -> CleanScope:
        """Something that was compared and found to agree, which a moderator may audit."""
        key = f"{self.id}:{subject}"
        return CleanScope(key=key, kind="clean_cluster", title=title, sheets=sheets, evidence=evidence)

    def ran(
        self,
        findings: Iterable[Finding],
        examined: int,
        *,
        skipped: Iterable[str] = (),
        left_out: Iterable[str] = (),
        clean: Iterable[CleanScope] = (),
        saw: str = "",
        used: Iterable[Used] = (),
        places: Iterable[UncheckedPlace] = (),
        hints: Iterable[PlanHint] = (),
        checklist: Iterable[RowOutcome] = (),
    ) -> CheckResult:
        """One sentence for each thing: `skipped` could not be looked at, and `left_out` needs no look.

        `used` is what it compared, and `places` is what it could not. Tables and tags that no check used
        are listed without being named here.
        """
        found, shortfalls = list(findings), list(skipped)
        examined = examined or len(found)
        nothing = [] if examined or shortfalls else [f"{NOTHING_TO_EXAMINE}: no {self.unit} to compare."]
        coverage = CheckCoverage(
            check=self.id,
            status="not_run" if not examined else "partial" if shortfalls else "ran",
            examined=examined,
            unit=self.unit,
            reason=" ".join([*nothing, *shortfalls, *left_out]) or None,
            saw=saw,
            searched=not examined,
        )
        return CheckResult(
            found, coverage, list(clean), used_boxes(used), list(places), list(hints), list(checklist)
        )

    def not_run(self, reason: str) -> CheckResult:
        return CheckResult([], CheckCoverage(check=self.id, status="not_run", unit=self.unit, reason=reason))
