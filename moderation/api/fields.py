from typing import Any

from rest_framework import serializers

from review.accounts.models import User


class UserByName(serializers.CharField):
    """A user name, or `me` for the caller. The serializer's context needs the `request`."""

    def run_validation(self, data: Any = serializers.empty) -> Any:
        name = super().run_validation(data)
        if name == "me":
            return self.context["request"].user
        if user := User.objects.filter(username=name).first():
            return user
        raise serializers.ValidationError("There is no such user.")
