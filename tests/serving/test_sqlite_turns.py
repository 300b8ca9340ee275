from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db.utils import ConnectionHandler


@pytest.fixture
def connections(tmp_path, django_db_blocker):
    settings = {"ENGINE": "django.db.backends.sqlite3", "NAME": tmp_path / "turns.sqlite3"}
    handler = ConnectionHandler({"default": settings})
    with django_db_blocker.unblock():
        handler["default"].cursor().execute("PRAGMA journal_mode=WAL")
        handler["default"].cursor().execute("CREATE TABLE said (word)")
        yield handler
        handler.close_all()


def test_only_the_first_waiting_writer_asks_sqlite_and_nobody_else_is_held_up(connections):
    asked = {"first": Event(), "second": Event()}

    def write(word):
        def note(execute, *arguments):
            asked[word].set()
            return execute(*arguments)

        with connections["default"].execute_wrapper(note):
            connections["default"].cursor().execute("INSERT INTO said VALUES (%s)", [word])
        connections.close_all()

    def read():
        rows = connections["default"].cursor().execute("SELECT word FROM said ORDER BY rowid").fetchall()
        return [word for (word,) in rows]

    holder = connections["default"].cursor()
    holder.execute("BEGIN IMMEDIATE")
    with ThreadPoolExecutor(2) as threads:
        writes = [threads.submit(write, "first")]
        assert asked["first"].wait(30)
        writes.append(threads.submit(write, "second"))
        holder.execute("INSERT INTO said VALUES ('holder')")
        assert read() == ["holder"]
        assert not asked["second"].wait(0.2)
        holder.execute("COMMIT")
        for each in writes:
            each.result()
    assert read() == ["holder", "first", "second"]
