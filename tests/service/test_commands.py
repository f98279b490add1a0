"""The command line."""

import json
import re
import subprocess
import sys

import pytest

from newsnav.errors import DownloadFailed
from newsnav.language import pretrained
from tests.running import run
from tests.talking import write_articles


def test_help_imports_no_model():
    code = "import sys, newsnav.cli.main; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "typer" in loaded and not {"numpy", "spacy", "onnxruntime", "sqlalchemy", "pydantic"} & set(loaded)


def test_chat_talks_from_an_empty_home(tmp_path):
    done = run(tmp_path, "chat", typed="anything on otters?\nHow many cubs were filmed?\n\ngoodbye\nnext\n")
    *opening, headline, answer, related, farewell = re.findall(r"^\S.*", done.stdout, re.MULTILINE)
    assert (done.returncode, done.stderr) == (0, "")
    assert "invented" in opening[0] and "Otters" in headline and "three cubs" in answer
    assert related.startswith("By the way") and farewell == "Goodbye."


def test_a_feeds_text_cannot_drive_the_terminal(tmp_path):
    article = {"title": "Whale [bold]seen[/bold] \x1b[2J in harbour", "text": "A whale swam into the harbour."}
    run(tmp_path, "ingest", write_articles(tmp_path / "a.jsonl", article))
    shown = run(tmp_path, "chat", typed="").stdout
    assert "[bold]seen[/bold]" in shown and "\x1b" not in shown


def test_a_bad_setting_is_named(tmp_path):
    done = run(tmp_path, "feeds", "list", refresh_schedule="every morning")
    assert done.returncode == 1 and done.stderr.startswith("newsnav: NEWSNAV_REFRESH_SCHEDULE")


def test_a_port_in_use_is_named(server, home):
    done = run(home, "serve", "--port", server.port)
    assert done.returncode == 1 and f"port {server.port}" in done.stderr


def test_the_policy_is_trained_exported_and_rolled_back(tmp_path):
    trained = json.loads(run(tmp_path, "train", "policy", "--rewards", '{"QA+focus": {"QA": 41}}').stdout)
    assert trained["adopted"] and json.loads(run(tmp_path, "policy", "show").stdout)["version"] == trained["version"]
    run(tmp_path, "policy", "export", tmp_path / "news.pomdp")
    assert "discount:" in (tmp_path / "news.pomdp").read_text()
    assert run(tmp_path, "policy", "rollback").stdout.strip() not in ("", trained["version"])


def test_a_failed_download_is_named_and_taken_up_on_the_next_start(tmp_path, monkeypatch):
    monkeypatch.setattr(pretrained, "CACHE", tmp_path)
    with pytest.raises(DownloadFailed, match=r"weights\.bin of not/a/repository"):
        pretrained.cached("model", lambda folder: pretrained.download("not/a/repository", "weights.bin", folder))
    folder = pretrained.cached("model", lambda folder: (folder / "weights.bin").write_text("whole"))
    assert (folder / "weights.bin").read_text() == "whole"
