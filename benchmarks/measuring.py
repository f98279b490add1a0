"""What the benchmarks share."""

import http.client
import json
import os
import re
import time
from collections import Counter
from pathlib import Path
from uuid import uuid4


def rows(file):
    """Of a JSON Lines file."""
    return [json.loads(line) for line in Path(file).read_text(encoding="utf-8").split("\n") if line]


def megabytes(pid, *, peak=False, mapped=False):
    """A process's resident memory, on Linux. `mapped` gives only the files' pages, which the system can take back."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(rf"{'VmHWM' if peak else 'RssFile' if mapped else 'VmRSS'}:\s*(\d+)", status)[1]) / 1024


def cpu_seconds(pid):
    """What a process has used so far, on Linux. It depends far less than its speed on what else is running."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


class Client:
    """One connection. It is lighter than httpx, which would take a core from the server."""

    def __init__(self, server):
        self.link = http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)
        self.who = {"listener": uuid4().hex}
        self.statuses, self.seconds = Counter(), []

    def send(self, method, path, body=None, kind="application/json"):
        start = time.perf_counter()
        self.link.request(method, path, body, {"Content-Type": kind})
        response = self.link.getresponse()
        content = response.read()
        self.statuses[response.status] += 1
        self.seconds.append(time.perf_counter() - start)
        if response.status == 503:
            time.sleep(int(response.headers["Retry-After"]))
        return json.loads(content)

    def say(self, text):
        return self.turn(text=text)

    def turn(self, **fields):
        reply = self.send("POST", "/turn", json.dumps({**self.who, **fields}).encode())
        if "session_id" in reply:
            self.who = {"session_id": reply["session_id"]}
        return reply
