"""What servers do, and how newsnav behaves towards them."""

import asyncio
import gzip
import socket
import threading
import zlib
from datetime import timedelta
from email.utils import format_datetime
from time import monotonic

import pytest

from newsnav import clock
from newsnav.ingest import bodies, fetch, poll
from newsnav.ingest.guard import GuardedNetwork, is_public
from newsnav.storage import feeds
from tests.ingest.publisher import TITLE, item, page, rss

FEED = rss(item())
MODIFIED = "Mon, 2 Mar 2026 08:00:00 +0000"  # not as HTTP spells it


def failure(reader, **options):
    [trouble] = reader.refresh(**options).failed
    return trouble.cause


@pytest.mark.both_databases
def test_validators_are_echoed_and_now_and_then_left_out(reader, site, wait):
    reader.subscribe(site.serve("/feed", FEED, etag='W/"é1"', last_modified=MODIFIED))
    reader.refresh()
    newer = rss(item(), item("Ferry fares rise"))
    site.handle("/feed", lambda r: r.answer(status=304) if r.headers["If-None-Match"] else r.answer(newer))
    assert (reader.refresh().added, reader.refresh().added, reader.feeds[0].state) == (0, 0, "ok")
    asked = site.asked("/feed")[-1]
    assert (asked["If-None-Match"], asked["If-Modified-Since"]) == ('W/"é1"', MODIFIED)
    assert asked["User-Agent"].startswith("newsnav/")
    wait(days=4)
    assert reader.refresh().added == 1


@pytest.mark.parametrize(
    ("body", "cause"),
    [("<html><title>Just a moment...</title>", "bot challenge"), (page(), "web page"), (b"", "empty")],
)
def test_something_else_in_place_of_the_feed(reader, site, wait, body, cause):
    reader.subscribe(site.serve("/feed", FEED))
    reader.refresh()
    site.serve("/feed", body)
    assert cause in failure(reader)
    assert "next try" in failure(reader) and len(site.asked("/feed")) == 2
    assert reader.titles == [TITLE] and reader.feeds[0].state == "failing"
    site.serve("/feed", FEED)
    wait(hours=1)
    assert not reader.refresh().failed and reader.feeds[0].error is None


def test_servers_that_hang_or_drip_stop_no_other_feed(reader, site, other_site, monkeypatch):
    def drip(request):
        request.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
        while not site.closing.wait(0.05):
            request.wfile.write(b"x")

    monkeypatch.setattr(fetch, "DEADLINE", 2)
    reader.subscribe(site.handle("/hang", lambda request: site.closing.wait()))
    reader.subscribe(site.handle("/drip", drip))
    reader.subscribe(other_site.serve("/feed", FEED))
    assert ["did not finish" in trouble.cause for trouble in reader.refresh().failed] == [True, True]
    assert reader.titles == [TITLE]


def test_size_counts_after_decompression(reader, site):
    huge = FEED + b" " * bodies.LARGEST_BODY
    reader.subscribe(site.serve("/huge", huge))
    reader.subscribe(site.serve("/packed", gzip.compress(huge, 1), content_encoding="gzip"))
    reader.subscribe(site.serve("/feed", gzip.compress(FEED), content_encoding="gzip"))
    assert [trouble.cause for trouble in reader.refresh().failed] == ["it is larger than 15 MiB"] * 2
    assert reader.titles == [TITLE]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"body": FEED, "content_length": 9999}, "cut short"),
        ({"body": gzip.compress(FEED)[:-20], "content_encoding": "gzip"}, "damaged"),
        ({"status": 500}, "500 Internal Server Error"),
        ({"status": 304}, "never sent it"),
        ({"status": 302, "location": "/feed"}, "redirects more than"),
        ({"status": 302, "location": "mailto:desk@norvikpost.example"}, "not an http or https address"),
    ],
)
def test_a_broken_answer_is_named(reader, site, answer, cause):
    reader.subscribe(site.serve("/feed", **answer))
    assert cause in failure(reader)


