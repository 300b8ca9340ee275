"""Risers, treads, handrails, guards or a ramp past the limit, and risers that do not add up."""

import re
from collections import defaultdict
from collections.abc import Iterator

from pipeline.checks.check import Check, CheckResult
from pipeline.checks.code.routes import ACCESSIBLE, EGRESS, affirmed, denies, is_shared, is_within_a_dwelling
from pipeline.checks.code.rules import ABROAD, AppliedLimit, CodeRules, rules_for
from pipeline.checks.code.stair_figures import StairFigure, figures_on
from pipeline.checks.code.stair_rise import miscounts
from pipeline.checks.phrases import listed
from pipeline.link.linked_set import LinkedSet
from pipeline.model.evidence import cite
from pipeline.model.finding import Finding

#: For each part, the fields of `CodeLimits` that bound it.
_COMMERCIAL = {
    "riser": ("riser_min", "riser_max"),
    "tread": ("tread_min",),
    "handrail": ("handrail_min", "handrail_max"),
    "guard": ("guard_min",),
}
_HOUSE = {
    "riser": ("house_riser_max",),
    "tread": ("house_tread_min",),
    "handrail": ("house_handrail_min", "house_handrail_max"),
    "guard": ("house_guard_min",),
}
#: The IBC allows a house's figures inside a dwelling, in these sections.
_IN_THE_IBC = {
    "riser": "IBC 1011.5.2",
    "tread": "IBC 1011.5.2",
    "handrail": "IBC 1014.2",
    "guard": "IBC 1015.3",
}
_FOR_VEHICLES = re.compile(r"PARKING|GARAGE|DRIVE|DOCK|LOADING|TRUCK|FORK ?LIFT|VEHIC|\b(?:BOAT|CAR|AUTO)\b")
_FOR_SERVICE = re.compile(r"\b(?:SERVICE|MAINTENANCE|DELIVERY|TRASH|DUMPSTER|EQUIPMENT|CART) RAMP")
_HOUSE_EXIT = re.compile(r"\b(?:EXIT|EGRESS|FRONT DOOR|MAIN ENTR\w+)\b")
_MEASURED = {"riser": "high", "tread": "deep", "handrail": "high", "guard": "high"}


def run(drawings: LinkedSet) -> CheckResult:
    rules = rules_for(drawings)
    if rules.abroad:
        return CHECK.not_run(ABROAD)
    figures = list(drawings.workings.gather(figures_on, drawings.sheets))
    if not figures:
        return CHECK.not_run("No note gives a size for a stair, rail or ramp. Linework is not measured.")
    by_limit = defaultdict(list)
    for figure in figures:
        for limit in _broken(figure, rules):
            by_limit[limit].append(figure)
    findings = [_finding(limit, past) for limit, past in by_limit.items()]
    findings += miscounts(CHECK, figures, drawings)
    used = ((figure.sheet, figure.quote) for figure in figures)
    return CHECK.ran(findings, len(figures), skipped=rules.caveats, used=used)


def _broken(figure: StairFigure, rules: CodeRules) -> Iterator[AppliedLimit]:
    for limit in _limits(figure, rules):
        excess = figure.amount - limit.figure if _is_most(limit) else limit.figure - figure.amount
        # 7.2" is past 7" however it was rounded, but 178 mm is 7".
        if excess > min(figure.slack, 0.01 * limit.figure) + 1e-6:
            yield limit


def _limits(figure: StairFigure, rules: CodeRules) -> list[AppliedLimit]:
    if figure.part == "ramp":
        return [rules.limit(name)] if (name := _ramp_limit(figure.words, rules)) else []
    if rules.commercial and not _is_in_a_dwelling(figure, rules):
        return [rules.limit(name) for name in _COMMERCIAL[figure.part]]
    # A house's stair may have a guard as low as its handrail.
    stair_guard = figure.part == "guard" and re.search(r"STAIR|HAND ?RAIL|NOSING", figure.words)
    limits = map(rules.limit, ("house_stair_guard_min",) if stair_guard else _HOUSE[figure.part])
    return [
        limit._replace(section=_IN_THE_IBC[figure.part]) if rules.commercial else limit for limit in limits
    ]


def _is_in_a_dwelling(figure: StairFigure, rules: CodeRules) -> bool:
    residential = not {"R-2", "R-3"}.isdisjoint(rules.groups)
    if (rules.groups and not residential) or is_shared(figure.words):
        return False
    titles = () if is_shared(figure.view) else (figure.view, (figure.sheet.title or "").upper())
    return any(is_within_a_dwelling(words, residential=residential) for words in (figure.words, *titles))


def _ramp_limit(words: str, rules: CodeRules) -> str | None:
    """A ramp is taken to be on the accessible route, unless its note says otherwise."""
    said = affirmed(words)
    accessible = ACCESSIBLE.search(said)
    if _FOR_VEHICLES.search(said) and not (accessible or EGRESS.search(said) or "PEDESTRIAN" in said):
        return None
    if not rules.commercial:
        return "house_exit_ramp_run_min" if _HOUSE_EXIT.search(said) else "house_ramp_run_min"
    if accessible or not (denies(words, ACCESSIBLE) or _FOR_SERVICE.search(said)):
        return "ramp_run_min"
    return "egress_ramp_run_min" if EGRESS.search(said) else "other_ramp_run_min"


def _is_most(limit: AppliedLimit) -> bool:
    return limit.name.endswith("_max")


def _finding(limit: AppliedLimit, figures: list[StairFigure]) -> Finding:
    part, sheets = figures[0].part, listed(figure.sheet.name for figure in figures)
    if part == "ramp":
        sizes = [f"1:{figure.amount:.3g}" for figure in figures]
        said, bound = f"slope {listed(sizes)}", f"1:{limit.figure:g}"
        title = f"A ramp at {listed(sizes)} is steeper than {bound}"
    else:
        sizes = [f"{figure.amount:.4g} in" for figure in figures]
        said = f"{listed(sizes)} {_MEASURED[part]}"
        bound = f"{'at most' if _is_most(limit) else 'at least'} {limit.figure:g} in"
        title = f"{part.capitalize()}s are {said}, where the limit is {limit.figure:g} in"
    return CHECK.finding(
        subject=part,
        attribute="most" if _is_most(limit) else "least",
        values=sizes,
        confidence=80,
        category=limit.category,
        title=title,
        description=f"On {sheets}, {part}s are given as {said}. The limit is {bound} ({limit.section}).",
        question=f"Should the {part}s be redrawn, or which exception to {limit.section} applies?",
        evidence=list(dict.fromkeys(cite(figure.sheet, figure.quote, part) for figure in figures)),
        location=f"{part.capitalize()}s",
    )


CHECK = Check(
    id="code.stair",
    name="Stairs, rails and ramps against code limits",
    run=run,
    unit="stair, rail and ramp sizes",
    category="egress",
    severity="high",
    stage="code",
    position=240,
    needs="Notes that size a stair, rail or ramp",
    finds='`14 RISERS @ 7 1/2"`; a 36" guard; a ramp at 1:10; risers that miss the floor height.',
    limits="Only sizes given in words. Bare dimensions and linework are not measured. Existing, spiral, "
    "winding, aisle and equipment stairs and vehicle ramps have other rules, and are left out.",
)
