"""The design firms that a set names, in its title blocks or in the project team on its cover."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from pipeline.facts.firm_blocks import EMAIL, PHONE, TOWN, WEBSITE, blocks_on
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.firms import NamedFirm
from pipeline.model.sheet import Sheet
from pipeline.model.sheet_number import discipline_of

MOST_FIRMS = 30
_ROLES = {
    r"(?<!LANDSCAPE )ARCHITECT(?:URE|URAL|S)?": ("Architectural",),
    r"LANDSCAP(?:E|ING)(?: ARCHITECT\w*)?": ("Landscape",),
    r"STRUCTURAL": ("Structural",),
    r"CIVIL": ("Civil",),
    r"MECHANICAL|HVAC": ("Mechanical",),
    r"ELECTRICAL": ("Electrical",),
    r"PLUMBING": ("Plumbing",),
    r"M[/.]?E[/.]?P|M/P/E|MPE": ("Mechanical", "Electrical", "Plumbing"),
    r"FIRE PROTECTION|FP": ("Fire protection",),
    r"FIRE ALARM": ("Fire alarm",),
    r"INTERIORS?": ("Interiors",),
    r"FOOD ?SERVICE|KITCHEN": ("Food service",),
    r"TELECOM\w*|TECHNOLOGY": ("Telecommunications",),
    r"GEOTECH\w*": ("Geotechnical",),
    r"SURVEY\w*": ("Survey",),
}
_ROLE = rf"\b(?:{'|'.join(_ROLES)})\b"
#: A caption is made only of these words. With any other, it is a firm's name.
_CAPTION = re.compile(
    rf"(?i)(?:{_ROLE}|\b(?:ENGINEER\w*|DESIGN\w*|CONSULTANTS?|OF RECORD|PROJECT|PLANNING|AND)\b|\W)+"
)
_NO_DESIGNER = re.compile(r"(?i)\b(?:OWNER|CLIENT|TENANT|DEVELOPER|CONTRACTOR|DEPT|DEPARTMENT|BOARD OF)\b")
_STREET = re.compile(r"(?i)#?\d+[\w-]*,? \w|[NSEW]\d+ \w|(?:ONE|TWO|P\.? ?O\.? BOX|SUITE|STE|UNIT|FLOOR)\b")
_FAX = re.compile(r"(?i)\b(?:FAX|FX|F)\b\W*[\d(][\d(). -]{9,}|[\d(][\d(). -]{9,}\W*(?:FAX|F)\W*$")
#: The second line of a name.
_TAIL = re.compile(
    r"(?i)(?:\b(?:ASSOCIATES|CONSULT\w+|DESIGN|GROUP|ENGINEER\w+|ARCHITECTS|INC|LL[CP]|PC)\b|\W)+"
)
_PERSON = re.compile(r"(?i)(?:CONTACT|ATTN|ATTENTION)\W+(.+)")
_FIELD = re.compile(r"(?i)©|COPYRIGHT|\b(?:JOB|PROJECT|LICENSE|DATE|DRAWN|CHECKED|SEAL|SHEET)\b")


def firms_of(drawings: DrawingSet) -> tuple[NamedFirm, ...]:
    """Those on the most sheets first."""
    printed: dict[NamedFirm, list[Sheet]] = defaultdict(list)
    bordering = set()
    for sheet in (sheet for sheet in drawings.sheets if not sheet.spec):
        for firm, in_title_block in drawings.workings.recall(_firms_on, sheet):
            printed[firm].append(sheet)
            if in_title_block:
                bordering.add(firm)
    same: dict[str, list[NamedFirm]] = defaultdict(list)
    for firm, sheets in printed.items():
        # A maker's or a utility's number in a note is on one sheet, and has no caption.
        if firm.role or (firm.address and (firm in bordering or len(sheets) > 1)):
            same[_squashed(firm.phone or firm.email or firm.address)].append(firm)
    found = []
    for versions in same.values():
        versions.sort(key=lambda firm: (not firm.role, -len(printed[firm])))
        found.append((_merged(versions), [sheet for firm in versions for sheet in printed[firm]]))
    found.sort(key=lambda each: -len(each[1]))
    return tuple(_completed(firm, sheets, found) for firm, sheets in found[:MOST_FIRMS])


def _firms_on(sheet: Sheet) -> Iterator[tuple[NamedFirm, bool]]:
    """Each with whether it stands in the title block."""
    for block in blocks_on(sheet):
        for firm in filter(None, map(_firm, _entries(block.lines))):
            yield firm, bool(sheet.title_block.box and sheet.title_block.box.holds(block.box))


def _merged(versions: Sequence[NamedFirm]) -> NamedFirm:
    """A cover may give the name, and a title block the address."""
    values = {
        name: next(filter(None, (getattr(v, name) for v in versions)), "") for name in NamedFirm.model_fields
    }
    return NamedFirm.model_validate(
        values | {"disciplines": dict.fromkeys(d for v in versions for d in v.disciplines).keys()}
    )


def _entries(lines: Sequence[str]) -> Iterator[list[str]]:
    """A list of consultants may leave no gap, so each caption opens an entry."""
    entry: list[str] = []
    for line in lines:
        if _role_in(line) and any(TOWN.search(above) or PHONE.search(above) for above in entry):
            yield entry
            entry = []
        entry.append(line)
    yield entry


def _role_in(line: str) -> str:
    caption = line.partition(":")[0].strip()
    return caption if _CAPTION.fullmatch(caption) and re.search(_ROLE, caption.upper()) else ""


def _name(lines: Sequence[str], captioned: bool) -> str:
    """Without a caption that is known, an earlier line may be one that is not."""
    if captioned:
        return " ".join(lines[:2] if len(lines) > 1 and _TAIL.fullmatch(lines[1]) else lines[:1])
    return " ".join(lines[-2:] if _TAIL.fullmatch(lines[-1]) else lines[-1:])


def _firm(lines: Sequence[str]) -> NamedFirm | None:
    role = person = ""
    names: list[str] = []
    address: list[str] = []
    ended = False
    for part in (part.strip() for line in lines for part in re.split(r"[|•]", line)):
        if not role and (role := _role_in(part)):
            names += [part.partition(":")[2].strip()]
        elif contact := _PERSON.match(part):
            person = PHONE.sub("", EMAIL.sub("", contact[1])).strip(" ,-")
        elif (TOWN.search(part) or _STREET.match(part)) and not PHONE.match(part) and not ended:
            address.append(PHONE.split(part)[0].strip())
            ended = bool(TOWN.search(part))
        elif not ended and not any(each.search(part) for each in (EMAIL, PHONE, WEBSITE, _FIELD)):
            (address or names).append(part)
        else:
            ended = bool(address)
    words = "\n".join(_FAX.sub("", line) for line in lines)
    email, phone = (found[0] if (found := each.search(words)) else "" for each in (EMAIL, PHONE))
    names = [name for name in names if re.search(r"[A-Za-z]\W?[A-Za-z]", name)]
    # An address alone, with no role, is the building's own.
    if _NO_DESIGNER.search(" ".join(lines[:2])) or not (email or phone or (role and address)):
        return None
    site = WEBSITE.search(words.replace(email, "") if email else words) or WEBSITE.search(email)
    return NamedFirm(
        firm=_name(names, bool(role)) if names else site[0].lower() if site else "",
        name=person,
        role=role,
        email=email.lower(),
        phone=phone,
        address="\n".join(line.rstrip(",") for line in address),
        disciplines=tuple(
            name
            for words, named in _ROLES.items()
            if re.search(rf"\b(?:{words})\b", role.upper())
            for name in named
        ),
    )


def _completed(
    firm: NamedFirm, sheets: list[Sheet], found: Sequence[tuple[NamedFirm, list[Sheet]]]
) -> NamedFirm:
    """With no role, it has the disciplines of its sheets, less those that a firm on fewer sheets has."""
    others = {name for other, _ in found for name in other.disciplines}
    others |= {
        name
        for other, own in found
        if not other.role and len(own) < len(sheets)
        for name in _disciplines(own)
    }
    disciplines = firm.disciplines or tuple(name for name in _disciplines(sheets) if name not in others)
    return firm.model_copy(
        update={
            "firm": _spelled_out(firm.firm, sheets[0]),
            "disciplines": disciplines,
            "sheet": sheets[0].name,
        }
    )


def _disciplines(sheets: Sequence[Sheet]) -> list[str]:
    named = (discipline_of(sheet.number, sheet.title) for sheet in sheets if sheet.number)
    return [name for name in dict.fromkeys(named) if name and name != "General"]


def _spelled_out(name: str, sheet: Sheet) -> str:
    """Where only a logo and a website name it, a line of copyright may have the website's letters."""
    if not (site := WEBSITE.fullmatch(name)):
        return name
    letters = re.compile(r"\b" + r"\W{0,3}".join(_squashed(site[1])) + r"\b", re.IGNORECASE)
    lines = (text.text for text in sheet.texts if not WEBSITE.search(text.text))
    return next((found[0] for found in map(letters.search, lines) if found), "")


def _squashed(words: str) -> str:
    return re.sub(r"[\W_]", "", words).lower()
