"""The LLM_* and AGENT_* settings."""

from collections.abc import Mapping

from platformdirs import user_cache_path

from pipeline.environment import given_values, validated
from pipeline.model import errors
from pipeline.model.model_settings import ALL_STAGES, ModelSettings, ModelStage, Server, StageSettings

DEFAULT_MODEL = "google/gemini-3.5-flash-lite"
KEY_NAMES = ("LLM_API_KEY", "OPENROUTER_API_KEY")
RUN_NAMES = {
    "budget_usd": "LLM_BUDGET_USD",
    "price_in": "LLM_PRICE_IN",
    "price_out": "LLM_PRICE_OUT",
    "conflict_max_images": "AGENT_CONFLICT_MAX_IMAGES",
    "steps": "AGENT_STEPS",
    "scope_tokens": "AGENT_SCOPE_TOKENS",
    "verify_max_checks": "AGENT_VERIFY_MAX_CHECKS",
    "verify_severities": "AGENT_VERIFY_SEVERITIES",
}


def model_settings() -> tuple[Server, ModelSettings] | None:
    """None where there is neither a key nor a base URL. Raises BadSetting."""
    values = given_values()
    if not values.keys() & {"LLM_BASE_URL", *KEY_NAMES}:
        return None
    return _server(values), run_settings()


def run_settings() -> ModelSettings:
    """What a run would use, whether or not there is a server."""
    values = given_values()
    stages = {stage: _stage(values, stage) for stage in ALL_STAGES}
    return validated(ModelSettings, values, RUN_NAMES, stages=stages)


def _server(values: dict[str, str]) -> Server:
    names = {field: f"LLM_{field.upper()}" for field in Server.model_fields}
    names["api_key"] = next((name for name in KEY_NAMES if name in values), KEY_NAMES[0])
    for name, folder in (("LLM_CACHE", "answers"), ("LLM_RAW_DUMP", "raw")):
        switch = values.get(name, "").lower()
        if switch in ("true", "1", "yes", "on"):
            values[name] = str(user_cache_path("conflict-checker") / folder)
        elif switch in ("false", "0", "no", "off"):
            del values[name]
    return validated(Server, values, names)


def _stage(values: Mapping[str, str], stage: ModelStage) -> StageSettings:
    names = {field: f"AGENT_{stage}_{field}".upper() for field in StageSettings.model_fields}
    settings = validated(StageSettings, values, names, model=values.get("LLM_MODEL", DEFAULT_MODEL))
    tokens, effort = names["reasoning_tokens"], names["reasoning_effort"]
    if tokens in values and effort in values:
        raise errors.BadSetting(tokens, f"cannot be set together with {effort}. Keep one of them.")
    if (settings.reasoning_tokens or 0) >= settings.max_tokens:
        raise errors.BadSetting(
            f"{tokens}={values[tokens]}",
            f"leaves no room for an answer. Keep it below {names['max_tokens']} ({settings.max_tokens}).",
        )
    return settings
