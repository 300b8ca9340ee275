import pytest


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr("pipeline.llm.gateway.FIRST_WAIT", 0.001)