@pytest.mark.both_databases
@pytest.mark.parametrize(("status", "asked", "hours"), [(429, "7200", 2), (503, "date", 2), (429, "9" * 30, 20)])
def test_retry_after_holds_for_the_whole_host_up_to_a_cap(reader, site, wait, status, asked, hours):
    asked = format_datetime(clock.now() + timedelta(hours=2), usegmt=True) if asked == "date" else asked
    reader.subscribe(site.serve("/busy", status=status, retry_after=asked))
    reader.refresh()
    reader.subscribe(site.serve("/feed", FEED))
    wait(hours=hours - 0.1)
    assert reader.refresh(force=True).waiting == 2 and len(site.requests) == 1
    site.serve("/busy", FEED)
    wait(hours=0.2)
    assert not reader.refresh().failed and reader.titles == [TITLE]


def test_cache_control_is_obeyed_up_to_a_cap(reader, site, wait):
    reader.subscribe(site.serve("/feed", FEED, cache_control="public, max-age=31536000"))
    reader.refresh()
    report = reader.refresh()
    assert (report.waiting, report.failed, len(site.requests)) == (1, [], 1)
    wait(minutes=61)
    assert reader.refresh().waiting == 0 and len(site.requests) == 2


def test_a_host_gets_few_requests_at_once(reader, site):
    slots, crowded = threading.Semaphore(fetch.AT_ONCE_PER_HOST), []

    def slow(request):
        crowded.append(not slots.acquire(blocking=False))
        site.closing.wait(0.05)
        slots.release()
        request.answer(rss())

    for n in range(8):
        reader.subscribe(site.handle(f"/{n}", slow))
    reader.refresh()
    assert crowded == [False] * 8


@pytest.mark.parametrize(
    ("status", "body", "kept"), [(301, FEED, "/new"), (308, FEED, "/new"), (302, FEED, "/old"), (301, page(), "/old")]
)
def test_a_new_address_is_stored_once_it_gives_a_feed(reader, site, status, body, kept):
    reader.subscribe(site.serve("/old", status=status, location=site.serve("/new", body)))
    reader.refresh()
    assert reader.feeds[0].url == site.url + kept


def test_a_feed_that_is_gone_is_no_longer_polled(reader, site, wait):
    reader.subscribe(site.serve("/feed", status=410))
    assert "410 Gone; it is no longer polled" in failure(reader)
    wait(days=2)
    assert not reader.refresh().failed and len(site.requests) == 1 and reader.feeds[0].state == "stopped"
    assert reader.subscribe(site.serve("/feed", FEED)).state == "new"
    assert reader.refresh().added == 1


def test_a_password_goes_only_to_its_own_server_and_is_never_shown(reader, site, other_site, caplog):
    link = "https://norvikpost.example/a?id=4&token=opensesame"
    site.serve("/old", status=301, location=site.serve("/feed", rss(item(link=link))) + "?token=opensesame")
    site.serve("/away", status=302, location=other_site.serve("/feed", status=500))
    for path in ("/old", "/away"):
        reader.subscribe(site.url.replace("//", "//ana:opensesame@") + f"{path}?token=opensesame")
    caplog.set_level("INFO")
    report = reader.refresh()
    assert site.asked("/feed")[0]["Authorization"] == "Basic YW5hOm9wZW5zZXNhbWU="
    assert "Authorization" not in other_site.asked("/feed")[0]
    assert reader.articles[0].url == "https://norvikpost.example/a?id=4"
    assert report.failed and "opensesame" not in f"{report} {reader.feeds} {caplog.text}"
    reader.refresh()
    assert "Authorization" in site.asked("/feed")[1]


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433"])
def test_a_private_address_is_refused_however_it_is_named(reader, site, host):
    reader.settings = reader.settings.model_copy(update={"only_hosts": {host}, "allow_private_hosts": set()})
    reader.subscribe(site.serve("/feed", FEED).replace("127.0.0.1", host))
    assert "NEWSNAV_ALLOW_PRIVATE_HOSTS" in failure(reader)
    assert not site.requests


def test_links_and_redirects_to_a_private_host_that_is_not_allowed(reader, site, other_site):
    reader.settings = reader.settings.model_copy(update={"only_hosts": {"127.0.0.1", "localhost"}})
    private = other_site.serve("/page", page()).replace("127.0.0.1", "localhost")
    reader.subscribe(site.serve("/feed", rss(item(link=private))))
    reader.subscribe(site.serve("/moved", status=302, location=private))
    assert "localhost is on a private network" in failure(reader)
    assert reader.articles[0].extent == "summary" and not other_site.requests


