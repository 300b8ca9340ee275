import pytest
from celery import current_app


@pytest.fixture(autouse=True)
def sent_tasks(monkeypatch):
    """Each (task, id) that was handed to the broker. Nothing delivers them."""
    sent = []
    monkeypatch.setattr(current_app, "send_task", lambda task, args, **options: sent.append((task, *args)))
    return sent
