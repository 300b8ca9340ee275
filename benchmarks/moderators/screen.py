"""What a browser reads from the review screen: its form, and the pictures that its viewers ask for."""

import json
import re
from dataclasses import dataclass
from html import unescape
from itertools import product
from math import ceil
from typing import Any

#: Pixels for the evidence, in a window of 1366 by 768.
STAGE = (870, 560)
#: As in static/viewer.js and static/stage.js.
SURROUNDINGS, CLOSEST_OPENING, LEAST_PIXEL_RATIO = 60, 1.7, 0.55


@dataclass(frozen=True)
class View:
    poster: str
    tiles: list[str]


def attribute(html: str, name: str) -> str:
    """The first of that name, or nothing."""
    found = re.search(rf' {name}="([^"]*)"', html)
    return unescape(found[1]) if found else ""


def decision_fields(html: str) -> dict[str, str]:
    """All that the form sends when nothing is typed."""
    form = html[html.index('<form id="decision"') :].partition("</form>")[0]
    inputs = (tag for tag in re.findall(r"<input [^>]*>", form) if attribute(tag, "type") != "checkbox")
    texts = re.findall(r'<textarea name="(\w+)"[^>]*>\n?(.*?)</textarea>', form, re.DOTALL)
    return {
        **{attribute(tag, "name"): attribute(tag, "value") for tag in inputs},
        **{name: unescape(text) for name, text in texts},
        **dict.fromkeys(re.findall(r'<select name="(\w+)"', form), ""),
    }


def views_in(html: str) -> list[View]:
    tags = re.findall(r"<sheet-view .*?</sheet-view>", html, re.DOTALL)
    size = STAGE[0] / min(len(tags) or 1, 2), STAGE[1] / ceil((len(tags) or 1) / 2)
    return [View(attribute(tag, "src"), _tiles(tag, size)) for tag in tags]


def _tiles(tag: str, size: tuple[float, float]) -> list[str]:
    """Those that cover the view as it opens on its quotes, at the one level that it loads."""
    source: dict[str, Any] = json.loads(attribute(tag, "data-source"))
    page = source["width"], source["height"]
    boxes = json.loads(attribute(tag, "data-boxes")) or [[0, 0, *page]]
    ends = [(min(box[axis] for box in boxes), max(box[axis + 2] for box in boxes)) for axis in (0, 1)]
    zoom = min(
        CLOSEST_OPENING, *(size[at] / (to - start + 2 * SURROUNDINGS) for at, (start, to) in enumerate(ends))
    )
    level, scale = source["topLevel"], source["topScale"]
    while level and zoom / scale < LEAST_PIXEL_RATIO:
        level, scale = level - 1, scale / 2
    side, spans = source["tileSize"] / scale, []
    for (start, to), pixels, length in zip(ends, size, page, strict=True):
        half = pixels / zoom / 2
        middle = min(max((start + to) / 2, half), length - half)
        spans.append(range(int(max(middle - half, 0) // side), ceil(min(middle + half, length) / side)))
    return [f"{source['url']}/{level}/{x}_{y}.png?v={source['version']}" for x, y in product(*spans)]
