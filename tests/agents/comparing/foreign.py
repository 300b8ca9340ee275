"""A door schedule in German with its plan, and a model's answer about it."""

from pipeline.sample import kit
from tests.agents.comparing.parts import small

DOORS = ["101", "102", "103", "104", "105", "106", "107"]
RIGHT = {1: "mark", 2: "width", 3: "height", 4: "material"}


def schedule(number="A601", title="TÜRLISTE", headings=("TÜR", "BREITE", "HÖHE", "WERKSTOFF"), marks=DOORS):
    paper = small(number, "LISTEN")
    rows = [[mark, str(885 + 125 * (n % 2)), "2135", "HOLZ"] for n, mark in enumerate(marks)]
    kit.table(paper, (100, 100), title, headings, rows)
    return paper


def plan(marks=(*DOORS, "109")):
    paper = small("A101", "FIRST FLOOR PLAN")
    for n, mark in enumerate(marks):
        kit.tag(paper, (150 + 70 * n, 200 + 37 * n), mark, "oval")
    return paper


def answer(kind="door", roles=RIGHT, candidate=1):
    columns = [{"column": at, "role": role} for at, role in roles.items()]
    said = {"kind": kind, "columns": columns, "candidate": candidate}
    return lambda data: {"labels": [{"item": item["item"], **said} for item in data["items"]]}
