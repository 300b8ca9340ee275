"""A drawn set, and a scripted reviewer that finds one true fault twice, misreads one and invents one."""

from pipeline.sample import kit
from tests.drawn import save
from tests.scripted import rewording

NOTES = {
    "wood": "PARTITION P4 HAS 2X4 WOOD STUDS.",
    "metal": "FRAME PARTITION P4 WITH METAL STUDS.",
    "pack": "PROVIDE (5) 2X6 STUD PACK AT EACH BEAM.",
    "stair": "STAIR HEADROOM IS 6'-2\" UNDER THE BEAM.",
}


def drawn(folder):
    plan = kit.sheet("A101", "FLOOR PLAN")
    kit.sheet_index(plan, (900, 200), [("A101", "FLOOR PLAN"), ("A501", "DETAILS"), ("A502", "STAIRS")])
    kit.general_notes(plan, (200, 200), list(NOTES.values()))
    return save(folder / "set.pdf", plan, kit.sheet("A501", "DETAILS"))


def claims(data):
    ids = {line[3]: line[0] for area in data["areas"] for line in area["lines"]}
    if not set(NOTES.values()) <= set(ids):
        return {"findings": []}

    def claim(title, category, **quotes):
        said = [{"text": text or NOTES[name], "lines": [ids[NOTES[name]]]} for name, text in quotes.items()]
        return {
            "subject": title,
            "title": title,
            "description": f"{title}.",
            "category": category,
            "quotes": said,
        }

    return {
        "findings": [
            claim("P4 is both wood and metal", "note_or_spec_contradiction", wood=None, metal=None),
            claim("Studs of P4 are unclear", "detail_gap", wood=None, metal=None),
            claim(
                "The beam is too low",
                "clearance_conflict",
                stair=None,
                pack="PROVIDE (2) 2X6 STUD PACK AT EACH BEAM.",
            ),
            claim("No sprinklers <b>", "fire_separation", stair="OMIT SPRINKLERS THROUGHOUT"),
        ]
    }


def merges(data):
    ids = {shown["title"]: shown["id"] for shown in data["findings"]}
    same = {"Studs of P4 are unclear": ids.get("P4 is both wood and metal")}
    return {
        "findings": [
            {"id": name, "consequence": 4, "duplicate_of": same.get(title), "reason": "It would be rebuilt."}
            for title, name in ids.items()
        ]
    }


def tell(scripted):
    for specialist in ("code", "constructability", "completeness"):
        scripted.on(specialist, claims)
    scripted.on("brain", merges)
    scripted.on("rfi", rewording({"question": "Which governs?", "proposed_answer": "Follow the plan."}))
