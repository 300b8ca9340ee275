"""One requirement with two values in notes, schedules or the specification."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations

from pipeline.checks.check import Check, CheckResult
from pipeline.checks.notes.worksheets import WorksheetLine, repeated_lines
from pipeline.checks.phrases import listed
from pipeline.checks.reissue_rule import ReissueRule
from pipeline.facts.use import unchecked
from pipeline.link.agreement import runs
from pipeline.link.requirements import requirements
from pipeline.link.requirements.requirement import Requirement, Topic
from pipeline.link.requirements.wording import length_of
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.evidence import cite
from pipeline.model.finding import Finding, Severity
from pipeline.model.page import PageRef
from pipeline.model.phrases import counted
from pipeline.model.sheet import Sheet
from pipeline.model.values.compare import look_alike, plain

#: What one note, table or section says about one subject.
Statement = list[Requirement]
#: The statements on one subject that contradict one another.
Dispute = list[Requirement]

SEVERITY: dict[Topic, Severity] = {"strength": "high", "load": "high"}
#: By the number of prints that agree, how many words show that a remark was copied and not written afresh.
COPIED = {1: 6, 2: 5, 3: 4}
#: So many more on one sheet, or where it opens with the figure, which mostly says which pipe or plate it is.
SIZE_FIRST = 3


def run(drawings: DrawingSet) -> CheckResult:
    if not any(sheet.notes or sheet.tables for sheet in drawings.sheets):
        return CHECK.not_run("No notes could be read.")
    subjects: dict[str, list[Requirement]] = defaultdict(list)
    for stated in requirements(drawings):
        subjects[stated.subject].append(stated)
    disputes = [rivals for _, alike in sorted(subjects.items()) if (rivals := _disputed(alike))]
    unread = [
        sheet.name
        for sheet in drawings.sheets
        if sheet.failure or sheet.text_source == "none" or any(part.box is None for part in sheet.unread)
    ]
    stated_values = {(r.sheet.ref, r.quote, r.value) for r in requirements(drawings)}
    met = {(r.sheet.ref, r.quote, r.value): r for alike in subjects.values() if alike[1:] for r in alike}
    reported = {(r.sheet.ref, r.quote) for rivals in disputes for r in rivals}
    odd = (r for alike in subjects.values() for r in _lone(alike) if (r.sheet.ref, r.quote) not in reported)
    why = "Another sheet words it alike with another figure, which may be meant for another case."
    twice = [
        (sheet, *pair)
        for sheet in drawings.sheets
        for pair in drawings.workings.gather(repeated_lines, [sheet])
    ]
    refilled = (
        _worksheet_finding(sheet, first, second)
        for sheet, first, second in twice
        if abs(first.figure.amount - second.figure.amount) > max(first.figure.step, second.figure.step) / 2
        and not any(ref == sheet.ref and quote.box.holds(first.figure.quote.box) for ref, quote in reported)
    )
    return CHECK.ran(
        [*map(_finding, _causes(disputes)), *refilled],
        len(met) + 2 * len(twice),
        skipped=[f"The notes on {listed(unread)} could not be read."] if unread else [],
        saw=f"{counted(len(stated_values), 'figure')} in notes, {len(met)} of them stated more than once",
        used=((r.sheet, r.quote) for r in met.values()),
        places=dict.fromkeys(unchecked(r.sheet, r.quote.box, "A note's figure", why) for r in odd),
    )


def _lone(alike: list[Requirement]) -> list[Requirement]:
    """Of a sentence with two values, the one print that differs from another sheet's."""
    sides = sorted(_by_value(alike), key=len)
    apart = len(sides) == 2 and len(sides[0]) == 1 and any(r.sheet is not sides[0][0].sheet for r in sides[1])
    return sides[0] if apart and alike[0].topic == "wording" else []


