"""Work that a manual is expected to specify, by the words that drawings and manuals have for it."""

import re
from typing import NamedTuple


class Product(NamedTuple):
    name: str
    #: How the numbers of the sections that usually hold it start. The first is its own division.
    homes: tuple[str, ...]
    drawn: re.Pattern[str]
    #: Wider than `drawn`, since a manual may name it by its kind.
    specified: re.Pattern[str]


def _product(name: str, homes: str, drawn: str, specified: str = "") -> Product:
    either = "|".join(filter(None, (drawn, specified)))
    patterns = (re.compile(rf"\b(?:{words})(?:E?S)?\b", re.IGNORECASE) for words in (drawn, either))
    return Product(name, tuple(homes.split(", ")), *patterns)


PRODUCTS = (
    _product(
        "cast-in-place concrete", "03 3, 03 0", r"CONC(?:RETE|\.)? (?:SLAB|FOOTING|FOUNDATION)", "CONCRETE"
    ),
    _product("precast concrete", "03 4, 04 72", r"PRE-?CAST CONC(?:RETE)?"),
    _product("concrete masonry", "04 2, 04 0", "CMU|CONCRETE MASONRY|CONCRETE BLOCK", "UNIT MASONRY"),
    _product("brick", "04 2, 04 0", "BRICK VENEER|FACE BRICK", "BRICK|UNIT MASONRY"),
    _product("stone veneer", "04 4, 04 7", "STONE VENEER|CAST STONE", "STONE"),
    _product("structural steel", "05 1", "STRUCTURAL STEEL|STEEL (?:BEAM|COLUMN)"),
    _product("steel joists", "05 2", "(?:STEEL|BAR) JOIST"),
    _product("metal deck", "05 3", r"(?:METAL|MTL\.?|STEEL) (?:ROOF |FLOOR )?DECK(?:ING)?"),
    _product("ladders", "05 50, 05 51", "LADDER(?! (?:TRAY|RACK|TYPE|REINF))"),
    _product("railings", "05 5, 05 7, 06 4, 06 2", "HANDRAIL|GUARDRAIL", "RAILING"),
    _product(
        "wood framing", "06 1, 06 0", r"WOOD (?:BLOCKING|NAILER|STUD)|PLYWOOD SHEATHING", "CARPENTRY|LUMBER"
    ),
    _product("wood trusses", "06 17", "WOOD TRUSS", "TRUSS"),
    _product("glued-laminated timber", "06 18", "GLU-?LAM", "GLUED?.LAMINATED"),
    _product("casework", "06 4, 12 3", "CASEWORK|(?:BASE|UPPER|WALL) CABINET", "CABINET|MILLWORK|WOODWORK"),
    _product("countertops", "12 36, 06 4, 06 6, 12 3", "COUNTER ?TOP"),
    _product("waterproofing", "07 1", "WATERPROOFING|DAMP+ ?PROOFING"),
    _product("batt insulation", "07 21, 07 20, 09 81", r"BATT INSUL(?:ATION)?", "BATT|BLANKET"),
    _product(
        "sprayed foam insulation",
        "07 21 19, 07 21 29, 07 57",
        "SPRAY(?:ED)?[ -]FOAM",
        "FOAMED|(?:URETHANE|CELL) FOAM|FOAM INSULATION",
    ),
    _product("EIFS", "07 24", r"E\.?I\.?F\.?S", "EXTERIOR INSULATION AND FINISH"),
    _product("air barriers", "07 25, 07 27", "(?:AIR|WEATHER) BARRIER", "BUILDING (?:WRAP|PAPER)"),
    _product("shingles", "07 3", "(?:ASPHALT|ROOF|FIBERGLASS) SHINGLE", "SHINGLE"),
    _product("metal roofing", "07 41, 07 61, 13 34", "STANDING SEAM|METAL ROOFING", "ROOF PANEL"),
    _product("metal wall panels", "07 42, 13 34", "METAL (?:WALL |COMPOSITE )PANEL", "METAL PANEL"),
    _product("siding", "07 46, 06 20", "SIDING|COMPOSITE TRIM"),
    _product(
        "membrane roofing",
        "07 5",
        "EPDM (?:ROOF\\w*|FULLY)|TPO|ROOF(?:ING)? MEMBRANE",
        "EPDM|PVC ROOFING|(?:MEMBRANE|BITUMINOUS|PLY|BUILT.UP) ROOFING",
    ),
    _product("sheet metal flashing", "07 6, 07 71", "METAL (?:FLASHING|COPING)|COUNTER ?FLASHING"),
    _product(
        "gutters and downspouts", "07 71 23, 07 63, 13 34", "(?<!AND )(?<!& )GUTTER|DOWNSPOUT(?! NOZZLE)"
    ),
    _product(
        "roof hatches", "07 72 00, 07 72 33", "ROOF (?:ACCESS )?HATCH(?! (?:RAIL|GUARD))", "ROOF SCUTTLE"
    ),
    _product("fireproofing", "07 81", "FIREPROOFING|SFRM", "FIRE.RESISTIVE MATERIAL|APPLIED FIRE PROTECTION"),
    _product("firestopping", "07 84", r"FIRE ?STOP(?:PING)?"),
    _product("joint sealants", "07 9", "(?<!LAP )SEALANT|CAULK(?:ING)?", "JOINT SEALER"),
    _product(
        "hollow metal doors and frames", "08 11, 08 12, 08 13", "HOLLOW METAL|HM (?:DOOR|FRAME)", "STEEL DOOR"
    ),
    _product("wood doors", "08 14", "WOOD DOOR"),
    _product("access doors", "08 31", "ACCESS (?:DOOR|PANEL)"),
    _product("overhead doors", "08 33, 08 36", "(?:OVERHEAD|COILING|SECTIONAL|ROLL-UP) DOOR"),
    _product("storefronts", "08 4", "STOREFRONT|CURTAIN ?WALL"),
    _product("windows", "08 5", "(?:ALUMINUM|VINYL|WOOD|FIBERGLASS) WINDOW", "WINDOW"),
    _product("skylights", "08 6", "SKYLIGHT"),
    _product("glazing", "08 8", "(?:TEMPERED|INSULATED|INSULATING|LAMINATED) (?:GLASS|GLAZING)", "GLAZING"),
    _product("gypsum board", "09 2", r"GYP(?:SUM|\.)? ?(?:WALL ?)?(?:BOARD|BD)|GWB|DRYWALL"),
    _product("stucco", "09 24, 07 24", "STUCCO", "CEMENT PLASTER(?:ING)?"),
    _product("tiling", "09 3", "(?:CERAMIC|PORCELAIN|QUARRY) (?:WALL |FLOOR )?TILE", "TILING"),
    _product("acoustical ceilings", "09 5", "ACOUSTIC(?:AL)? (?:CEILING|TILE)", "ACOUSTICAL PANEL"),
    _product(
        "resilient flooring and base", "09 65", "VCT|LVT|SHEET VINYL|(?:RUBBER|VINYL) BASE", "RESILIENT"
    ),
    _product("carpet", "09 68", "CARPET", "CARPETING"),
    _product("painting", "09 9", "PAINTED|PAINT (?:FINISH|TO MATCH)", "PAINTING"),
    _product("signage", "10 14", "SIGNAGE", "SIGN"),
    _product("toilet partitions", "10 21", "TOILET (?:PARTITION|COMPARTMENT)"),
    _product(
        "toilet accessories", "10 28", "GRAB BAR|(?:SOAP|TOWEL) DISPENSER", "(?:TOILET|BATH) ACCESSORIES"
    ),
    _product("corner guards", "10 26", "CORNER GUARD", "WALL PROTECTION"),
    _product("fire extinguishers", "10 44", "FIRE EXTINGUISHER"),
    _product("lockers", "10 51", "(?:METAL|PLASTIC|TIER) LOCKER", "LOCKER"),
    _product("window shades", "12 2", "(?:ROLLER|WINDOW) (?:SHADE|BLIND)", "BLIND"),
    _product("elevators", "14 2", "ELEVATOR (?:PIT|CAB|HOISTWAY|SHAFT)", "ELEVATOR"),
    _product(
        "asphalt paving", "32 12", "ASPHALT PAV(?:ING|EMENT)|AC PAVING", "(?:BITUMINOUS|FLEXIBLE) PAVING"
    ),
    _product(
        "concrete paving",
        "32 13, 32 16, 03 3",
        r"(?<!ASPHALT )(?<!ASPHALTIC )CONC(?:RETE|\.)? (?:SIDEWALK|WALK|PAVING|PAVEMENT)",
        "SIDEWALK|SITE CONCRETE",
    ),
    _product("fences", "32 31", "CHAIN[ -]?LINK FENC(?:E|ING)", "FENCE|FENCING"),
    _product("seeding and sod", "32 9", "SEEDING|SOD", "TURF|LAWN"),
    _product("storm drainage", "33 4", "CATCH BASIN|STORM (?:SEWER|DRAIN|SERVICE)|DRAIN FIELD", "STORM"),
    _product("fire pumps", "21 3", "FIRE PUMP(?! ROOM| CONTROL)"),
    _product("standpipes", "21 12", "STANDPIPE"),
    _product("water heaters", "22 33, 22 34, 22 35, 22 30", "WATER HEATER"),
    _product(
        "booster pumps", "22 11 23, 22 30", "BOOSTER PUMP", "DOMESTIC.WATER (?:PACKAGED )?(?:BOOSTER )?PUMP"
    ),
    _product(
        "sump and sewage pumps",
        "22 14 29, 22 13 29, 22 30",
        "SUMP PUMP|SEWAGE (?:EJECTOR|PUMP)",
        "SEWERAGE PUMP|EJECTOR",
    ),
    _product("grease interceptors", "22 13 23, 22 13 19", "GREASE (?:INTERCEPTOR|TRAP)", "INTERCEPTOR"),
    _product("water softeners", "22 31", "WATER SOFTENER"),
    _product("plumbing fixtures", "22 4", "WATER CLOSET|LAVATORY|URINAL|PLUMBING FIXTURE"),
    _product("boilers", "23 52, 23 50", "BOILER(?! ROOM| RM)"),
    _product("furnaces", "23 54, 23 50", "FURNACE(?! ROOM| RM)"),
    _product("chillers", "23 64, 23 60", "CHILLER(?! ROOM| RM| YARD)"),
    _product("cooling towers", "23 65, 23 60", "COOLING TOWER"),
    _product(
        "air handlers and rooftop units",
        "23 73, 23 74, 23 75, 23 70, 23 81",
        "AIR.HANDL(?:ER|ING UNIT)|ROOF ?TOP UNIT",
        "ROOF ?TOP|AHU|RTU",
    ),
    _product(
        "energy recovery units", "23 72, 23 70", "(?:ENERGY|HEAT) RECOVERY (?:UNIT|VENTILATOR)", "ERV|HRV"
    ),
    _product(
        "heat pumps and split systems",
        "23 81, 23 80, 23 74",
        "HEAT PUMP|SPLIT.SYSTEM|VRF",
        "VARIABLE.REFRIGERANT",
    ),
    _product("fan coil units", "23 82 19, 23 82 00, 23 81, 23 80", "FAN.COIL"),
    _product("air terminal units", "23 36", "VAV (?:BOX|TERMINAL|UNIT)", "TERMINAL (?:UNIT|BOX)|VAV"),
    _product("exhaust fans", "23 34, 23 30", "EXHAUST FAN", "FAN|VENTILATOR"),
    _product("transformers", "26 22, 26 12, 26 20", "(?:DRY.TYPE|STEP.DOWN|KVA) TRANSFORMER", "TRANSFORMER"),
    _product("switchboards", "26 24 13, 26 24 00, 26 23, 26 13, 26 20", "SWITCHBOARD|SWITCHGEAR"),
    _product("panelboards", "26 24 16, 26 24 00, 26 20", "PANELBOARD"),
    _product(
        "generators",
        "26 32, 26 30",
        "(?:EMERGENCY|STANDBY|DIESEL|ENGINE) GENERATOR(?! ROOM| RM)",
        "GENERATOR",
    ),
    _product("transfer switches", "26 36, 26 30", "TRANSFER SWITCH"),
    _product("photovoltaics", "26 31, 48 14", "PHOTOVOLTAIC|PV (?:ARRAY|MODULE)", "SOLAR"),
    _product("lightning protection", "26 41, 26 40", "LIGHTNING PROTECTION"),
    _product("luminaires", "26 5", "LUMINAIRE|LIGHT(?:ING)? FIXTURE"),
    _product("fire alarm", "28 46, 28 31, 28 30, 28 40", "FIRE ALARM (?:CONTROL )?PANEL|FACP", "FIRE.ALARM"),
)
