"""Parts that add up to more than what serves them."""

from collections import defaultdict

from pipeline.checks.check import Check, CheckResult
from pipeline.checks.phrases import listed
from pipeline.checks.reissue_rule import ReissueRule
from pipeline.checks.totals.air import air_loadings, air_units
from pipeline.checks.totals.overload import Loading
from pipeline.checks.totals.panel_loads import panel_label
from pipeline.checks.totals.plan_air import plan_air
from pipeline.checks.totals.ratings import panel_loading, table_loading
from pipeline.checks.totals.stated import ledgers_of, sums_of
from pipeline.checks.totals.sums import Sum
from pipeline.facts.boards import boards_of
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.evidence import cite
from pipeline.model.finding import Finding
from pipeline.model.values.compare import plain


def run(drawings: DrawingSet) -> CheckResult:
    ledgers = ledgers_of(drawings)
    panels = [(panel, panel_loading(sheet, panel)) for sheet, panel in boards_of(drawings).schedules]
    units = air_units(drawings, ledgers)
    on_plans = plan_air(drawings, ledgers, units)
    loadings = [loading for _, loading in panels if loading]
    loadings += [*air_loadings(units, ledgers), *on_plans.loadings]
    totals: dict[object, list[Sum]] = defaultdict(list)
    for own in (own for own in sums_of(drawings) if own.form == "columns"):
        totals[own.sheet.ref, own.owner, own.ordinal].append(own)
    for ledger in ledgers:
        if sums := totals.get((ledger.sheet.ref, ledger.name, ledger.ordinal)):
            loadings += table_loading(ledger, sums)
    causes: dict[str, list[Loading]] = defaultdict(list)
    for loading in (loading for loading in loadings if loading.exceeded):
        causes[plain(loading.server)].append(loading)
    unrated = listed(panel_label(panel) for panel, loading in panels if not loading)
    skipped = [f"No rating, volts or load to compare was read for {unrated}."] if unrated else []
    if loose := listed(sheet.name for sheet in on_plans.not_added):
        skipped.append(
            f"Airflows printed on {loose} were not added up: the tags and schedules do not show "
            "for certain which are supply outlets of one constant-volume unit."
        )
    return CHECK.ran(
        (_finding(subject, alike) for subject, alike in causes.items()),
        len(loadings),
        skipped=skipped,
        used=((loading.sheet, loading.rating) for loading in loadings),
    )


def _finding(subject: str, alike: list[Loading]) -> Finding:
    first = alike[0]
    server = first.server[0].upper() + first.server[1:]
    return CHECK.finding(
        subject=subject,
        values=[value for own in alike for value in (own.rated, own.asked)],
        confidence=first.confidence,
        title=f"{server} is rated {first.rated} and has {first.asked}",
        description=" ".join(
            f"{own.sheet.name} rates {own.server} at {own.rated}. {own.working}" for own in alike
        ),
        question=f"Is {first.server} to be larger, or its load less?",
        evidence=[quote for own in alike for quote in (cite(own.sheet, own.rating, "rating"), *own.parts)],
        location=first.sheet.name,
    )


CHECK = Check(
    id="total.capacity",
    name="Loads over capacity",
    run=run,
    unit="ratings",
    category="schedule_disagreement",
    severity="high",
    position=214,
    needs="A panel schedule with loads and a main or bus, a schedule of air outlets and their unit's "
    "airflow, or a table with a rating in its head",
    finds="2,260 CFM of supply grilles are on an 1,800 CFM furnace. A panel's demand is 168 A on a 150 A "
    "main. An alarm circuit of 3 A carries 3.4 A.",
    limits="Air may be 10% over, and variable-volume systems are left alone. Outlets count where their "
    "schedule names the unit, or the set has only one. On plans, airflows at the tags of scheduled supply "
    "types are added, from one plan a storey. Ducts are not followed, and coverage names the other sheets. "
    "A panel that states no demand must be half as much again over its main.",
    reissue=ReissueRule(needs="any"),
)
