"""The sound of an episode."""

import io

import av
import numpy as np
import onnxruntime
import pytest
from scipy.signal import bilinear, lfilter

from newsnav.podcast.cover import cover
from newsnav.podcast.mp3 import RATE
from newsnav.podcast.renderer import Renderer
from newsnav.podcast.script import ScriptChapter, ScriptLine
from newsnav.podcast.studio import Studio
from newsnav.settings import Settings
from newsnav.speech.models import session, voice_folder
from newsnav.speech.voice import Planner, run
from tests.spectra import bands

PRESENTER, GUEST = Settings().voice, Settings().quotation_voice
LINES = [
    ("The ferry company has cut its crossings to the island by half until the spring.", False, 0.35),
    ("We have waited for this boat for six years, and we are tired of waiting.", True, 1.2),
    ("In sport, the Rovers won the derby by two goals to one, in front of a record crowd.", False, 0.35),
]


def decoded(mp3):
    with av.open(io.BytesIO(mp3)) as file:
        return np.concatenate([frame.to_ndarray()[0] for frame in file.decode(audio=0)])


def lufs(samples):
    """ITU-R BS.1770, from the analogue forms of its two filters, so that it shares nothing with the product's meter."""
    shelf, cut, gain = 2 * np.pi * 1681.97, 2 * np.pi * 38.135, 10 ** (4 / 20)
    samples = lfilter(
        *bilinear([gain, gain**0.5 * shelf / 0.7072, shelf**2], [1, shelf / 0.7072, shelf**2], RATE), samples
    )
    samples = lfilter(*bilinear([1, 0, 0], [1, cut / 0.5003, cut**2], RATE), samples)
    powers = np.lib.stride_tricks.sliding_window_view(samples**2, int(0.4 * RATE))[:: RATE // 10].mean(axis=1)
    powers = powers[powers > 10 ** (-6.93)]
    return -0.691 + 10 * np.log10(powers[powers > powers.mean() / 10].mean())


def pitch(samples):
    """The median, in hertz, over the louder frames."""
    frames = samples[: len(samples) // 1024 * 1024].reshape(-1, 1024)
    frames = frames[frames.std(axis=1) > np.median(frames.std(axis=1))]
    likeness = np.fft.irfft(abs(np.fft.rfft(frames, 2048)) ** 2)[:, 60:320]
    return RATE / np.median(60 + likeness.argmax(axis=1))


@pytest.fixture(scope="module")
def recording():
    lines = [ScriptLine(text, text, quoted, pause) for text, quoted, pause in LINES]
    script = [ScriptChapter("Färja “halved”", (), tuple(lines[:2])), ScriptChapter("Rovers win", (), (lines[2],))]
    onnxruntime.set_seed(1)  # for the voices' own randomness
    return Studio(PRESENTER, GUEST, 1).record(script, "Monday morning", lambda *_: None)


def spans(recording):
    sound = decoded(recording.mp3)
    return [sound[int(cue.start * RATE) : int(cue.end * RATE)] for cue in recording.cues]


def test_it_is_evenly_at_minus_sixteen_lufs(recording):
    sound = decoded(recording.mp3)
    assert lufs(sound) == pytest.approx(-16, abs=0.7) and abs(sound).max() < 1
    assert [lufs(span) for span in spans(recording)] == pytest.approx([-16] * 3, abs=1)


def test_a_quotation_has_the_second_voice(recording):
    before, quotation, after = map(pitch, spans(recording))
    assert quotation < 0.8 * min(before, after)


def test_the_file_has_its_length_chapters_pauses_and_cover(recording):
    sound, second = decoded(recording.mp3), recording.chapters[1].start
    assert len(sound) / RATE == pytest.approx(recording.seconds, abs=0.06)
    assert abs(sound[int((second - 0.9) * RATE) : int((second + 0.1) * RATE)]).max() < 1e-3
    with av.open(io.BytesIO(recording.mp3)) as file:
        found = [(each["metadata"]["title"], float(each["start"] * each["time_base"])) for each in file.chapters()]
        assert found == [(chapter.title, chapter.start) for chapter in recording.chapters]
        assert file.metadata["title"] == "Monday morning" and next(file.decode(video=0)).width == 600


def test_the_cover_is_as_apple_asks():
    picture = next(av.open(io.BytesIO(cover())).decode(video=0))
    assert 1400 <= picture.width == picture.height <= 3000 and picture.format.name == "rgb24"
    assert len(cover()) < 512_000 and picture.to_ndarray().std(axis=(0, 1)).min() > 10


@pytest.mark.parametrize("voice", [PRESENTER, GUEST])
def test_the_rebuilt_renderer_sounds_like_pipers_own(voice):
    planner = Planner(voice)
    planner.config.noise_scale = planner.config.noise_w_scale = 0
    plan = planner.plan(LINES[0][0], 1)
    theirs, ours = run(session(voice_folder(voice) / "renderer.onnx"), *plan)[0].ravel(), Renderer(voice).render(plan)
    difference = bands(ours) - bands(theirs)
    assert ours.shape == theirs.shape and abs(difference).mean() < 2 and abs(difference.mean()) < 0.6
