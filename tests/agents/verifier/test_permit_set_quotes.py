"""A scripted model mixes true, altered and invented quotes of a real set. `pytest -s` prints the figures."""

import random
import re
from collections import Counter
from itertools import pairwise

from pipeline.agents.brief import Area, Brief
from pipeline.agents.claims import MOST_CLAIMS, findings_of
from pipeline.agents.context import AgentContext
from pipeline.agents.showing import show
from pipeline.agents.verifier import verify_findings
from pipeline.intake.take_in import take_in
from pipeline.model.config import RunConfig
from pipeline.model.geometry import Box, union
from pipeline.model.report import ProjectInput
from tests.real import DRAWINGS, PERMIT_SET, needs_real_sets, real_set
from tests.scripted import frame

INVENTIONS = ("PROVIDE (7) 2x14 STUD PACK", "4 HR RATED SHAFT", "W36X194 TRANSFER GIRDER", "DOOR 977")
#: Points by which a model's box in a picture is off.
JITTER = 2


def true_words(text, chance):
    words = text.split()
    return text if len(words) < 6 else chance.choice([text, " ".join(words[1:-1]), text.lower()])


def altered(text, chance):
    words, digits = text.split(), [found.start() for found in re.finditer(r"[0-9]", text)]
    middle = len(words) // 2
    ways = [" ".join([*words[:middle], "NOT", *words[middle:]])]
    if len(words) > 2 and words[middle].isalpha():
        ways.append(" ".join(words[:middle] + words[middle + 1 :]))
    if digits:
        at = chance.choice(digits)
        ways += [f"{text[:at]}{(int(text[at]) + chance.randint(1, 9)) % 10}{text[at + 1 :]}"] * 3
        ways.append(f"{text[:at]}1{text[at:]}")
    if re.match(r"\d\d", text):
        ways.append(text[1:])
    return chance.choice(ways)


def in_picture(shown, line, chance):
    seen = shown.frames[0].box
    edges = [edge + chance.uniform(-JITTER, JITTER) for edge in line.box.grown(JITTER)]
    spans = [(seen.x0, seen.width), (seen.y0, seen.height)] * 2
    box = [1000 * (edge - start) / length for edge, (start, length) in zip(edges, spans, strict=True)]
    return {"picture": 1, "box": frame(*(min(max(edge, 0), 1000) for edge in box))}


def places(shown, chance):
    """Lines that say something, named by id or by a box in the picture, and some pairs of a note's lines."""
    refs = {entry.ref for entry in shown.lines.values()}
    printed = {text.box: text for ref in refs for text in shown.context.drawings.at(ref).texts}
    lines = [(key, printed[e.box]) for key, e in shown.lines.items() if len(re.findall(r"\w", e.text)) > 3]
    for key, line in lines:
        pictured = shown.frames and shown.frames[0].box.contains(line.box)
        yield line.text, in_picture(shown, line, chance) if pictured else {"lines": [key]}, line.box
    for (first, above), (second, below) in pairwise(lines):
        stacked = above.box.x_overlap(below.box) > 0 and 0 < below.box.cy - above.box.cy < 1.5 * above.size
        if stacked and above.angle == below.angle == 0:
            yield f"{above.text} {below.text}", {"lines": [first, second]}, union([above.box, below.box])


def claims(shown, chance):
    every = list(places(shown, chance))
    for text, place, box in chance.sample(every, min(len(every), MOST_CLAIMS)):
        kind = chance.choice(["true", "true", "altered", "invented"])
        # Words that overlap this place, or begin at it and run on into its next line, would be true.
        apart = (other for other, _, at in every if not at.touches(box))
        elsewhere = [other for other in apart if other.split()[0].upper() not in text.upper()]
        words = {
            "true": true_words(text, chance),
            "altered": altered(text, chance),
            "invented": chance.choice([chance.choice(INVENTIONS), chance.choice(elsewhere or INVENTIONS)]),
        }[kind]
        yield {"title": kind, "category": "detail_gap", "quotes": [{"text": words, **place}]}


def briefs(drawings, chance):
    for place, sheet in enumerate(sheet for sheet in drawings.sheets if sheet.texts):
        whole = Area(sheet.ref, Box(0, 0, sheet.width, sheet.height))
        yield Brief(f"sheet {place}", "code", sheet.name, (whole,))
        if place % 3 == 0:
            part = Area(sheet.ref, chance.choice(sheet.texts).box.grown(150), pictured=True)
            yield Brief(f"part {place}", "code", sheet.name, (part,))


@needs_real_sets
def test_true_quotes_are_confirmed_and_no_other_is(scripted, store, pdf):
    drawings, chance = real_set(PERMIT_SET), random.Random(4)
    project = ProjectInput(files=take_in([DRAWINGS / PERMIT_SET], store, pdf))
    config = RunConfig(mode="classic", models=scripted.settings())
    context = AgentContext(config, project.files, store, pdf, scripted.gateway(), drawings)
    findings = []
    for brief in briefs(drawings, chance):
        scripted.on("code", {"findings": list(claims(show(context, brief), chance))})
        findings += findings_of(context, brief, "specialist").findings

    verified = verify_findings(context, findings)

    results = [*verified.kept, *verified.suppressed]
    made = Counter(finding.title for finding in results)
    confirmed = Counter(f.title for f in results if f.verification.verdicts[0].verdict == "confirmed")
    print({kind: f"{confirmed[kind]} of {count} confirmed" for kind, count in made.items()})
    assert len(results) == len(findings)
    assert min(made.values()) > 150
    assert confirmed["altered"] == confirmed["invented"] == 0
    assert confirmed["true"] >= 0.98 * made["true"]
