"""A row of the checklist that applies and is not met."""

from __future__ import annotations

from functools import cache

from pipeline.checks.check import Check, CheckResult
from pipeline.checks.phrases import listed
from pipeline.checks.references.listings import title_block_evidence
from pipeline.checks.reissue_rule import ReissueRule
from pipeline.checks.scope.row_outcome import BREAKS, decide
from pipeline.checks.scope.row_places import sheets_meant
from pipeline.checks.scope.searched import MOST_NAMED
from pipeline.intake.checklist import BUILT_IN, load_checklist
from pipeline.link.linked_set import LinkedSet
from pipeline.model import cautions
from pipeline.model.checklist import ChecklistRow, RowOutcome
from pipeline.model.evidence import cite
from pipeline.model.finding import Evidence, Finding
from pipeline.model.identity import make_fingerprint
from pipeline.model.phrases import counted

_SEARCHED = "searched"


@cache
def built_in_rows() -> tuple[ChecklistRow, ...]:
    return load_checklist(BUILT_IN).rows


def run(drawings: LinkedSet) -> CheckResult:
    own = drawings.config.checklist
    replaced = {row.key for row in own}
    rows = [*own, *(row for row in built_in_rows() if row.key not in replaced)]
    outcomes = [
        decide(row, drawings).model_copy(
            update={
                "built_in": row.key not in replaced,
                "fingerprints": () if row.in_words else (make_fingerprint(CHECK.id, row.key, ""),),
            }
        )
        for row in rows
    ]
    ruled = [outcome for outcome in outcomes if not outcome.row.in_words and outcome.row.severity != "off"]
    # A built-in row that nothing calls for is no shortfall, or every partial set would have a dozen.
    open_rows = [o.row.name for o in ruled if o.status == "not_checked" and (o.evidence or not o.built_in)]
    return CHECK.ran(
        (_finding(outcome, drawings) for outcome in ruled if outcome.status == "not_met"),
        sum(outcome.status != "not_checked" for outcome in ruled),
        skipped=[f"The checklist says why it could not decide {listed(f'“{n}”' for n in open_rows)}."]
        if open_rows
        else [],
        saw=f"{counted(len(rows) - len(own), 'built-in row')}, {len(own)} of your own",
        checklist=outcomes,
    )


def _finding(outcome: RowOutcome, drawings: LinkedSet) -> Finding:
    row = outcome.row
    broken = any(quote.role == BREAKS for quote in outcome.evidence)
    where = listed(row.where) or "the whole set"
    searched = f"{cautions.SEARCHED}{listed(outcome.searched, MOST_NAMED)}." if outcome.searched else ""
    source = "" if outcome.built_in else cautions.OWN_ROW
    return CHECK.finding(
        subject=row.key,
        values=row.must_not if broken else row.must,
        confidence=75 if outcome.built_in else 85,
        title=f"The drawings conflict with the requirement “{row.name}”"
        if broken
        else f"Missing: {row.name}",
        description=" ".join(filter(None, (source, row.why, outcome.reason, searched))),
        question="Is this intended as written, or will it be revised?"
        if broken
        else f"{row.name}: where is this shown, or who will provide it?",
        location=where[0].upper() + where[1:],
        evidence=outcome.evidence or _first_searched(row, drawings),
        severity=None if row.severity == "off" else row.severity,
        category="note_or_spec_contradiction" if broken else None,
    )


def _first_searched(row: ChecklistRow, drawings: LinkedSet) -> list[Evidence]:
    """A row that always applies has no quote of its own."""
    sheets = sheets_meant(drawings, row.where).sheets
    quotes = [quote for sheet in sheets for quote in title_block_evidence(sheet)][:1]
    quotes = quotes or [cite(sheet, sheet.texts[0].quote, "") for sheet in sheets if sheet.texts][:1]
    return [quote.model_copy(update={"role": _SEARCHED}) for quote in quotes]


CHECK = Check(
    id="scope.required",
    name="Checklist rows that are not met",
    run=run,
    unit="checklist rows",
    category="missing_element",
    severity="high",
    position=302,
    needs="The sheets that a row names, all present and read",
    finds="A building has guest rooms, and no sheet says a word of sprinklers. "
    "Also each row of [your own checklist](checklist.md).",
    limits="It looks for English words, and sees no symbol. One mention meets a row for the whole set.",
    # Only a row that the later report holds as met or not applicable gets this far.
    reissue=ReissueRule("any", supplied=lambda _, later: bool(later.revised)),
)
