"""Occupant loads that do not follow from area and factor, factors that do not fit, and too few exits."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import ceil, floor

from pipeline.checks.check import Check, CheckResult
from pipeline.checks.code.exits import one_exit_limit
from pipeline.checks.code.load_factors import FACTORS, misfit
from pipeline.checks.code.rules import ABROAD, CodeRules, rules_for
from pipeline.checks.code.spaces import PrintedNumber, Space, head_counts, spaces_of
from pipeline.checks.phrases import listed
from pipeline.link.linked_set import LinkedSet
from pipeline.model.evidence import cite
from pipeline.model.finding import Evidence, Finding
from pipeline.model.phrases import counted
from pipeline.model.values.compare import plain
from pipeline.model.values.marks import mark_key

_COUNTED_BY_HAND = re.compile(r"FIXED|SEATS|ACTUAL|POSTED|INCREASED|TOTAL")
_UNOCCUPIED = re.compile(r"(?:UN|NON-?|NOT )OCCUPIED", re.IGNORECASE)
#: How many rooms of one name must agree before one that differs is odd.
FEWEST_PEERS = 3
FAR_MORE = 1.5


def run(drawings: LinkedSet) -> CheckResult:
    rules = rules_for(drawings)
    if rules.abroad:
        return CHECK.not_run(ABROAD)
    if rules.house:
        return CHECK.not_run("Occupant loads do not apply to a house.")
    spaces = spaces_of(drawings)
    if not spaces:
        return CHECK.not_run("No table or summary of occupant loads was read.")
    findings = [
        *(finding for space in spaces for finding in (*_wrong_load(space), *_too_few_exits(space, rules))),
        *_wrong_factors(spaces, rules),
        *_designed_for_more(drawings, spaces),
    ]
    counts = [
        (s.sheet, count.quote) for s in spaces for count in (s.area, s.factor, s.load, s.exits) if count
    ]
    saw = f"{counted(len(spaces), 'space')} with a load or a factor"
    skipped = [*_uncounted(spaces, rules), *_unmatched(drawings, spaces)]
    return CHECK.ran(findings, len(spaces), skipped=skipped, saw=saw, used=counts)


def _designed_for_more(drawings: LinkedSet, spaces: list[Space]) -> Iterator[Finding]:
    """Engineers rightly count fewer people than the exits must serve, but not far more."""
    loads = {mark_key(s.number.text): (s.sheet, s.load) for s in spaces if s.number and s.load}
    for sheet, people, totals in head_counts(drawings):
        shared = sorted(loads.keys() & people.keys())
        rooms = sorted(shared, key=lambda key: loads[key][1].amount - people[key].amount)
        egress, design = sum(loads[key][1].amount for key in rooms), sum(people[key].amount for key in rooms)
        if len(rooms) >= FEWEST_PEERS and design > FAR_MORE * egress + len(rooms) / 2:
            yield CHECK.finding(
                subject=sheet.lasting_name,
                attribute="head count",
                values=[f"{egress:g}", f"{design:g}"],
                severity="medium",
                confidence=65,
                title=f"{sheet.name} puts {design:g} people in rooms with a load of {egress:g}",
                description=f"In {len(rooms)} rooms that both list, {sheet.name} counts {design:g} people "
                f"and {loads[rooms[0]][0].name} counts {egress:g} for egress.",
                question="How many people is the building designed for?",
                evidence=[
                    *(
                        cite(sheet, count.quote, "people")
                        for count in (*totals, *map(people.__getitem__, rooms[:3]))
                    ),
                    *(cite(loads[key][0], loads[key][1].quote, "load") for key in rooms[:3]),
                ],
            )


def _unmatched(drawings: LinkedSet, spaces: list[Space]) -> list[str]:
    """Renumbering an engineer's rooms ends the comparison, and mends no head count."""
    numbers = {mark_key(s.number.text) for s in spaces if s.number and s.load}
    names = [
        sheet.name
        for sheet, people, _ in head_counts(drawings)
        if len(numbers & people.keys()) < FEWEST_PEERS <= min(len(numbers), len(people))
    ]
    why = "too few of their room numbers have an occupant load"
    return [f"The people counted on {listed(names)} were not compared: {why}."] if names else []


def _uncounted(spaces: list[Space], rules: CodeRules) -> list[str]:
    if not any(space.exits for space in spaces):
        return ["No number of exits stands with a load, so exits were not checked."]
    crowded = [
        space.label
        for space in spaces
        if space.load and not space.exits and space.load.amount > one_exit_limit(space, rules).figure
    ]
    return [f"One exit is too few for {listed(crowded)}, and no number of exits was read."] if crowded else []


def _evidence(space: Space, **counts: PrintedNumber | None) -> list[Evidence]:
    quotes = {"room": space.name or space.number, "function": space.use}
    quotes |= {role: count.quote for role, count in counts.items() if count}
    return [cite(space.sheet, quote, role) for role, quote in quotes.items() if quote]