def _causes(disputes: list[Dispute]) -> Iterable[list[Dispute]]:
    """One note can give one value to several elements, and one list can be out of date for several codes."""
    named = {(r.sheet.ref, r.value) for rivals in disputes if rivals[0].topic != "wording" for r in rivals}
    blamed = Counter(ref for rivals in disputes if rivals[0].topic == "edition" for ref in _outvoted(rivals))
    causes: dict[object, list[Dispute]] = defaultdict(list)
    for rivals in disputes:
        topic = rivals[0].topic
        if topic == "edition":
            causes[max(_outvoted(rivals), key=blamed.__getitem__)].append(rivals)
        elif topic in ("standard", "dimension", "wording"):
            places = frozenset((r.sheet.ref, r.value) for r in rivals)
            if topic != "wording" or not places <= named:
                causes[places].append(rivals)
        else:
            causes[frozenset((r.sheet.ref, r.quote, r.value) for r in rivals)].append(rivals)
    return causes.values()


def _outvoted(rivals: Dispute) -> list[PageRef]:
    sides = _by_value(rivals)
    return sorted({r.sheet.ref for side in sides if 2 * len(side) <= len(rivals) for r in side})


def _disputed(alike: list[Requirement]) -> Dispute:
    if len({stated.quantity[:2] for stated in alike}) < 2:
        return []
    if alike[0].topic != "wording":
        return _rivals(alike)
    # One sentence with more values than two is a form that is filled in for each case.
    sides = sorted(_by_value(alike), key=len)
    if len(sides) != 2:
        return []
    return alike if _is_miscopied(*sides) else _rivals([r for r in alike if r.force != "instance"])


def _is_miscopied(odd: list[Requirement], usual: list[Requirement]) -> bool:
    """Whether one print differs from all the others. The fewer those are, the longer the words must be."""
    one, words = odd[0], length_of(odd[0].subject.split()) - (odd[0].quantity.amount != 0)
    if odd[1:] or _misread(one, usual[0]) or {one.force, usual[0].force} == {"rule", "default"}:
        return False
    if one.scope[0] != usual[0].scope[0] or any(r.source == one.source != "specification" for r in usual):
        return False
    beside = [r for r in usual if r.sheet is one.sheet]
    near = bool(beside or one.sheet.spec)
    # Side by side in one view or one list, or on the plans of two storeys, they may be meant to differ.
    if any(r.scope[2] == one.scope[2] for r in beside):
        return False
    if not usual[1:] and (near or one.scope[1] != usual[0].scope[1]):
        return False
    return words >= COPIED[min(len(usual), 3)] + SIZE_FIRST * (near or one.subject.startswith("…"))


def _rivals(alike: list[Requirement]) -> Dispute:
    """Those that some other contradicts."""
    sources: dict[str, Statement] = defaultdict(list)
    for stated in alike:
        sources[stated.source].append(stated)
    # A note that is repeated on every sheet is compared once.
    repeats: dict[frozenset[object], list[Statement]] = defaultdict(list)
    for statement in sources.values():
        repeats[frozenset((s.value, s.force, s.bound, s.scope) for s in statement)].append(statement)
    disputed = {
        key
        for pair in combinations(repeats, 2)
        if all(_contradict(a, b) for a in repeats[pair[0]][0] for b in repeats[pair[1]][0])
        for key in pair
    }
    return [
        stated for key in repeats if key in disputed for statement in repeats[key] for stated in statement
    ]


def _misread(a: Requirement, b: Requirement) -> bool:
    return {a.quote.read_by, b.quote.read_by} != {"text"} and look_alike(a.value) == look_alike(b.value)


def _contradict(a: Requirement, b: Requirement) -> bool:
    apart = any(x and y and x != y for x, y in zip(a.scope, b.scope, strict=True))
    if apart or a.quantity.agrees(b.quantity) or _misread(a, b):
        return False
    if {a.force, b.force} == {"rule", "instance"}:
        rule, drawn = (a, b) if a.force == "rule" else (b, a)
        return rule.bound != ("least" if drawn.quantity.amount > rule.quantity.amount else "most")
    return a.force == b.force != "instance" and {a.bound, b.bound} != {"least", "most"}


