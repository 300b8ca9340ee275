"""Has a model label the tables and families of tags that the rules did not understand."""

from functools import cached_property
from typing import Annotated

from pydantic import BaseModel, Field

from pipeline.agents.agent import Agent, Asked
from pipeline.agents.brief import Area, Brief
from pipeline.agents.labeller.questions import Open, questions
from pipeline.agents.showing import tokens_in
from pipeline.agents.untrusted import OR_NONE, usable
from pipeline.link.labels.columns import HOLDS
from pipeline.llm.question import Question
from pipeline.model.geometry import Box
from pipeline.model.labels import FamilyLabel, LabelKind, Labels, TableLabel
from pipeline.model.phrases import listed

#: What one call holds.
MOST_TOKENS, MOST_ITEMS = 5000, 12


class ColumnAnswer(BaseModel):
    column: int
    role: str = Field(json_schema_extra={"enum": [*sorted(HOLDS)]})


class ItemAnswer(BaseModel):
    item: int
    kind: LabelKind = Field("other", description="For a table.")
    columns: list[Annotated[ColumnAnswer | None, OR_NONE]] = Field([], description="For a table.")
    candidate: int = Field(0, description="For a family of tags: its table's number, or 0 for none.")


class Answer(BaseModel):
    labels: list[Annotated[ItemAnswer | None, OR_NONE]]


class Labeller(Agent[Labels]):
    stage = "label"
    result_type = Asked[Labels]

    @cached_property
    def calls(self) -> dict[str, list[Open]]:
        """By scope."""
        calls: list[list[Open]] = []
        room = 0
        for item in questions(self.context.drawings):
            size = tokens_in(item.data)
            if size > room or len(calls[-1]) == MOST_ITEMS:
                calls.append([])
                room = MOST_TOKENS
            calls[-1].append(item)
            room -= size
        return {f"labels {number}": items for number, items in enumerate(calls, 1)}

    def plan(self) -> list[Brief]:
        return [_brief(key, items) for key, items in self.calls.items()]

    def ask(self, brief: Brief) -> Labels:
        items = dict(enumerate(self.calls[brief.key], 1))
        answer = self.context.gateway.ask(
            Question(self.stage, brief.key, brief.agent, dict(brief.context), Answer)
        )
        tables, families = [], []
        for said in usable(answer.labels):
            item = items.pop(said.item, None)
            if item and not item.candidates:
                roles = {c.column - 1: c.role for c in said.columns if c and c.role in HOLDS}
                tables.append(TableLabel(table=item.key, kind=said.kind, roles=roles))
            elif item and 0 < said.candidate <= len(item.candidates):
                families.append(FamilyLabel(family=item.key, table=item.candidates[said.candidate - 1]))
        return Labels(tables=tuple(tables), families=tuple(families))


def _brief(key: str, items: list[Open]) -> Brief:
    """Its areas are empty, and only say which sheets it is about."""
    sheets = {item.sheet.ref: item.sheet.name for item in items}
    return Brief(
        key,
        "label",
        f"the tables and tags that the rules did not understand on {listed(list(sheets.values()))}",
        tuple(Area(ref, Box(0, 0, 0, 0)) for ref in sheets),
        {"items": [{"item": number} | item.data for number, item in enumerate(items, 1)]},
    )
