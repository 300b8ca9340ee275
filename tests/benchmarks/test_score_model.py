import json

import pytest
import typer

from benchmarks.score_model import main
from tests.agents.brain import story


def keyed(summary, *tops):
    places = [{"file": "set.pdf", "page": 1, "box": [222, top, 400, top + 4]} for top in tops]
    return {"check": "agent", "summary": summary, "certainty": "sure", "evidence": places}


def test_it_prints_recall_precision_and_each_miss(scripted, monkeypatch, tmp_path, capsys):
    story.tell(scripted)
    scripted.configure(monkeypatch)
    key = tmp_path / "key.json"
    key.write_text(json.dumps({"conflicts": [keyed("Two kinds of stud.", 228, 240), keyed("A duct.", 900)]}))

    main(story.drawn(tmp_path), key, tmp_path / "out")

    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "Models: scripted/model"
    assert lines[2:4] == ["Judgement conflicts found by the model: 1/2 (50%)", "  missed: A duct."]
    assert lines[5] == "The model's findings that are in the key: 1/2 (50%)"
    assert lines[6].endswith("The beam is too low")
    assert lines[-4] == "Judgement conflicts that a kept finding reaches: 1/2 (50%)"
    assert lines[-2] == "  not reached: A duct."
    assert lines[-1].startswith("Blocking under the default policy: 2 of")

    calls = len(scripted.requests)
    main(tmp_path / "out" / "conflicts.json", key)
    assert (capsys.readouterr().out.splitlines(), len(scripted.requests)) == (lines, calls)


@pytest.mark.parametrize(("text", "said"), [("{}", "not a key"), ('{"conflicts": []}', "no model to score")])
def test_a_bad_key_or_no_model_is_refused(monkeypatch, tmp_path, capsys, text, said):
    monkeypatch.setattr("benchmarks.score_model.model_settings", lambda: None)
    (tmp_path / "key.json").write_text(text)
    with pytest.raises(typer.Exit):
        main(tmp_path, tmp_path / "key.json")
    assert said in capsys.readouterr().err
