"""Decides one row of a checklist: met, not met, not applicable or not checked."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from textwrap import shorten

from pipeline.checks.references.listings import listings, title_block_evidence
from pipeline.checks.scope.mentions import Mention, mentions, says
from pipeline.checks.scope.row_places import is_sheet_list, photographs, sheets_meant
from pipeline.checks.scope.searched import Search
from pipeline.facts.building import groups_in
from pipeline.link.linked_set import LinkedSet
from pipeline.link.tagging.schedules import trade_of
from pipeline.model.checklist import TOGETHER, ChecklistRow, RowOutcome, RowStatus
from pipeline.model.evidence import cite
from pipeline.model.finding import Evidence
from pipeline.model.old_work import speaks_of_gone_work
from pipeline.model.phrases import counted, listed
from pipeline.model.sheet_number import folded
from pipeline.model.trades import work_in

APPLIES, MEETS, BREAKS, DENIES, REMOVES, LIFTS = (
    "makes it apply",
    "meets it",
    "must not appear",
    "denies it",
    "removes it or leaves it out",
    "lifts it",
)
MOST_QUOTES, MOST_BREAKS, MOST_WORDS = 3, 30, 6
NEEDS_A_MODEL = "It is in free words, which only a model can check, and none did."
#: Letters of a note that a reason repeats.
QUOTED = 200


def decide(row: ChecklistRow, drawings: LinkedSet) -> RowOutcome:
    if row.severity == "off":
        return _outcome(row, "not_checked", "It is switched off.")
    if row.in_words:
        return _outcome(row, "not_checked", NEEDS_A_MODEL)
    fits = _fits_building(row.building, drawings)
    if fits is False:
        return _outcome(row, "not_applicable", f"The building is not {' or '.join(row.building)}.")
    applies: list[Evidence] = []
    if row.when:
        within = sheets_meant(drawings, row.when_on)
        applies = _firsts(_meant(drawings, row, row.when, row.when_on, APPLIES), MOST_QUOTES)
        if not applies and within.obstacle:
            return _outcome(
                row, "not_checked", f"Nothing that was read makes it apply, but {within.obstacle}."
            )
        if not applies:
            return _outcome(row, "not_applicable", f"Nothing says {_any(row.when)}.", searched=within)
    if lifted := _firsts(_meant(drawings, row, row.unless, (), LIFTS), 1):
        return _outcome(row, "not_applicable", f"{lifted[0].sheet_name} lifts it.", lifted)
    outcome = _applied(row, drawings, applies)
    if fits is None and outcome.status == "not_met":
        why = f"The set does not say whether the building is {' or '.join(row.building)}."
        return _outcome(row, "not_checked", why, applies)
    return outcome


def _applied(row: ChecklistRow, drawings: LinkedSet, applies: list[Evidence]) -> RowOutcome:
    within = sheets_meant(drawings, row.where)
    if breaks := list(islice(_meant(drawings, row, row.must_not, row.where, BREAKS), MOST_BREAKS)):
        sheets = listed(list(dict.fromkeys(quote.sheet_name for quote in breaks)))
        why = f"On {sheets}, the drawings say “{shorten(breaks[0].source_text, QUOTED, placeholder='…')}”."
        return _outcome(row, "not_met", why, [*breaks, *applies])
    denials: list[Evidence] = []
    if is_sheet_list(row.where):
        meets = _firsts(_titled(drawings, row.must, MEETS), 1)
    else:
        meets, denials = _answers(row, _within(mentions(drawings, row.must), within))
    if meets and not row.must_not:
        return _outcome(row, "met", f"Found on {meets[0].sheet_name}.", meets)
    sought = row.must if row.must and not meets else row.must_not
    if within.obstacle:
        return _outcome(
            row, "not_checked", f"Nothing that was read says {_any(sought)}, but {within.obstacle}.", applies
        )
    silent = "is titled" if is_sheet_list(row.where) else "says"
    none = f"Of {counted(len(within.sheets), 'sheet')} searched, none {silent} {_any(sought)}"
    if meets or not row.must:
        return _outcome(row, "met", f"{none}.", meets or applies[:1], within)
    how = {DENIES: "to deny it", REMOVES: "of work that is removed or not in the contract"}
    but = f", except {' or '.join(dict.fromkeys(how[quote.role] for quote in denials))}" if denials else ""
    return _outcome(row, "not_met", f"{none}{but}.", [*applies, *denials], within)


def _answers(row: ChecklistRow, said: Iterable[Mention]) -> tuple[list[Evidence], list[Evidence]]:
    """The quote that meets the row, or else those that have its words and do not."""
    asked = ". ".join((row.name, *row.when, *row.must, *row.where))
    about_removal = speaks_of_gone_work(asked) or any(work.division == "02" for work in work_in(asked))
    against = []
    for mention in said:
        if mention.is_denied:
            against.append(_cite(mention, DENIES))
        elif mention.is_abbreviation:
            continue
        elif mention.is_gone and not about_removal:
            against.append(_cite(mention, REMOVES))
        else:
            return [_cite(mention, MEETS)], []
    return [], _firsts(against, MOST_QUOTES)


def _fits_building(wanted: Sequence[str], drawings: LinkedSet) -> bool | None:
    """None where the set does not say."""
    facts = drawings.facts.intelligence
    answers = []
    for kind in wanted:
        if kind.casefold() in ("house", "commercial"):
            answers.append(facts.use and facts.use.value == kind.casefold())
        else:
            groups = facts.occupancy and groups_in(facts.occupancy.value)
            answers.append(
                any(folded(group).startswith(folded(kind)) for group in groups) if groups else None
            )
    return True if any(answers) or not wanted else None if None in answers else False


def _meant(
    drawings: LinkedSet, row: ChecklistRow, phrases: Sequence[str], places: Sequence[str], role: str
) -> Iterator[Evidence]:
    """Where the set says this of the job itself."""
    if is_sheet_list(places):
        yield from _titled(drawings, phrases, role)
        return
    seen = set()
    for mention in _within(mentions(drawings, phrases), sheets_meant(drawings, places)):
        ignored = role != LIFTS and says(mention.sentence, row.ignore)
        if not (ignored or mention.is_denied or mention.is_in_legend or mention.is_abbreviation):
            quote = _cite(mention, role)
            if quote not in seen:
                seen.add(quote)
                yield quote


def _titled(drawings: LinkedSet, phrases: Sequence[str], role: str) -> Iterator[Evidence]:
    for sheet in drawings.sheets:
        if not sheet.spec and says(f"{trade_of(sheet)}: {sheet.title or ''}", phrases):
            yield from (quote.model_copy(update={"role": role}) for quote in title_block_evidence(sheet)[-1:])
    for listing in listings(drawings):
        if says(listing.title, phrases) and not drawings.find(listing.number):
            yield listing.evidence.model_copy(update={"role": role})


def _within(said: Iterable[Mention], search: Search) -> list[Mention]:
    refs = {sheet.ref for sheet in search.sheets}
    return [mention for mention in said if mention.passage.sheet.ref in refs]


def _cite(mention: Mention, role: str) -> Evidence:
    return cite(mention.passage.sheet, mention.quote, role)


def _firsts(quotes: Iterable[Evidence], most: int) -> list[Evidence]:
    """One a page."""
    found: dict[tuple[str, int], Evidence] = {}
    for quote in quotes:
        found.setdefault((quote.file, quote.page), quote)
        if len(found) == most:
            break
    return list(found.values())


def _any(phrases: Sequence[str]) -> str:
    words = [f"“{phrase.replace(TOGETHER, '” with “')}”" for phrase in phrases]
    if len(words) > MOST_WORDS:
        words[MOST_WORDS - 1 :] = ["the like"]
    return " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def _outcome(
    row: ChecklistRow,
    status: RowStatus,
    reason: str,
    evidence: Sequence[Evidence] = (),
    searched: Search | None = None,
) -> RowOutcome:
    names = tuple(sheet.name for sheet in searched.sheets) if searched else ()
    if searched and (pictured := [sheet.name for sheet in searched.sheets if photographs(sheet)]):
        reason += f" The photographs on {listed(pictured)} were not searched."
    return RowOutcome(row=row, status=status, reason=reason, evidence=tuple(evidence), searched=names)
