"""The podcast as an app and its listener use it, on a real server that needs tokens."""

import io
import re
import shutil
import uuid
from datetime import timedelta
from urllib.parse import urlsplit

import av
import httpx
import podcastparser
import pytest
from lxml import etree, html

from newsnav import Newsnav, Settings, clock
from tests.running import Server, eventually, run
from tests.talking import article, write_articles

TOKENS = {"admin_token": "a" * 16, "talk_token": "t" * 16}
ODD_TITLE = "Ferry sails again after Smith & Sons prove that 3 < 4"
ARTICLES = [
    article(
        "ferry?a=1&b=2",
        ODD_TITLE,
        "The Kelmouth ferry sailed again after three weeks of repairs to its rudder. "
        "“We have waited a long time for this day,” the ferry's captain, Ida Moss, said.",
    ),
    article("comet", "Comet lights up the night sky", "A comet lit up the sky over the islands for an hour."),
    article("wool", "Tariff on wool is lifted", "The government has lifted its tariff on imported wool."),
    article("dogs", "Ashby scraps its dog licence", "Ashby council has scrapped its yearly licence for pet dogs."),
]


def holding(server, token):
    return httpx.Client(base_url=server.url, headers={"Authorization": f"Bearer {token}"}, timeout=120, trust_env=False)


@pytest.fixture(scope="module")
def news_home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("news")
    run(folder / "home", "ingest", write_articles(folder / "news.jsonl", *ARTICLES)).check_returncode()
    return folder / "home"


@pytest.fixture(scope="module")
def house(news_home, tmp_path_factory):
    home = shutil.copytree(news_home, tmp_path_factory.mktemp("house") / "home")
    with Server(home, public_hosts="news.example", **TOKENS) as server:
        server.admin, server.shared = (holding(server, token) for token in TOKENS.values())
        yield server


def member(house):
    name = f"a/{uuid.uuid4().hex}"
    client = holding(house, house.admin.post("/household", json={"listener": name}).json()["token"])
    client.name, client.own = name, f"/listeners/{name}"
    return client


def fetch(server, url, method="GET", **headers):
    """As a podcast app does, through a proxy and with no token."""
    return server.http.request(method, urlsplit(url).path, headers={"X-Forwarded-For": "192.0.2.1", **headers})


def made(client):
    job_id = client.post(f"{client.own}/episodes", json={"minutes": 1}).raise_for_status().json()["job_id"]
    return job_id, eventually(
        lambda: (job := client.get(f"/jobs/{job_id}").json())["state"] in ("done", "failed") and job, 300
    )


@pytest.fixture(scope="module")
def ana(house):
    """A listener with one episode."""
    ana = member(house)
    ana.job_id, job = made(ana)
    assert job["state"] == "done", job
    ana.feed = ana.get(f"{ana.own}/podcast").json()["url"]
    ana.parsed = podcastparser.parse(ana.feed, io.BytesIO(fetch(house, ana.feed).content))
    ana.audio = ana.parsed["episodes"][0]["enclosures"][0]["url"]
    return ana


def heard(house, client):
    return house.admin.get(client.own).json()["heard"]


def test_a_podcast_app_reads_the_feed(house, ana):
    (episode,) = ana.parsed["episodes"]
    assert ana.feed.startswith("https://news.example/podcast/") and ana.parsed["language"] == "en"
    assert fetch(house, ana.parsed["cover_url"]).content.startswith(b"\x89PNG")
    head = fetch(house, ana.audio, "HEAD")
    assert int(head.headers["content-length"]) == episode["enclosures"][0]["file_size"] and not head.content
    notes = html.fromstring(episode["description_html"])
    assert {a.get("href"): a.text for a in notes.iter("a")} == {each["url"]: each["title"] for each in ARTICLES}

    document = fetch(house, ana.feed)
    linked = {tag.tag.partition("}")[2]: tag.get("url") for tag in etree.fromstring(document.content).iter()}
    chapters = fetch(house, linked["chapters"]).json()["chapters"]
    assert {each["title"] for each in chapters} - {"The headlines"} == {each["title"] for each in ARTICLES}
    assert chapters[0]["startTime"] == 0 < chapters[-1]["startTime"] < episode["total_time"]
    transcript = fetch(house, linked["transcript"]).text
    assert re.fullmatch(r"WEBVTT\n(\n[\d:.]{12} --> [\d:.]{12}\n[^<\n]+\n)+", transcript) and "3 &lt; 4" in transcript
    assert fetch(house, ana.feed, **{"If-None-Match": document.headers["etag"]}).status_code == 304
    assert fetch(house, ana.feed, Origin="https://player.example").headers["access-control-allow-origin"] == "*"


