"""Routes for subscriptions."""

from typing import Annotated

from fastapi import APIRouter, Path, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, ConfigDict, Field

from newsnav.errors import BadInput, TooLarge
from newsnav.ingest import subscriptions
from newsnav.ingest.links import LONGEST_URL
from newsnav.ingest.subscriptions import LONGEST_LABEL, Feed, Imported
from newsnav.server.deps import Admin, Product

router = APIRouter(prefix="/feeds", tags=["feeds"], dependencies=[Admin])

FeedId = Annotated[int, Path(ge=1, lt=2**31)]

_OPML = {"text/x-opml": {"schema": {"type": "string"}}}


class NewFeed(BaseModel):
    model_config = ConfigDict(extra="forbid")

    url: str = Field(max_length=LONGEST_URL, description="Of a feed or a site", examples=["https://news.example/rss"])
    name: str | None = Field(default=None, max_length=LONGEST_LABEL, description="What to call the outlet")
    category: str | None = Field(default=None, max_length=LONGEST_LABEL, examples=["Sport"])
    check: bool = Field(default=True, description="Fetch the address first, and refuse it if it gives no feed")


class Feeds(BaseModel):
    items: list[Feed]


@router.get("")
def list_feeds(product: Product) -> Feeds:
    """Each subscription, with its last success or its error. Credentials in addresses are masked."""
    return Feeds(items=subscriptions.listed(product.database))


@router.post("", status_code=201, responses={200: {"model": Feed, "description": "It was subscribed already"}})
def add_feed(new: NewFeed, product: Product, response: Response) -> Feed:
    """Subscribe. The feed's articles arrive with the next refresh."""
    try:
        feed, added = subscriptions.subscribe(
            product.database, product.settings, new.url, name=new.name, category=new.category, check=new.check
        )
    except BadInput as error:
        raise BadInput(f"That feed can't be added: {error}.") from None
    response.status_code = 201 if added else 200
    return feed


@router.get("/opml", response_class=Response, responses={200: {"content": _OPML}})
def export_feeds(product: Product, credentials: bool = False) -> Response:
    """The subscriptions as OPML. Unless `credentials` is true, keys are masked and a comment names those feeds."""
    opml = subscriptions.export_opml(product.database, credentials=credentials).opml
    return Response(opml, 200, {"Content-Disposition": 'attachment; filename="newsnav.opml"'}, "text/x-opml")


@router.post("/opml", openapi_extra={"requestBody": {"required": True, "content": _OPML}})
async def import_feeds(request: Request, product: Product) -> Imported:
    """Subscribe to every feed of the OPML file that is the body. Folders become categories."""
    body = await request.body()
    try:
        return await run_in_threadpool(subscriptions.import_opml, product.database, body)
    except (BadInput, TooLarge) as error:
        raise type(error)(f"That file can't be imported: {error}.") from None


@router.post("/starter")
def add_starter_feeds(product: Product) -> Imported:
    """Subscribe to the starter list of public English news feeds."""
    return subscriptions.import_starter(product.database)


@router.get("/{feed_id:int}")
def whole_feed(feed_id: FeedId, product: Product) -> NewFeed:
    """A subscription with its address unmasked. Posting this to `/feeds` undoes its removal."""
    feed = subscriptions.unmasked(product.database, feed_id)
    return NewFeed(url=feed.url, name=feed.name, category=feed.category, check=False)


@router.delete("/{feed_id:int}", status_code=204)
def remove_feed(feed_id: FeedId, product: Product) -> None:
    """Unsubscribe. The feed's stories go too, unless they are saved or followed."""
    subscriptions.unsubscribe(product.database, str(feed_id))
    product.catch_up()
