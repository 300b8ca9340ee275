"""The database itself refuses to change a row of the audit trail.

SQLite alters a table by rebuilding it without its triggers, so a migration that does must add this again.
"""

from typing import Any

from django.db import migrations

REFUSAL = "'The audit trail is only appended to.'"
TRIGGER = "CREATE TRIGGER trail_is_fixed BEFORE UPDATE ON review_jobevent FOR EACH ROW"
CREATE = {
    "sqlite": [f"{TRIGGER} BEGIN SELECT RAISE(ABORT, {REFUSAL}); END"],
    "postgresql": [
        "CREATE FUNCTION refuse_trail_edit() RETURNS trigger LANGUAGE plpgsql AS "
        f"$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = {REFUSAL}; END $$",
        f"{TRIGGER} EXECUTE FUNCTION refuse_trail_edit()",
    ],
}
DROP = {"sqlite": "DROP TRIGGER trail_is_fixed", "postgresql": "DROP FUNCTION refuse_trail_edit CASCADE"}


def create(apps: Any, schema_editor: Any) -> None:
    for statement in CREATE[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


def drop(apps: Any, schema_editor: Any) -> None:
    schema_editor.execute(DROP[schema_editor.connection.vendor])


class Migration(migrations.Migration):
    dependencies = [("review", "0002_roles")]
    operations = [migrations.RunPython(create, drop)]
