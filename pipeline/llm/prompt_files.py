"""Prompts are the files `prompts/NAME.md`, whose first line is `version: N`.

A line `include: NAME` stands for that file's text.
"""

import re
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("prompts")


@cache
def prompt_text(name: str) -> str:
    text = (FOLDER / f"{name}.md").read_text(encoding="utf-8")
    return re.sub(r"(?m)^include: (\w+)$", lambda line: prompt_text(line[1]).partition("\n")[2].strip(), text)


def prompt_versions() -> dict[str, int]:
    names = sorted(path.stem for path in FOLDER.glob("*.md"))
    return {name: int(prompt_text(name).partition("\n")[0].removeprefix("version:")) for name in names}
