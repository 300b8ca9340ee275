"""Every regular expression in `pipeline`, with the way it is called and texts that are hard for it."""

import ast
import importlib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import pipeline

ANCHORED = ("match", "fullmatch")
SCANNING = ("search", "sub", "subn", "split", "findall", "finditer")
#: Runs of these make a pattern try again and again: spaces, figures, words, and lists of them.
UNITS = (
    " ",
    "1",
    "A",
    "a",
    ".",
    "-",
    "(",
    "\n",
    "A ",
    "1 ",
    "1.",
    "1,",
    "1-",
    "A1",
    "A.",
    "A-",
    "A/",
    ", ",
    "A, ",
)


class Use(NamedTuple):
    place: str
    pattern: re.Pattern[str]
    method: str

    def call(self) -> Callable[[str], object]:
        return getattr(self.pattern, self.method)  # type: ignore[no-any-return]

    def texts(self) -> list[tuple[str, str]]:
        """Pairs of an opening and a unit to repeat after it, made of the pattern's own words."""
        plain = re.sub(r"\\[A-Za-z]|\(\?P<\w+>|\(\?\w*:|\[[^]]*]|\{[\d,]*}", " ", self.pattern.pattern)
        words = list(dict.fromkeys(re.findall(r"[A-Za-z]+|[:=/#&@'\"]", plain)))
        openings = ["", "1", "A", "A1", "A1 ", *words, *(f"{word} " for word in words)]
        repeated = [f"{word}{gap}" for word in words for gap in ("", " ", " 1 ", " A1, ")]
        return [(opening, unit) for opening in openings for unit in UNITS] + [("", unit) for unit in repeated]


@cache
def uses() -> list[Use]:
    root = Path(pipeline.__file__).parent
    trees = {
        ".".join(path.relative_to(root.parent).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
            text
        )
        for path in sorted(root.rglob("*.py"))
        if re.search(r"^import re$", text := path.read_text(), re.MULTILINE)
    }
    found = {use[1:]: use for module, tree in trees.items() for use in _in_module(module, tree)}
    return list(found.values())


def _in_module(module: str, tree: ast.Module) -> Iterator[Use]:
    names = vars(importlib.import_module(module))
    called: dict[str, set[str]] = {}
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Attribute(ast.Name("re"), method), [source, *_]) if (
                method in ANCHORED + SCANNING
            ):
                if isinstance(text := _value(source, names), str):
                    yield Use(f"{module}:{node.lineno}", re.compile(text), _timed_as(method))
            case ast.Attribute(ast.Name(name), method) if method in ANCHORED + SCANNING:
                called.setdefault(name, set()).add(_timed_as(method))
    assigned = {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    for name in sorted((assigned | called.keys()) & names.keys()):
        for pattern in _patterns_in(names[name]):
            # One that is passed around is taken to scan, which is the harder case.
            for method in sorted(called.get(name, {"findall"})):
                yield Use(f"{module}.{name}", pattern, method)


def _timed_as(method: str) -> str:
    """`findall` does the work of every method that goes through the whole text."""
    return method if method in (*ANCHORED, "search") else "findall"


def _value(source: ast.expr, names: dict[str, Any]) -> object:
    """A pattern that is built from a function's own variables has none."""
    try:
        return eval(compile(ast.Expression(source), "pattern", "eval"), dict(names))
    except NameError:
        return None


def _patterns_in(value: object) -> Iterator[re.Pattern[str]]:
    inner: Iterable[object] = ()
    if isinstance(value, re.Pattern) and isinstance(value.pattern, str):
        yield value
    elif isinstance(value, Mapping):
        inner = value.items()
    elif isinstance(value, tuple | list):
        inner = value
    elif hasattr(type(value), "__dataclass_fields__"):
        inner = [getattr(value, name) for name in value.__dataclass_fields__]  # type: ignore[attr-defined]
    for each in inner:
        yield from _patterns_in(each)
