"""The CPU that it takes to plan a set's calls and to make each first turn's request, with its pictures.

Reading, linking and the rules are done first, and do not count. No model is called, so the challenger has
only the rules' findings before it.
"""

import argparse
import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

import psutil

from benchmarks.speed.runs import row
from benchmarks.speed.template import PERMIT_SET
from pipeline.agents.challenger import Challenger
from pipeline.llm.gateway import Gateway
from pipeline.llm.local_ledger import LocalLedger
from pipeline.llm.question import Answer, ModelFailure, Question
from pipeline.llm.request import request_for
from pipeline.model.config import RunConfig
from pipeline.model.model_settings import ModelSettings, Server
from pipeline.pdf.pool import PdfPool
from pipeline.run.dry_run import dry_run
from pipeline.run.waves.agents import AGENT_WAVES, linked_context
from pipeline.run.waves.wave import Run

MOST_SECONDS = 25


class _Unsent(Gateway):
    calls = pictures = 0

    def turn(self, question: Question[Answer]) -> NoReturn:
        json.dumps(request_for(question, self.settings.stages[question.stage], self.server))
        self.calls += 1
        self.pictures += len(question.pictures)
        raise ModelFailure("cancelled")


def seconds_to_prepare(run: Run) -> float:
    gateway = _Unsent(Server(), run.models, LocalLedger(run.models))
    run = replace(run, gateway=gateway)
    context = linked_context(run)
    context.rule_findings()
    agents = {wave.name: wave.agent(run) for wave in AGENT_WAVES}
    agents["challenge"] = Challenger(replace(context, reported=context.rule_findings))
    started = _cpu()
    for name, agent in agents.items():
        before, gateway.calls, gateway.pictures = _cpu(), 0, 0
        for brief in agent.briefs.values():
            agent.work_on(brief)
        print(f"  {name}: {gateway.calls} calls, {gateway.pictures} pictures, {_cpu() - before:.1f} s")
    return _cpu() - started


def _cpu() -> float:
    """Of this process and its helpers, alive or ended."""
    own = psutil.Process()
    return sum(sum(process.cpu_times()[:4]) for process in (own, *own.children(recursive=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("drawings", nargs="?", type=Path, default=PERMIT_SET)
    config = RunConfig(models=ModelSettings.one_model("none"))
    with PdfPool() as pdf, dry_run([parser.parse_args().drawings], config, pdf) as run:
        seconds = seconds_to_prepare(run)
    sys.exit(0 if row("Preparing the first turns", seconds, MOST_SECONDS, unit="s of CPU") else 1)


if __name__ == "__main__":
    main()
