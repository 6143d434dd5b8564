"""Every error has the shape of a refused ruling, so that the page can translate it."""

from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from companion.files import Cause, TooLarge, Unusable
from companion.files.shapes import fault
from companion.languages import say
from companion.log import NotSaved, Taken, Unknown


class Error(BaseModel):
    """`message` is English. `code` and `params` give the same sentence in any of the language files."""

    ok: bool = False
    code: str
    params: Mapping[str, Any]
    message: str


ERROR_RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Error, "description": "The request is unusable or not allowed."},
    507: {"model": Error, "description": "The log could not be used. Nothing was recorded."},
}


class Rejected(Exception):
    """Raised by a route: a status, and a code from the language files."""

    def __init__(self, status: int, code: str, params: Mapping[str, Any] | None = None) -> None:
        super().__init__(code)
        self.status, self.code, self.params = status, code, params or {}

    def response(self) -> JSONResponse:
        error = Error(code=self.code, params=self.params, message=say(self.code, self.params))
        return JSONResponse(error.model_dump(), self.status)


_UNUSABLE = (
    (Unknown, 404, "table.not_found"),
    (Taken, 409, "table.unusable"),
    (TooLarge, 413, "table.unusable"),
    (NotSaved, 507, "table.not_saved"),
    (Unusable, 422, "table.unusable"),
)


def rejection(error: Exception) -> Rejected:
    if isinstance(error, Rejected):
        return error
    if isinstance(error, HTTPException):
        code, cause = (
            ("table.not_found", "cause.no_page")
            if error.status_code == 404
            else ("table.unusable", "cause.bad_request")
        )
        return Rejected(error.status_code, code, Unusable(Cause(cause, error.detail)).params())
    if isinstance(error, RequestValidationError):
        finding = error.errors()[0]
        error = fault({**finding, "loc": finding["loc"][1:] or finding["loc"]})
    status, code = next((status, code) for kind, status, code in _UNUSABLE if isinstance(error, kind))
    assert isinstance(error, Unusable)
    # Where the log lies is of no use to a phone.
    return Rejected(status, code, (Unusable(error.cause) if isinstance(error, NotSaved) else error).params())


def answer_errors(app: FastAPI) -> None:
    async def answer(_: Request, error: Exception) -> JSONResponse:
        return rejection(error).response()

    for kind in (Rejected, Unusable, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, answer)
