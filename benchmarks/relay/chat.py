"""What a chat request holds: its text laid out for reading, its pictures, and their tokens."""

import json
import re
from base64 import b64decode
from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib import import_module
from io import BytesIO
from math import ceil
from pathlib import Path
from typing import Any

from PIL import Image

from benchmarks.relay.conversation import compact

Message = Mapping[str, Any]
Count = Callable[[str], int]

PIXELS_A_TOKEN = 750
#: For its role and its bounds.
TOKENS_A_MESSAGE = 4
#: A value that is longer is spread over lines, unless it is a list of plain values.
LINE = 240
_TOKEN = re.compile(r" ?[A-Z]{1,4}(?![a-z])| ?[A-Za-z]{1,7}|\d| ?[^\w\s]{1,3}|\s+|\w")


def by_rule(text: str) -> int:
    """A token is a digit, or up to four capitals, seven other letters or three marks, with a space before."""
    return len(_TOKEN.findall(text))


def by_tokenizer(file: Path) -> Count:
    """`file` is a model's tokenizer.json. This needs the tokenizers package, which the project does not."""
    tokenizer = import_module("tokenizers").Tokenizer.from_file(str(file))
    return lambda text: len(tokenizer.encode(text, add_special_tokens=False))


def texts_of(message: Message) -> list[str]:
    return [part["text"] for part in _parts(message) if part["type"] == "text"]


def pictures_of(message: Message) -> list[bytes]:
    urls = (part["image_url"]["url"] for part in _parts(message) if part["type"] == "image_url")
    return [b64decode(url.partition(",")[2]) for url in urls]


def tokens_of(messages: Sequence[Message], count: Count) -> int:
    total = TOKENS_A_MESSAGE * len(messages)
    for message in messages:
        calls = [call["function"] for call in message.get("tool_calls", ())]
        total += sum(map(count, [*texts_of(message), *(call["name"] + call["arguments"] for call in calls)]))
        sizes = (Image.open(BytesIO(picture)).size for picture in pictures_of(message))
        total += sum(ceil(width * height / PIXELS_A_TOKEN) for width, height in sizes)
    return total


def laid_out(text: str) -> str:
    """JSON gets a line for each entry. Other text stays as it is."""
    try:
        return "\n".join(_lines(json.loads(text)))
    except ValueError:
        return text


def _lines(value: Any, name: str = "") -> Iterator[str]:
    whole = compact(value)
    members = list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []
    nested = [member for member in members if isinstance(member, dict | list)]
    texts = isinstance(value, list) and all(isinstance(member, str) for member in members)
    if len(whole) <= LINE or not (nested or texts):
        yield name + whole
        return
    yield name + whole[0]
    names = [f"{compact(key)}:" for key in value] if isinstance(value, dict) else [""] * len(members)
    for own, member in zip(names, members, strict=True):
        yield from _lines(member, own)
    yield whole[-1]


def _parts(message: Message) -> list[Message]:
    content = message.get("content") or []
    return [{"type": "text", "text": content}] if isinstance(content, str) else content
