from pipeline.checks.check import Check
from pipeline.checks.code import code_door, code_occupancy, code_rating, code_stair

CHECKS: tuple[Check, ...] = (code_door.CHECK, code_stair.CHECK, code_rating.CHECK, code_occupancy.CHECK)
