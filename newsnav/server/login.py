"""Routes for the page to sign in, to learn who is signed in, and to sign out."""

from contextlib import suppress

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from newsnav.errors import NotSignedIn
from newsnav.server.access import COOKIE, Caller
from newsnav.server.deps import access_of

router = APIRouter(prefix="/login", tags=["signing in"])

COOKIE_SECONDS = 365 * 24 * 3600


class Login(BaseModel):
    token: str = Field(max_length=500)


class Identity(BaseModel):
    role: str | None = Field(description="`talk` or `admin`, or null if nobody is signed in.")
    listener: str | None = Field(description="Whose token it is, if it is a listener's own.")
    needs_token: bool = Field(description="False on your own machine, where you are the admin without one.")


@router.get("")
def identity(request: Request, response: Response) -> Identity:
    """Who the request's cookie or token belongs to."""
    response.headers["Cache-Control"] = "no-store"
    with suppress(NotSignedIn):
        return _identity(request, access_of(request).identify(request))
    return Identity(role=None, listener=None, needs_token=True)


@router.post("")
def sign_in(login: Login, request: Request, response: Response) -> Identity:
    """Keep a token in a cookie, which the page, its audio and its WebSocket then send."""
    token = login.token.strip()
    signed_in = _identity(request, access_of(request).identify(request, token))
    if signed_in.needs_token or signed_in.listener:
        is_https = request.headers.get("origin", str(request.url)).startswith("https:")
        response.set_cookie(COOKIE, token, COOKIE_SECONDS, secure=is_https, httponly=True, samesite="strict")
    else:
        sign_out(response)
    return signed_in


@router.delete("", status_code=204)
def sign_out(response: Response) -> None:
    """Delete the cookie. The token itself stays valid."""
    response.delete_cookie(COOKIE, httponly=True, samesite="strict")


def _identity(request: Request, caller: Caller) -> Identity:
    return Identity(role=caller.role, listener=caller.listener, needs_token=access_of(request).needs_token(request))
