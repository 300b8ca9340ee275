"""Has a model judge the clusters that the rules have left open."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from pipeline.agents.brief import Brief
from pipeline.agents.claims import ConflictFinder, Judgement
from pipeline.agents.critic.briefs import brief_of
from pipeline.agents.critic.choice import Case, batches, open_cases
from pipeline.agents.investigation import Limits
from pipeline.link.linked_set import LinkedSet
from pipeline.model.analysis import CleanScope
from pipeline.model.assertion import Assertion
from pipeline.model.evidence import cite
from pipeline.model.finding import LOW_CONFIDENCE_UNDER, Finding
from pipeline.model.identity import make_fingerprint
from pipeline.model.values.compare import same_value

#: Quotes by which an auditor sees a clean cluster.
AUDIT_QUOTES = 4
#: Both sides are before it from the start, so it needs fewer turns of tools than a specialist.
MOST_STEPS = 2


class Critic(ConflictFinder):
    stage = "conflict"

    def plan(self) -> list[Brief]:
        return [brief for brief, _ in self._batches.values()]

    @property
    def limits(self) -> Limits:
        models = self.context.models
        return Limits(min(models.steps, MOST_STEPS), models.scope_tokens // 2)

    def halves(self, brief: Brief) -> list[Brief]:
        """No cluster is parted."""
        _, batch = self._batches[brief.key]
        middle = len(batch) // 2
        halves = (self._brief(half) for half in (batch[:middle], batch[middle:]) if middle)
        return [replace(half, key=brief.key, clarification=brief.clarification) for half in halves]

    def ask(self, brief: Brief) -> Judgement:
        drawings, (_, batch) = self.context.linked(), self._batches[brief.key]
        judged = super().ask(brief)
        findings = judged.findings
        homes = [_home(finding, batch) for finding in findings]
        alike = Counter((home, finding.category) for finding, home in zip(findings, homes, strict=True))
        named = (
            _of_cluster(finding, home and drawings.lasting(home), alone=alike[home, finding.category] == 1)
            for finding, home in zip(findings, homes, strict=True)
        )
        # A claim that was left out, or quotes no member, could be about any cluster, so none is known clean.
        unsure = judged.left_out or None in homes
        quiet = [] if unsure else [c for c in batch if not any(_quoted(f, c.members) for f in findings)]
        return Judgement(
            findings=tuple(_doubted(drawings, finding, batch) for finding in named),
            clean=tuple(_clean(drawings, case) for case in quiet),
            left_out=judged.left_out,
        )

    @cached_property
    def _batches(self) -> dict[str, tuple[Brief, list[Case]]]:
        context, drawings = self.context, self.context.linked()
        clusters = [*drawings.links.clusters, *context.note_clusters()]
        alone = context.config.mode == "classic"
        cases = open_cases(drawings, clusters, context.rule_findings(), only_finder=alone)
        pairs = ((self._brief(batch), batch) for batch in batches(cases))
        return {brief.key: (brief, batch) for brief, batch in pairs}

    def _brief(self, batch: Sequence[Case]) -> Brief:
        return brief_of(self.context.linked(), batch, self.context.models.conflict_max_images)


def _quoted(finding: Finding, members: Sequence[Assertion]) -> list[Assertion]:
    return [
        member
        for member in members
        if any(
            (q.file, q.page) == member.ref
            and (q.box.holds(member.quote.box) or member.quote.box.holds(q.box))
            for q in finding.evidence
        )
    ]


def _home(finding: Finding, batch: Sequence[Case]) -> str | None:
    """The key of the cluster that it quotes most."""
    best = max(batch, key=lambda case: len(_quoted(finding, case.members)))
    return best.key if len(batch) == 1 or _quoted(finding, best.members) else None


def _of_cluster(finding: Finding, home: str | None, *, alone: bool) -> Finding:
    """Its fingerprint must not depend on the clusters that happened to share its call."""
    words = () if home and alone else sorted(set(re.findall(r"\b[a-z]+\b", finding.title.casefold())))
    numbers = sorted({quote.sheet or "" for quote in finding.evidence})
    fingerprint = make_fingerprint("model", finding.category, home or " ".join(numbers), *words)
    return finding.model_copy(update={"fingerprint": fingerprint})


def _doubted(drawings: LinkedSet, finding: Finding, batch: Sequence[Case]) -> Finding:
    """At low confidence where it quotes one reading of a disputed value and not the others."""
    for dispute in (dispute for case in batch for dispute in case.disputes):
        readings = drawings.members(dispute.members)
        used = _quoted(finding, readings)
        ignored = [m for m in readings if all(not same_value(m.value, other.value) for other in used)]
        if used and ignored:
            other = f"{ignored[0].value} on {drawings.at(ignored[0].ref).name}"
            caution = f"This rests on one reading of a disputed value. It is also given as {other}."
            return finding.model_copy(
                update={
                    "confidence_score": min(finding.confidence_score, LOW_CONFIDENCE_UNDER - 5),
                    "description": f"{finding.description} {caution}".strip(),
                }
            )
    return finding


def _clean(drawings: LinkedSet, case: Case) -> CleanScope:
    # A model's own readings are unverified, so an auditor is not shown them as quotes.
    read = [member for member in case.members if not member.by_model]
    shown = dict.fromkeys((*{member.ref: member for member in read}.values(), *read))
    return CleanScope(
        key=f"critic:{case.key}",
        kind="clean_cluster",
        title=f"A model found no conflict in what the sheets say of {case.name}",
        sheets=tuple(dict.fromkeys(drawings.at(ref).name for ref in case.pages)),
        evidence=tuple(cite(drawings.at(m.ref), m.quote, m.attribute) for m in list(shown)[:AUDIT_QUOTES]),
    )
