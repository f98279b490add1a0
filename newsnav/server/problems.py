"""Errors as RFC 9457 problem details."""

from http import HTTPStatus
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import Response

from newsnav.errors import (
    BadInput,
    Forbidden,
    NewsnavError,
    NotFound,
    NotSignedIn,
    TooLarge,
    TooManyRequests,
    Unavailable,
)

MEDIA_TYPE = "application/problem+json"
STATUSES = {
    NotSignedIn: 401,
    Forbidden: 403,
    NotFound: 404,
    TooLarge: 413,
    BadInput: 422,
    TooManyRequests: 429,
    Unavailable: 503,
}
HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "2"}}

# The faults that a person can make on the page, by pydantic's names for them. The rest keep pydantic's words.
PLAIN_FAULTS = {
    "missing": "is needed",
    "extra_forbidden": "is not a field that newsnav knows",
    "string_too_short": "is empty",
    "string_too_long": "is too long: the limit is {max_length:,} characters",
    "string_pattern_mismatch": "has a character that is not allowed, such as a line break",
    "too_long": "has too many entries: the limit is {max_length:,}",
}


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    message: str = Field(description="`detail` again, under the name that OpenAI's clients show.")


RESPONSES: dict[int | str, dict[str, Any]] = {
    status: {"description": description, "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}}
    for status, description in {"4XX": "The request was refused.", "503": "Busy, or the database is away."}.items()
}


def problem(status: int, detail: str, headers: dict[str, str] | None = None) -> Response:
    detail = detail.encode(errors="replace").decode()
    body = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail, message=detail).model_dump_json()
    return Response(body, status, headers, MEDIA_TYPE)


def install(app: FastAPI) -> None:
    for kind in (NewsnavError, HTTPException, RequestValidationError, ValidationError):
        app.add_exception_handler(kind, _handle)


async def _handle(_: HTTPConnection, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return problem(error.status_code, str(error.detail), dict(error.headers or {}))
    if isinstance(error, RequestValidationError | ValidationError):
        return problem(422, " ".join(map(_cause, error.errors()[:5])))
    status = next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 422)
    headers = {"Retry-After": str(error.seconds)} if isinstance(error, TooManyRequests) else HEADERS.get(status)
    return problem(status, str(error), headers)


def _cause(error: Any) -> str:
    if error["type"] == "json_invalid":
        return f"What was sent is not JSON: {error['ctx']['error']}."
    if isinstance(error.get("input"), bytes):
        return "Send JSON, with Content-Type: application/json."
    field = ".".join(str(part) for part in error["loc"] if part != "body")[:100]
    fault = PLAIN_FAULTS.get(error["type"], "").format(**error.get("ctx", {}))
    if fault:
        return f"{f'`{field}`' if field else 'A JSON object'} {fault}."
    message = error["msg"].removeprefix("Value error, ").rstrip(".")
    return f"`{field}`: {message}." if field else f"{message[:1].upper()}{message[1:]}."
