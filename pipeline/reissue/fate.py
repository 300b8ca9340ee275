"""What became of an earlier finding that this issue's analysis did not give again."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

from pipeline.checks.references.index_revision import left_uncompared
from pipeline.drawing_set import DrawingSet
from pipeline.finding import Evidence, Finding
from pipeline.page import PageRef
from pipeline.reissue.absence import SHEET_LACKING, THING_LACKING, lacking_sheets
from pipeline.reissue.quotes import a_value_changed, look_again
from pipeline.reissue.sheets import in_force, is_same, pair_sheets
from pipeline.report.schema import CheckCoverage, Reissue, Report, SheetEntry, SheetPair, UncheckedFinding
from pipeline.report.wording import sheet_name
from pipeline.sheet_number import PATTERN, discipline_of, folded
from pipeline.waves.gaps import NO_OCR, READ_SHEETS

#: These quote values that differ, so one of the values must change.
DISAGREEMENTS = frozenset(
    {"member.size", "note.value", "room.name", "schedule.value", "grid.spacing", "level.elevation"}
)


@dataclass(frozen=True)
class Fate:
    """With neither field, the finding is fixed."""

    #: The finding at its places in this issue, where it is still open.
    carried: Finding | None = None
    why_unchecked: str | None = None


@dataclass(frozen=True)
class Issues:
    report: Report
    previous: Report
    reissue: Reissue
    drawings: DrawingSet | None

    def fate(self, finding: Finding) -> Fate:
        pairs = []
        for sheet in self.sheets_of(finding):
            if not (now := self._now(finding, sheet)):
                return Fate(why_unchecked=f"{_name(sheet)} is not in this issue.")
            pairs.append(SheetPair(old=sheet, new=now))
        if finding.model or finding.check not in self._coverage.keys() | self._earlier_coverage.keys():
            return self._judged(finding, pairs)
        if why := self._unread(finding, pairs):
            return Fate(why_unchecked=why)
        if self._took_its_check_with_it(finding, pairs):
            return Fate()
        return Fate(why_unchecked=self._unexamined(finding) or self._unexplained(finding, pairs))

    def sheets_of(self, finding: Finding) -> list[SheetEntry]:
        """The pages that it quotes or names, as they were when it was last found."""
        if isinstance(finding, UncheckedFinding):
            return list(finding.on_sheets)
        index = self.previous.sheet_index
        quoted = [s for s in index if any(_is_on(quote, s) for quote in finding.evidence)]
        named = set(finding.sheets) - set(map(_name, quoted))
        return quoted + [sheet for sheet in in_force(index) if _name(sheet) in named]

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

    def _judged(self, finding: Finding, pairs: list[SheetPair]) -> Fate:
        """A model or a person may overlook today what they saw before, so only the sheets can close it."""
        looked = [self._quote_now(quote, pairs) for quote in finding.evidence]
        quotes = [quote for quote in looked if isinstance(quote, Evidence)]
        if len(quotes) == len(looked) and (quotes or all(map(is_same, pairs))):
            names = {_name(pair.old): _name(pair.new) for pair in pairs}
            sheets = tuple(names.get(name, name) for name in finding.sheets)
            return Fate(carried=finding.model_copy(update={"evidence": tuple(quotes), "sheets": sheets}))
        if why := self._unread(finding, pairs):
            return Fate(why_unchecked=why)
        if "gone" not in looked:
            return Fate(why_unchecked="Its sheet changed, and only a person can tell whether that mends it.")
        stage = self._coverage.get(_model_stage(finding))
        if finding.model and not (stage and stage.status == "ran"):
            return Fate(why_unchecked="What it quotes has changed, but no model judged all of this issue.")
        return Fate()

    def _quote_now(self, quote: Evidence, pairs: list[SheetPair]) -> Evidence | str:
        pair = next((pair for pair in pairs if _is_on(quote, pair.old)), None)
        if pair is None:
            return "unknown"
        here = quote.model_copy(
            update={"file": pair.new.file, "page": pair.new.page, "sheet": pair.new.number}
        )
        if is_same(pair):
            return here
        if self.drawings is None:
            return "unknown"
        box = look_again(quote, self.drawings.at(PageRef(here.file, here.page)))
        return box if isinstance(box, str) else here.model_copy(update={"box": box})

    def _unread(self, finding: Finding, pairs: list[SheetPair]) -> str | None:
        ways = {quote.read_by for quote in finding.evidence}
        reading, extraction = self._coverage.get(READ_SHEETS), self._coverage.get("agent.extract")
        if "ocr" in ways and reading and NO_OCR in (reading.reason or ""):
            return "It was read by OCR, which was switched off."
        if "vision" in ways and not (extraction and extraction.status == "ran"):
            return "A model read it from a picture, and did not read all pictures this time."
        for pair in pairs:
            old, new = pair.old, pair.new
            if new.text_source == "none":
                return f"{_name(new)} could not be read."
            if old.text_source == "text" != new.text_source:
                return f"{_name(new)} no longer has exact text, so it may have been misread."
            for quote in (quote for quote in finding.evidence if _is_on(quote, old)):
                if _hidden(quote, new) and (quote.read_by != "text" or not _hidden(quote, old)):
                    return f"That part of {_name(new)} was not read."
        return None

    def _took_its_check_with_it(self, finding: Finding, pairs: list[SheetPair]) -> bool:
        """Striking out a set's only stair note mends it, and leaves the stair check nothing to examine."""
        coverage = self._coverage.get(finding.check)
        idle = coverage and coverage.status == "not_run" and (coverage.reason or "").startswith("No ")
        return bool(idle) and {self._quote_now(quote, pairs) for quote in finding.evidence} == {"gone"}

    def _unexamined(self, finding: Finding) -> str | None:
        coverage = self._coverage.get(finding.check)
        if coverage is None or coverage.status == "not_run":
            return f"Its check did not run. {(coverage and coverage.reason) or ''}".strip()
        # What the check also skipped when it gave this finding cannot be why it gives it no longer.
        before = _uncounted(self.skipped_then(finding))
        own = lacking_sheets(finding) or set(map(folded, (*finding.sheets, finding.location)))
        for sentence in re.split(r"(?<=\.) (?=[A-Z])", coverage.reason or ""):
            named = set(map(folded, re.findall(rf"\b{PATTERN}\b", sentence)))
            about_others = named and named.isdisjoint(own) and not re.search(r"\d more", sentence)
            if sentence and not about_others and _uncounted(sentence) not in before:
                return f"Its check ran only in part. {sentence}"
        return None

    def _unexplained(self, finding: Finding, pairs: list[SheetPair]) -> str | None:
        """A finding also goes away when a fact, a limit or a reading differs. Only a drawing can fix it."""
        if len({pair.new for pair in pairs}) < len(pairs):
            return None
        if self.drawings and (why := _still_drawn(finding, pairs, self.drawings)):
            return why
        if not all(map(is_same, pairs)):
            return None
        if finding.check in SHEET_LACKING:
            if lacking_sheets(finding) <= {folded(sheet.number or "") for sheet in self._in_force}:
                return None
        elif finding.check in THING_LACKING:
            trades = set(finding.disciplines)
            gone = any(discipline_of(sheet.number or "") in trades for sheet in self.reissue.absent)
            if (self.reissue.changed or self.reissue.added) and not gone:
                return None
        return "It was not found again, though the sheets that it quotes have not changed."

    @cached_property
    def _in_force(self) -> list[SheetEntry]:
        return in_force(self.report.sheet_index)

    @cached_property
    def _coverage(self) -> dict[str, CheckCoverage]:
        return {entry.check: entry for entry in self.report.coverage}

    @cached_property
    def _earlier_coverage(self) -> dict[str, CheckCoverage]:
        return {entry.check: entry for entry in self.previous.coverage}


