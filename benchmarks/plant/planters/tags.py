from benchmarks.plant.defect import Planter

PLANTERS: tuple[Planter, ...] = ()
