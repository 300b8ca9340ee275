import json
import os
import sys
from base64 import b64decode

import anyio
import psutil
import pytest
from mcp import Client, StdioServerParameters

from conflict_checker.cli import main
from pipeline.agents.tools import TOOLS
from pipeline.sample import kit
from tests.drawn import save


def test_the_sdks_client_works_on_a_set_through_the_command(tmp_path):
    plan = kit.sheet("A101", "FLOOR PLAN")
    kit.bubble(plan, (950, 800), "5", "A501")
    kit.general_notes(plan, (1200, 200), ["STAIR DOORS ARE RATED 90 MINUTES."])
    details = kit.sheet("A501", "DETAILS")
    kit.view_title(details, (400, 800), "1", "JAMB")
    path = save(tmp_path / "set.pdf", plan, details)
    (scratch := tmp_path / "scratch").mkdir()
    command = StdioServerParameters(
        command=sys.executable,
        args=["-m", "conflict_checker", "mcp", str(path), "--no-ocr"],
        env={**os.environ, "TMPDIR": str(scratch)},
    )
    before = set(psutil.Process().children(recursive=True))
    stray = []

    async def heard(message):
        stray.append(message)

    async def work():
        async with Client(command, mode="legacy", message_handler=heard) as client:
            tools = (await client.list_tools()).tools
            assert {tool.name for tool in tools} > set(TOOLS)
            assert all(tool.annotations.read_only_hint for tool in tools)

            async def said(name, **arguments):
                return json.loads((await client.call_tool(name, arguments)).content[0].text)

            (row,) = (await said("findings", check="reference"))["findings"]
            quote = (await said("finding", id=row["id"]))["quotes"][0]
            assert "A501" in quote["text"]
            picture = await client.call_tool("picture", {"sheet": quote["sheet"], "box": quote["box"]})
            assert b64decode(picture.content[1].data).startswith(b"\x89PNG")
            assert "90 MINUTES" in (await said("search", words="stair door"))["areas"][0]["lines"][0][3]
            refused = await client.call_tool("read", {"sheet": str(path)})
            assert refused.is_error
            assert "no such sheet" in refused.content[0].text
            return set(psutil.Process().children(recursive=True)) - before

    started = anyio.run(work)
    assert len(started) > 1
    assert not [each for each in started if each.is_running()]
    assert (stray, list(scratch.iterdir())) == ([], [])


@pytest.mark.parametrize("name", ["absent.pdf", "words.pdf"])
def test_a_bad_path_ends_the_command_before_it_serves(tmp_path, capsys, name):
    (tmp_path / "words.pdf").write_text("No PDF.")
    assert main(["mcp", str(tmp_path / name)]) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n"), name in printed.err) == ("", 1, True)
