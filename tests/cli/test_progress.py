from conflict_checker.cli.progress import ALLOWANCES, OPENING, READING, Log, Pace
from pipeline.report.outputs import OUTPUTS
from pipeline.run.api import REPORTS
from pipeline.run.waves.sequence import WAVES


def test_the_time_left_follows_the_pace_of_the_stage_alone():
    now, said = [0.0], []
    pace = Pace(lambda: now[0])
    for now[0], done in [(100, 0), (102, 20), (110, 50), (160, 600), (200, 999), (201, 1000)]:
        pace.tell(READING, done, 1000)
        said.append(pace.left(pace.stage))
    assert said == ["", "", "about 3 min left", "about 40 s left", "about 5 s left", ""]


def test_parts_that_were_done_beforehand_do_not_quicken_the_pace():
    now = [0.0]
    pace = Pace(lambda: now[0])
    for now[0], done in [(0, 0), (0, 80), (10, 85)]:
        pace.tell("Aligning plans", done, 100)
    assert pace.left(pace.stage) == "about 30 s left"


def test_a_stage_with_no_parts_goes_by_the_pages_and_admits_when_it_overruns():
    now, said = [0.0], []
    pace = Pace(lambda: now[0])
    pace.tell(READING, 0, 1000)
    pace.tell("Linking sheets", 0, 0)
    for now[0] in (0, 15, 60):
        said.append(pace.left(pace.stage))
    assert said == ["under a minute left", "a few seconds left", "taking longer than usual"]


def test_a_log_gets_a_line_a_stage_one_when_the_pace_is_known_and_one_each_half_minute(capsys):
    now = [0.0]
    log = Log(lambda: now[0])
    for done in range(101):
        now[0] = done * 0.75
        log.tell(READING, done, 100)
        log.tick()
    log.tell("Linking sheets", 0, 0)
    now[0] += 30
    log.tick()
    assert capsys.readouterr().err.splitlines() == [
        "Reading sheets (100)",
        "Reading sheets: 7 of 100, about 70 s left",
        "Reading sheets: 47 of 100, about 40 s left",
        "Reading sheets: 87 of 100, about 10 s left",
        "Linking sheets: a few seconds left",
        "Linking sheets: taking longer than usual",
    ]


def test_a_log_names_the_opening_of_files_once_it_takes_long(capsys):
    now = [0.0]
    log = Log(lambda: now[0])
    for done in range(13):
        now[0] = done
        log.tell(OPENING, done, 40)
        log.tick()
    assert capsys.readouterr().err == "Opening files: 10 of 40, about 30 s left\n"


def test_what_is_named_ahead_of_its_import_exists():
    assert {READING, *ALLOWANCES} - {wave.label for wave in WAVES} == {OPENING, "Writing reports"}
    assert tuple(OUTPUTS) == REPORTS
