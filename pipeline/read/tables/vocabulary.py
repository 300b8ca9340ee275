"""What drafters call their tables and columns."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from pipeline.model.parts.tables import TableKind

LONGEST_HEADING, LONGEST_TITLE = 60, 70

NUMBER = r"(?:NO|NUMBER|NUM|NBR|#)"
ID = rf"(?:{NUMBER}|MARK|MK|TAG|ID|DESIGNATION|DESIG|SYMBOL|SYM|CODE|KEY|LABEL|CALLOUT|IDENTIFICATION)"
THING = (
    r"(?:DOOR|DR|WINDOW|OPENING|OPNG|UNIT|EQUIP|EQUIPMENT|FIXTURE|FIXT|ITEM|PLAN|TYPE|WALL|PARTITION|NOTE"
    r"|KEY|KEYNOTE|FINISH|MATERIAL|BEAM|COLUMN|FOOTING|FTG|PIER|HEADER|LINTEL|FAN|PUMP|DEVICE|TAG)"
)
#: The first that is found in a heading gives its role, so "FRAME WIDTH" is not the door's width.
_ROLES = {
    "remarks": r"REMARKS?|COMMENTS?|NOTES$",
    "mark": rf"^(?:{THING} )?{ID}(?: {NUMBER})?$|^(?:ITEM|KEY ?NOTE|KEY VALUE|ABBREVIATION|ABBR|ABBREV)$"
    rf"|^(?:DOORS?|GENERAL|IDENTITY) (?:DOOR )?{ID}$",
    "name": r"(?:ROOM|RM|SPACE|AREA) NAME|^NAME$",
    "room": rf"(?:ROOM|RM|SPACE) ?{NUMBER}|^(?:TO |FROM )?(?:ROOM|RM|SPACE)$",
    "hardware": r"HARDWARE|HDWR?|HDWE|HW (?:SET|GROUP)|^HW$",
    "rating": r"(?<!STC )(?<!AIC )(?<!SOUND )RATING(?! (?:K?VA|KW|A|AMPS?|HP)$)"
    r"|FIRE (?:LABEL|RATED|RTG)|^RATED",
    "detail": r"DETAILS?|HEAD$|JAMB$|SILL$",
    "frame": r"FRAMES?",
    "ceiling_height": r"(?:CEILING|CLG) (?:\w+ )?(?:HEIGHT|HT|HGT)",
    "reinforcing": r"REINF\w*|REBAR|STIRRUPS|TIES|BARS",
    "mca": r"MCA|MIN\w* (?:CIRCUIT|CKT) AMP\w*",
    "mocp": r"MOCP|MOP|MFS|MAX\w* (?:FUSE|OCP|OVERCURRENT|BREAKER)",
    "volts_phase": r"(?:V|VOLTS?|VOLTAGE) (?:HZ )?(?:PH|PHASE|Ø)",
    "volts": r"VOLTS?|VOLTAGE|(?:^|ELECTRICAL |DATA )V$",
    "phase": r"PHASE$|PH$",
    "breaker": r"BREAKER|BKR|BRKR|TRIP|OCPD?|C B$|CB$",
    "poles": r"POLES?|^P$",
    "amps": r"AMPS?|FLA|RLA|AMPERES|AMPERAGE",
    "description": r"DESCRIPTIONS?|DESC|LOAD (?:NAME|SERVED)|(?:KEYNOTE|NOTE) TEXT|^NOTE$",
    "circuit": r"CIRCUIT|CKT|CCT",
    "panel": r"^(?:ELECTRICAL )?(?:PANEL|PANELBOARD|PNL)(?: NAME)?$|FED FROM",
    "factor": r"FACTOR|OLF|(?:SF|S F|FT|AREA|ALLOWANCE) (?:PER )?(?:OCC\w*|PERSON)",
    "load": r"OCC\w* LOAD|OCCUPANTS|OCCS|PERSONS|PEOPLE",
    "airflow": r"CFM|AIR ?FLOW|FLOW$|L S$|(?:SUPPLY|RETURN|EXHAUST|OUTSIDE|OUTDOOR|VENTILATION) AIR$",
    "power": r"WATTS?|WATTAGE|KW|KVA|VA|HP|(?<!SOUND )POWER",
    "capacity": r"CAPACITY|MBH|BTUH?|TONS|GPM|GALLONS",
    "manufacturer": r"MANUFACTURERS?|MANUF|MFR|MFGR?|MAKE",
    "model": r"MODEL|CATALOG(?:UE)?|CAT NO|PART (?:NO|NUMBER)",
    "thickness": r"THICKNESS|THICK|THK|THKNS|(?:SIZE|DOOR) T$|^T$",
    "width": r"WIDTH(?! (?:X )?H)|WD$|(?:SIZE|DOOR|OPENING) W$|^W$",
    "size": r"(?:SIZE|DIMENSIONS?)(?! (?:H|HEIGHT|HT|HGT|LENGTH|DEPTH)$)|W X H|WXH|WIDTH (?:X )?H\w+|MEMBER$",
    "height": r"HEIGHT|HGT|HT|(?:SIZE|DOOR|OPENING) H$|^H$",
    "count": r"QTY|QUANTITY|COUNT",
    "area": r"(?<!PER )AREA(?! SERVED)|SQ FT|SF$",
    "use": r"OCCUPANCY|FUNCTION|USE",
    "level": r"LEVEL$|STOREY|STORY",
    "base": r"BASE",
    "floor": r"FLOOR|FLOORING|FLR",
    "ceiling": r"CEILINGS?|CLG",
    "wall": r"WALLS?(?! TYPE)|^(?:NORTH|SOUTH|EAST|WEST)$",
    "lamp": r"LAMPS?|LUMENS?|BALLAST",
    "material": r"MATERIALS?|MATL|MAT L|MAT",
    "type": r"TYPE",
}
_ROLE_PATTERNS = [(role, re.compile(rf"(?<![\w#])(?:{words})(?!\w)")) for role, words in _ROLES.items()]
_LENGTH_UNIT = re.compile(r"[(\[](?:IN|INCHES|MM|FT|FEET)\.?[)\]]", re.IGNORECASE)
_ANY_ROLE = re.compile(rf"(?<![\w#])(?:{'|'.join(_ROLES.values())})(?!\w)")
_OTHER_HEADING = re.compile(
    r"\b(?:FINISH(?:ES)?|LOCATION|COLOR|LENGTH|DEPTH|MOUNTING|SERVICE|SERVES|GLAZING|STYLE|SPACING"
    r"|WEIGHT|ELECTRICAL|LOAD|DOOR|RPM|NUMBER|NO|MARK|FIXTURE|WASTE|VENT|HOT|COLD"
    r"|CW|SPAN|BEARING)\b"
)
#: Of the other roles, only these can belong to a part such as the sill or the rough opening.
_OF_A_PART = re.compile(
    r"\b(?:SILL|HEAD|ROUGH|R O|MOUNTING|MTG|UNDERCUT|LOUVER|GLASS|GLAZING|WIRE|CONDUIT)\b"
)

_KINDS: dict[TableKind, str] = {
    "keynote": r"KEY(?:ED)?[ -]?NOTES?"
    r"|(?:CODED|TAG(?:GED)?|REFERENCED?|FLAG(?:GED)?|NUMBERED|DRAWING KEY) NOTES",
    "other": r"HARDWARE|CALCULATIONS?|REVISIONS?|(?:SHEET|DRAWING) (?:INDEX|LIST)"
    r"|SPLICE|FASTEN\w+|NAILING|INSPECTIONS?",
    "structural": r"BEAMS?|COLUMNS?|FOOTINGS?|PIERS?|HEADERS?|LINTELS?|JOISTS?|SHEAR ?WALLS?|HOLD ?-?DOWNS?"
    r"|FOUNDATIONS?|PILES?|BASE ?PLATES?|POSTS?|TRUSS|SLABS?|FRAMING|MEMBERS?|GIRDERS?",
    "door": r"DOORS?|OPENINGS?",
    "window": r"WINDOWS?|STOREFRONT|GLAZING|SKYLIGHTS?",
    "luminaire": r"LUMINAIRES?|LIGHT(?:ING)? FIXTURES?|LIGHT(?:ING)? SCHEDULE",
    "finish": r"FINISH(?:ES)?|MATERIALS? (?:SCHEDULE|LEGEND)",
    "panel": r"^(?:BRANCH |EXISTING |NEW |ELECTRICAL )?PANEL(?:BOARD)?S?|SWITCHBOARD",
    "occupancy": r"OCCUPAN\w+|EGRESS",
    "equipment": r"EQUIPMENT|FIXTURES?|FANS?|PUMPS?|UNITS?|HEATERS?|BOILERS?|CHILLERS?|DIFFUSERS?|GRILLES?"
    r"|TERMINALS?|AIR DEVICES?|LOUVERS?|FURNACES?|APPLIANCES?|VAV|RTU|AHU|COILS?|TRANSFORMERS?|ACCESSOR\w+"
    r"|FURNITURE",
    "wall": r"WALLS?|PARTITIONS?",
    "legend": r"LEGEND|SYMBOLS?|ABBREVIATIONS",
}
_KIND_PATTERNS = [(kind, re.compile(rf"\b(?:{words})\b")) for kind, words in _KINDS.items()]
#: What an untitled table is, by roles that it must all have.
_SIGNS: tuple[tuple[TableKind, set[str]], ...] = (
    ("panel", {"circuit", "breaker", "description"}),
    ("occupancy", {"factor", "load"}),
    ("finish", {"floor", "base"}),
    ("door", {"mark", "hardware"}),
    ("door", {"mark", "frame", "width"}),
    ("equipment", {"mark", "mocp"}),
    ("equipment", {"mark", "phase"}),
    ("equipment", {"mark", "volts_phase"}),
    ("structural", {"mark", "reinforcing"}),
    ("equipment", {"mark", "airflow"}),
    ("equipment", {"mark", "mca"}),
    ("equipment", {"mark", "model"}),
    ("equipment", {"mark", "manufacturer"}),
)
_TITLE = re.compile(rf"\b(?:SCHEDULES?|LEGEND|TYPES|TABLE|SYMBOLS|{_KINDS['keynote']})\b|^PANEL\w*:? \S+$")
_NOTES = re.compile(r"(?:[\w/&-]+ ){1,5}NOTES(?: \(.*\))?:?", re.IGNORECASE)
_POINTER = re.compile(r"\b(?:SEE|REFER|PER|REF|SHALL|PROVIDE|FOLLOWING|IN|ON|TO|ARE|IS)\b")
_AMOUNT = re.compile(r"^[\d(]|\d\d|[A-Z]-?\d")
MARK = re.compile(r"(?=.{1,12}$)(?:[A-Z]{0,5}[ -]?\d[\w.-]*|[A-Z]{1,2}|[A-Z]{1,4}-[A-Z]\w?)", re.IGNORECASE)


def words_of(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|#", text.upper()))


@lru_cache(maxsize=4096)
def role_of(heading: str) -> str:
    words = words_of(_LENGTH_UNIT.sub(" ", heading))
    if not _ANY_ROLE.search(words):
        return ""
    role = next((role for role, pattern in _ROLE_PATTERNS if pattern.search(words)), "")
    return (
        "" if role in ("width", "height", "thickness", "size", "type") and _OF_A_PART.search(words) else role
    )


@lru_cache(maxsize=4096)
def is_heading(text: str) -> bool:
    if (not 1 < len(text) <= LONGEST_HEADING and text != "#") or text.count(" ") > 4 or _AMOUNT.search(text):
        return False
    return bool(role_of(text) or _OTHER_HEADING.search(text.upper()))


@lru_cache(maxsize=4096)
def is_title(text: str) -> bool:
    words = text.upper()
    sentence = len(text) > LONGEST_TITLE or text.endswith((".", ","))
    return not sentence and bool(_TITLE.search(words)) and not _POINTER.search(words)


def is_notes_title(text: str) -> bool:
    return bool(_NOTES.fullmatch(text))


def heads_list(text: str) -> bool:
    return is_title(text) or is_notes_title(text)


def titled_kind(title: str) -> TableKind | None:
    return next((kind for kind, pattern in _KIND_PATTERNS if pattern.search(title.upper())), None)


def kind_of(title: str, roles: Sequence[str] = ()) -> TableKind:
    titled = titled_kind(title)
    signed = next((kind for kind, needed in _SIGNS if needed <= set(roles)), None)
    if "lamp" in roles and titled in (None, "equipment", "legend"):
        return "luminaire"
    if titled == "panel" and "circuit" not in roles:
        titled = None
    if signed == "panel" and "mark" in roles:
        signed = "equipment"
    if signed == "panel" or (titled == "legend" and signed):
        return signed or "other"
    if titled == "other" and (signed == "door" or "DOOR" in title.upper()) and "width" in roles:
        return "door"
    if titled == "wall" and "reinforcing" in roles:
        return "structural"
    return titled or signed or "other"
