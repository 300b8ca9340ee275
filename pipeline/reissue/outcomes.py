"""What became of an earlier finding that this issue's analysis did not give again."""

import re
from dataclasses import dataclass
from functools import cached_property

from pipeline.checks.catalogue import reissue_rule
from pipeline.checks.gaps import NO_OCR, READ_SHEETS
from pipeline.checks.look_up import verification_of
from pipeline.checks.on_labels import RESTS
from pipeline.checks.reissue_rule import BY_EYE, LaterIssue
from pipeline.checks.scope import scope_required
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.finding import Evidence, Finding
from pipeline.model.report import CheckCoverage, Reissue, Report, SheetEntry, SheetPair, UncheckedFinding
from pipeline.model.sheet_number import PATTERN, folded
from pipeline.reissue.absence import lacking_sheets
from pipeline.reissue.fixes import still_disagree, why_not_fixed
from pipeline.reissue.quotes import QuotedPlace, Rereader, is_on
from pipeline.reissue.sheets import in_force, is_same, pair_sheets

PARTLY_FIXED = "Some of these places have changed since. Those that are quoted here still disagree."


@dataclass(frozen=True)
class ReissueOutcome:
    """With neither field, the finding is fixed."""

    #: The finding at its places in this issue, where it is still open.
    carried: Finding | None = None
    why_unchecked: str | None = None


@dataclass(frozen=True)
class IssuePair:
    report: Report
    previous: Report
    reissue: Reissue
    drawings: DrawingSet

    def outcome_of(self, finding: Finding) -> ReissueOutcome:
        pairs = []
        for sheet in self.sheets_of(finding):
            if not (now := self._now(finding, sheet)):
                return ReissueOutcome(why_unchecked=f"{sheet.name} is not in this issue.")
            pairs.append(SheetPair(old=sheet, new=now))
        by_rule = not finding.model and finding.check in self._coverage.keys() | self._earlier_coverage.keys()
        rule = reissue_rule(finding.check) if by_rule else BY_EYE
        places = self._rereader.places(finding.evidence, pairs, rule)
        if rule.by_eye:
            stands = all(p.state == "stands" for p in places) and bool(places or all(map(is_same, pairs)))
        else:
            stands = rule.same_figures and still_disagree(places) and not self._is_off(finding)
        if stands:
            return ReissueOutcome(carried=carried(finding, places, pairs))
        why = self._unread(finding, pairs)
        if by_rule and not self._took_its_check_with_it(finding, places):
            why = why or self._unexamined(finding)
        own = [self._rereader.sheet(pair.new) for pair in pairs if not is_same(pair) or _merged(pair, pairs)]
        later = LaterIssue(finding, self.drawings, [*map(self._rereader.sheet, self._revised), *own], own)
        if not later.revised:
            why = why or "It was not found again, though the sheets that it quotes have not changed."
        return ReissueOutcome(
            why_unchecked=why or why_not_fixed(places, rule, later) or self._unjudged(finding)
        )

    def sheets_of(self, finding: Finding) -> list[SheetEntry]:
        """The pages that it quotes or names, as they were when it was last found."""
        if isinstance(finding, UncheckedFinding):
            return list(finding.on_sheets)
        index = self.previous.sheet_index
        quoted = [s for s in index if any(is_on(quote, s) for quote in finding.evidence)]
        named = set(finding.sheets) - {sheet.name for sheet in quoted}
        return quoted + [sheet for sheet in in_force(index) if sheet.name in named]

    def skipped_then(self, finding: Finding) -> str:
        if isinstance(finding, UncheckedFinding):
            return finding.skipped_then
        coverage = self._earlier_coverage.get(finding.check)
        return (coverage and coverage.reason) or ""

    def _now(self, finding: Finding, sheet: SheetEntry) -> SheetEntry | None:
        """The sheet in this issue. Of two with one number and title, the one that is left stands for both."""
        pairs = self.reissue
        if isinstance(finding, UncheckedFinding):
            found = pair_sheets(self.sheets_of(finding), self.report.sheet_index)
            pairs = Reissue(**dict(found))
        now = next((pair.new for pair in (*pairs.same, *pairs.changed) if pair.old == sheet), None)
        if self.reissue.partial:
            # Among a few sheets, a like title is too little to say that one was renumbered.
            return now if now and folded(now.number or "") == folded(sheet.number or "") else None
        twins = (s for s in self._in_force if (s.number, s.title) == (sheet.number, sheet.title))
        return now or next((twin for twin in twins if twin.number), None)

    def _unjudged(self, finding: Finding) -> str | None:
        stage = self._coverage.get("agent.conflict" if finding.check == "critic" else "agent.specialist")
        if finding.model and not (stage and stage.skipped_nothing):
            return "What it quotes has changed, but no model judged all of this issue."
        labels = self._coverage.get("agent.label")
        if RESTS in finding.description and not (labels and labels.skipped_nothing and _was_labelled(labels)):
            return "It rested on a model's label, which this issue does not have."
        return None

    def _unread(self, finding: Finding, pairs: list[SheetPair]) -> str | None:
        ways = {quote.read_by for quote in finding.evidence}
        reading, extraction = self._coverage.get(READ_SHEETS), self._coverage.get("agent.extract")
        if "ocr" in ways and reading and NO_OCR in (reading.reason or ""):
            return "It was read by OCR, which was switched off."
        if "vision" in ways and not (extraction and extraction.skipped_nothing):
            return "A model read it from a picture, and did not read all pictures this time."
        for pair in pairs:
            old, new = pair.old, pair.new
            if new.text_source == "none":
                return f"{new.name} could not be read."
            if self._rereader.sheet(new).faults:
                return f"{new.name} could not be read whole."
            if old.text_source == "text" != new.text_source:
                return f"{new.name} no longer has exact text, so it may have been misread."
            for quote in (quote for quote in finding.evidence if is_on(quote, old)):
                if _hidden(quote, new) and (quote.read_by != "text" or not _hidden(quote, old)):
                    return f"That part of {new.name} was not read."
        return None

    def _is_off(self, finding: Finding) -> bool:
        coverage = self._coverage.get(finding.check)
        return coverage is None or coverage.is_off

    def _took_its_check_with_it(self, finding: Finding, places: list[QuotedPlace]) -> bool:
        """Striking out a set's only stair note fixes it, and leaves the stair check nothing to examine."""
        coverage = self._coverage.get(finding.check)
        idle = coverage and coverage.is_off and (coverage.reason or "").startswith("No ")
        return bool(idle) and all(place.changed for place in places)

    def _unexamined(self, finding: Finding) -> str | None:
        coverage = self._coverage.get(finding.check)
        if coverage is None or coverage.is_off:
            return f"Its check did not run. {(coverage and coverage.reason) or ''}".strip()
        if finding.check == scope_required.CHECK.id:
            return self._undecided(finding)
        if coverage.skipped_nothing:
            return None
        # What the check also skipped when it gave this finding cannot be why it gives it no longer.
        before = _uncounted(self.skipped_then(finding))
        marks = (quote.source_text for quote in finding.evidence)
        own = lacking_sheets(finding) or set(map(folded, (*finding.sheets, *marks)))
        for sentence in re.split(r"(?<=\.) (?=[A-Z])", coverage.reason or ""):
            named = set(map(folded, re.findall(rf"\b{PATTERN}\b", sentence)))
            about_others = named and named.isdisjoint(own) and not re.search(r"\d more", sentence)
            if sentence and not about_others and _uncounted(sentence) not in before:
                return f"Its check ran only in part. {sentence}"
        return None

    def _undecided(self, finding: Finding) -> str | None:
        row = next((row for row in self.report.checklist if finding.fingerprint in row.fingerprints), None)
        if row is None:
            return "Its row is no longer in the checklist."
        return f"Its row was not checked. {row.reason}" if row.status == "not_checked" else None

    @cached_property
    def _revised(self) -> list[SheetEntry]:
        """A page whose number a reviewer corrected is another sheet than it was."""
        renumbered = (pair for pair in self.reissue.same if pair.old.number != pair.new.number)
        return [*(pair.new for pair in (*self.reissue.changed, *renumbered)), *self.reissue.added]

    @cached_property
    def _rereader(self) -> Rereader:
        unread = [s for s in self._revised if s.text_source == "none" or not all(p.box for p in s.unread)]
        return Rereader(self.drawings, self._revised, unread)

    @cached_property
    def _in_force(self) -> list[SheetEntry]:
        return in_force(self.report.sheet_index)

    @cached_property
    def _coverage(self) -> dict[str, CheckCoverage]:
        return {entry.check: entry for entry in self.report.coverage}

    @cached_property
    def _earlier_coverage(self) -> dict[str, CheckCoverage]:
        return {entry.check: entry for entry in self.previous.coverage}


