from conflict_checker.cli.progress import Pace


def paced():
    now = [0.0]
    return now, Pace(lambda: now[0])


def test_the_time_left_follows_the_pace_of_the_stage_alone():
    now, pace = paced()
    said = []
    for now[0], done in [(100, 0), (102, 20), (110, 50), (160, 600), (200, 999), (201, 1000)]:
        said.append(pace.left(done, 1000))
    assert said == ["", "", "about 3 min left", "about 40 s left", "about 5 s left", ""]


def test_a_log_gets_a_line_a_stage_and_one_each_half_minute(capsys):
    now, pace = paced()
    for done in range(101):
        now[0] = done * 0.75
        pace.log("Reading sheets", done, 100)
    pace.log("Linking sheets", 0, 0)
    assert capsys.readouterr().err.splitlines() == [
        "Reading sheets (100)",
        "Reading sheets: 40 of 100, about 45 s left",
        "Reading sheets: 80 of 100, about 15 s left",
        "Linking sheets",
    ]
