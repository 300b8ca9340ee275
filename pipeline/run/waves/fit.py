"""The wave that lays each floor's plans over each other."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

from pipeline.model.digest import digest
from pipeline.model.report import Report
from pipeline.plans.fitting import CORRELATE, Fit, fit, fitted_by
from pipeline.plans.floors import FloorPlan, floor_plans
from pipeline.plans.frames import Frames, frames_of
from pipeline.read.version import reader_version
from pipeline.run.waves.read import READ
from pipeline.run.waves.wave import Failed, Run, Wave


class FitWave(Wave[Fit | None, dict[str, Fit]]):
    """A scope is a plan that has others to be tried on, by its place in `floor_plans`."""

    name = "fit"
    label = "Aligning plans"
    always_listed = False
    works_aside = True
    result_type = Fit | None
    output_type = dict[str, Fit]

    def scopes(self, run: Run) -> list[str]:
        return [str(at) for at, plan in enumerate(_plans(run)) if plan.partners]

    def work(self, run: Run, scope: str) -> Fit | None:
        return fit(_plans(run)[int(scope)], partial(run.pdf.call, CORRELATE))

    def fold(self, run: Run, results: Mapping[str, Fit | Failed | None]) -> dict[str, Fit]:
        return {scope: result for scope, result in results.items() if isinstance(result, Fit)}

    def output_if_skipped(self) -> dict[str, Fit]:
        return {}

    def reuse_key(self, run: Run, scope: str, result: Fit | None) -> str:
        """Not by page, since a sheet is often reissued with a new note or date and the same plans."""
        plan = _plans(run)[int(scope)]
        keys = run.once("plan keys", lambda: {each: digest(fitted_by(each)) for each in _plans(run)})
        return digest(reader_version(), *(keys[each] for each in (plan, *plan.partners)))

    def reuse_keys(self, run: Run, earlier: Report | None) -> dict[str, str]:
        return {scope: self.reuse_key(run, scope, None) for scope in self.scopes(run)}

    def frames(self, run: Run) -> Frames:
        def join() -> Frames:
            plans = _plans(run)
            fits = run.output(self) if plans else {}
            return frames_of(plans, [fits.get(str(at)) for at in range(len(plans))])

        return run.once("frames", join)


def _plans(run: Run) -> list[FloorPlan]:
    return floor_plans(run.output(READ))


FIT = FitWave()
