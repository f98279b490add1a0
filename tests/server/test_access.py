"""Other web sites, tokens and the rate limit."""

import json
import mimetypes
import re
import shutil
import socket

import pytest
from fastapi.testclient import TestClient
from starlette.requests import HTTPConnection
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from newsnav.errors import BadInput
from newsnav.server.access import ADMIN, Access
from newsnav.server.app import create_app
from newsnav.settings import Settings
from tests.running import Server, run

PER_MINUTE = 30


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "attacker.example"},
        {"Host": "localhost.attacker.example"},
        {"Origin": "https://attacker.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"},
    ],
    ids=str,
)
def test_another_site_cannot_drive_a_loopback_server(server, headers):
    assert server.http.post("/turn", json={}, headers=headers).status_code == 403
    assert server.http.get("/articles", headers=headers).status_code == 403


def test_the_page_itself_and_a_link_to_it_are_let_in(server):
    assert server.http.post("/turn", json={}, headers={"Origin": server.url}).status_code == 200
    page = server.http.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})
    assert page.status_code == 200 and "default-src 'self'" in page.headers["content-security-policy"]


def test_the_websocket_checks_the_origin(server):
    address = f"ws://127.0.0.1:{server.port}/live"
    with connect(address, origin=server.url, proxy=None):
        pass
    with pytest.raises(InvalidStatus, match="403"):
        connect(address, origin="https://attacker.example", proxy=None)


@pytest.mark.parametrize("header", ["Forwarded", "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP", "Via"])
def test_a_forwarded_request_needs_a_token(server, header):
    assert server.http.get("/login").json() == {"role": "admin", "listener": None, "needs_token": False}
    assert server.http.get("/feeds", headers={header: "x"}).status_code == 401
    with connect(f"ws://127.0.0.1:{server.port}/live", additional_headers={header: "x"}, proxy=None) as live:
        assert json.loads(live.recv(60))["status"] == 401


def test_a_proxy_that_adds_no_header_needs_a_token_too_and_gets_in_with_one(server):
    def status(token):
        """The request as nginx makes it with nothing but `proxy_pass`."""
        head = f"GET /feeds HTTP/1.0\r\nHost: 127.0.0.1:{server.port}\r\nAuthorization: Bearer {token}\r\n\r\n"
        with socket.create_connection(("127.0.0.1", server.port), timeout=60) as link:
            link.sendall(head.encode())
            return int(link.recv(100).split()[1])

    tokens = dict(line.split("\t") for line in run(server.home, "tokens").stdout.splitlines())
    assert [status(token) for token in ("", tokens["talk"], tokens["admin"])] == [401, 403, 200]


def test_the_pages_scripts_keep_their_type_where_the_system_has_it_wrong(product):
    mimetypes.add_type("text/plain", ".js")
    assert (
        TestClient(create_app(product, "0.0.0.0"))
        .get("/page/main.js")
        .headers["content-type"]
        .startswith("text/javascript")
    )


@pytest.mark.parametrize(
    ("host", "needed"), [("127.0.0.1", False), ("::1", False), ("localhost", False), ("0.0.0.0", True), ("", True)]
)
def test_any_address_but_loopback_needs_tokens(settings, database, host, needed):
    assert Access(settings, database, host).needs_tokens == needed


def test_a_weak_token_is_refused(database, tmp_path):
    with pytest.raises(BadInput, match="NEWSNAV_TALK_TOKEN"):
        Access(Settings(home=tmp_path, talk_token="1234"), database, "127.0.0.1")


def test_loopback_without_tokens_has_no_rate_limit(database, tmp_path):
    access = Access(Settings(home=tmp_path, requests_per_minute=1), database, "127.0.0.1")
    assert [access.admit(HTTPConnection({"type": "http", "headers": []}), "admin") for _ in range(3)] == [ADMIN] * 3


@pytest.fixture(scope="module")
def guarded(sample_home, tmp_path_factory):
    home = shutil.copytree(sample_home, tmp_path_factory.mktemp("guarded") / "home")
    with Server(home, public_hosts="news.example", requests_per_minute=PER_MINUTE) as server:
        server.tokens = dict(line.split("\t") for line in run(home, "tokens").stdout.splitlines())
        yield server


def bearing(server, role):
    return {"Authorization": f"Bearer {server.tokens[role]}"}


def test_every_route_but_a_few_needs_a_token(guarded):
    open_to_all = set()
    for path, methods in guarded.http.get("/openapi.json").json()["paths"].items():
        for method in methods:
            if guarded.http.request(method, re.sub("{.*?}", "1", path), json={}).status_code != 401:
                open_to_all.add(path)
    assert open_to_all == {"/health", "/login"}
    with connect(f"ws://127.0.0.1:{guarded.port}/live", proxy=None) as live:
        assert json.loads(live.recv(60))["status"] == 401


def test_the_talk_token_does_not_administer(guarded):
    assert guarded.http.post("/turn", json={}, headers=bearing(guarded, "talk")).status_code == 200
    for method, path in [("POST", "/refresh"), ("GET", "/feeds"), ("DELETE", "/listeners/default")]:
        assert guarded.http.request(method, path, headers=bearing(guarded, "talk")).status_code == 403
    assert guarded.http.get("/policy", headers=bearing(guarded, "admin")).status_code == 200
    assert not any(token in guarded.log.read_text() for token in guarded.tokens.values())


def test_the_page_logs_in_with_a_cookie(guarded):
    assert guarded.http.post("/login", json={"token": "wrong"}).status_code == 401
    login = guarded.http.post("/login", json={"token": guarded.tokens["talk"]})
    assert login.json()["role"] == "talk" and "HttpOnly" in login.headers["set-cookie"]
    assert guarded.http.get("/login").json() == {"role": "talk", "listener": None, "needs_token": True}
    assert guarded.http.get("/stories").status_code == 200
    assert guarded.http.get("/stories", headers={"Origin": "https://attacker.example"}).status_code == 403
    assert guarded.http.delete("/login").status_code == 204
    assert guarded.http.get("/login").json()["role"] is None and guarded.http.get("/stories").status_code == 401


def test_a_token_has_a_rate_limit_of_its_own(guarded):
    responses = [guarded.http.get("/v1/models", headers=bearing(guarded, "talk")) for _ in range(2 * PER_MINUTE)]
    assert responses[0].status_code == 200
    assert int(next(r for r in responses if r.status_code == 429).headers["retry-after"]) >= 1
    assert guarded.http.get("/v1/models", headers=bearing(guarded, "admin")).status_code == 200
