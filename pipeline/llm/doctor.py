"""Whether the configured models exist and can do what the agents need."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from pipeline.llm.client import list_models
from pipeline.llm.gateway import Gateway
from pipeline.llm.reply import Lenient
from pipeline.llm.trials import Line, Needs, trials
from pipeline.model.model_settings import ModelSettings, ModelStage, Server, StageSettings


class Architecture(Lenient):
    input_modalities: list[str] | None = None


class Pricing(Lenient):
    #: Dollars a token, sent as strings.
    prompt: float | None = None
    completion: float | None = None


class Reasoning(Lenient):
    mandatory: bool | None = None


class Listed(Lenient):
    id: str | None = None
    architecture: Architecture | None = None
    pricing: Pricing | None = None
    reasoning: Reasoning | None = None


class ModelList(Lenient):
    data: list[Listed] | None = None


@dataclass(frozen=True)
class Diagnosis:
    model: str
    stages: tuple[ModelStage, ...]
    remarks: tuple[str, ...]
    problems: tuple[str, ...]


def examine(server: Server, settings: ModelSettings, needs: Needs) -> Iterator[Diagnosis]:
    """A few small calls for each different way that the stages are set."""
    listed = _listed(server)
    alike: dict[StageSettings, list[ModelStage]] = {}
    for name, stage in settings.stages.items():
        alike.setdefault(stage.model_copy(update={"concurrency": 1}), []).append(name)
    for stage, names in alike.items():
        pictures = bool(needs.with_pictures & set(names))
        # A kept answer would say nothing about today.
        gateway = Gateway.local(
            server.model_copy(update={"cache": None, "max_retries": 0, "rate_limit_wait": 0}), settings
        )
        entry = listed.get(stage.model)
        lines = [
            *(_from_list(entry, stage, settings, pictures) if entry else [(True, _unlisted(listed))]),
            *trials(gateway, names, needs),
        ]
        remarks = tuple(line for fine, line in lines if fine)
        yield Diagnosis(stage.model, tuple(names), remarks, tuple(line for fine, line in lines if not fine))


def _listed(server: Server) -> dict[str | None, Listed]:
    try:
        return {
            entry.id: entry for entry in ModelList.model_validate_json(list_models(server).body).data or []
        }
    except ValidationError:
        return {}


def _unlisted(listed: dict[Any, Listed]) -> str:
    # A server may answer to names that it does not list, so the call decides.
    return "Is not in the server's list of models." if listed else "The server gave no list of models."


def _from_list(
    entry: Listed, stage: StageSettings, settings: ModelSettings, pictures: bool
) -> Iterator[Line]:
    yield True, "Exists."
    takes = (entry.architecture or Architecture()).input_modalities
    if pictures and takes is not None and "image" not in takes:
        yield False, "Is listed as taking no pictures."
    if entry.reasoning and entry.reasoning.mandatory and stage.reasoning_effort == "none":
        yield False, "Must reason, but its _REASONING_EFFORT is none."
    price = entry.pricing or Pricing()
    if price.prompt is not None and price.completion is not None:
        listed = round(price.prompt * 1e6, 6), round(price.completion * 1e6, 6)
        yield True, f"Costs ${listed[0]:g} and ${listed[1]:g} a million tokens in and out."
        if listed[0] > settings.price_in or listed[1] > settings.price_out:
            yield True, "That is more than estimates and budgets assume. Set LLM_PRICE_IN and LLM_PRICE_OUT."
