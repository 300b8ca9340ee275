"""An answer type's JSON schema, small and in the keywords that every strict provider takes."""

from typing import Any

from pydantic import BaseModel

#: Claude refuses bounds as keywords. Answers are still held to them, so the model is told in words.
BOUNDS = {
    "minimum": "At least {}.",
    "maximum": "At most {}.",
    "maxLength": "At most {} characters.",
    "maxItems": "At most {} items.",
}
NULL = {"type": "null"}


def schema_of(answer: type[BaseModel]) -> dict[str, Any]:
    schema = answer.model_json_schema()
    return _plain(schema, schema.get("$defs", {}))


def _plain(part: dict[str, Any], named: dict[str, Any]) -> dict[str, Any]:
    if "$ref" in part:
        part = named[part["$ref"].rpartition("/")[2]] | part
    plain: dict[str, Any] = {word: part[word] for word in ("type", "enum") if word in part}
    if "const" in part:
        plain["enum"] = [part["const"]]
    if choices := part.get("anyOf") or part.get("oneOf"):
        plain["anyOf"] = [_plain(choice, named) for choice in choices]
    if part.get("type") == "object":
        fields = {name: _plain(field, named) for name, field in part.get("properties", {}).items()}
        plain |= {"properties": fields, "required": list(fields), "additionalProperties": False}
    if part.get("type") == "array":
        plain["items"] = _item(part, named)
    bounds = (words.format(part[word]) for word, words in BOUNDS.items() if word in part)
    if description := " ".join((part.get("description", ""), *bounds)).strip():
        plain["description"] = description
    return plain


def _item(array: dict[str, Any], named: dict[str, Any]) -> dict[str, Any]:
    """A null in a list only stands for an item that could not be read, so none is asked for."""
    item = array.get("items", {})
    kinds: list[dict[str, Any]] = []
    for choice in array.get("prefixItems") or item.get("anyOf") or [item]:
        if (kind := _plain(choice, named)) not in (NULL, *kinds):
            kinds.append(kind)
    return kinds[0] if len(kinds) == 1 else {"anyOf": kinds}
