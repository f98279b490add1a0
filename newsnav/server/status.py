"""Routes for the server itself: its health and its metrics."""

from collections.abc import Iterator

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric

from newsnav import clock
from newsnav.server.deps import Admin, Product
from newsnav.service.app import Newsnav
from newsnav.storage import feeds

router = APIRouter(tags=["status"])


@router.get("/health")
def health(product: Product) -> dict[str, str]:
    """200 while turns can be answered, and 503 while the database is away or can't be written."""
    product.database.check()
    return {"status": "ok"}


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
