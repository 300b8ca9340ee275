"""Small drawn sets. No two share a sheet number, so a model's question shows which set it is about."""

from pathlib import Path

from pipeline.pdf.canvas import to_pdf
from pipeline.pdf.paper import Paper
from pipeline.sample import kit

SIZE = (1224, 792)
#: The file that the first set has, and whose page crashes its reader.
BAD_FILE = "bad.pdf"


def draw_set(folder: Path, n: int) -> list[Path]:
    """A beam that differs, a sheet that is missing, and notes for the model to object to."""
    plan, details = _sheet(f"S1{n}1", "FRAMING PLAN", "W12X26"), _sheet(f"S2{n}1", "DETAILS", "W14X30")
    listed = [(f"S1{n}1", "FRAMING PLAN"), (f"S2{n}1", "DETAILS"), (f"S5{n}1", "STAIRS")]
    kit.sheet_index(plan, (500, 220), listed)
    files = {f"set-{n}.pdf": [plan, details]}
    if n == 0:
        files[BAD_FILE] = [kit.sheet("S901", "CRASH", size=SIZE)]
    for name, papers in files.items():
        (folder / name).write_bytes(to_pdf(papers))
    return [folder / name for name in files]


def _sheet(number: str, title: str, beam: str) -> Paper:
    paper = kit.sheet(number, title, size=SIZE)
    kit.general_notes(paper, (80, 80), [f"PROVIDE A STUD PACK AT EACH BEAM END ON {number}."])
    kit.table(paper, (80, 220), "BEAM SCHEDULE", ["MARK", "SIZE"], [["B1", beam], ["B2", "W10X22"]])
    return paper