def _still_drawn(finding: Finding, pairs: list[SheetPair], drawings: DrawingSet) -> str | None:
    sheets = {pair.old: drawings.at(PageRef(pair.new.file, pair.new.page)) for pair in pairs}
    if finding.check in DISAGREEMENTS and not any(
        a_value_changed([quote for quote in finding.evidence if _is_on(quote, old)], sheet)
        for old, sheet in sheets.items()
    ):
        return "It was not found again, though each value that it quotes is still on its sheet."
    if left_uncompared(finding, list(sheets.values()), drawings):
        return "The index has gone on to a later issue, and not all of these sheets record the earlier one."
    return None


def _model_stage(finding: Finding) -> str:
    return "agent.conflict" if finding.check == "critic" else "agent.specialist"


def _uncounted(words: str) -> str:
    return re.sub(r"(?<= )[\d,]+(?= )", "", words)


def _name(sheet: SheetEntry) -> str:
    return sheet_name(sheet.number, sheet.file, sheet.page)


def _is_on(quote: Evidence, sheet: SheetEntry) -> bool:
    return (quote.file, quote.page) == (sheet.file, sheet.page)


def _hidden(quote: Evidence, sheet: SheetEntry) -> bool:
    return any(part.box is None or part.box.gap(quote.box) == 0 for part in sheet.unread)
