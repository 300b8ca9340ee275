"""A question as the body of a chat completion request."""

import json
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import Any

from pipeline.llm.prompt_files import prompt_text
from pipeline.llm.question import Exchange, Question
from pipeline.llm.quirks import Quirk
from pipeline.llm.schema import schema_of
from pipeline.model.model_settings import Server, StageSettings

#: On the dear side, since they only size a reservation.
LETTERS_A_TOKEN = 2.5
TOKENS_A_PICTURE = 1600
LESS_EFFORT = {"high": "low", "medium": "low", "low": "minimal", None: "minimal", "minimal": "none"}
SCHEMA_FOLLOWS = "\nYour final answer is JSON alone, with no other words, and fits this schema:\n"
#: Other makers' models cache the start of a prompt unasked.
CACHES_ON_REQUEST = "anthropic/"


def request_for(
    question: Question[Any], stage: StageSettings, server: Server, quirks: Set[Quirk] = frozenset()
) -> dict[str, Any]:
    """Keyword arguments for the client's `create`. No temperature: reasoning models refuse one, or loop."""
    schema, system = schema_of(question.answer), prompt_text(question.prompt)
    form = {"type": "json_schema", "json_schema": {"name": question.prompt, "strict": True, "schema": schema}}
    in_words = schema_in_words(question, server, quirks)
    messages: list[Mapping[str, Any]] = [
        {"role": "system", "content": system + SCHEMA_FOLLOWS + _json(schema) if in_words else system},
        {
            "role": "user",
            "content": [{"type": "text", "text": _json(question.data)}, *_parts(question.pictures)],
        },
        *(message for exchange in question.earlier for message in _messages(exchange)),
    ]
    if stage.model.startswith(CACHES_ON_REQUEST):
        messages[0] = _cached(messages[0])
        # Writing to the cache costs more than sending, so only where another turn may follow.
        if question.tools and not question.must_answer:
            messages[-1] = _cached(messages[-1])
    return {
        "model": stage.model,
        "messages": messages,
        **_tools(question),
        **({} if in_words else {"response_format": form}),
        "max_completion_tokens" if "max_tokens" in quirks else "max_tokens": stage.max_tokens,
        "extra_body": None if "openrouter_fields" in quirks else _privacy(server) | _reasoning(stage),
    }


def schema_in_words(question: Question[Any], server: Server, quirks: Set[Quirk]) -> bool:
    """Whether the schema goes in the prompt, where nothing holds the model to it."""
    return bool(question.tools) and ("schema_with_tools" in quirks or not server.schema_with_tools)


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


def _cached(message: Mapping[str, Any]) -> Mapping[str, Any]:
    """Marks its text. One mark on the whole request would rule out some of OpenRouter's providers."""
    content = message["content"]
    text, *pictures = [{"type": "text", "text": content}] if isinstance(content, str) else content
    return {**message, "content": [text | {"cache_control": {"type": "ephemeral"}}, *pictures]}


def _privacy(server: Server) -> dict[str, Any]:
    kept_nowhere = {"zdr": True} if server.data_collection == "deny" and server.zero_retention else {}
    return {"provider": {"data_collection": server.data_collection, **kept_nowhere}}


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
