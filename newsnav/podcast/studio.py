"""Records a script. Lines are planned first, which gives their exact lengths, and then rendered side by side."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from newsnav.podcast import mp3
from newsnav.podcast.contents import Chapter, Cue
from newsnav.podcast.renderer import Renderer
from newsnav.podcast.script import ScriptChapter, ScriptLine
from newsnav.speech.models import MOST_THREADS
from newsnav.speech.sound import Samples
from newsnav.speech.voice import Plan, Planner

LEAD_IN = 0.5  # seconds of silence, in which a car's speakers wake up


@dataclass(frozen=True)
class Recording:
    mp3: bytes
    seconds: float
    chapters: tuple[Chapter, ...]
    cues: tuple[Cue, ...]


class Speaker:
    """One voice. Each line takes one thread, since two lines at once use two cores better than one line does."""

    def __init__(self, name: str) -> None:
        self.planner = Planner(name, threads=1)
        self._renderer = Renderer(name)

    def length(self, plan: Plan) -> int:
        """In samples of the episode."""
        config = self.planner.config
        return int(plan[0].shape[2] * config.hop_length * mp3.RATE // config.sample_rate)

    def render(self, plan: Plan) -> Samples:
        samples = self._renderer.render(plan)
        if (rate := self.planner.config.sample_rate) != mp3.RATE:
            from scipy.signal import resample_poly

            samples = resample_poly(samples, mp3.RATE, rate)[: self.length(plan)].astype(np.float32)
        return samples


class Studio:
    """For one episode. It keeps every plan, so a script that is rewritten to fit costs only its new lines."""

    def __init__(self, voice: str, quotation_voice: str, speed: float) -> None:
        self._speakers = {False: Speaker(voice), True: Speaker(quotation_voice)}
        self._speed, self._plans = speed, dict[tuple[str, bool], Plan]()
        self._threads = min(os.cpu_count() or 1, MOST_THREADS)

    def seconds(self, script: Sequence[ScriptChapter]) -> float:
        return self._starts(_lines(script))[-1]

    def record(self, script: Sequence[ScriptChapter], title: str, progress: Callable[[int, int], None]) -> Recording:
        lines = _lines(script)
        starts = self._starts(lines)
        firsts = accumulate(len(chapter.lines) for chapter in script[:-1])
        openings = [0.0, *(starts[first] - 0.2 for first in firsts)]  # a little early, as players seek by frames
        chapters = tuple(
            Chapter(round(at, 3), each.title, each.links) for at, each in zip(openings, script, strict=True)
        )
        cues = tuple(
            Cue(round(start, 3), round(end - self._pause(line) / mp3.RATE, 3), line.text)
            for line, start, end in zip(lines, starts, starts[1:], strict=False)
        )
        audio = mp3.encode(self._sound(lines, progress), title, chapters, starts[-1])
        return Recording(audio, starts[-1], chapters, cues)

    def _starts(self, lines: Sequence[ScriptLine]) -> list[float]:
        """The second at which each line starts, and then the end."""
        new = list({(line.speech, line.quoted) for line in lines} - self._plans.keys())
        with ThreadPoolExecutor(self._threads) as pool:
            plans = pool.map(lambda key: self._speakers[key[1]].planner.plan(key[0], self._speed), new)
            self._plans.update(zip(new, plans, strict=True))
        lengths = (self._speakers[line.quoted].length(self._plan(line)) + self._pause(line) for line in lines)
        return [samples / mp3.RATE for samples in accumulate(lengths, initial=int(LEAD_IN * mp3.RATE))]

    def _sound(self, lines: Sequence[ScriptLine], progress: Callable[[int, int], None]) -> Iterator[Samples]:
        """Only a few lines are rendered ahead of the encoder, so the whole sound is never in memory."""
        yield np.zeros(int(LEAD_IN * mp3.RATE), np.float32)
        ahead: deque[Future[Samples]] = deque()
        with ThreadPoolExecutor(self._threads) as pool:
            for done in range(len(lines)):
                ahead += (pool.submit(self._say, line) for line in lines[done + len(ahead) : done + 4 * self._threads])
                yield ahead.popleft().result()
                progress(done + 1, len(lines))

    def _say(self, line: ScriptLine) -> Samples:
        return mp3.levelled(np.pad(self._speakers[line.quoted].render(self._plan(line)), (0, self._pause(line))))

    def _plan(self, line: ScriptLine) -> Plan:
        return self._plans[line.speech, line.quoted]

    def _pause(self, line: ScriptLine) -> int:
        return int(line.pause * mp3.RATE / self._speed)


def _lines(script: Sequence[ScriptChapter]) -> list[ScriptLine]:
    return [line for chapter in script for line in chapter.lines]
