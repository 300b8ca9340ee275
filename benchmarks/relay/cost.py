"""What the turns of a folder's latest run would cost."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.relay.conversation import conversations

COLUMNS = ("scopes", "calls", "in", "cached", "out")


def spent(folder: Path) -> dict[str, Counter[str]]:
    """By prompt. `in` includes `cached`."""
    by_prompt: dict[str, Counter[str]] = defaultdict(Counter)
    for each in conversations(folder):
        for file in each.folder.glob("usage-*.json"):
            usage = each.load(file.name)
            cached = usage["prompt_tokens_details"]["cached_tokens"]
            figures = (int(not cached), 1, usage["prompt_tokens"], cached, usage["completion_tokens"])
            by_prompt[each.prompt].update(dict(zip(COLUMNS, figures, strict=True)))
    return by_prompt


def table(
    folder: Path, price_in: float, price_cached: float, price_out: float, reasoning: int
) -> Iterator[str]:
    """Prices are dollars a million tokens. No file shows `reasoning`, so it is assumed for each call."""
    by_prompt = spent(folder)
    yield f"{'prompt':18}" + "".join(f"{name:>11}" for name in (*COLUMNS, "$ no cache", "$ cached"))
    for prompt, own in (*by_prompt.items(), ("all", sum(by_prompt.values(), Counter[str]()))):
        own["out"] += reasoning * own["calls"]
        full = own["in"] * price_in + own["out"] * price_out
        dollars = (full / 1e6, (full - own["cached"] * (price_in - price_cached)) / 1e6)
        counts = "".join(f"{own[name]:11,}" for name in COLUMNS)
        yield f"{prompt:18}{counts}" + "".join(f"{each:11.4f}" for each in dollars)
    yield f"Out includes {reasoning} assumed tokens of reasoning a call."
