"""Sound as bytes and as samples."""

import io
import struct

import numpy as np
from numpy.typing import NDArray

from newsnav.errors import BadInput, TooLarge

Samples = NDArray[np.float32]  # (samples,), mono, from -1 to 1
RATE = 16_000  # of all that is listened to
HIGHEST_RATE = 384_000
LONGEST_UTTERANCE = 30  # seconds: Whisper's window

# FFmpeg also knows playlists, which open other files and addresses. It may use none of those, and no protocol.
_ONLY = {"format_whitelist": "wav,flac,ogg,matroska,webm", "protocol_whitelist": "none"}


def decode(body: bytes) -> Samples:
    """One utterance as WAV, FLAC, Ogg or WebM, at any rate and with any channels."""
    import av

    resampler, parts, seconds = av.AudioResampler("s16", "mono", RATE), [], 0.0
    try:
        with av.open(io.BytesIO(body), "r", container_options=_ONLY) as container:
            if not container.streams.audio:
                raise BadInput("The file has no audio track.")
            for frame in container.decode(audio=0):
                if frame.sample_rate > HIGHEST_RATE:  # the resampler's time and memory grow with the rate
                    raise BadInput(f"The sample rate is over {HIGHEST_RATE:,} Hz.")
                seconds += frame.samples / frame.sample_rate
                if seconds > LONGEST_UTTERANCE + 0.1:  # encoders pad the end
                    raise TooLarge(f"The audio is longer than {LONGEST_UTTERANCE} seconds. Send one utterance.")
                parts += resampler.resample(frame)
            parts += resampler.resample(None)
    except (av.FFmpegError, ValueError, OSError) as error:
        raise BadInput("The body is not audio that can be read. Send WAV, FLAC, Ogg or WebM.") from error
    return from_pcm(b"".join(part.to_ndarray().astype("<i2").tobytes() for part in parts))


def from_pcm(pcm: bytes) -> Samples:
    samples: Samples = np.frombuffer(pcm, "<i2") / np.float32(32768)
    return samples


def to_pcm(samples: Samples) -> bytes:
    return (samples * 32767).astype("<i2").tobytes()


def wav_header(rate: int) -> bytes:
    """For 16-bit mono of unknown length, which a stream states as the longest there is."""
    unknown = 0xFFFFFFFF
    layout = struct.pack("<IHHIIHH", 16, 1, 1, rate, 2 * rate, 2, 16)
    return b"RIFF" + struct.pack("<I", unknown) + b"WAVEfmt " + layout + b"data" + struct.pack("<I", unknown)
