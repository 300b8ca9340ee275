"""Specialists, who read what no rule can judge."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pipeline.agents.brief import Brief
from pipeline.agents.claims import ConflictFinder
from pipeline.agents.specialists.context import Background
from pipeline.agents.specialists.floors import floor_briefs
from pipeline.agents.specialists.packing import in_turn
from pipeline.agents.specialists.subjects import Subjects

#: Characters, with room left for a count.
LONGEST_KEY = 180


class Specialists(ConflictFinder):
    stage = "specialist"
    in_classic_mode = False

    def plan(self) -> list[Brief]:
        drawings = self.context.linked()
        subjects = Subjects(drawings)
        # A budget that runs out should leave no kind of subject untouched, so they take turns.
        briefs = in_turn(
            subjects.code(),
            subjects.own_checks(),
            subjects.systems(),
            subjects.sections(),
            floor_briefs(drawings),
        )
        background = Background(drawings, self.context.reported())
        return [background.told(brief) for brief in _uniquely_keyed(briefs)]


def _uniquely_keyed(briefs: Iterable[Brief]) -> Iterator[Brief]:
    uses: Counter[str] = Counter()
    for brief in briefs:
        key = brief.key[:LONGEST_KEY].replace("#", "")
        uses[key] += 1
        yield replace(brief, key=key if uses[key] == 1 else f"{key}#{uses[key]}")
