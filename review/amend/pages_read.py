"""What a job read on one of its pages, and the words under a box there."""

from collections.abc import Sequence

from pipeline.geometry import Box
from pipeline.page import Quote, Text
from pipeline.report.schema import SheetEntry
from pipeline.waves.read import READ
from review.errors import Invalid
from review.jobs.blobs import blobs
from review.jobs.models import Job, Phase, StepState
from review.reports.current import load_analysis


def entries(job: Job) -> dict[tuple[int, int], SheetEntry]:
    """By place and page, in the order of the sheet index."""
    places = {file.file: place for place, file in enumerate(job.input.files, start=1)}
    return {(places[e.file], e.page): e for e in load_analysis(job.analysis).report.sheet_index}


def entry_at(job: Job, place: int, page: int) -> SheetEntry:
    if entry := entries(job).get((place, page)):
        return entry
    raise Invalid(f"This job has no page {page} in its file {place}.")


def lines_at(job: Job, place: int, page: int) -> Sequence[Text]:
    """Empty where the page could not be read."""
    steps = job.steps.filter(run=job.run, wave=READ.name, phase=Phase.WORK, state=StepState.DONE)
    step = steps.filter(scope=f"{place}:{page}").first()
    return READ.result_json.validate_json(blobs.read(step.result)).texts if step else ()


def words_under(box: Box, lines: Sequence[Text]) -> Quote:
    """Each whole word whose centre is in the box, in reading order."""
    pieces = []
    for line in lines:
        if line.box.touches(box) and (words := [word.text for word in line.words() if box.holds(word.box)]):
            pieces.append((line, " ".join(words)))
    rows: list[list[tuple[Box, str]]] = []
    for line, said in sorted(pieces, key=lambda piece: (piece[0].angle, _upright(piece[0]).cy)):
        place = _upright(line)
        if not rows or abs(place.cy - rows[-1][0][0].cy) > place.height / 2:
            rows.append([])
        rows[-1].append((place, said))
    read_by = next((line.read_by for line, _ in pieces if line.read_by != "text"), None)
    return Quote(" ".join(said for row in rows for _, said in sorted(row)), box, read_by or "text")


def lines_saying(wanted: str, lines: Sequence[Text]) -> list[Text]:
    """From the top of the page down. Case and spacing mean nothing."""
    key = "".join(wanted.split()).casefold()
    found = (line for line in lines if key and key in "".join(line.text.split()).casefold())
    return sorted(found, key=lambda line: (line.box.y0, line.box.x0))


def _upright(line: Text) -> Box:
    return line.box.upright(line.angle)
