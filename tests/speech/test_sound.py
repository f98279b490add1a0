import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsnav.errors import BadInput, TooLarge
from newsnav.speech.sound import RATE, decode, wav_header
from tests.speaking import encoded

TONE = (0.5 * np.sin(2 * np.pi * 440 * np.arange(RATE) / RATE)).astype(np.float32)
FORMATS = [
    ("wav", "pcm_s16le", 8000, "mono"),
    ("wav", "pcm_f32le", 44100, "stereo"),
    ("flac", "flac", 48000, "stereo"),
    ("ogg", "libopus", 48000, "mono"),
    ("webm", "libopus", 48000, "stereo"),
]


@pytest.mark.parametrize("form", FORMATS, ids=str)
def test_each_format_gives_the_same_sound(form):
    samples = decode(encoded(TONE, *form))
    assert len(samples) == pytest.approx(RATE, rel=0.03)
    assert np.abs(np.fft.rfft(samples, RATE)).argmax() == 440


def test_tags_in_an_old_encoding_do_not_matter():
    wav = encoded(TONE)
    assert len(decode(wav.replace(b"Lavf", "café".encode("latin-1"), 1))) == RATE
    assert b"Lavf" in wav


def test_an_absurd_sample_rate_is_refused():
    with pytest.raises(BadInput, match="sample rate"):
        decode(wav_header(100_000_007) + bytes(4000))


def test_other_formats_are_refused():
    with pytest.raises(BadInput, match="WAV, FLAC, Ogg or WebM"):
        decode(encoded(TONE, "aiff", "pcm_s16be"))


def test_a_playlist_opens_no_file(tmp_path, monkeypatch):
    (tmp_path / "tone.wav").write_bytes(encoded(TONE))
    monkeypatch.chdir(tmp_path)
    with pytest.raises(BadInput):
        decode(b"ffconcat version 1.0\nfile tone.wav\n")


def test_a_small_file_of_long_audio_is_refused():
    with pytest.raises(TooLarge, match="30 seconds"):
        decode(encoded(np.zeros(60 * RATE, np.float32), "flac", "flac"))


FILES = [encoded(TONE[:2000], *form) for form in FORMATS]


@given(st.sampled_from(FILES), st.integers(0, 600), st.binary(max_size=8), st.integers(0, 3000))
def test_a_damaged_file_gives_sound_or_a_clear_error(file, at, junk, length):
    try:
        samples = decode((file[:at] + junk + file[at + len(junk) :])[:length])
    except BadInput, TooLarge:
        return
    assert np.all(np.abs(samples) <= 1)
