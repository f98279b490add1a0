"""Speech at an even loudness, as an MP3 file with its title, cover and chapters."""

import io
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain, pairwise

import av
import av.filter
import av.stream
import numpy as np

from newsnav.podcast.contents import Chapter
from newsnav.podcast.cover import cover
from newsnav.speech.sound import Samples

RATE = 22_050  # that of Piper's better voices
BIT_RATE = 64_000  # constant, so that every app seeks to the right place
LOUDNESS = -16.0  # LUFS
LOSSES = 1.6  # decibels that the limiter and the encoder take off
PEAK = 0.72  # of full scale, which leaves room for the encoder's overshoot
LOUDEST_GAIN = 30.0  # decibels, so that a breath is not made as loud as a word


def levelled(samples: Samples) -> Samples:
    """One line, at the loudness of all the others."""
    meter = _filter("ebur128", "metadata=1")
    meter.push(_frame(np.pad(samples, (0, max(0, RATE // 2 - len(samples))))))  # it measures no less than 0.4 s
    meter.push(None)
    readings = [reading for frame in _pulled(meter) if (reading := frame.metadata.get("lavfi.r128.I"))]
    gain = min(LOUDNESS + LOSSES - float(readings[-1]), LOUDEST_GAIN)
    return samples * np.float32(10 ** (gain / 20))


def encode(sound: Iterable[Samples], title: str, chapters: Sequence[Chapter], seconds: float) -> bytes:
    """`sound` is encoded as it comes."""
    file, limiter = io.BytesIO(), _filter("alimiter", f"limit={PEAK}:level=false:latency=true:attack=2:release=20")
    with av.open(file, "w", "mp3", container_options={"id3v2_version": "3"}) as output:
        output.metadata.update(title=title, artist="newsnav", genre="Podcast")
        times = pairwise(round(1000 * at) for at in (*(chapter.start for chapter in chapters), seconds))
        output.set_chapters(
            [
                {"id": n, "start": start, "end": end, "time_base": Fraction(1, 1000), "metadata": {"title": each.title}}
                for n, (each, (start, end)) in enumerate(zip(chapters, times, strict=True))
            ]
        )
        stream = output.add_stream("libmp3lame", RATE, layout="mono", bit_rate=BIT_RATE)
        assert isinstance(stream, av.AudioStream)
        picture = output.add_stream("png", width=600, height=600, pix_fmt="rgb24")
        picture.disposition = av.stream.Disposition.attached_pic
        picture.metadata["comment"] = "Cover (front)"
        packet = av.Packet(cover(600))
        packet.stream, packet.pts, packet.dts, packet.time_base = picture, 0, 0, Fraction(1, RATE)
        output.mux(packet)
        for frame in chain(map(_frame, sound), [None]):
            limiter.push(frame)
            for limited in _pulled(limiter):
                limited.pts = None
                output.mux(stream.encode(limited))
        output.mux(stream.encode(None))
    return file.getvalue()


def _frame(samples: Samples) -> av.AudioFrame:
    frame = av.AudioFrame.from_ndarray(samples[None], "flt", "mono")
    frame.sample_rate = RATE
    return frame


def _filter(name: str, options: str) -> av.filter.Graph:
    graph = av.filter.Graph()
    source = graph.add_abuffer(sample_rate=RATE, format="flt", layout="mono", time_base=Fraction(1, RATE))
    graph.link_nodes(source, graph.add(name, options), graph.add("abuffersink")).configure()
    return graph


def _pulled(graph: av.filter.Graph) -> Iterator[av.AudioFrame]:
    while True:
        try:
            frame = graph.pull()
        except BlockingIOError, EOFError:
            return
        assert isinstance(frame, av.AudioFrame)
        yield frame
