import json

from benchmarks.score_sheets import main
from pipeline.sample import kit
from tests.drawn import save


def test_it_prints_the_share_read_rightly_and_each_miss(tmp_path, capsys):
    save(tmp_path / "job/set.pdf", kit.sheet("A101", "FLOOR PLAN"), kit.sheet("A201", "ELEVATIONS"))
    sheets = [
        {"file": "set.pdf", "page": 1, "number": "A101", "title": "Floor  Plan"},
        {"file": "set.pdf", "page": 2, "number": "A-201", "title": "ELEVATIONS"},
    ]
    (tmp_path / "job.json").write_text(json.dumps({"sheets": sheets}))

    main([tmp_path / "job"], tmp_path)

    assert capsys.readouterr().out.splitlines() == [
        "job: numbers 1/2 (50%), titles 2/2 (100%)",
        "  set.pdf p. 2: number is 'A-201', read as 'A201'",
    ]
