"""The app's own connection, through the fault run's proxy."""

import pytest
from django.db import OperationalError, connection

from benchmarks.faults.database_proxy import database_proxy

pytestmark = [
    pytest.mark.django_db,
    pytest.mark.skipif(
        connection.vendor != "postgresql", reason="Needs PostgreSQL, which scripts/test starts."
    ),
]


@pytest.fixture
def line(settings):
    settings.DATABASE_TIMEOUT = 1
    with database_proxy(int(connection.settings_dict["PORT"])) as proxy:
        proxy.app = connection.copy()
        proxy.app.settings_dict["PORT"] = proxy.port
        yield proxy
        proxy.app.close()


def answer(app, query):
    with app.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchone()[0]


@pytest.mark.slow
def test_both_sides_give_up_a_dead_connection(line):
    line.app.set_autocommit(False)
    answer(line.app, "SELECT pg_advisory_xact_lock(17)")
    line.hang(0, for_good=True)
    with pytest.raises(OperationalError, match="did not answer"):
        answer(line.app, "SELECT 1")
    line.app.close()

    assert answer(line.app, "SELECT pg_try_advisory_xact_lock(17)")


def test_a_migration_has_no_time_limit(line):
    assert answer(line.app, "SHOW statement_timeout") == "1s"
    line.app.prepare_database()
    assert (answer(line.app, "SHOW statement_timeout"), line.app.connection.patience) == ("0", None)