def _wrong_load(space: Space) -> Iterator[Finding]:
    area, factor, load = space.area, space.factor, space.load
    if not (area and factor and factor.amount and load) or _COUNTED_BY_HAND.search(space.words):
        return
    exact = area.amount / factor.amount
    least, most = (area.amount - 0.5) / factor.amount, (area.amount + 0.5) / factor.amount
    if load.amount.is_integer() and "." not in load.quote.text:
        fits = floor(least) <= load.amount <= ceil(most)
    else:
        fits = least - 0.1 <= load.amount <= most + 0.1 or load.amount == ceil(exact)
    # A summary's load may add up rooms at several factors, and give only the main one.
    if fits or (space.summary and load.amount > exact):
        return
    sum_ = f"{area.amount:,g} sq ft at {factor.amount:g} a person is {exact:.1f} people"
    yield CHECK.finding(
        subject=plain(space.label),
        attribute="load",
        values=[f"{count.amount:g}" for count in (area, factor, load)],
        severity="high" if exact - load.amount > 1 else "medium",
        confidence=70 if space.summary else 90,
        title=f"The occupant load of {space.label} does not follow from its area",
        description=f"On {space.sheet.name}, {space.label} has a load of {load.amount:g}, but "
        f"{sum_} ({FACTORS}).",
        question=f"Which is right for {space.label}: the area, the factor or the load?",
        evidence=_evidence(space, area=area, factor=factor, load=load),
        location=space.label,
    )


def _wrong_factors(spaces: list[Space], rules: CodeRules) -> Iterator[Finding]:
    """Rooms of one name with one wrong factor are one finding."""
    named: dict[str, list[tuple[Space, PrintedNumber]]] = defaultdict(list)
    for space in spaces:
        if space.factor and space.factor.amount and (name := space.name or space.use):
            named[re.sub(r"[^A-Z]", "", name.text.upper())].append((space, space.factor))
    for rooms in named.values():
        usual, count = Counter(factor.amount for _, factor in rooms).most_common(1)[0]
        peer = next(room for room in rooms if room[1].amount == usual)
        agreed = count >= FEWEST_PEERS and count == len(rooms) - 1
        wrong: dict[str, list[Space]] = defaultdict(list)
        for space, factor in rooms:
            odd = (
                f"the other {count} of that name have {usual:g}" if agreed and factor.amount != usual else ""
            )
            if reason := ", and ".join(filter(None, (_misfit(space, factor.amount, rules), odd))):
                wrong[f"a factor of {factor.amount:g} sq ft a person, but {reason}"].append(space)
        for reason, same in wrong.items():
            yield _factor_finding(same, reason, _evidence(peer[0], factor=peer[1]) if agreed else [])


def _misfit(space: Space, factor: float, rules: CodeRules) -> str:
    if space.use and _UNOCCUPIED.search(space.use.text) and space.load and space.load.amount:
        return f"it is classed {space.use.text}"
    return misfit(space, factor, rules.limits.occupant_load_factors)


def _factor_finding(spaces: list[Space], reason: str, peers: list[Evidence]) -> Finding:
    first, rooms = spaces[0], listed(space.label for space in spaces)
    unoccupied = bool(first.use and _UNOCCUPIED.search(first.use.text))
    return CHECK.finding(
        subject=min(plain(space.label) for space in spaces),
        attribute="factor",
        members=((plain(space.label), "factor") for space in spaces),
        values=[reason],
        severity="low" if unoccupied else "medium",
        confidence=80,
        title=f"The occupant load factor of {rooms} does not fit its use",
        description=f"{first.sheet.name} gives {rooms} {reason}.",
        question=f"Which function and factor apply to {rooms}?",
        evidence=[*(quote for space in spaces for quote in _evidence(space, factor=space.factor)), *peers],
        location=rooms,
    )


def _too_few_exits(space: Space, rules: CodeRules) -> Iterator[Finding]:
    load, exits = space.load, space.exits
    if not load or not exits or exits.amount not in (1, 2, 3):
        return
    limits = (one_exit_limit(space, rules), rules.limit("two_exit_load"), rules.limit("three_exit_load"))
    limit = limits[int(exits.amount) - 1]
    if load.amount <= limit.figure:
        return
    group = [cite(space.sheet, space.group, "group")] if space.group and space.group != space.use else []
    provided = f"{exits.amount:g} exit{'s' if exits.amount > 1 else ''}"
    yield CHECK.finding(
        subject=plain(space.label),
        attribute="exits",
        values=[f"{load.amount:g}", provided],
        confidence=80,
        category="egress",
        title=f"{load.amount:g} people have only {provided} from {space.label}",
        description=f"{space.sheet.name} gives {space.label} a load of {load.amount:g} and {provided}. "
        f"The limit for {provided} is {limit.figure:g} people ({limit.section}).",
        question=f"Is another exit to be added for {space.label}, or is the load wrong?",
        evidence=[*_evidence(space, load=load, exits=exits), *group],
        location=space.label,
    )


CHECK = Check(
    id="code.occupancy",
    name="Occupant loads and exits",
    run=run,
    unit="spaces",
    category="occupancy",
    severity="high",
    stage="code",
    position=260,
    needs="A table or summary of occupant loads",
    finds="A bedroom has 300 sq ft a person. A load is not area over factor. Sixty people have one exit. "
    "An engineer designs the same rooms for far more people.",
    limits="Exits count only where their number is printed with the load, and coverage says where it is "
    "not. A factor below the table's errs safely and is not reported. `total.sum` adds up the totals. "
    "Not for houses.",
)
