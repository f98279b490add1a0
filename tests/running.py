"""newsnav as its users run it: in processes of its own."""

import os
import signal
import socket
import subprocess
import sys
import time
import uuid

import httpx

COMMAND = [sys.executable, "-m", "newsnav"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def environment(home, **settings):
    named = {f"NEWSNAV_{name.upper()}": str(value) for name, value in settings.items() if value is not None}
    return {**os.environ, "NEWSNAV_HOME": str(home), **named}


def run(home, *arguments, typed=None, **settings):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, env=environment(home, **settings), input=typed, capture_output=True, text=True)


def eventually(check, seconds=120):
    """The first true value that `check` gives."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.05)
    return value


class Server:
    """`newsnav serve` on a home, with settings by their lower-case names."""

    def __init__(self, home, **settings):
        self.home, self.settings, self.port = home, settings, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = home.with_name(f"server-{self.port}.log")
        self.http = httpx.Client(base_url=self.url, timeout=120, trust_env=False)

    def start(self):
        command, env = [*COMMAND, "serve", "--port", str(self.port)], environment(self.home, **self.settings)
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, env=env, stdout=log, stderr=log, start_new_session=True)
        try:
            eventually(self._healthy, 600)
        except BaseException:
            self.kill()
            raise
        return self

    def _healthy(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return self.http.get("/health").status_code == 200
        except httpx.TransportError:
            return False

    def kill(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def turn(self, **fields):
        """A new listener speaks, unless a session or a listener is named."""
        if "session_id" not in fields:
            fields.setdefault("listener", uuid.uuid4().hex)
        return self.http.post("/turn", json=fields).raise_for_status().json()

    def finished(self, job_id):
        def look():
            job = self.http.get(f"/jobs/{job_id}").raise_for_status().json()
            return job["state"] in ("done", "failed") and job

        return eventually(look)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        self.http.close()
