"""The commands and routes, in processes of their own."""

import json
import subprocess
import threading

from tests.ingest.publisher import BODY, TITLE, item, page, rss
from tests.running import COMMAND, Server, environment, eventually, run


def start_refresh(reader):
    env = environment(reader.settings.home)
    return subprocess.Popen([*COMMAND, "refresh"], env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def held_page(site, path):
    """A page that comes only once the event is set."""
    release = threading.Event()
    site.handle(path, lambda request: release.wait(120) and request.answer(page()))
    return release


def test_a_killed_refresh_has_stored_its_headlines_and_the_next_finishes(reader, site):
    release = held_page(site, "/a")
    reader.subscribe(site.serve("/feed", rss(item(link=f"{site.url}/a")), etag='"1"'))
    with start_refresh(reader) as process:
        eventually(lambda: site.asked("/a"))
        process.kill()
    assert [(article.title, article.analysis) for article in reader.articles] == [(TITLE, None)]
    release.set()
    site.serve("/feed", status=304)
    reader.refresh()
    [article] = reader.articles
    assert article.text.startswith(BODY[0]) and article.analysis


def test_two_refreshes_overlap_quietly_and_do_the_work_once(reader, site):
    release = held_page(site, "/a")
    reader.subscribe(site.serve("/feed", rss(item(link=f"{site.url}/a"))))
    with start_refresh(reader) as first:
        eventually(lambda: site.asked("/a"))
        second = threading.Thread(target=reader.refresh)
        second.start()
        second.join(0.5)
        release.set()
        assert (first.communicate()[0], first.returncode) == (b"", 0)
        second.join()
    assert [article.extent for article in reader.articles] == ["full"]
    assert (len(site.asked("/feed")), len(site.asked("/a"))) == (2, 1)


def test_the_exit_status_says_how_many_feeds_failed(reader, site):
    home = reader.settings.home
    reader.subscribe(f"{site.url}/missing")
    failed = run(home, "refresh")
    assert (failed.returncode, failed.stdout) == (1, "") and f"{site.url}/missing: " in failed.stderr
    reader.subscribe(site.serve("/feed", rss()))
    assert run(home, "refresh").returncode == 3
    broken, working = run(home, "feeds", "list").stdout.splitlines()
    assert "404" in broken and "last read" in working


def test_ingest_names_what_is_broken_and_indexes_the_rest(reader, tmp_path):
    (good := tmp_path / "a.jsonl").write_text(json.dumps({"text": BODY[0]}) + "\n{broken\n")
    done = run(reader.settings.home, "ingest", "--json", tmp_path / "missing.xml", good)
    counts = {"entries": 2, "added": 1, "updated": 0, "unchanged": 0, "skipped": 1}
    assert json.loads(done.stdout) == {"file": str(good), **counts}
    assert done.returncode == 3 and "missing.xml: No such file" in done.stderr and "a.jsonl: line 2" in done.stderr
    assert reader.articles[0].analysis


def refreshed(server):
    job = server.finished(server.http.post("/refresh").json()["job_id"])
    assert job["state"] == "done", job
    return job["result"]


def test_from_subscribing_over_http_to_an_edit_that_stays_heard(home, site):
    link = site.serve("/a", page([f"NORVIK (AP) — {BODY[0]}", *BODY[1:]]))
    feed = site.serve("/feed", rss(item(link=link)))
    with Server(home) as server:
        http = server.http
        assert http.post("/feeds", json={"url": f"{site.url}/missing"}).status_code in (400, 422)
        assert http.post("/feeds/opml", content=b"nonsense").status_code in (400, 422)
        assert [http.post("/feeds", json={"url": feed}).status_code for _ in range(2)] == [201, 200]
        assert refreshed(server)["pages"] == 1
        [listed] = http.get("/feeds").json()["items"]
        assert listed["state"] == "ok" and listed["last_success"]

        first = server.turn(listener="ana", text="what's the news?")
        more = server.turn(session_id=first["session_id"], text="tell me more")
        assert first["sources"][0]["title"] == TITLE and more["sources"] and "(AP)" not in first["text"] + more["text"]
        site.serve("/feed", rss(item("Harbour bridge reopens after its repairs", link)))
        assert refreshed(server)["updated"] == 1
        assert not server.turn(listener="ana", text="what's the news?")["sources"]

        opml = http.get("/feeds/opml").content
        assert [http.delete(f"/feeds/{listed['id']}").status_code for _ in range(2)] == [204, 404]
        assert http.post("/feeds/opml", content=opml).json() == {"added": 1, "already": 0, "problems": []}