def test_its_stories_are_heard_once_the_audio_is_fetched(house, ana):
    size = int(fetch(house, ana.audio, "HEAD").headers["content-length"])
    start, end = (fetch(house, ana.audio, Range=wanted) for wanted in ("bytes=0-1", "bytes=-128"))
    assert end.headers["content-range"] == f"bytes {size - 128}-{size - 1}/{size}" and not heard(house, ana)

    parts = [fetch(house, ana.audio, Range=f"bytes={at}-{at + 49_999}") for at in range(0, size, 50_000)]
    assert {part.status_code for part in parts} == {206} and (first_time := heard(house, ana))
    whole = fetch(house, ana.audio).content
    assert whole == b"".join(part.content for part in parts) and (start.content, end.content) == (b"ID", whole[-128:])
    assert heard(house, ana) == first_time and len(av.open(io.BytesIO(whole)).chapters()) >= len(ARTICLES)

    assert not ana.post("/turn", json={"text": "what's the news?", "addressed": True}).json()["sources"]
    again = ana.post("/turn", json={"text": "the ferry one from this morning", "addressed": True}).json()
    assert again["story"]["title"] == ODD_TITLE
    assert "no unheard news" in made(ana)[1]["result"]["error"]


@pytest.mark.parametrize(
    ("wanted", "status"),
    [("bytes=99999999-", 416), ("bytes=-0", 416), ("bytes=5-2", 200), ("bytes=0-1,4-5", 200), ("pages=1-2", 200)],
)
def test_odd_ranges(house, ana, wanted, status):
    assert fetch(house, ana.audio, "HEAD", Range=wanted).status_code == status


def test_only_its_listener_watches_the_job_or_reaches_the_audio(house, ana):
    bo = member(house)
    assert [each.get(f"/jobs/{ana.job_id}").status_code for each in (ana, bo, house.shared)] == [200, 403, 403]
    folder = bo.get(f"{bo.own}/podcast").json()["url"].rpartition("/")[0]
    assert fetch(house, f"{folder}/{ana.audio.rpartition('/')[2]}").status_code == 404
    for minutes in (0, 31, "5", True):
        assert bo.post(f"{bo.own}/episodes", json={"minutes": minutes}).status_code == 422


def test_the_address_is_renewed_on_request_and_with_the_token_and_is_in_no_log(house):
    bo = member(house)
    addresses = [bo.get(f"{bo.own}/podcast").json()["url"], bo.post(f"{bo.own}/podcast/renew").json()["url"]]
    assert [fetch(house, each).status_code for each in addresses] == [404, 200]
    house.admin.delete(f"/household/{bo.name}").raise_for_status()
    addresses.append(house.admin.get(f"{bo.own}/podcast").json()["url"])
    assert [fetch(house, each).status_code for each in addresses] == [404, 404, 200]
    house.admin.delete(bo.own).raise_for_status()
    assert fetch(house, addresses[-1]).status_code == fetch(house, "/podcast/%00/feed.xml").status_code == 404
    log = house.log.read_text()
    assert "/podcast/{secret}/feed.xml" in log and not any(each.split("/")[-2] in log for each in addresses)


def test_one_replica_makes_the_daily_episode_and_both_serve_it(postgres_url, tmp_path):
    soon = (clock.now() + timedelta(minutes=10)).astimezone()
    with Newsnav(Settings(home=tmp_path / "one", database_url=postgres_url)) as product:
        product.ingest(write_articles(tmp_path / "news.jsonl", *ARTICLES[:2]))
        said = f"my briefing at {soon.hour % 12 or 12}:{soon:%M} {'am' if soon.hour < 12 else 'pm'} every day"
        assert "every day" in product.conversation("ana").say(said, addressed=True).text
    with (
        Server(tmp_path / "one", database_url=postgres_url) as one,
        Server(tmp_path / "two", database_url=postgres_url) as two,
    ):
        (episode,) = eventually(lambda: two.http.get("/listeners/ana/podcast").json()["episodes"], 300)
        first, second = (fetch(server, episode["url"]).content for server in (one, two))
        assert first == second and first.startswith(b"ID3")
        logs = eventually(lambda: (both := one.log.read_text() + two.log.read_text()).count("job finished") and both)
        assert logs.count('"kind": "episode"') == 1 and one.http.get("/listeners/ana").json()["heard"]


def test_the_command_writes_a_file_of_the_length_asked_for(home, tmp_path):
    file = tmp_path / "today.mp3"
    assert "from 1 to 30" in run(home, "episode", file, "--minutes", 31).stderr
    done = run(home, "episode", file, "--minutes", 1, "--listener", "ana", voice_speed=1.3)
    assert done.returncode == 0, done.stderr
    assert 0.85 <= av.open(file).duration / av.time_base / 60 <= 1.1
    assert '"article_id"' in run(home, "listeners", "export", "ana").stdout
