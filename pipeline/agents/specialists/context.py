"""What a specialist is told besides its subject."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any, TypeVar

from pipeline.agents.brief import Brief
from pipeline.agents.contents.index import contents_of, within
from pipeline.agents.specialists.kinds import trade_of
from pipeline.facts.scope_notes import scope_notes_of
from pipeline.link.clusters import Dispute
from pipeline.link.linked_set import LinkedSet
from pipeline.model.finding import Finding
from pipeline.model.page import PageRef
from pipeline.model.scope_note import ScopeNote
from pipeline.model.trades import trade_name

Item = TypeVar("Item")
MOST_LISTED = 60
MOST_FOUND = 200
MOST_READINGS = 6
MOST_SHEETS_LISTED = 50
MOST_SCOPE_NOTES = 30
#: Tokens of what other sheets say of the subject, and of more for a model that cannot ask.
RELATED, UNASKED = 2000, 16_000


class Background:
    """Indexed by page once, so that each brief costs only its own sheets."""

    def __init__(self, drawings: LinkedSet, found: Iterable[Finding]) -> None:
        self._drawings = drawings
        self._found: dict[PageRef, dict[str, None]] = defaultdict(dict)
        self._all_found: dict[str, None] = {}
        for finding in found:
            self._all_found[finding.title] = None
            for quote in finding.evidence:
                self._found[quote.ref][finding.title] = None
        self._disputes: dict[PageRef, dict[Dispute, None]] = defaultdict(dict)
        for dispute in dict.fromkeys(d for c in drawings.links.clusters for d in c.disputed_attributes):
            for member in drawings.members(dispute.members):
                self._disputes[member.ref][dispute] = None
        self._titles: dict[str, list[str]] = defaultdict(list)
        for sheet in drawings.sheets:
            if not sheet.spec:
                self._titles[trade_of(sheet)].append(f"{sheet.name} {sheet.title or ''}".strip())

    def told(self, brief: Brief) -> Brief:
        refs = brief.refs
        context = {
            **brief.context,
            "project": self._project(),
            "disputed_attributes": [self._readings(dispute) for dispute in _on(refs, self._disputes)],
            "already_found": self._already_found(refs),
            **self._sheet_list(refs[0]),
            **(self._scope(refs) if brief.agent == "completeness" else {}),
        }
        related = within(contents_of(self._drawings).related(brief.entries), RELATED + UNASKED)
        first = len(within(related, RELATED))
        return replace(brief, context=context, related=tuple(related[:first]), unasked=tuple(related[first:]))

    def _already_found(self, refs: list[PageRef]) -> list[str]:
        """All that is on its own sheets, and then what is on others, as far as there is room."""
        own = dict.fromkeys(title for ref in refs for title in self._found.get(ref, ()))
        others = islice(
            (title for title in self._all_found if title not in own), max(MOST_LISTED - len(own), 0)
        )
        return [*islice(own, MOST_FOUND), *others]

    def _project(self) -> dict[str, Any]:
        place, known = self._drawings.facts.jurisdiction, self._drawings.facts.intelligence
        facts = {
            "place": place.place,
            "use": known.use,
            "occupancy": known.occupancy,
            "construction_type": known.construction_type,
            "sprinklered": known.sprinklered,
        }
        codes = [f"{code.code} {code.edition or ''}".strip() for code in place.codes or ()]
        return {"codes": codes, **{name: fact.value for name, fact in facts.items() if fact}}

    def _readings(self, dispute: Dispute) -> dict[str, Any]:
        rivals = {m.value: self._drawings.at(m.ref).name for m in self._drawings.members(dispute.members)}
        readings = [{"value": v, "sheet": sheet} for v, sheet in islice(rivals.items(), MOST_READINGS)]
        return {"subject": dispute.subject, "attribute": dispute.attribute, "readings": readings}

    def _scope(self, refs: list[PageRef]) -> dict[str, Any]:
        """First what other sheets say of whose work a thing is, since the brief does not show those."""

        def rank(note: ScopeNote) -> tuple[bool, bool]:
            return note.kind == "verify_in_field", all(place.ref in refs for place in note.places)

        notes = sorted(scope_notes_of(self._drawings), key=rank)
        told = [
            {"trade": trade_name(n.trade), "kind": n.kind, "text": n.text, "sheets": n.sheets[:MOST_READINGS]}
            for n in notes[:MOST_SCOPE_NOTES]
        ]
        return {"scope_notes": told, "scope_notes_not_listed": len(notes) - len(told)}

    def _sheet_list(self, first: PageRef) -> dict[str, Any]:
        """So that what is merely on another sheet is not called missing."""
        own = trade_of(self._drawings.at(first))
        trades = [own, *(trade for trade in self._titles if trade != own)]
        titles = list(
            islice((t for trade in trades for t in self._titles.get(trade, ())), MOST_SHEETS_LISTED)
        )
        unlisted = sum(map(len, self._titles.values())) - len(titles)
        return {"sheets_in_set": titles, "sheets_not_listed": unlisted}


def _on(refs: Iterable[PageRef], by_page: Mapping[PageRef, Iterable[Item]]) -> list[Item]:
    items = (item for ref in refs for item in islice(by_page.get(ref, ()), MOST_LISTED))
    return list(dict.fromkeys(items))[:MOST_LISTED]
