"""Which clusters the critic is asked about, in what order, and which share a call."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from pipeline.agents.statements import WORDED, of_the_building
from pipeline.link.clusters import Bond, Cluster, Dispute
from pipeline.link.linked_set import LinkedSet
from pipeline.link.requirements.words import words_of
from pipeline.model.assertion import Assertion
from pipeline.model.finding import Finding
from pipeline.model.page import PageRef, Quote
from pipeline.model.values.compare import plain, same_value

#: Surest first.
BONDS: tuple[Bond, ...] = ("tag", "subject", "meaning", "detail", "room", "grid", "level")
#: In one call. A cluster that is larger goes alone.
MOST_MEMBERS, MOST_CASES = 120, 24
#: A dispute needs a picture of each side, so few share a call.
MOST_DISPUTED = 6
#: Two of these that stand near one thing measure or name different things.
OF_THEIR_OWN = ("distance", "elevation", "label")


@dataclass(frozen=True)
class Case:
    """As much of a cluster as the rules have left open."""

    key: str
    bond: Bond
    members: tuple[Assertion, ...]
    disputes: tuple[Dispute, ...]
    #: The titles of the rules' findings that quote a member.
    reported: tuple[str, ...]

    @property
    def name(self) -> str:
        name = self.key.partition(":")[2].partition("#")[0]
        if self.bond == "meaning":
            return f'the subject of "{self.members[0].quote.text[:60]}"'
        return name if self.bond == "subject" else f"{self.bond} {name}"

    @property
    def pages(self) -> list[PageRef]:
        return sorted({member.ref for member in self.members})


def open_cases(
    drawings: LinkedSet, clusters: Iterable[Cluster], findings: Iterable[Finding], *, only_finder: bool
) -> list[Case]:
    """Disputes that no rule reported, and then notes that were joined by their meaning.

    The `only_finder` also gets what differs under one mark, or at one detail, room or grid position.
    """
    reported, telling = _reported(drawings, findings), of_the_building(drawings)
    seen: set[str] = set()
    holders: dict[tuple[PageRef, Quote], set[str]] = defaultdict(set)
    cases = []
    for cluster in sorted(clusters, key=lambda cluster: (BONDS.index(cluster.bond), cluster.key)):
        # A dispute is in every cluster that holds two of its readings.
        new = [d for d in cluster.disputed_attributes if not seen.issuperset(d.members)]
        seen.update(key for dispute in new for key in dispute.members)
        disputes = tuple(d for d in new if _is_open(drawings.members(d.members), reported))
        sides = [side for dispute in disputes for side in readings_of(drawings, dispute)]
        groups = {cluster.key: sides}
        if cluster.bond == "meaning" or (only_finder and cluster.bond != "level"):
            said = [member for member in drawings.members(cluster.members) if telling(member)]
            for suffix, members in _by_floor(cluster.bond, said).items():
                rivals = (own for own in _rivals(cluster.bond, members) if not _is_reported(own, reported))
                groups.setdefault(cluster.key + suffix, []).extend(m for own in rivals for m in own)
        for key, members in groups.items():
            own = disputes if key == cluster.key else ()
            if own or (members and not set.intersection(*(holders[m.ref, m.quote] for m in members))):
                titles = tuple(sorted({title for member in members for title in reported[member.id]}))
                # One line can be both a note and a member's size.
                once = {(member.ref, member.quote): member for member in reversed(members)}
                cases.append(Case(key, cluster.bond, tuple(reversed(once.values())), own, titles))
                for member in members:
                    holders[member.ref, member.quote].add(key)
    return sorted(cases, key=lambda case: (not case.disputes, BONDS.index(case.bond), case.pages, case.key))


def readings_of(drawings: LinkedSet, dispute: Dispute) -> list[Assertion]:
    """One of each value."""
    return list({member.value: member for member in drawings.members(dispute.members)}.values())


def _is_open(readings: Sequence[Assertion], reported: dict[str, set[str]]) -> bool:
    """A name with a word more or less, as where a tag is lettered over it, is the same name."""
    names = [set(re.findall(r"\w+", reading.value.upper())) for reading in readings]
    one_name = readings[0].attribute == "name" and all(name <= max(names, key=len) for name in names)
    return not one_name and not _is_reported(readings, reported)


def _by_floor(bond: Bond, members: Sequence[Assertion]) -> dict[str, Sequence[Assertion]]:
    """By what each adds to the cluster's key. What is on no floor, as a schedule is, goes with each."""
    floors = sorted({member.location.level for member in members if member.location.level})
    if bond == "meaning" or len(floors) < 2:
        return {"": members}
    return {f"#on {floor}": [m for m in members if m.location.level in (None, floor)] for floor in floors}


