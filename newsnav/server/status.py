"""Routes for the server itself: its health, its metrics and the page's log-in."""

from collections.abc import Iterator

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from pydantic import BaseModel, Field

from newsnav import clock
from newsnav.server.access import COOKIE
from newsnav.server.deps import Admin, Product
from newsnav.service.app import Newsnav
from newsnav.storage import edition, feeds

router = APIRouter(tags=["status"])

COOKIE_SECONDS = 365 * 24 * 3600


class Login(BaseModel):
    token: str = Field(max_length=500)


@router.get("/health")
def health(product: Product) -> dict[str, str]:
    """200 while turns can be answered, and 503 while the database is away."""
    with product.database.read() as connection:
        edition.current(connection)
    return {"status": "ok"}


@router.post("/login")
async def login(login: Login, request: Request, response: Response) -> dict[str, str]:
    """Keep a token in a cookie, which the page, its audio and its WebSocket then send."""
    access, token = request.app.state.access, login.token.strip()
    role = access.role_of(token)
    if access.needs_tokens:
        is_https = request.headers.get("origin", str(request.url)).startswith("https:")
        response.set_cookie(COOKIE, token, COOKIE_SECONDS, secure=is_https, httponly=True, samesite="strict")
    return {"role": role}


@router.get("/metrics", dependencies=[Admin], response_class=Response)
def metrics(product: Product) -> Response:
    """In Prometheus's text format."""
    return Response(generate_latest(REGISTRY) + generate_latest(_Gauges(product)), media_type=CONTENT_TYPE_LATEST)


class _Gauges:
    """Read from the database, so that every replica gives the same."""

    def __init__(self, product: Newsnav) -> None:
        self._product = product

    def collect(self) -> Iterator[Metric]:
        articles = self._product.news.articles.values()
        with self._product.database.read() as connection:
            subscribed, failing = feeds.counts(connection)
        yield GaugeMetricFamily("newsnav_articles", "Articles in the index.", len(articles))
        yield GaugeMetricFamily("newsnav_feeds", "Subscriptions.", subscribed)
        yield GaugeMetricFamily("newsnav_feed_errors", "Subscriptions whose last poll failed.", failing)
        if articles:
            age = clock.now() - max(article.first_seen for article in articles)
            yield GaugeMetricFamily("newsnav_index_age_seconds", "Since an article last arrived.", age.total_seconds())