def _places(rivals: Dispute) -> str:
    return "; ".join(f"{side[0].value} on {listed(r.sheet.name for r in side)}" for side in _by_value(rivals))


def _finding(disputes: list[Dispute]) -> Finding:
    rivals = [rival for dispute in disputes for rival in dispute]
    topic, subjects = rivals[0].topic, [dispute[0].subject for dispute in disputes]
    sides, places = _by_value(rivals), _places(rivals)
    values = [side[0].value for side in sides]
    if topic == "wording":
        name, title = "value", f"One note is given with {listed(values)}"
        description = f"The same note gives different values: {places}. It reads: “{rivals[0].quote.text}”"
    elif topic == "edition" and disputes[1:]:
        codes = [subject.removeprefix("edition of ") for subject in subjects]
        name, title = "edition of each code", f"The lists of codes give different editions of {listed(codes)}"
        description = " ".join(f"{code}: {_places(d)}." for code, d in zip(codes, disputes, strict=True))
    else:
        name = subjects[0]
        title = f"{name[0].upper()}{name[1:]} is given as {listed(values)}"
        also = f" So is the {listed(subjects[1:])}." if subjects[1:] else ""
        description = f"The {name} is given differently: {places}.{also}"
    evidence = (cite(r.sheet, r.quote, f"gives {r.value}") for side in sides for r in side)
    return CHECK.finding(
        subject=subjects[0],
        members=((subject, "") for subject in subjects),
        values=values,
        severity=SEVERITY.get(topic, "medium"),
        confidence=70
        if topic in ("wording", "standard") or any(r.force == "instance" for r in rivals)
        else 85,
        title=title,
        description=description,
        question=f"Which {name} governs: {' or '.join(values)}?",
        evidence=list({(e.file, e.page, e.box): e for e in evidence}.values()),
    )


def _worksheet_finding(sheet: Sheet, *lines: WorksheetLine) -> Finding:
    name = lines[0].caption.text.lstrip("0123456789.) ").rstrip(" .:")
    values = [f"{line.figure.amount:,g} {line.figure.unit}" for line in lines]
    places = listed(f"{value} on line {line.number}" for value, line in zip(values, lines, strict=True))
    return CHECK.finding(
        subject=f"{sheet.lasting_name} {plain(name)}",
        values=values,
        confidence=75,
        title=f"“{name}” is given as {listed(values)}",
        description=f"{sheet.name} gives “{name}” as {places}. What is worked out from it may be wrong.",
        question=f"Which governs for “{name}”: {' or '.join(values)}?",
        evidence=[
            cite(sheet, line.figure.quote, f"gives {v}") for v, line in zip(values, lines, strict=True)
        ],
        location=sheet.name,
    )


def _by_value(rivals: Iterable[Requirement]) -> list[list[Requirement]]:
    return runs(
        sorted(rivals, key=lambda r: (r.quantity[:2], r.value)), lambda a, b: a.quantity.agrees(b.quantity)
    )


CHECK = Check(
    id="note.value",
    name="Notes that give two values",
    run=run,
    unit="stated values",
    category="note_or_spec_contradiction",
    severity="medium",
    position=210,
    needs="Notes or schedules",
    finds="Footings are 3000 psi in the notes and 4000 psi in the specification. One sentence is printed "
    "with two figures, ratings or standards. AS4761 is cited among AS4671. A detail draws a flue lower than "
    "its note asks. One list of codes is out of date. Two numbered lines of a worksheet give one pressure as "
    "35 and 40 psi.",
    limits="Knows loads, wind speed, soil bearing, cover, thicknesses and code editions, and against a "
    "specification the gauge, thickness, R-value or kind of a dozen products; other subjects "
    "must be worded alike. A leader or keyed note must be long, or differ from two other prints. "
    '"Garage slab" never meets "slab", and "unless noted otherwise" yields. English only.',
    reissue=ReissueRule(follows_text=True),
)
