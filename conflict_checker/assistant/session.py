"""Answers an assistant's calls on a set that has been read."""

import json
import threading
from typing import NamedTuple

from pydantic import ValidationError

from conflict_checker.assistant.findings import ListFindings, NotChecked, OneFinding, ReportTool
from conflict_checker.assistant.quotes import VerifyQuote
from pipeline.agents.context import AgentContext
from pipeline.agents.showing import Json, ModelInput
from pipeline.agents.tools import TOOLS
from pipeline.agents.tools.tool import Refusal, Tool
from pipeline.model.errors import PdfFailure, first_fault
from pipeline.model.report import Report

_OWN: tuple[type[Tool | ReportTool], ...] = (VerifyQuote, ListFindings, OneFinding, NotChecked)
SERVED: dict[str, type[Tool | ReportTool]] = {**TOOLS, **{tool.name: tool for tool in _OWN}}


class Reply(NamedTuple):
    data: Json
    pngs: list[bytes]


class Session:
    """Keeps only the ids of the lines that it has listed, which the size of the set bounds."""

    def __init__(self, context: AgentContext, report: Report) -> None:
        self._shown, self._report = ModelInput(context), report
        self._one_at_a_time = threading.Lock()

    def call(self, name: str, arguments: Json) -> Reply:
        """Raises Refusal."""
        tool = _tool(name, arguments)
        with self._one_at_a_time:
            shown = self._shown
            try:
                data = tool.run(shown) if isinstance(tool, Tool) else tool.run(shown, self._report)
                return Reply(data, shown.pictures)
            except PdfFailure:
                raise Refusal("That sheet could not be drawn.") from None
            finally:
                shown.frames.clear()
                shown.looks.clear()


def _tool(name: str, arguments: Json) -> Tool | ReportTool:
    if name not in SERVED:
        raise Refusal(f"There is no such tool. There are: {', '.join(SERVED)}.")
    # A misspelled filter would otherwise be passed over, and the answer taken for a filtered one.
    if not set(arguments) <= set(known := SERVED[name].model_fields):
        raise Refusal(f"`{name}` takes only: {', '.join(known)}.")
    try:
        return SERVED[name].model_validate_json(json.dumps(arguments))
    except ValidationError as error:
        raise Refusal(": ".join(filter(None, first_fault(error)))) from None