def test_only_hosts_looks_no_other_name_up(reader, site, monkeypatch):
    looked_up, look_up = set(), socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *a, **k: looked_up.add(host) or look_up(host, *a, **k))
    unlisted = site.url.replace("127.0.0.1", "localhost")
    reader.subscribe(site.serve("/feed", rss(item(link=f"{unlisted}/page"))))
    reader.subscribe(f"{unlisted}/feed")
    assert failure(reader) == "localhost is not in NEWSNAV_ONLY_HOSTS"
    assert looked_up == {"127.0.0.1"}


def test_which_addresses_are_public():
    private = "10.1.2.3 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 ::1 fe80::1 fd00::1 ::ffff:10.1.2.3 64:ff9b::a01:203"
    assert not any(map(is_public, private.split()))
    assert all(map(is_public, ["93.184.216.34", "2606:2800:220:1::1", "64:ff9b::5db8:d822"]))


@pytest.mark.parametrize(
    ("encoding", "body"),
    [
        ("gzip", gzip.compress(FEED[:90]) + gzip.compress(FEED[90:]) + b"\n<!-- cached -->"),
        ("deflate", zlib.compress(FEED)),
        ("deflate", zlib.compress(FEED, wbits=-15)),
    ],
    ids=["members", "zlib", "raw"],
)
def test_every_kind_of_compression(reader, site, encoding, body):
    reader.subscribe(site.serve("/feed", body, content_encoding=encoding))
    assert not reader.refresh().failed and reader.titles == [TITLE]


@pytest.mark.parametrize("headers", [{}, {"retry_after": 1}])
def test_short_pauses_are_waited_out(reader, site, headers):
    served = []

    def limited(request):
        if sum(monotonic() - at < 1 for at in served) >= 4:
            return request.answer(status=429, **headers)
        served.append(monotonic())
        return request.answer(rss())

    for n in range(10):
        reader.subscribe(site.handle(f"/{n}", limited))
    assert not reader.refresh().failed and len(served) == 10


def test_the_longest_unserved_feed_goes_first(reader, site, monkeypatch):
    monkeypatch.setattr(poll, "FEEDS_AT_ONCE", 1)
    reader.subscribe(site.serve("/served", rss()))
    reader.subscribe(site.serve("/down", status=500))
    reader.refresh()
    reader.refresh()
    assert [path for path, _ in site.requests[2:]] == ["/down", "/served"]


def test_a_failed_feed_is_due_again_and_force_asks_it_at_once(reader, site):
    reader.subscribe(site.serve("/feed", status=403))
    reader.refresh()
    with reader.database.read() as connection:
        assert timedelta(0) < feeds.next_retry(connection) - clock.now() <= poll.FIRST_BACK_OFF
    site.serve("/feed", FEED)
    assert not reader.refresh(force=True).failed
    with reader.database.read() as connection:
        assert feeds.next_retry(connection) is None


@pytest.mark.parametrize(("agent", "pages"), [("news", 1), ("NewsNav/1.0", 0)])
def test_only_our_own_group_of_robots_txt_binds_us(reader, site, agent, pages):
    site.serve("/robots.txt", f"User-agent: {agent}\nDisallow: /\n".encode())
    reader.subscribe(site.serve("/feed", rss(item(link=site.serve("/a", page())))))
    assert reader.refresh().pages == pages


def test_dead_addresses_do_not_hold_up_a_live_one(settings):
    tried = []

    class Network:
        async def connect_tcp(self, address, port, timeout):
            tried.append(address)
            return await asyncio.sleep(60 if ":" in address else 0, address)

    async def addresses(host, port):
        return [*(f"2001:db8::{n}" for n in range(5)), "192.0.2.1"]

    network = GuardedNetwork(settings)
    network._network, network._addresses = Network(), addresses
    assert asyncio.run(network.connect_tcp("norvikpost.example", 80)) == "192.0.2.1" and len(tried) == 2
