"""Sorts what has no shared mark into buckets that are small enough for one call."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import ceil

from pipeline.agents.contents.parts import Entry
from pipeline.agents.statements import WORDED, as_entry
from pipeline.link.requirements.words import words_of
from pipeline.model.assertion import Assertion

#: The tokens of the notes in one call.
BUCKET_TOKENS = 10_000
#: Letters of a note that are sent. Its subject is plain by then.
LONGEST = 200
FEWEST_WORDS = 3
OTHER = "other subjects"
#: Each topic's words, as `words_of` spells them.
TOPICS = {
    "concrete and foundations": (
        "CONCRETE FOOTING FOUNDATION SLAB REBAR REINFORCING PIER SOIL FILL GRAVEL VAPOR"
    ),
    "framing": (
        "STEEL BEAM COLUMN JOIST RAFTER TRUSS HEADER LINTEL WELD BOLT DECK SHEATHING PLYWOOD LUMBER FRAMING "
        "POST STUD BRACE"
    ),
    "roofs and the envelope": (
        "ROOF ROOFING PARAPET COPING FLASHING MEMBRANE TPO EPDM GUTTER DOWNSPOUT SCUPPER INSULATION BATT "
        "SIDING BRICK MASONRY CMU STUCCO WATERPROOFING CANOPY"
    ),
    "doors and windows": ("DOOR WINDOW GLAZING GLASS STOREFRONT HARDWARE THRESHOLD JAMB SILL SKYLIGHT"),
    "partitions and finishes": (
        "GYPSUM GWB DRYWALL PARTITION CEILING SOFFIT TILE PAINT FINISH CARPET FLOORING CASEWORK COUNTER"
    ),
    "fire and egress": (
        "FIRE RATED RATING SMOKE SPRINKLER ALARM EXIT EGRESS STAIR HANDRAIL GUARD GUARDRAIL RAMP ELEVATOR "
        "SHAFT ADA ACCESSIBLE"
    ),
    "air systems": (
        "DUCT DUCTWORK DAMPER DIFFUSER GRILLE FAN EXHAUST HVAC RTU FURNACE THERMOSTAT LOUVER CFM CONDENSATE "
        "CURB"
    ),
    "plumbing": (
        "PIPE PIPING DRAIN SANITARY SEWER WASTE VENT WATER GAS VALVE LAVATORY SINK TOILET PUMP CLEANOUT"
    ),
    "electrical": (
        "CONDUIT CIRCUIT BREAKER PANELBOARD RECEPTACLE LIGHT LIGHTING SWITCH DISCONNECT WIRING POWER "
        "ELECTRICAL TRANSFORMER"
    ),
    "the site": (
        "PAVING PAVEMENT ASPHALT SIDEWALK PARKING GRADING FENCE LANDSCAPE PLANTING EASEMENT SETBACK"
    ),
}
_TOPIC_OF = {word: topic for topic, words in TOPICS.items() for word in words.split()}


def buckets(assertions: Iterable[Assertion]) -> Iterator[tuple[str, list[Assertion]]]:
    """Each with its name. A wording is in one bucket only, and small topics share a bucket."""
    parts = list(_topics(assertions))
    while parts:
        name, bucket = parts.pop(0)
        for part in list(parts):
            if _tokens([*bucket, *part[1]]) <= BUCKET_TOKENS:
                bucket += part[1]
                parts.remove(part)
        if len({note.ref for note in bucket}) > 1:
            yield name, bucket


def listed(note: Assertion) -> Entry:
    return as_entry(note)._replace(text=note.quote.text[:LONGEST])


def _tokens(notes: Iterable[Assertion]) -> float:
    return sum(listed(note).tokens for note in notes)


def _topics(assertions: Iterable[Assertion]) -> Iterator[tuple[str, list[Assertion]]]:
    notes: dict[str, Assertion] = {}
    for note in filter(_is_loose, assertions):
        notes.setdefault(" ".join(note.quote.text.upper().split()), note)
    by_topic = defaultdict(list)
    for text, note in notes.items():
        words = words_of(text[:LONGEST])
        known = [word for word in words if word in _TOPIC_OF]
        if note.by_model or len(words) >= (2 if known else FEWEST_WORDS):
            topic = Counter(_TOPIC_OF[word] for word in known).most_common(1)[0][0] if known else OTHER
            # A topic that is split keeps together the notes that lead with one word.
            lead = next((word for word in known if _TOPIC_OF[word] == topic), max(words, key=len, default=""))
            by_topic[topic].append((lead, note.id, note))
    for topic in (*TOPICS, OTHER):
        ordered = [note for _, _, note in sorted(by_topic[topic], key=lambda entry: entry[:2])]
        count = ceil(_tokens(ordered) / BUCKET_TOKENS)
        for part in range(count):
            yield (
                f"{topic} {part + 1}",
                ordered[part * len(ordered) // count : (part + 1) * len(ordered) // count],
            )


def _is_loose(assertion: Assertion) -> bool:
    return not assertion.subject and (assertion.attribute in WORDED or assertion.by_model)
