"""A synthetic listener, and a room for the reply to echo in."""

import io
from functools import cache

import av
import numpy as np
from scipy.signal import fftconvolve, resample_poly

from newsnav.settings import Settings
from newsnav.speech.sound import RATE, to_pcm
from newsnav.speech.voice import Voice


def steady(voice):
    """Without its randomness, so that every run hears the same sound."""
    voice.planner.config.noise_scale = voice.planner.config.noise_w_scale = 0
    return voice


@cache
def voice():
    return steady(Voice(Settings().voice))


@cache
def spoken(text):
    """At 16 kHz, a little lower and slower than the reply's voice."""
    return at_16k(np.concatenate([made.samples for made in voice().speak(text)]), 20_000)


def at_16k(samples, rate):
    return resample_poly(samples, RATE, rate).astype(np.float32)


def quiet(seconds):
    return np.random.default_rng(0).normal(0, 0.001, int(seconds * RATE)).astype(np.float32)


def echoed(samples, delay=0.15, ringing=0.3):
    """Through a small loudspeaker and a room, a third as loud."""
    tail = np.random.default_rng(1).normal(size=int(ringing * RATE)) * np.geomspace(1, 1e-3, int(ringing * RATE))
    room = np.r_[np.zeros(int(delay * RATE)), 1, 0.5 * tail / np.linalg.norm(tail)]
    return (fftconvolve(np.tanh(2 * samples), room) / 6).astype(np.float32)


def encoded(samples, container="wav", codec="pcm_s16le", rate=RATE, layout="mono"):
    frame = av.AudioFrame.from_ndarray(np.frombuffer(to_pcm(samples), "<i2")[None], "s16", "mono")
    frame.sample_rate, file = RATE, io.BytesIO()
    with av.open(file, "w", container) as output:
        stream = output.add_stream(codec, rate, layout=layout)
        output.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()
