"""What linking and the checks work out from single pages, kept so that a later issue need not do it again."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar, TypeVarTuple, get_args, get_type_hints

from pydantic import ConfigDict, TypeAdapter

from pipeline.model.digest import digest
from pipeline.model.page import PageRef
from pipeline.model.sheet import Sheet

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

#: What a recalled function sees as each sheet's `ref`, since the next issue has the page in another file.
NOWHERE = PageRef("", 0)
_NOTHING = b"[]"


class Workings:
    """Answers as JSON, each under a hash of its function and arguments. Without `keys` it keeps nothing."""

    def __init__(
        self, keys: Iterable[tuple[Sheet, str]] = (), earlier: Mapping[bytes, bytes] | None = None
    ) -> None:
        """A sheet's key is a hash of all that it holds but its `ref`, and of the program's source."""
        # A changed copy of a sheet has no key. Each is held, so that no other object can get its id.
        self._keys = {id(sheet): (sheet, key) for sheet, key in keys}
        self._earlier = earlier or {}
        self._used: dict[bytes, bytes] = {}

    def recall(self, work: Callable[[*Arguments], Iterable[T]], *arguments: *Arguments) -> list[T]:
        """`list(work(*arguments))`, or what that gave before.

        `work` is a module's own function that depends on its arguments alone. Those are sheets, or values
        that their `repr` tells apart. It is annotated as giving items that JSON can hold, and no sheet.
        """
        if not (key := self._key(work, arguments)):
            return _worked(work, arguments)
        if answer := self._earlier.get(key):
            items: list[T] = _coding(work).validate_json(answer)
        else:
            items = _worked(work, arguments)
            answer = _coding(work).dump_json(items)
        self._used[key] = answer
        return items

    def gather(self, work: Callable[[Sheet], Iterable[T]], sheets: Iterable[Sheet]) -> Iterator[T]:
        """All that `work` gives for each sheet, without asking again where it gave nothing before.

        This is for what few pages have. Its items may be anything, since they are not kept.
        """
        for sheet in sheets:
            key = self._key(work, [sheet])
            items = [] if key and self._earlier.get(key) == _NOTHING else list(work(sheet))
            if key and not items:
                self._used[key] = _NOTHING
            yield from items

    def take_used(self) -> dict[bytes, bytes]:
        """The answers that were asked for since the last call, whether they were known or not."""
        used, self._used = self._used, {}
        return dict(used)

    def _key(self, work: Callable[..., object], arguments: Iterable[object]) -> bytes | None:
        parts = [work.__module__, work.__qualname__]
        for argument in arguments:
            if not isinstance(argument, Sheet):
                parts.append(repr(argument))
            elif known := self._keys.get(id(argument)):
                parts.append(known[1])
            else:
                return None
        return digest(*parts).encode()


def _worked(work: Callable[..., Iterable[T]], arguments: Iterable[object]) -> list[T]:
    return list(work(*(replace(a, ref=NOWHERE) if isinstance(a, Sheet) else a for a in arguments)))


@cache
def _coding(work: Callable[..., object]) -> TypeAdapter[list[Any]]:
    (item,) = get_args(get_type_hints(work)["return"])
    return TypeAdapter(list[item], config=ConfigDict(ser_json_inf_nan="constants"))  # type: ignore[valid-type]
