"""Checks the newsnav that is installed for this Python, and not the checkout. `make test-wheel` runs it."""

from pathlib import Path
from tempfile import TemporaryDirectory

from running import Server

from newsnav.paths import DATA, MODELS

CHECKOUT = Path(__file__).parents[1]


def files_in(folder):
    return {file.relative_to(folder) for file in folder.rglob("*") if file.is_file()}


if __name__ == "__main__":
    assert not DATA.is_relative_to(CHECKOUT), "this is the checkout's newsnav"
    for shipped in (DATA, MODELS):
        assert files_in(shipped) == files_in(CHECKOUT / shipped.name), f"the wheel's {shipped.name} differs"

    with TemporaryDirectory() as scratch, Server(Path(scratch) / "home") as server:
        assert "<script" in server.http.get("/").raise_for_status().text
        headline = server.turn(text="anything on otters?")
        answer = server.turn(session_id=headline["session_id"], text="How many cubs were filmed?")
        assert "three cubs" in answer["text"], answer["text"]
        sound = server.http.get(answer["audio_url"]).raise_for_status().content
        heard = server.http.post("/turn/audio", content=sound).raise_for_status().json()["heard"]
        assert "camera" in heard.lower(), heard
    print("The wheel takes a text turn and an audio turn.")
