import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image
from pydantic import BaseModel

from benchmarks.relay import answering
from benchmarks.relay.conversation import Conversation, conversations
from benchmarks.relay.cost import spent
from benchmarks.relay.server import relay
from pipeline.agents.tools import SPECS
from pipeline.llm.gateway import Gateway
from pipeline.llm.question import Exchange, Question
from pipeline.model.model_settings import ModelSettings, Server

SEARCH = '{"tool_calls": [{"name": "search", "arguments": {"words": "stair"}}]}'


class Rating(BaseModel):
    minutes: int


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    for module in ("server", "answering"):
        monkeypatch.setattr(f"benchmarks.relay.{module}.POLL", 0.005)


def converse(address, found):
    gateway = Gateway.local(Server(base_url=address, timeout=20), ModelSettings.one_model("relay"))
    Image.new("L", (300, 250)).save(png := BytesIO(), "PNG")
    data = {"lines": [[f"L{n}", "A NOTE OF A FEW WORDS"] for n in range(1000)]}
    question = Question("specialist", "stairs", "code", data, Rating, tools=SPECS)
    step = Exchange(gateway.turn(question), [{"found": found}], [png.getvalue()])
    return gateway.turn(replace(question, earlier=[step], must_answer=True)).minutes


def test_a_conversation_is_held_answered_counted_and_replayed(tmp_path):
    with ThreadPoolExecutor() as threads, relay(tmp_path) as address:
        asked = threads.submit(converse, address, "90 MIN")
        first = answering.take_next(tmp_path, ["code"], 20)
        (own,) = conversations(tmp_path)
        assert answering.take_next(tmp_path, [], 0).startswith("NOTHING YET")
        pages = [first, answering.page(own, 2, whole=False)]
        assert max(map(len, pages)) < 28_000
        assert "".join(pages).count('\n["L') == 1000
        results = answering.reply(own, SEARCH, 20)
        assert ("90 MIN" in results, "turn-2-picture-1.png" in results, "L1" in results) == (
            True,
            True,
            False,
        )
        for wrong in ("ninety", '{"minutes": "90"}', "{}", SEARCH):
            with pytest.raises(answering.Refused):
                answering.reply(own, wrong, 0)
        answering.reply(own, '{"minutes": 90}', 0)
        assert asked.result() == 90
    assert answering.take_next(tmp_path, [], 0).startswith("FINISHED")
    start, tokens = own.load("usage-1.json")["prompt_tokens"], spent(tmp_path)["code"]
    assert (tokens["scopes"], tokens["calls"], tokens["cached"]) == (1, 2, start)
    assert 100 < tokens["in"] - 2 * start < 200

    with ThreadPoolExecutor() as threads, relay(tmp_path) as address:
        assert converse(address, "90 MIN") == 90
        asked = threads.submit(converse, address, "60 MIN")
        assert "turn 2" in answering.take_next(tmp_path, [], 20)
        answering.reply(own, '{"minutes": 60}', 0)
        assert asked.result() == 60


def test_one_of_many_gets_a_conversation_until_its_claim_lapses(tmp_path, monkeypatch):
    own = Conversation(tmp_path)
    own.write("waiting", json.dumps(1))
    with ThreadPoolExecutor(8) as threads:
        assert sum(threads.map(lambda _: own.claim(), range(8))) == 1
    monkeypatch.setattr("benchmarks.relay.conversation.LEASE", -1)
    assert own.claim()
