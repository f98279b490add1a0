"""Listeners with tokens of their own."""

import json
import re
import shutil
import uuid

import httpx
import pytest
import segno
from websockets.sync.client import connect

from tests.running import Server, run


@pytest.fixture(scope="module")
def house(sample_home, tmp_path_factory):
    home = shutil.copytree(sample_home, tmp_path_factory.mktemp("house") / "home")
    with Server(home, public_hosts="news.example") as server:
        tokens = dict(line.split("\t") for line in run(home, "tokens").stdout.splitlines())
        server.admin, server.shared = (holding(server, tokens[role]) for role in ("admin", "talk"))
        yield server


def holding(server, token):
    return httpx.Client(base_url=server.url, headers={"Authorization": f"Bearer {token}"}, timeout=120, trust_env=False)


def member(house, name=None):
    name = name or uuid.uuid4().hex
    client = holding(house, house.admin.post("/household", json={"listener": name}).raise_for_status().json()["token"])
    client.name = name
    return client


def first_message(house, client, query=""):
    headers = {"Authorization": client.headers["Authorization"]}
    with connect(f"ws://127.0.0.1:{house.port}/live?{query}", additional_headers=headers, proxy=None) as live:
        return json.loads(live.recv(120))


def test_an_invitation_is_a_link_and_its_qr_code(house):
    invitation = house.admin.post("/household", json={"listener": "Zoë / kitchen"}).json()
    assert invitation["link"] == f"https://news.example/#token={invitation['token']}"
    assert invitation["qr_code"] == segno.make_qr(invitation["link"]).svg_data_uri(scale=6, light="white")
    identity = httpx.post(f"{house.url}/login", json={"token": invitation["token"]}, trust_env=False).json()
    assert identity == {"role": "talk", "listener": "Zoë / kitchen", "needs_token": True}
    assert invitation["token"].encode() not in b"".join(file.read_bytes() for file in house.home.glob("newsnav.db*"))
    assert house.admin.post("/household", json={"listener": "x", "address": "javascript:1"}).status_code == 422


def test_a_listeners_token_talks_as_that_listener(house):
    ana = member(house)
    ana.put(f"/listeners/{ana.name}/preferences", json={"muted": ["sport"]}).raise_for_status()
    assert "sport" not in {story["category"] for story in ana.get("/stories").json()["items"]}
    ana.post("/turn", json={}).raise_for_status()
    ana.post("/v1/chat/completions", json={"messages": [{"role": "user", "content": "next"}]}).raise_for_status()
    assert len(house.admin.get(f"/listeners/{ana.name}").json()["turns"]) == 2
    assert first_message(house, ana)["type"] == "ready"
    assert ana.get("/household").status_code == ana.post("/turn", json={"listener": "default"}).status_code == 403


def test_what_is_a_listeners_is_closed_to_other_talk_tokens(house):
    ana = member(house)
    reply = ana.post("/turn", json={"listener": ana.name, "request_id": "1"}).json()
    session_id, chat = reply["session_id"], [{"role": "user", "content": "next"}]
    for other, name in ((house.shared, "guest"), (bo := member(house), bo.name)):
        attempts = [
            other.post("/turn", json={"listener": ana.name, "request_id": "1"}),
            other.post("/turn", json={"session_id": session_id}),
            other.post("/turn", json={"session_id": session_id, "listener": name}),
            other.post("/turn/audio", params={"session_id": session_id}),
            other.post("/turn/audio", params={"listener": ana.name}),
            other.post("/v1/chat/completions", json={"model": f"newsnav:{ana.name}", "messages": chat}),
            other.get(f"/sessions/{session_id}", params={"listener": name}),
            other.get(reply["audio_url"]),
            other.get("/stories", params={"listener": ana.name}),
            other.put(f"/listeners/{ana.name}/preferences", params={"listener": name}, json={"muted": ["sport"]}),
        ]
        assert [attempt.status_code for attempt in attempts] == [403] * len(attempts)
        for query in (f"listener={ana.name}", f"session_id={session_id}"):
            assert first_message(house, other, query)["status"] == 403
        assert other.post("/turn", json={"listener": name}).status_code == 200
    assert ana.get(f"/sessions/{session_id}").json() == house.admin.get(f"/sessions/{session_id}").json()


def test_every_route_of_a_listener_or_a_session_is_closed(house):
    ana, tried = member(house), 0
    theirs = {"name": ana.name, "session_id": ana.post("/turn", json={"listener": ana.name}).json()["session_id"]}
    for path, methods in house.http.get("/openapi.json").json()["paths"].items():
        if re.search("{(name|session_id)}", path):
            for method in methods:
                filled = re.sub("{(.*?)}", lambda field: theirs.get(field[1], "1"), path)
                assert house.shared.request(method, filled, json={}).status_code == 403, (method, path)
                tried += 1
    assert tried >= 5


def test_a_revoked_token_stops_at_once_and_the_listener_stays_private(house):
    ana = member(house)
    preferences = f"/listeners/{ana.name}/preferences"
    headers = {"Authorization": ana.headers["Authorization"]}
    with connect(f"ws://127.0.0.1:{house.port}/live", additional_headers=headers, proxy=None) as live:
        assert json.loads(live.recv(120))["type"] == "ready"
        assert house.admin.delete(f"/household/{ana.name}").status_code == 204
        live.send(json.dumps({"type": "turn"}))
        assert json.loads(live.recv(120))["status"] == 401
    assert (ana.get(preferences).status_code, house.shared.get(preferences).status_code) == (401, 403)
    assert next(item for item in house.admin.get("/household").json()["items"] if item["listener"] == ana.name)[
        "revoked"
    ]

    second, third = member(house, ana.name), member(house, ana.name)
    assert (second.get(preferences).status_code, third.get(preferences).status_code) == (401, 200)
    house.admin.delete(f"/household/{ana.name}", params={"share": True}).raise_for_status()
    assert (third.get(preferences).status_code, house.shared.get(preferences).status_code) == (401, 200)


def test_the_commands_invite_list_and_revoke_beside_a_running_server(house):
    assert "--address" in run(house.home, "household", "invite", "cy").stderr
    printed = run(house.home, "household", "invite", "cy", "--address", "http://kitchen.example:8000/").stdout
    invitation = dict(line.split("\t") for line in printed.splitlines())
    assert invitation["link"] == f"http://kitchen.example:8000/#token={invitation['token']}"
    cy = holding(house, invitation["token"])
    assert cy.get("/login").json()["listener"] == "cy"
    assert run(house.home, "household", "revoke", "cy").returncode == 0
    assert cy.get("/stories").status_code == 401 and "cy\trevoked" in run(house.home, "household", "list").stdout
