"""The story list, and the other routes that the page reads."""

import uuid

import pytest


@pytest.fixture
def listener():
    return uuid.uuid4().hex


@pytest.fixture
def stories(server, listener):
    return lambda **query: server.http.get("/stories", params={"listener": listener, **query}).raise_for_status().json()


@pytest.mark.parametrize("order", ["prominence", "sections"])
def test_pages_hold_each_story_once(stories, order):
    pages = [stories(order=order, limit=10, offset=offset) for offset in (0, 10, 20)]
    assert [page["more"] for page in pages] == [True, True, False]
    listed = [story["id"] for page in pages for story in page["items"]]
    assert sorted(listed) == sorted(story["id"] for story in stories(limit=500)["items"])


def test_the_running_order_opens_as_the_briefing_does_and_stays_still(server, stories, listener):
    before = stories(order="sections")["items"]
    reply = server.turn(listener=listener)
    assert (before[0]["id"], before[0]["title"], before[0]["main"]) == (*reply["story"].values(), True)
    server.turn(session_id=reply["session_id"], text="tell me more")
    after = stories(order="sections")["items"]
    assert [story["id"] for story in after] == [story["id"] for story in before] and after[0]["heard"]


def test_filters(server, stories, listener):
    (otters,) = stories(q="OTTERS ret")["items"]
    assert {story["category"] for story in stories(section="sport")["items"]} == {"sport"}
    assert not stories(day="1999-01-01")["items"] and not stories(marked="saved")["items"]
    choices = {"saved": [{"id": otters["id"]}], "muted": ["science"]}
    server.http.put(f"/listeners/{listener}/preferences", json=choices).raise_for_status()
    assert stories(marked="saved")["items"] == [otters | {"saved": True}]


def test_a_daily_episode_is_set_and_cancelled(server, listener):
    def put(episode):
        return server.http.put(f"/listeners/{listener}/preferences", json={"episode": episode})

    assert put({"at": "07:00", "minutes": 10}).json()["episode"] == {"at": "07:00:00", "minutes": 10}
    assert put({"at": "07:00Z", "minutes": 10}).status_code == put({"at": "07:00", "minutes": 0}).status_code == 422
    assert put(None).json()["episode"] is None


def test_playback_is_reported_over_http(server, stories, listener):
    reply = server.turn(listener=listener, text="what's new?", reports_playback=True)
    session = f"/sessions/{reply['session_id']}"
    assert not any(story["heard"] for story in stories()["items"])
    assert server.http.post(f"{session}/played", json={"turn": 1, "played": 1}).status_code == 204
    assert any(story["heard"] for story in stories()["items"])
    assert server.http.get(f"{session}/transcript").json() == {"items": [{"said": "what's new?", "reply": reply}]}
    assert server.http.post("/sessions/none/played", json={"turn": 1, "played": 1}).status_code == 404