def carried(finding: Finding, places: list[QuotedPlace], pairs: list[SheetPair]) -> Finding:
    """The finding with the quotes that stand, at their places in this issue."""
    kept = [n for n, place in enumerate(places) if place.state == "stands"]
    quotes = tuple(places[n].quote for n in kept)
    unquoted = (pair for pair in pairs if not any(is_on(quote, pair.old) for quote in finding.evidence))
    names = [*(q.sheet_name for q in quotes), *(pair.new.name for pair in unquoted)]
    fields: dict[str, object] = {"evidence": quotes, "sheets": tuple(dict.fromkeys(names))}
    if len(kept) < len(places):
        verdicts = (verdict for n, verdict in enumerate(finding.verification.verdicts) if n in kept)
        fields["verification"] = verification_of(verdicts)
        fields["description"] = f"{finding.description.removesuffix(f' {PARTLY_FIXED}')} {PARTLY_FIXED}"
    return finding.model_copy(update=fields)


def _was_labelled(labels: CheckCoverage) -> bool:
    """Whether a model labelled something again, or was left nothing to label."""
    return bool(labels.saw) or labels.searched


def _merged(pair: SheetPair, pairs: list[SheetPair]) -> bool:
    return sum(other.new == pair.new for other in pairs) > 1


def _uncounted(words: str) -> str:
    return re.sub(r"(?<= )[\d,]+(?= )", "", words)


def _hidden(quote: Evidence, sheet: SheetEntry) -> bool:
    return any(part.box is None or part.box.gap(quote.box) == 0 for part in sheet.unread)
