"""Kinds of work: the words for each, its MasterFormat division, and what makes a mistake in it dear."""

from dataclasses import KW_ONLY, dataclass


@dataclass(frozen=True)
class Work:
    division: str
    #: As the subject of a sentence.
    name: str
    #: Parted by commas, in the singular. Of two phrases that overlap, the longer counts.
    words: str
    _: KW_ONLY
    #: To put it right takes: 0 a change on site, 1 a new order or some rework, 2 tearing out or redesign.
    cost: int = 1
    #: Built or roughed in before the work that covers it.
    early: bool = False
    #: Made to order, and waited for.
    long_lead: bool = False
    #: Its words also say where other work is ("the duct in the wall"), so they count only alone.
    vague: bool = False


WORK = (
    Work("01", "the permit's paperwork", "edition, list of codes", cost=0),
    Work("01", "the layout", "dimension, overall, grid, gridline", early=True, vague=True),
    Work("02", "demolition", "demolition, demolish, abatement, asbestos", early=True),
    Work(
        "03",
        "foundations",
        "footing, foundation, grade beam, pile cap, pier, stem wall, anchor bolt, frost depth",
        cost=2,
        early=True,
    ),
    Work(
        "03",
        "concrete",
        "concrete, slab, rebar, reinforcing, reinforcement, f'c, compressive strength, post tension, "
        "embedment",
        cost=2,
        early=True,
    ),
    Work(
        "03",
        "floor levels",
        "finish floor, finished floor, floor elevation, different elevation",
        cost=2,
        early=True,
    ),
    Work("03", "precast concrete", "precast, precast concrete, hollow core plank", cost=2, long_lead=True),
    Work("04", "masonry", "masonry, cmu, brick, mortar, grout, stone veneer, concrete block", early=True),
    Work(
        "05",
        "structural steel",
        "steel, steel beam, steel column, steel joist, bar joist, metal deck, base plate, hss, "
        "wide flange, weld",
        cost=2,
        early=True,
        long_lead=True,
    ),
    Work(
        "05",
        "stairs and railings",
        "stair, stairway, riser height, tread, handrail, guardrail, railing, ladder",
    ),
    Work(
        "06",
        "wood framing",
        "wood framing, lumber, timber, sheathing, plywood, osb, shear wall, shearwall, holdown, hold down, "
        "rafter, stud pack, wood stud, sill plate, nailing",
        cost=2,
        early=True,
    ),
    Work(
        "06",
        "engineered wood",
        "glulam, gluelam, glb, lvl, psl, lsl, tji, wood truss, clt",
        cost=2,
        early=True,
        long_lead=True,
    ),
    Work("06", "millwork", "millwork, woodwork, wood trim, shelving"),
    Work(
        "07",
        "roofing and waterproofing",
        "roofing, roof membrane, waterproofing, dampproofing, flashing, shingle, gutter, downspout, tpo, "
        "epdm, cover board, roof hatch, coping, metal roof, standing seam",
    ),
    Work("07", "the roof", "roof", vague=True),
    Work(
        "07",
        "insulation and cladding",
        "insulation, r value, vapor barrier, vapor retarder, air barrier, siding, cladding, metal panel, "
        "eifs",
    ),
    Work("07", "firestopping and sealants", "firestopping, firestop, fireproofing, sealant"),
    Work("08", "doors and frames", "door, door frame, hollow metal, steel door, louver", long_lead=True),
    Work("08", "door hardware", "hardware, door hardware, lockset, closer, exit device", long_lead=True),
    Work(
        "08",
        "windows and glazing",
        "window, glazing, glass, storefront, curtain wall, skylight, u factor, shgc",
        long_lead=True,
    ),
    Work(
        "09",
        "partitions",
        "partition, wall type, gypsum, drywall, gwb, metal stud, steel stud, fire barrier, rated wall, stc",
    ),
    Work("09", "walls", "wall", vague=True),
    Work("09", "ceilings", "ceiling, soffit", vague=True),
    Work("09", "finishes", "finish, paint, painting, tile, carpet, flooring, wall base, vct, lvt", cost=0),
    Work(
        "10",
        "specialties",
        "signage, toilet partition, toilet accessory, grab bar, locker, extinguisher, fire extinguisher",
        cost=0,
    ),
    Work(
        "11",
        "appliances and kitchen equipment",
        "appliance, kitchen equipment, food service, dishwasher, refrigerator, oven, dryer, walk in cooler",
        long_lead=True,
    ),
    Work(
        "10",
        "room signs and labels",
        "room name, room number, different name, other name, rooms are numbered",
        cost=0,
    ),
    Work("11", "equipment", "equipment", long_lead=True, vague=True),
    Work("12", "casework and furnishings", "casework, cabinet, countertop, furniture, blind, window shade"),
    Work("13", "special construction", "metal building, swimming pool, sauna", cost=2, long_lead=True),
    Work("14", "elevators", "elevator, escalator, hoistway, wheelchair lift", cost=2, long_lead=True),
    Work(
        "21",
        "fire suppression",
        "sprinkler, sprinklered, standpipe, fire pump, fire suppression, nfpa 13",
        cost=2,
        early=True,
    ),
    Work(
        "22",
        "plumbing piping",
        "plumbing, pipe riser, sanitary, waste, drain, floor drain, roof drain, domestic water, cold water, "
        "hot water, water pressure, fixture unit, wsfu, dfu, backflow, cleanout",
        early=True,
    ),
    Work("22", "piping", "pipe, piping", early=True, vague=True),
    Work("22", "gas piping", "gas, gas load, gas meter, propane", early=True),
    Work(
        "22",
        "plumbing fixtures",
        "plumbing fixture, lavatory, water closet, urinal, sink, shower, bathtub, faucet, drinking fountain",
    ),
    Work(
        "22",
        "plumbing equipment",
        "water heater, wh, grease interceptor, sump pump, booster pump, water softener",
        long_lead=True,
    ),
    Work(
        "23",
        "HVAC equipment",
        "furnace, boiler, chiller, air handler, air handling unit, ahu, rtu, rooftop unit, heat pump, "
        "condensing unit, cooling tower, fan coil, erv, hrv, vav, vrf, make up air, mechanical equipment",
        cost=2,
        long_lead=True,
    ),
    Work(
        "23",
        "air distribution",
        "hvac, duct, ductwork, diffuser, grille, damper, flue, airflow, cfm, fan, exhaust, ventilation, "
        "outside air, outdoor air, unit heater, thermostat, refrigerant, hydronic, ef",
        early=True,
    ),
    Work("25", "building controls", "building automation, ddc, bms"),
    Work(
        "26",
        "electrical distribution",
        "panelboard, panel schedule, electrical panel, switchboard, switchgear, transformer, generator, "
        "feeder, "
        "transfer switch, main breaker, electrical service, kva",
        cost=2,
        long_lead=True,
    ),
    Work("26", "panelboards", "panel", cost=2, long_lead=True, vague=True),
    Work(
        "26",
        "power wiring",
        "circuit, breaker, receptacle, conduit, conductor, wiring, disconnect, voltage, volt, mca, mocp, "
        "power",
    ),
    Work(
        "26",
        "lighting",
        "luminaire, lighting, light fixture, lighting fixture, exit sign, occupancy sensor",
        long_lead=True,
    ),
    Work("27", "communications", "telecom, data outlet, structured cabling, audiovisual, intercom"),
    Work(
        "28",
        "fire alarm and security",
        "fire alarm, smoke detector, smoke alarm, access control, card reader, cctv, nfpa 72",
    ),
    Work(
        "31",
        "earthwork",
        "earthwork, excavation, backfill, grading, soil, compaction, bearing pressure, pile, geotechnical",
        cost=2,
        early=True,
    ),
    Work(
        "32",
        "paving and planting",
        "paving, concrete paving, asphalt, sidewalk, parking, fence, landscaping, planting, irrigation, "
        "retaining wall",
    ),
    Work(
        "33",
        "site utilities",
        "sewer, storm drain, water main, water service, manhole, catch basin, hydrant, site utility",
        cost=2,
        early=True,
    ),
)

#: What a discipline's sheets are about where the words name no work. The architect draws every trade.
USUAL_WORK = {
    "Structural": Work("05", "the structure", "", cost=2, early=True),
    "Civil": Work("31", "site work", "", early=True),
    "Geotechnical": Work("31", "earthwork", "", cost=2, early=True),
    "Survey": Work("02", "existing conditions", ""),
    "Demolition": Work("02", "demolition", "", early=True),
    "Landscape": Work("32", "paving and planting", ""),
    "Interiors": Work("09", "finishes", "", cost=0),
    "Equipment": Work("11", "equipment", "", long_lead=True),
    "Food service": Work("11", "kitchen equipment", "", long_lead=True),
    "Fire protection": Work("21", "fire suppression", ""),
    "Plumbing": Work("22", "plumbing", ""),
    "Mechanical": Work("23", "mechanical work", ""),
    "Electrical": Work("26", "electrical work", ""),
    "Telecommunications": Work("27", "communications", ""),
    "Fire alarm": Work("28", "the fire alarm", ""),
}
