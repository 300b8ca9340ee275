"""A schedule that tags or words call for, and that the set does not have."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from pipeline.checks.check import Check, CheckResult
from pipeline.checks.phrases import listed
from pipeline.checks.reissue_rule import LaterIssue, ReissueRule, now_named, scheduled_marks
from pipeline.checks.scope.door_tags import door_tags
from pipeline.checks.scope.schedule_calls import Pointer, is_system, kind_tagged, loose_series, pointers
from pipeline.checks.scope.schedule_kinds import DOORS, ScheduleKind
from pipeline.checks.scope.schedules_held import SchedulesHeld
from pipeline.checks.scope.searched import Home, Search, search
from pipeline.checks.scope.words import any_of
from pipeline.checks.tags import tag_unscheduled
from pipeline.checks.tags.definitions import Definitions
from pipeline.link.tagging.schedules import trade_of
from pipeline.link.tagging.styles import Placed, by_key, tagging_of
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.evidence import cite
from pipeline.model.finding import Evidence, Finding
from pipeline.model.identity import make_fingerprint
from pipeline.model.phrases import counted

#: One mark by itself may be anything.
FEWEST_MARKS = 2


@dataclass
class Wanted:
    """One schedule, and all that calls for it."""

    #: None for a system of tags that could stand for anything.
    kind: ScheduleKind | None
    words: list[Pointer] = field(default_factory=list)
    tags: list[Placed] = field(default_factory=list)

    @property
    def marks(self) -> str:
        return listed(placed.tag.mark for placed in self.tags)

    @property
    def trades(self) -> tuple[str, ...]:
        named = tuple(dict.fromkeys(pointer.trade for pointer in self.words if pointer.trade))
        return named or (self.kind.trades if self.kind else (trade_of(self.tags[0].sheet),))

    def home(self, drawings: DrawingSet) -> Home | None:
        """The sheet whose title promises it. Only tags can show that it is not there in an unread form."""
        if not self.kind or not self.tags:
            return None
        titled = any_of(", ".join(f"{word} schedule" for word in self.kind.words.split(", ") if word)).search
        own = (sheet for sheet in drawings.sheets if not sheet.spec and trade_of(sheet) in self.trades)
        return next((Home(s, any_of(self.kind.words)) for s in own if titled(s.title or "")), None)


def run(drawings: DrawingSet) -> CheckResult:
    words = list(pointers(drawings))
    findings, skipped, used = [], [], []
    for wanted in _lacking(drawings, words):
        searched = search(drawings, wanted.trades, wanted.home(drawings))
        if why := searched.obstacle or _doubt(wanted, searched, drawings):
            what = f"{wanted.kind.name} schedule was found" if wanted.kind else "schedule was found"
            tags = f" for the tags {wanted.marks}" if wanted.tags else ""
            sheets = listed([p.sheet.name for p in wanted.tags] + [p.sheet.name for p in wanted.words])
            skipped.append(f"No {what}{tags} (called for on {sheets}), but {why}.")
        else:
            findings.append(_finding(wanted, searched))
            used += [(placed.sheet, placed.tag.quote) for placed in wanted.tags]
    known = sum(bool(pointer.kind) for pointer in words)
    series = {(trade_of(p.sheet), p.series) for p in tagging_of(drawings).tags if p.series}
    vague = listed(pointer.sheet.name for pointer in words if not pointer.kind)
    left_out = [f"Words on {vague} point to a schedule without saying which, or to one outside the drawings."]
    saw = f"{counted(known, 'pointer')} to a schedule, {len(series)} series of tags"
    return CHECK.ran(
        findings, known + len(series), skipped=skipped, left_out=left_out if vague else (), saw=saw, used=used
    )


def _lacking(drawings: DrawingSet, words: list[Pointer]) -> Iterator[Wanted]:
    tagging, held = tagging_of(drawings), SchedulesHeld(drawings, words)
    # `tag.unscheduled` reports these, because they are drawn like the tags of a schedule that is here.
    strays = tag_unscheduled.judged(drawings).strays
    reported = set(map(kind_tagged, strays.values()))
    wanted: dict[object, Wanted] = {}
    for kind in dict.fromkeys(
        pointer.kind for pointer in words if pointer.kind and pointer.kind not in reported
    ):
        own = [] if held.has(kind) else [pointer for pointer in words if pointer.kind == kind]
        wanted[kind] = Wanted(kind, [pointer for pointer in own if not held.lists(kind, pointer)])
    definitions = Definitions(tagging)
    doors = door_tags(tagging, definitions)
    series = loose_series(tagging, definitions, {*strays, *by_key(doors)})
    for of, tags in ((DOORS, doors), *((kind_tagged(tags), tags) for tags in series)):
        if not tags or (of and held.may_have_unread(of, tags)) or held.has_rows_for(tags):
            continue
        if of or is_system(tags):
            key = of or (trade_of(tags[0].sheet), tags[0].tag.outline)
            wanted.setdefault(key, Wanted(of)).tags += tags
    for each in wanted.values():
        # The tags have shown that a title alone was no schedule, so the words are unanswered too.
        if each.kind and len(by_key(each.tags)) >= FEWEST_MARKS and not held.has_table(each.kind):
            each.words = [p for p in words if p.kind == each.kind and not held.lists(each.kind, p)]
    return (each for each in wanted.values() if each.words or len(by_key(each.tags)) >= FEWEST_MARKS)


def _doubt(wanted: Wanted, searched: Search, drawings: DrawingSet) -> str:
    """A table that was not understood may be the one, unless its title says that it is another."""
    if wanted.kind and wanted.kind.in_manual and not drawings.specification:
        return "it may be in the specification, which was not supplied"
    unread = [
        sheet.name
        for sheet in searched.sheets
        for table in sheet.unread_tables
        if not wanted.kind or "SCHEDULE" not in table.text.upper()
    ]
    return f"a table on {listed(unread)} was not understood" if unread else ""


def _finding(wanted: Wanted, searched: Search) -> Finding:
    kind, words, tags = wanted.kind, wanted.words, wanted.tags
    series = sorted({f"series {p.series} {trade_of(p.sheet)}" for p in tags if p.series})
    name = f"{kind.name} schedule" if kind else "schedule"
    calls = []
    if tags:
        verb = "is" if len(by_key(tags)) == 1 else "are"
        calls.append(f"{wanted.marks} {verb} tagged on {listed(p.sheet.name for p in tags)}.")
    if words:
        said = listed((f'"{pointer.quote.text}"' for pointer in words), 3)
        calls.append(f"Notes on {listed(pointer.sheet.name for pointer in words)} say {said}.")
    few = listed((placed.tag.mark for placed in tags), 5)
    finding = CHECK.finding(
        subject=kind.name if kind else series[0],
        members=((each, "") for each in series),
        values=by_key(tags) or [name],
        confidence=80 if tags and words else 70 if kind else 65,
        title=f"Tags {few} have no {name}"
        if len(by_key(tags)) > 1
        else f"The set has no {name}, though notes call for one",
        description=f"{' '.join(calls)} No schedule or legend answers this, so the drawings do not say "
        f"what to supply. Searched: {searched.names}, and the titles of tables on all other pages.",
        question=f"Please provide the {name}{f' for {wanted.marks}' if tags else ''}, or say where it is.",
        location=wanted.marks or name.capitalize(),
        evidence=[
            *(cite(placed.sheet, placed.tag.quote, "tag") for placed in tags),
            *(cite(pointer.sheet, pointer.quote, name) for pointer in words),
        ],
    )
    # Stored decisions know a series of tags by the fingerprint that `tag.unscheduled` gave it.
    earlier = {make_fingerprint(tag_unscheduled.CHECK.id, each, "") for each in series}
    return finding.model_copy(
        update={"merged_fingerprints": tuple(sorted({*finding.merged_fingerprints, *earlier}))}
    )


def _supplied(quote: Evidence, later: LaterIssue) -> bool:
    """A pointer's role is the name of the schedule that it calls for."""
    if quote.role == "tag":
        return now_named(scheduled_marks)(quote, later)
    words = list(pointers(later.drawings))
    kinds = {
        pointer.kind for pointer in words if pointer.kind and f"{pointer.kind.name} schedule" == quote.role
    }
    return any(map(SchedulesHeld(later.drawings, words).has, kinds))


CHECK = Check(
    id="scope.schedule",
    name="Schedules that are called for and absent",
    run=run,
    unit="pointers and tag series",
    category="missing_element",
    severity="medium",
    position=300,
    needs="All the sheets of the discipline that would hold the schedule",
    finds="Lights are tagged L1 to L5, and there is no luminaire schedule. A detail says BASE AS SCHEDULED, "
    "and there is no finish schedule.",
    limits="For words, any title or legend of the kind counts as the schedule. Tags that are one "
    "letter or a short number are seen only at door swings. Where a sheet is absent or partly unread, "
    "it is a line in coverage. With no index, it takes five sheets of the discipline, with a plan, that "
    "refer to hardly any absent ones, or that include the sheet which is titled for the schedule.",
    proposal="Issue the schedule, or remove what calls for it.",
    reissue=ReissueRule("each", supplied=_supplied),
)
