"""A question as the body of a chat completion request."""

import json
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from openai import pydantic_function_tool

from pipeline.llm.prompt_files import prompt_text
from pipeline.llm.question import Exchange, Question
from pipeline.model.model_settings import StageSettings

#: On the dear side, since they only size a reservation.
LETTERS_A_TOKEN = 2.5
TOKENS_A_PICTURE = 1600
LESS_EFFORT = {"high": "low", "medium": "low", "low": "minimal", None: "minimal", "minimal": "none"}


def request_for(question: Question[Any], stage: StageSettings, data_collection: str) -> dict[str, Any]:
    """Keyword arguments for the client's `create`."""
    schema = pydantic_function_tool(question.answer)["function"]["parameters"]
    return {
        "model": stage.model,
        "messages": [
            {"role": "system", "content": prompt_text(question.prompt)},
            {
                "role": "user",
                "content": [{"type": "text", "text": _json(question.data)}, *_parts(question.pictures)],
            },
            *(message for exchange in question.earlier for message in _messages(exchange)),
        ],
        **_tools(question),
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": question.prompt, "strict": True, "schema": schema},
        },
        "max_tokens": stage.max_tokens,
        "temperature": 0,
        "extra_body": {"provider": {"data_collection": data_collection}, **_reasoning(stage)},
    }


def text_sent(question: Question[Any]) -> str:
    turns = (each for exchange in question.earlier for each in exchange.results)
    tools = (tool._asdict() for tool in question.tools)
    return prompt_text(question.prompt) + "".join(map(_json, (question.data, *tools, *turns)))


def tokens_in(question: Question[Any]) -> int:
    return round(len(text_sent(question)) / LETTERS_A_TOKEN) + TOKENS_A_PICTURE * len(question.all_pictures)


def with_less_reasoning(stage: StageSettings) -> StageSettings | None:
    """None where there is no less."""
    if stage.reasoning_tokens:
        return stage.model_copy(update={"reasoning_tokens": max(1, stage.reasoning_tokens // 4)})
    less = LESS_EFFORT.get(stage.reasoning_effort)
    return stage.model_copy(update={"reasoning_effort": less}) if less else None


def _tools(question: Question[Any]) -> dict[str, Any]:
    tools = [{"type": "function", "function": tool._asdict()} for tool in question.tools]
    return {"tools": tools, "tool_choice": "none" if question.must_answer else "auto"} if tools else {}


def _messages(exchange: Exchange) -> Iterator[Mapping[str, Any]]:
    yield exchange.asked.message
    for call, result in zip(exchange.asked.calls, exchange.results, strict=True):
        yield {"role": "tool", "tool_call_id": call.id, "content": _json(result)}
    if exchange.pictures:
        # A tool's own message can hold only text.
        caption = {"type": "text", "text": "The pictures that those results number, in order."}
        yield {"role": "user", "content": [caption, *_parts(exchange.pictures)]}


def _parts(pngs: Sequence[bytes]) -> list[dict[str, Any]]:
    urls = (f"data:image/png;base64,{b64encode(png).decode()}" for png in pngs)
    return [{"type": "image_url", "image_url": {"url": url, "detail": "high"}} for url in urls]


def _json(data: Mapping[str, Any]) -> str:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    # A lone surrogate in a drawing's text cannot be sent.
    return text.encode(errors="replace").decode()


def _reasoning(stage: StageSettings) -> dict[str, Any]:
    if stage.reasoning_tokens:
        return {"reasoning": {"max_tokens": stage.reasoning_tokens}}
    return {"reasoning": {"effort": stage.reasoning_effort}} if stage.reasoning_effort else {}
