"""Whether a server dropped part of a prompt. Ollama does, and shows it only in its count of tokens."""

import re
from typing import Any

from pipeline.llm.question import Question
from pipeline.llm.reply import TokenUsage
from pipeline.llm.request import text_sent

#: Tokenizers split a text into these before they start, so each is at least one token.
_PIECE = re.compile(r"[^\w\n]?[^\W\d]+|\d{1,3}| ?[^\s\w]+| (?=\d)")
#: What proxies that have no tokenizer reckon with.
LETTERS_A_TOKEN = 4
#: The share of the lower of those two counts that even the thriftiest server reaches.
LEAST_SHARE = 0.8
PIXELS_A_TOKEN = 1400
#: A context is a power of two as a rule, and a prompt is cut to it or to its half, within a few tokens.
_CUT_LENGTHS = {2**power + off for power in range(10, 21) for off in range(-1, 4)}


def was_cut(question: Question[Any], usage: TokenUsage) -> bool:
    """Models count a picture as anything from no tokens to thousands. So pictures are reckoned with only
    where the count is the very length of a context.
    """
    if not usage.prompt_tokens:
        return False
    text = text_sent(question)
    fewer, more = sorted((len(_PIECE.findall(text)), len(text) / LETTERS_A_TOKEN))
    counted, cached = usage.prompt_tokens, usage.cached
    # Some servers leave what they had cached out of the count. Those that cut a prompt do not.
    if counted in _CUT_LENGTHS and cached <= counted:
        return counted < more + sum(map(_pixels, question.all_pictures)) / PIXELS_A_TOKEN
    return counted + cached < LEAST_SHARE * fewer


def _pixels(png: bytes) -> int:
    """From the width and height in its header."""
    return int.from_bytes(png[16:20]) * int.from_bytes(png[20:24])
