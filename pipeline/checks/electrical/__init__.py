from pipeline.checks.check import Check
from pipeline.checks.electrical import circuit_undefined, equipment_electrical

CHECKS: tuple[Check, ...] = (equipment_electrical.CHECK, circuit_undefined.CHECK)
