"""The roles exist from the start, so that Django admin can offer them."""

from typing import Any

from django.db import migrations

ROLES = ("submitter", "moderator", "senior_moderator", "engineer", "admin")


def add_roles(apps: Any, schema_editor: Any) -> None:
    for name in ROLES:
        apps.get_model("auth", "Group").objects.get_or_create(name=name)


class Migration(migrations.Migration):
    dependencies = [("review", "0001_initial")]
    operations = [migrations.RunPython(add_roles, migrations.RunPython.noop)]
