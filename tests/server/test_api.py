"""The HTTP API, on a real server."""

import json
import signal
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.running import Server, run

JSON = {"Content-Type": "application/json"}


def test_a_session_keeps_each_reply(server):
    first = server.turn()
    second = server.turn(session_id=first["session_id"], text="tell me more")
    assert (second["turn"], second["action"], second["story"]) == (2, "ST", first["story"])
    assert server.http.get(f"/sessions/{first['session_id']}").json() == {"turns": [first, second]}


def test_a_retry_takes_no_second_turn_even_when_both_arrive_at_once(server):
    for who in ({"listener": uuid.uuid4().hex}, {"session_id": server.turn()["session_id"]}):
        with ThreadPoolExecutor(4) as pool:
            replies = list(pool.map(lambda _, who=who: server.turn(text="next", request_id="r1", **who), range(4)))
        assert all(reply == replies[0] for reply in replies)
        assert len(server.http.get(f"/sessions/{replies[0]['session_id']}").json()["turns"]) == replies[0]["turn"]


def test_turns_at_once_on_one_session_are_taken_in_order(server):
    session = server.turn()["session_id"]
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: server.turn(session_id=session, text="next"), range(8)))
    assert sorted(reply["turn"] for reply in replies) == list(range(2, 10))
    assert len({reply["story"]["id"] for reply in replies}) == 8


def test_one_listener_in_several_sessions_at_once_hears_nothing_twice(server):
    listener = uuid.uuid4().hex
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: server.turn(listener=listener), range(16)))
    heard = [source["quote"] for reply in replies for source in reply["sources"]]
    assert len(set(heard)) == len(heard) >= 16


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"{", 422, "not JSON"),
        (b"", 422, "is needed"),
        (b'{"text": 5}', 422, "text"),
        (b'{"txt": "hello"}', 422, "txt"),
        (b'{"text": "\\ud83d"}', 422, "text"),
        (b'{"text": "hi", "confidence": NaN}', 422, "confidence"),
        (b'{"text": "hi", "open": "x"}', 422, "not both"),
        (b'{"session_id": "a\\u0000"}', 422, "session_id"),
        (b'{"session_id": "none"}', 404, "No session"),
        (b'{"open": "none"}', 404, "No story"),
        (b"[" * 130_000, 400, "parsing"),
        (b'{"text": ' + b"[" * 5000 + b"]" * 5000 + b"}", 422, "`text`"),
        (json.dumps({"text": "a" * 2001}).encode(), 422, "2,000 characters"),
        (b" " * 200_000, 413, "128 KiB"),
        (iter([b" " * 100_000] * 2), 413, "128 KiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_is_a_problem_that_names_its_cause(server, body, status, cause):
    response = server.http.post("/turn", content=body, headers=JSON)
    assert (response.status_code, response.headers["content-type"]) == (status, "application/problem+json")
    assert cause in response.json()["detail"]


def test_articles_come_in_pages(server):
    pages = [server.http.get("/articles", params={"limit": 20, "offset": offset}).json() for offset in (0, 20)]
    assert len({item["id"] for page in pages for item in page["items"]}) == pages[0]["total"] == 30
    assert server.http.get("/articles?limit=501").status_code == 422


def test_preferences_set_by_api_shape_the_briefing(server):
    listener = f"{uuid.uuid4().hex}/Zoë"
    stories = server.http.get("/stories", params={"listener": listener}).json()["items"]
    last = next(story for story in reversed(stories) if story["category"] != "sport")
    path = f"/listeners/{listener}/preferences"
    server.http.put(path, json={"muted": ["sport"]}).raise_for_status()
    kept = server.http.put(path, json={"followed": [{"id": last["id"]}]}).json()
    assert kept == server.http.get(path).json()
    assert (kept["muted"], kept["followed"][0]["title"]) == (["sport"], last["title"])

    told = [source["title"] for source in server.turn(listener=listener)["sources"]]
    assert told[0] == last["title"]
    stories = server.http.get("/stories", params={"listener": listener}).json()["items"]
    assert {story["title"] for story in stories if story["heard"]} == set(told)
    assert "sport" not in {story["category"] for story in stories}
    assert server.http.put(path, json={"saved": [{"id": "none"}]}).status_code == 404


def test_a_listener_is_exported_and_erased_without_trace(server):
    listener, secret = uuid.uuid4().hex, f"news about {uuid.uuid4().hex}"
    reply = server.turn(listener=listener, text=secret)
    exported = server.http.get(f"/listeners/{listener}").json()
    assert exported["turns"][0]["said"] == secret and exported["turns"][0]["reply"] == reply
    assert json.loads(run(server.home, "listeners", "export", listener).stdout) == exported

    assert server.http.delete(f"/listeners/{listener}").status_code == 204
    assert server.http.get(f"/sessions/{reply['session_id']}").status_code == 404
    assert server.http.get(f"/listeners/{listener}").status_code == 404
    assert not any(secret.encode() in file.read_bytes() for file in server.home.glob("newsnav.db*"))
    log = server.log.read_text()
    assert '"route": "/turn"' in log and not any(text in log for text in (secret, listener, reply["session_id"]))


def test_metrics_count_modules_stages_and_questions_after_a_pp(server):
    def metric(name):
        lines = server.http.get("/metrics").text.splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith(name))

    names = ['newsnav_turns_total{action="PP"}', "newsnav_questions_after_pp_total"]
    before = [metric(name) for name in names]
    session = server.turn(text="anything on the bridge?")["session_id"]
    for text in ("How much will the repairs cost?", "", "When did the bridge open?"):
        server.turn(session_id=session, text=text)
    assert [metric(name) for name in names] == [count + 1 for count in before]
    assert metric('newsnav_stage_seconds_sum{stage="QA"}') > 0 and metric("newsnav_index_age_seconds") > 0


def test_a_retrained_policy_outlives_a_restart_and_can_be_rolled_back(home):
    with Server(home) as server:
        shipped = server.http.get("/policy").json()["version"]
        session = server.turn()["session_id"]
        for text in ("tell me more", "repeat", "yes", "why?", "", "next"):
            server.turn(session_id=session, text=text)
        for bad in ({"rewards": {"QA": {"XX": 1}}}, {"rewards": {"QA": {"QA": "many"}}}, {"error_rate": 2}):
            assert server.http.post("/policy/retrain", json=bad).status_code == 422
        job = server.finished(server.http.post("/policy/retrain", json={"error_rate": 0.2}).json()["job_id"])
        assert job["state"] == "done" and job["result"]["adopted"]
        assert server.http.get("/policy").json()["version"] == job["result"]["version"] != shipped

        server.process.send_signal(signal.SIGTERM)
        server.process.wait(60)
        assert json.loads(server.log.read_text().splitlines()[-1])["message"] == "stopped"
        server.start()
        assert server.http.get("/policy").json()["version"] == job["result"]["version"]
        assert server.http.post("/policy/rollback").json()["version"] == shipped
        assert server.http.post("/policy/rollback").status_code == 422
