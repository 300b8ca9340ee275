"""The settings that `check` obeys, read without Django."""

import os

from dotenv import dotenv_values
from pydantic import BaseModel, Field, ValidationError

from pipeline import errors
from pipeline.config import GatePolicy


class ReviewSettings(BaseModel):
    require_review: bool = Field(default=True, validation_alias="AGENT_REQUIRE_REVIEW")
    audit_sample: int = Field(
        default=GatePolicy().audit_sample, ge=0, validation_alias="AGENT_REVIEW_AUDIT_SAMPLE"
    )


def review_settings() -> ReviewSettings:
    """From the environment, or else from `.env` in the current folder. A blank value is no value."""
    try:
        with errors.reading(".env"):
            values = {**dotenv_values(".env", encoding="utf-8-sig"), **os.environ}
    except UnicodeError as error:
        raise errors.BadSetting(".env", "not UTF-8 text. Save it as UTF-8.") from error
    try:
        return ReviewSettings.model_validate({name: value.strip() for name, value in values.items() if value})
    except ValidationError as error:
        first = error.errors()[0]
        raise errors.BadSetting(f"{first['loc'][0]}={first['input']}", f"{first['msg']}.") from error
