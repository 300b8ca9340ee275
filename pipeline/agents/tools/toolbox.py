"""The list of tools, and the one way to call them."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from pipeline.agents.showing import Json, ModelInput
from pipeline.agents.tools.looking import Follow, Measure, Overlay, TakePicture
from pipeline.agents.tools.reading import Facts, Read, Search, Sheets
from pipeline.agents.tools.tool import Refusal, Tool
from pipeline.llm.question import ToolSpec
from pipeline.model.errors import first_fault

_ALL: tuple[type[Tool], ...] = (Search, Sheets, Read, Facts, TakePicture, Follow, Overlay, Measure)
TOOLS = {tool.name: tool for tool in _ALL}
#: The keywords that every provider takes. Pydantic still holds an argument to the rest.
_KEYWORDS = ("type", "description")


def use_tool(shown: ModelInput, name: str, arguments: str) -> Json:
    """`arguments` is JSON. A call that cannot be answered gives `error`. Pictures join `shown.frames`."""
    if name not in TOOLS:
        return {"error": f"There is no such tool. There are: {', '.join(TOOLS)}."}
    try:
        return TOOLS[name].model_validate_json(arguments).run(shown)
    except ValidationError as error:
        return {"error": ": ".join(filter(None, first_fault(error)))}
    except Refusal as refusal:
        return {"error": str(refusal)}


def _plain(schema: Mapping[str, Any]) -> Json:
    items = {"items": _plain(schema["items"])} if "items" in schema else {}
    return {word: schema[word] for word in _KEYWORDS if word in schema} | items


def _spec(tool: type[Tool]) -> ToolSpec:
    schema = tool.model_json_schema()
    properties = {name: _plain(each) for name, each in schema["properties"].items()}
    parameters = {"type": "object", "properties": properties, "required": schema.get("required", [])}
    return ToolSpec(tool.name, schema["description"], parameters)


SPECS = tuple(map(_spec, _ALL))
