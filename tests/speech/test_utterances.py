import asyncio

import numpy as np
import pytest

from newsnav.errors import Unavailable
from newsnav.paths import MODELS
from newsnav.speech.activity import FRAME, FRAME_SECONDS, UNVOICED, Activity
from newsnav.speech.completeness import Completeness
from newsnav.speech.recogniser import Recogniser
from newsnav.speech.records import Transcript
from newsnav.speech.sound import to_pcm
from newsnav.speech.utterances import Utterances
from newsnav.training.completeness import train
from tests.speaking import quiet, spoken


@pytest.fixture(scope="module")
def hear():
    recogniser = Recogniser("base")
    return lambda samples: asyncio.to_thread(recogniser.hear, samples)


def said(text):
    """Without the quiet that follows it."""
    samples = spoken(text)[: len(spoken(text)) // FRAME * FRAME]
    return samples[: (np.flatnonzero(Activity()(samples) > UNVOICED)[-1] + 1) * FRAME]


def listen(hear, *sounds):
    """Each utterance, with the seconds from the end of the sounds to its own end."""

    async def run():
        utterances, ends, pcm = Utterances(hear, Completeness(MODELS)), [], to_pcm(np.r_[*sounds, quiet(2)])
        for n in range(len(pcm) // (2 * FRAME)):
            async for event in utterances.feed(pcm[2 * FRAME * n :][: 2 * FRAME], None):
                if event == "ended":
                    late = (n + 1 - sum(map(len, sounds)) / FRAME) * FRAME_SECONDS
                    ends.append((await utterances.heard(None), late))
        return ends

    return asyncio.run(run())


@pytest.mark.parametrize("text", ["Next.", "Tell me more.", "When does the bridge close?"])
def test_a_whole_request_ends_within_a_breath(hear, text):
    ((heard, late),) = listen(hear, said(text))
    assert heard.text.lower()[:-1] in text.lower() and late < 0.3


def test_a_request_that_is_plainly_unfinished_outlasts_a_long_pause(hear):
    ((heard, _),) = listen(hear, said("Tell me about,"), quiet(0.9), said("the bridge."))
    assert "about" in heard.text and "bridge" in heard.text and not heard.resumed


def test_words_that_follow_an_early_end_are_joined_to_it_and_later_ones_are_not(hear):
    (first, _), (whole, _) = listen(hear, said("Tell me more,"), quiet(0.5), said("about the bridge."))
    assert "bridge" not in first.text and whole.resumed and "more" in whole.text and "bridge" in whole.text
    assert [heard.resumed for heard, _ in listen(hear, said("Next."), quiet(1.3), said("Next."))] == [False, False]


def test_a_sound_that_adds_no_words_takes_no_second_turn():
    async def hear(_):
        return Transcript("Next.")

    assert [heard.text for heard, _ in listen(hear, said("Next."), quiet(0.4), said("Ah."))] == ["Next.", ""]


def test_a_refusal_comes_when_the_utterance_has_ended():
    async def hear(_):
        raise Unavailable("Busy.")

    with pytest.raises(Unavailable):
        listen(hear, said("Next."))


def test_training_gives_a_model_that_tells_requests_from_their_beginnings(tmp_path):
    train(tmp_path)
    judge = Completeness(tmp_path).log_odds
    assert judge("Why did the ferry sink?") > 0 > judge("Why did the")
