"""A stock Firefox, driven by WebDriver BiDi. Playwright needs a build of its own, or commands that ESR lacks."""

import json
import os
import re
import signal
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.page.using import program_called
from tests.running import eventually

PREFERENCES = {
    "media.navigator.streams.fake": True,
    "media.navigator.permission.disabled": True,
    "network.dns.disabled": True,  # so that it calls no service of Mozilla's
}
ENTER, ESCAPE = "\ue007", "\ue00c"


@contextmanager
def running_firefox(folder):
    """Firefox runs no audio without a sound card, so it gets a PulseAudio of its own that plays nothing."""
    firefox, pulseaudio = program_called("firefox-esr", "firefox"), program_called("pulseaudio")
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
    (folder / "user.js").write_text("".join(lines))
    modules = ["--load=module-null-sink", f"--load=module-native-protocol-unix auth-anonymous=1 socket={folder}/sound"]
    with _running(folder, pulseaudio, "-n", "--exit-idle-time=-1", *modules):
        eventually((folder / "sound").exists)
        with _running(folder, firefox, "--headless", "--profile", folder, "--remote-debugging-port", "0") as log:
            address = eventually(lambda: re.search(r"ws://\S+", log.read_text()))[0]
            with connect(f"{address}/session", proxy=None, open_timeout=120, ping_interval=None) as socket:
                yield Firefox(socket)


@contextmanager
def _running(folder, *command):
    environment = {"HOME": str(folder), "PATH": os.environ["PATH"], "PULSE_SERVER": f"unix:{folder}/sound"}
    with (log := folder / "log").open("a") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, env=environment, start_new_session=True)
    try:
        yield log
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


class Firefox:
    """One tab, with real clicks and keys."""

    def __init__(self, socket):
        self._socket, self._ids, self.errors = socket, count(), []
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._tab = self._call("browsingContext.create", type="tab")["context"]

    def add_script(self, file):
        self._call("script.addPreloadScript", functionDeclaration=f"() => {{{file.read_text()}}}", contexts=[self._tab])

    def goto(self, url):
        self._call("browsingContext.navigate", context=self._tab, url="about:blank", wait="complete")
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        return self._evaluate(expression).get("value")

    def text(self, selector):
        return self.evaluate(f"[...document.querySelectorAll({selector!r})].map(each => each.innerText).join('\\n')")

    def wait_for(self, selector, words):
        try:
            eventually(lambda: words in self.text(selector), 60)
        except AssertionError:
            raise AssertionError(f"{selector} never held {words!r}:\n{self.text('.briefing, dialog[open]')}") from None

    def click(self, selector, words=""):
        find = f"[...document.querySelectorAll({selector!r})].find(each => each.innerText.includes({words!r}))"
        eventually(lambda: self.evaluate(f"{find}?.checkVisibility() && !{find}.disabled"), 60)
        node = self._evaluate(f"{find}.scrollIntoView({{block: 'nearest'}}), {find}")
        origin = {"type": "element", "element": {"sharedId": node["sharedId"]}}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}, *press])

    def type(self, keys):
        self._act("key", [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")])

    def _act(self, device, actions):
        self._call(
            "input.performActions", context=self._tab, actions=[{"type": device, "id": device, "actions": actions}]
        )

    def _evaluate(self, expression):
        outcome = self._call("script.evaluate", expression=expression, target={"context": self._tab}, awaitPromise=True)
        assert outcome["type"] == "success", outcome["exceptionDetails"]["text"]
        return outcome["result"]

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(120)))["type"] == "event":
            if message["params"]["type"] == "javascript" and message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]
