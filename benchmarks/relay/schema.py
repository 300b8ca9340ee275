"""Holds a reply to its schema, as a provider's strict mode would."""

from collections.abc import Iterator, Mapping
from typing import Any

TYPES: dict[str, tuple[type, ...]] = {
    "object": (dict,),
    "array": (list,),
    "string": (str,),
    "integer": (int,),
    "number": (int, float),
    "boolean": (bool,),
    "null": (type(None),),
}


def faults(value: Any, schema: Mapping[str, Any], root: Mapping[str, Any], at: str) -> Iterator[str]:
    """Knows the keywords of strict schemas only, so that answering needs no package."""
    if "$ref" in schema:
        schema = root["$defs"][schema["$ref"].rpartition("/")[2]]
    if "anyOf" in schema:
        each = [list(faults(value, option, root, at)) for option in schema["anyOf"]]
        yield from each[0] if all(each) else ()
        return
    kinds = schema.get("type", list(TYPES))
    if not any(type(value) in TYPES[kind] for kind in ([kinds] if isinstance(kinds, str) else kinds)):
        yield f"{at} must be of type {kinds}"
    elif value not in schema.get("enum", [value]):
        yield f"{at} must be one of {schema['enum']}"
    elif isinstance(value, list):
        for number, item in enumerate(value):
            yield from faults(item, schema.get("items", {}), root, f"{at}[{number}]")
    elif isinstance(value, dict):
        yield from (f"{at} lacks {name!r}" for name in schema.get("required", ()) if name not in value)
        for name, member in value.items():
            if name in schema.get("properties", {}):
                yield from faults(member, schema["properties"][name], root, f"{at}.{name}")
            elif schema.get("additionalProperties") is False:
                yield f"{at} may not have {name!r}"
