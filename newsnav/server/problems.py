"""Errors as RFC 9457 problem details."""

from http import HTTPStatus
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import Response

from newsnav.errors import BadInput, NewsnavError, NotFound, TooLarge, Unavailable

MEDIA_TYPE = "application/problem+json"
STATUSES = {BadInput: 422, NotFound: 404, TooLarge: 413, Unavailable: 503}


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
        return problem(422, "; ".join(map(_cause, error.errors()[:5])))
    status = next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 422)
    return problem(status, str(error), {"Retry-After": "2"} if status == 503 else None)


def _cause(error: Any) -> str:
    if error["type"] == "json_invalid":
        return f"The body is not JSON: {error['ctx']['error']}"
    if isinstance(error.get("input"), bytes):
        return "The body must be JSON, sent with Content-Type: application/json"
    field = ".".join(str(part) for part in error["loc"] if part != "body")[:100]
    return f"{field or 'body'}: {error['msg']}"
