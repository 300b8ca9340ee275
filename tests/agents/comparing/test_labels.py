from dataclasses import replace

import pytest

from pipeline.agents.labeller.questions import questions
from pipeline.checks.catalogue import CHECKS
from pipeline.checks.on_labels import RESTS, UNDONE, with_doubts
from pipeline.link.labels.applying import labelled
from pipeline.link.labels.columns import bears_out
from pipeline.link.labels.tables import form_of, with_label
from pipeline.link.tagging.styles import tagging_of
from pipeline.model.labels import FamilyLabel, Labels, TableLabel
from pipeline.run.waves.conflict import CONFLICT
from pipeline.run.waves.label import LABEL, labelled_set
from pipeline.run.waves.read import READ
from tests.agents.comparing.foreign import DOORS, answer, plan, schedule
from tests.drawn import read


@pytest.fixture(scope="module")
def german():
    return read(plan(), schedule())


def label(table, kind="door", **roles):
    return TableLabel(table=form_of(table), kind=kind, roles={at: role for role, at in roles.items()})


def findings(run):
    return [finding for result in run.output(CONFLICT) for finding in result.findings]


@pytest.mark.slow
def test_the_rules_check_a_labelled_table_and_say_what_their_finding_rests_on(drive, scripted):
    scripted.on("label", answer())
    run = drive(plan(), schedule())
    [stray] = [finding for finding in findings(run) if RESTS in finding.description]
    assert "109" in stray.title
    assert "TÜRLISTE on A601 (kind: door, TÜR: mark, BREITE: width" in stray.description
    assert (stray.model, stray.confidence != "high") == (None, True)
    assert run.output(READ).sheets[1].tables[0].kind == "other"
    [request] = scripted.asked("label")
    assert (len(request.data["items"][0]["rows"]), request.pictures) == (4, [])


@pytest.mark.parametrize(
    ("said", "failure"),
    [
        (answer(roles={4: "mark", 99: "mark", 0: "width", 1: "colour"}, candidate=7), None),
        (answer(kind="spaceship"), "bad_answer"),
    ],
)
@pytest.mark.slow
def test_an_absurd_answer_changes_nothing(drive, scripted, said, failure):
    scripted.on("label", said)
    run = drive(plan(), schedule())
    assert [result.failure for result in run.output(LABEL)] == [failure]
    assert (labelled_set(run).labels, labelled_set(run).sheets) == ((), run.output(READ).sheets)


def test_what_the_rules_understood_is_not_asked_about_and_a_form_is_asked_once():
    english = schedule(title="DOOR SCHEDULE", headings=("MARK", "WIDTH", "HEIGHT", "MATERIAL"))
    assert questions(read(plan(), english)) == []
    assert len(questions(read(schedule(), schedule("A602", marks=["201", "202", "203"])))) == 1


def test_a_role_that_the_cells_do_not_bear_out_is_dropped(german):
    table = german.sheets[1].tables[0]
    found = with_label(table, label(table, mark=0, volts=1, height=2, width=3))
    assert [column.role for column in found.columns] == ["mark", "", "height", ""]
    assert with_label(table, label(table, mark=1, height=2)) == table


def test_a_readers_kind_and_roles_stand(german):
    table = german.sheets[1].tables[0]
    first, second, *rest = table.columns
    known = replace(table, kind="window", columns=(first, replace(second, role="width"), *rest))
    found = with_label(known, label(known, mark=0, height=1, width=2))
    assert (found.kind, [column.role for column in found.columns]) == ("window", ["mark", "width", "", ""])


@pytest.mark.parametrize(
    ("role", "cells", "holds"),
    [
        ("width", ["3'-0\"", "0,885", "900 MM", "SEE PLAN"], True),
        ("width", ["HOLZ", "STAHL", "900"], False),
        ("size", ["885 X 2135", "885/2135"], True),
        ("rating", ["T30", "EI2 30-C", "1 HR"], True),
        ("rating", ["STC 50"], False),
        ("mark", ["A", "A", "A"], False),
        ("mark", ["4", "6", "1", "6"], False),
        ("mark", ["101", "102", "103", "103"], True),
        ("mark", [], False),
        ("volts", ["2135"], False),
    ],
)
def test_a_column_must_hold_what_its_role_says(role, cells, holds):
    assert bears_out(role, cells) == holds


@pytest.mark.parametrize(("marks", "strays"), [((*DOORS, "109"), ["109"]), (("101", "102", *"345"), [])])
def test_a_family_is_given_to_a_table_that_lists_most_of_it(german, marks, strays):
    _, family = questions(german)
    drawings = read(plan(marks), schedule())
    table = drawings.sheets[1].tables[0]
    tables = (label(table, "other", mark=0),)
    assert not tagging_of(labelled(drawings, [Labels(tables=tables)])).styles
    told = Labels(tables=tables, families=(FamilyLabel(family=family.key, table=family.candidates[0]),))
    [style] = tagging_of(labelled(drawings, [told])).styles
    assert [placed.key for placed in style.strays] == strays


def test_a_family_is_refused_a_table_that_lists_little_of_it(german):
    _, family = questions(german)
    drawings = read(plan(("101", "102", "301", "302", "303")), schedule())
    tables = (label(drawings.sheets[1].tables[0], "other", mark=0),)
    told = Labels(tables=tables, families=(FamilyLabel(family=family.key, table=family.candidates[0]),))
    assert not any(applied.home for applied in labelled(drawings, [told]).labels)


def test_a_label_never_takes_a_finding_away():
    check = CHECKS[0]
    words = {"values": [], "confidence": 90, "title": "", "description": "", "question": "", "evidence": []}
    both, undone, new = (check.finding(subject=subject, **words) for subject in "abc")
    found = with_doubts(check.ran([both, new], 2), check.ran([both, undone], 2), []).findings
    assert [(f.fingerprint, f.confidence_score) for f in found] == [
        (both.fingerprint, 90),
        (new.fingerprint, 70),
        (undone.fingerprint, 70),
    ]
    assert (found[0], RESTS in found[1].description, UNDONE in found[2].description) == (both, True, True)
