"""Types for a model's answer, by which an absurd part costs only itself."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import AfterValidator, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

MOST_CHARACTERS = 1500


def _printable(text: str) -> str:
    words = "".join(c if c.isprintable() else " " for c in text[:MOST_CHARACTERS])
    return " ".join(words.split())


def _or_none(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    try:
        return validate(value)
    except ValidationError:
        return None


#: One bounded line that any database, file and page can hold.
Words = Annotated[str, AfterValidator(_printable)]
#: `Annotated[Item | None, OR_NONE]` is None where the item is not valid.
OR_NONE = WrapValidator(_or_none)
