"""Scores the merging that needs no model against findings that are grouped by cause.

    python -m benchmarks.score_repeats KEY [--rules-from N]

KEY is a JSON list. Each entry has a "cause", "title", "description", "category" and "evidence".
"""

from __future__ import annotations

import json
from collections import defaultdict
from pathlib import Path
from typing import Annotated, Any

import typer

from pipeline.agents.brain.groups import groups_of
from pipeline.agents.brain.likeness import could_be_one
from pipeline.agents.brain.merging import merged
from pipeline.model.finding import Evidence, Finding, QuoteVerdict, Verification


def finding_of(place: int, entry: dict[str, Any], *, by_rule: bool) -> Finding:
    # A set of one sheet a file has the sheet's number first in the file's name.
    quotes = tuple(Evidence(sheet=Path(q["file"]).stem.split()[0], **q) for q in entry["evidence"])
    return Finding(
        fingerprint=str(place),
        evidence_hash="",
        check="key",
        model=None if by_rule else "model",
        severity="medium",
        confidence_score=70,
        sheets=tuple(dict.fromkeys(quote.sheet_name for quote in quotes)),
        evidence=quotes,
        verification=Verification(verdicts=(QuoteVerdict(verdict="unchecked"),) * len(quotes)),
        **{name: entry[name] for name in ("title", "description", "category")},
    )


def main(
    key: Path,
    rules_from: Annotated[
        int | None, typer.Option(help="Entries from this one on, counted from 0, are rules' findings.")
    ] = None,
) -> None:
    entries = json.loads(key.read_text())
    first_rule = len(entries) if rules_from is None else rules_from
    cause = {str(place): entry["cause"] for place, entry in enumerate(entries)}
    result = merged([finding_of(n, entry, by_rule=n >= first_rule) for n, entry in enumerate(entries)], [])
    wrong = [f for f in result.suppressed if cause[f.fingerprint] != cause[f.suppressed.merged_into or ""]]
    groups = groups_of(result.kept)
    call = {finding.fingerprint: number for number, group in enumerate(groups) for finding in group}
    by_cause = defaultdict(list)
    for finding in result.kept:
        by_cause[cause[finding.fingerprint]].append(finding)
    left = [(first, repeat) for first, *repeats in by_cause.values() for repeat in repeats]
    together = [(a, b) for a, b in left if call.get(a.fingerprint, -1) == call.get(b.fingerprint)]
    print(f"{len(entries)} findings, of which {len(entries) - len(set(cause.values()))} are repeats")
    print(f"Code alone: {len(result.suppressed)} merged, {len(wrong)} wrongly, {len(left)} repeats left")
    print(f"Of those left, {len(together)} share one of {len(groups)} calls with their cause,", end=" ")
    print(f"and a model's advice would be followed for {sum(could_be_one(*pair) for pair in together)}")
    for finding in wrong:
        print(f"  wrong: {finding.title}")
    for pair in left:
        print(f"  {'left' if pair in together else 'apart'}: {pair[1].title}")


if __name__ == "__main__":
    typer.run(main)
