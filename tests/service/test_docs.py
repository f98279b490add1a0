"""The manual's examples run, and say what the product says."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from newsnav.settings import Settings
from tests.running import environment
from tests.talking import new_listener

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "models/README.md", *sorted(ROOT.glob("docs/*/*.md"))]


def blocks(language, *names):
    text = "\n".join((ROOT / name).read_text(encoding="utf-8") for name in names)
    found = re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    assert found
    return found


def test_the_readmes_dialogue_is_real(product):
    talk = new_listener(product)
    talk.start()  # past the notice that the sample is invented
    lines = re.findall(r"^(you|newsnav) +(.*(?:\n +.*)*)", blocks("text", "README.md")[0], re.MULTILINE)
    for (_, said), (_, reply) in zip(lines[::2], lines[1::2], strict=True):
        assert talk.say(said.replace("(silence)", "")).text == " ".join(reply.split())


@pytest.mark.parametrize("block", blocks("console", "docs/reference/api.md", "docs/guides/home-assistant.md"))
def test_a_curl_example(server, block):
    command, _, shown = block.removeprefix("$ ").partition("\n")
    command = command.replace("localhost:8000", server.url) + " --noproxy '*' -w '\\n%{http_code}'"
    body, status = subprocess.run(command, shell=True, capture_output=True, text=True).stdout.rsplit("\n", 1)
    assert body == shown.strip() if shown else status == "200"


def test_the_python_example(home):
    (code,) = blocks("python", "docs/reference/api.md")
    done = subprocess.run([sys.executable, "-c", code], env=environment(home), capture_output=True, text=True)
    assert done.stdout.splitlines() == re.findall(r"# (.*)", code), done.stderr


def test_every_setting_is_in_the_manual():
    documented = set(re.findall(r"`NEWSNAV_(\w+)`", (ROOT / "docs/reference/settings.md").read_text(encoding="utf-8")))
    assert documented == {name.upper() for name in Settings.model_fields}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings], (file, anchor)
