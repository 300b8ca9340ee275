"""A drawn set whose plans and schedules disagree 550 times. Each finding quotes two sheets."""

from itertools import product
from pathlib import Path

from pipeline.model.geometry import Box
from pipeline.pdf.canvas import to_pdf
from pipeline.pdf.paper import Paper, Pen
from pipeline.sample import kit

FLOORS = 22
#: Beams of each floor that have another size in its schedule.
WRONG = 25
FINDINGS = FLOORS * WRONG
#: Points.
BAY_WIDTH, BAY_DEPTH = 180, 300
#: The top left corner of each bay.
BAYS = [(140 + BAY_WIDTH * column, 140 + BAY_DEPTH * row) for row, column in product(range(4), range(11))]
SIZES = ("W12X26", "W14X30", "W16X36", "W18X40", "W21X44", "W24X55", "W10X22")


def draw_set(path: Path) -> Path:
    path.write_bytes(to_pdf([paper for floor in range(FLOORS) for paper in _plan_and_schedule(floor)]))
    return path


def _plan_and_schedule(floor: int) -> tuple[Paper, Paper]:
    title, rows = f"LEVEL {floor + 1} FRAMING PLAN", []
    plan, schedule = kit.sheet(f"S1{floor + 1:02}", title), kit.sheet(f"S6{floor + 1:02}", "SCHEDULES")
    kit.view_title(plan, (140, 1450), "1", title)
    for at, (x, y) in enumerate(BAYS):
        plan.line((x + 6, y), (x + BAY_WIDTH - 6, y), pen=Pen(2))
        for joist in range(15, BAY_WIDTH, 15):
            plan.line((x + joist, y + 4), (x + joist, y + BAY_DEPTH - 22))
        kit.hatch(plan, Box(x + 20, y + 100, x + BAY_WIDTH - 20, y + 200))
        mark, differs = f"B{floor * len(BAYS) + at + 1}", at * WRONG % len(BAYS) < WRONG
        plan.text((x + BAY_WIDTH / 2, y - 9), f"{mark} {SIZES[at % len(SIZES)]}", align="centre")
        rows.append([mark, SIZES[(at + differs) % len(SIZES)], "A992"])
    kit.table(schedule, (140, 140), "BEAM SCHEDULE", ["MARK", "SIZE", "GRADE"], rows)
    return plan, schedule