def _rivals(bond: Bond, members: Sequence[Assertion]) -> Iterator[list[Assertion]]:
    """Groups in which two sheets say different things of one matter. Each value is there once."""
    matters: dict[tuple[str, ...], dict[str, Assertion]] = defaultdict(dict)
    for member in members:
        if bond == "meaning":
            matters[()].setdefault(plain(member.quote.text), member)
        elif not member.subject and member.attribute not in OF_THEIR_OWN:
            for matter in _matters(bond, member):
                matters[matter].setdefault(plain(member.value), member)
    for values in matters.values():
        own = list(values.values())
        if any(a.ref != b.ref and not same_value(a.value, b.value) for a, b in combinations(own, 2)):
            yield own
    if bond == "tag":
        # What is lettered beside a tag can contradict any cell of its row.
        labels = {
            plain(m.value): m
            for m in members
            if m.attribute == "label" and plain(m.value) != plain(m.location.tag or "")
        }
        cells = [m for m in members if m.attribute not in ("label", "tagged")]
        if cells and (
            new := [m for m in labels.values() if not any(same_value(m.value, c.value) for c in cells)]
        ):
            yield [*new, cells[0]]


def _matters(bond: Bond, member: Assertion) -> list[tuple[str, ...]]:
    """Notes that only stand near one another must also share a word."""
    if member.attribute not in WORDED:
        return [(member.family, member.attribute)]
    return [()] if bond == "tag" else [(word,) for word in words_of(member.value.upper()) if len(word) > 3]


def batches(cases: Sequence[Case]) -> Iterator[list[Case]]:
    batch: list[Case] = []
    for case in cases:
        if batch and not _fits(case, batch):
            yield batch
            batch = []
        batch.append(case)
    if batch:
        yield batch


def _fits(case: Case, batch: list[Case]) -> bool:
    members = sum(len(each.members) for each in (*batch, case))
    most = MOST_DISPUTED if batch[0].disputes else MOST_CASES
    return bool(case.disputes) == bool(batch[0].disputes) and len(batch) < most and members <= MOST_MEMBERS


def _reported(drawings: LinkedSet, findings: Iterable[Finding]) -> dict[str, set[str]]:
    """For each assertion's id, the titles of the findings that quote it, alone or in its row."""
    quotes = defaultdict(list)
    for finding in findings:
        for quote in finding.evidence:
            ref, box = quote.ref, quote.box
            table = next((t.box for t in drawings.at(ref).tables if t.box.holds(box)), box)
            # An upright box may be in a turned table, whose rows run down the page.
            row = box._replace(x0=table.x0, x1=table.x1) if box.width >= box.height else box
            quotes[ref].append((row, finding.title))
    assertions = drawings.links.assertions
    return {a.id: {title for box, title in quotes[a.ref] if box.holds(a.quote.box)} for a in assertions}


def _is_reported(readings: Sequence[Assertion], reported: dict[str, set[str]]) -> bool:
    """Whether one finding quotes every value that the rules could see."""
    titles: dict[str, set[str]] = defaultdict(set)
    for reading in readings:
        if not reading.by_model:
            titles[reading.value] |= reported[reading.id]
    return len(titles) > 1 and bool(set.intersection(*titles.values()))
