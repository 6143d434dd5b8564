"""Pydantic's findings as one sentence."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from companion.files.unusable import Cause, Unusable, quoted

Model = TypeVar("Model", bound=BaseModel)


def fault(finding: Mapping[str, Any]) -> Unusable:
    """A validator that raises `ValueError(Cause(…))` speaks for itself."""
    field, value = quoted(".".join(str(step) for step in finding["loc"])), quoted(finding.get("input"))
    if finding["type"] == "missing":
        return Unusable(Cause("cause.field_missing", field=field))
    if finding["type"] == "extra_forbidden":
        return Unusable(Cause("cause.field_unknown", field=field))
    if finding["type"] == "value_error" and isinstance(cause := finding["ctx"]["error"].args[0], Cause):
        return Unusable(cause)
    return Unusable(Cause("cause.field_wrong", _english(finding, field, value), field=field, value=value))


def _english(finding: Mapping[str, Any], field: str, value: str) -> str:
    if finding["type"] in ("too_long", "too_short"):
        return f"{field} should{finding['msg'].partition(' should')[2].replace(' after validation', '')}"
    clause: str = finding["msg"].removeprefix("Value error, ").removeprefix("Input ").removeprefix("String ")
    if not finding["loc"]:
        return clause
    return f"{field} {clause}, not {value}" if "should" in clause else f"{field} {clause}"


def shaped(model: type[Model], value: object) -> Model:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        raise fault(error.errors()[0]) from None
