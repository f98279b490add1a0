"""Routes for the admin to give listeners tokens of their own, and to revoke them."""

from datetime import datetime

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from newsnav.conversation.api import Name
from newsnav.server.access import is_loopback
from newsnav.server.deps import Admin, Product
from newsnav.service.household import invite, public_address, revoke
from newsnav.storage import household

router = APIRouter(prefix="/household", dependencies=[Admin], tags=["household"])


class MemberItem(BaseModel):
    listener: str
    invited: datetime
    revoked: bool


class Household(BaseModel):
    items: list[MemberItem]


class NewMember(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    listener: Name
    address: str | None = Field(default=None, description="Where their device finds the page. By default, as you do.")


class InvitationReply(BaseModel):
    listener: str
    token: str
    link: str = Field(description="Opens the page signed in as the listener.")
    qr_code: str = Field(description="The link as an SVG picture, in a `data:` address.")


@router.get("")
def members(product: Product) -> Household:
    """The listeners who have been given a token. The tokens themselves are not stored."""
    with product.database.read() as connection:
        return Household(items=[MemberItem(**member._asdict()) for member in household.members(connection)])


@router.post("", status_code=201)
def invite_listener(new: NewMember, request: Request, response: Response, product: Product) -> InvitationReply:
    """Give a listener a new token, which replaces any that they had and closes them to the talk token."""
    public = public_address(product.settings) if is_loopback(request.url.hostname or "") else None
    address = new.address or public or request.headers.get("origin") or str(request.base_url)
    invitation = invite(product.database, new.listener, address)
    picture = invitation.qr_code.svg_data_uri(scale=6, light="white")
    response.headers["Cache-Control"] = "no-store"
    return InvitationReply(listener=new.listener, token=invitation.token, link=invitation.link, qr_code=picture)


@router.delete("/{name:path}", status_code=204)
def revoke_listener(name: Name, product: Product, share: bool = False) -> None:
    """Revoke a listener's token. They stay closed to the talk token, unless `share` is true."""
    revoke(product.database, name, share=share)
