"""Bodies in which a mistyped key must not pass for a missing one."""

from collections.abc import Mapping
from typing import Any, ClassVar

from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import Direction
from rest_framework import serializers
from rest_framework.request import Request


class StrictSerializer(serializers.Serializer[Any]):
    """An unknown key is refused, and null stands for a key that is left out."""

    #: Keys that the server sets. A client may send them back, to no effect.
    echoed: ClassVar[tuple[str, ...]] = ()

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and (unknown := data.keys() - {*self.fields, *self.echoed}):
            message = f"Unknown key. The keys are {', '.join(self.fields)}."
            raise serializers.ValidationError({key: [message] for key in sorted(unknown)})
        return {key: value for key, value in super().to_internal_value(data).items() if value is not None}


def valid_body(request: Request, shape: type[serializers.Serializer[Any]]) -> dict[str, Any]:
    body = shape(data=request.data, context={"request": request})
    body.is_valid(raise_exception=True)
    return dict(body.validated_data)


class StrictSchema(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = StrictSerializer
    match_subclasses = True

    def map_serializer(self, auto_schema: AutoSchema, direction: Direction) -> dict[str, Any]:
        schema: dict[str, Any] = auto_schema._map_serializer(self.target, direction, bypass_extensions=True)  # type: ignore[no-untyped-call]
        schema["properties"] |= {key: {"description": "Ignored."} for key in self.target.echoed}
        return schema | {"additionalProperties": False}
