"""Scopes by subject across the set: a trade's system or schedules, sections, the code, a firm's checks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from pipeline.agents.brief import Brief
from pipeline.agents.contents.index import contents_of
from pipeline.agents.contents.parts import Part
from pipeline.agents.specialists.floors import floor_parts
from pipeline.agents.specialists.kinds import (
    ARCHITECT,
    CODE_SUMMARY,
    REGULATED,
    STRUCTURE,
    kind_of,
    titled,
    trade_of,
)
from pipeline.agents.specialists.packing import START, Pack, Piece, packs, piece_of
from pipeline.link.linked_set import LinkedSet
from pipeline.model.old_work import is_old_title

RULES_A_SCOPE = 20
MOST_PLANS = 4
#: A trade whose notes, schedules and plans come to no more tokens is read as one system.
ONE_SYSTEM = 1.6 * START


class Subjects:
    """With the floors' scopes, `systems` and `sections` hold every entry outside the title blocks."""

    def __init__(self, drawings: LinkedSet) -> None:
        self._drawings, contents = drawings, contents_of(drawings)
        sheets = [sheet for sheet in drawings.sheets if not sheet.failure and sheet.width]
        self._parts = [p for sheet in sheets for p in contents.parts(sheet.ref) if p.kind != "title block"]
        self._plans = {part: plan for plan, part in floor_parts(drawings).items()}
        self._trades = {sheet.ref: trade_of(sheet) for sheet in sheets}
        fabric = (sheet for sheet in sheets if self._trades[sheet.ref] in (ARCHITECT, STRUCTURE))
        self._cut = {sheet.ref for sheet in fabric if kind_of(sheet) == "cut"}

    def systems(self) -> Iterator[Brief]:
        """A small trade whole. Of a large one, its schedules and then its notes, each with its plans."""
        trades: dict[tuple[str, bool], list[Part]] = defaultdict(list)
        for part in self._parts:
            if part.ref not in self._cut and not (part in self._plans and self._plans[part].shows_old_work):
                trades[self._trades[part.ref], bool(self._drawings.at(part.ref).spec)].append(part)
        for (trade, specified), parts in trades.items():
            subject = f"{trade.lower()} {'specification' if specified else 'work'}"
            own = [part for part in parts if part not in self._plans]
            # The architect's plans are every floor's backdrop, and are read with the code too.
            whole = packs(self._pieces(own if trade == ARCHITECT else parts), ONE_SYSTEM)
            if len(whole) == 1:
                yield from self._briefs("completeness", subject, whole)
                continue
            tables = packs(self._pieces(part for part in own if part.kind == "table"))
            rest = packs(self._pieces(part for part in own if part.kind != "table"))
            yield from self._briefs(
                "completeness", f"{trade.lower()} schedules", map(self._with_plans, tables)
            )
            yield from self._briefs("completeness", subject, map(self._with_plans, rest))

    def sections(self) -> Iterator[Brief]:
        for trade in (ARCHITECT, STRUCTURE):
            own = (p for p in self._parts if p.ref in self._cut and self._trades[p.ref] == trade)
            pieces = self._pieces(part for part in own if part not in self._plans)
            yield from self._briefs(
                "constructability", f"{trade.lower()} sections and details", packs(pieces)
            )

    def code(self) -> Iterator[Brief]:
        """The code summary and the site, with the architect's plans, stairs, toilets and doors."""
        ranked = [(rank, part) for part in self._parts if (rank := self._regulated(part))]
        pieces = self._pieces(part for _, part in sorted(ranked, key=lambda each: each[0]))
        return self._briefs("code", "code and accessibility", packs(pieces, ONE_SYSTEM))

    def own_checks(self) -> Iterator[Brief]:
        rules = self._drawings.config.own_checks
        for start in range(0, len(rules), RULES_A_SCOPE):
            context = {"checks": [rule.model_dump() for rule in rules[start : start + RULES_A_SCOPE]]}
            for brief in self._briefs("house_rules", "your own checks", packs(self._pieces(self._parts))):
                yield replace(brief, key=f"{brief.key}:{start}", context=context)

    def _regulated(self, part: Part) -> int:
        """Its place in what an examiner reads, from 1. 0 where they would not."""
        sheet, name = self._drawings.at(part.ref), part.name.upper()
        if self._trades[part.ref] != ARCHITECT or sheet.spec or is_old_title(name) or part.kind == "index":
            return 0
        if titled(sheet, CODE_SUMMARY) or kind_of(sheet) == "site":
            return 1
        if REGULATED.search(name) or REGULATED.search((sheet.title or "").upper()):
            return 3
        return 2 if part in self._plans and "CEILING" not in name and self._plans[part].floor != "roof" else 0

    def _pieces(self, parts: Iterable[Part]) -> list[Piece]:
        return [piece_of(self._drawings, part) for part in parts if part.entries]

    def _with_plans(self, pack: Pack) -> Pack:
        """Pictures of the plans that have most of its marks and words, where there is room."""
        contents = contents_of(self._drawings)
        homes = Counter(contents.part_of(entry) for entry in contents.related(pack.entries)[:200])
        for part, _ in homes.most_common(MOST_PLANS):
            if part in self._plans and pack.takes(
                view := piece_of(self._drawings, part)._replace(entries=())
            ):
                pack.add(view)
        return pack

    def _briefs(self, agent: str, subject: str, filled: Iterable[Pack]) -> Iterator[Brief]:
        for pack in filled:
            names = list(dict.fromkeys(self._drawings.at(entry.ref).name for entry in pack.entries))
            yield Brief(
                key=f"{agent}:{subject}:{names[0]}",
                agent=agent,
                title=f"{subject} on {_span(names)}",
                entries=tuple(pack.entries),
                views=tuple(pack.views),
            )


def _span(names: Sequence[str]) -> str:
    return ", ".join(names) if len(names) <= 4 else f"{len(names)} sheets from {names[0]} to {names[-1]}"
