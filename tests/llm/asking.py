import pytest
from pydantic import BaseModel

from pipeline.llm.question import ModelFailure, Question

FOUND = {"findings": ["one"]}


class Found(BaseModel):
    findings: list[str] = []


def question(scope="A-101", stage="verify", pictures=()):
    return Question(stage, scope, "doctor", {"text": scope}, Found, pictures)


def cause(gateway, *args, **others):
    with pytest.raises(ModelFailure) as failure:
        gateway.ask(question(*args, **others))
    return failure.value.cause


def in_turn(*answers):
    rest = iter(answers)
    return lambda data: next(rest)


def with_stage(scripted, **changes):
    settings = scripted.settings()
    verify = settings.stages["verify"].model_copy(update=changes)
    return settings.model_copy(update={"stages": settings.stages | {"verify": verify}})
