"""What a server may refuse in a request that others take. It is then asked again without."""

import re
from typing import Literal

Quirk = Literal["openrouter_fields", "max_tokens", "schema_with_tools"]
_TOOLS = r"(\btools?\b|tool[_ ](call|choice|use)|function[_ ]call)"
_SCHEMA = r"(response[_ ]format|response mime type|json[_ ]mode|structured output)"
_UNKNOWN = r"(unrecogni[sz]ed|unexpected|unknown|unsupported|extra)"
_REFUSALS: dict[Quirk, str] = {
    "openrouter_fields": rf"{_UNKNOWN}.{{0,120}}\b(provider|reasoning)\b",
    # OpenAI's reasoning models. It is not the first choice, since Ollama ignores it and answers without end.
    "max_tokens": r"\bmax_tokens\b.{0,120}\buse\W+max_completion_tokens",
    "schema_with_tools": rf"{_TOOLS}.{{0,80}}{_SCHEMA}|{_SCHEMA}.{{0,80}}{_TOOLS}",
}


def quirks_in(refusal: str) -> frozenset[Quirk]:
    return frozenset(quirk for quirk, words in _REFUSALS.items() if re.search(words, refusal, re.IGNORECASE))
