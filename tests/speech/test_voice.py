import numpy as np
import pytest

from newsnav.errors import BadInput
from newsnav.speech.voice import Voice
from tests.speaking import voice

TEXT = "The harbour bridge will close in March."


def seconds(text, speed=1):
    return sum(len(made.samples) for made in voice().speak(text, speed)) / voice().rate


def test_slices_join_into_the_sound_of_the_whole_sentence():
    *slices, _pause = voice().speak(TEXT)
    plan = voice().planner.plan(TEXT, 1)
    whole = np.clip(voice()._render(plan, 0, plan[0].shape[2]) * voice()._gain, -1, 1)
    assert len(slices) > 2
    assert np.abs(np.concatenate([made.samples for made in slices]) - whole).max() < 0.03


def test_slices_say_how_far_the_text_has_got():
    reached = [made.reached for made in voice().speak("Good morning. Goodbye.")]
    assert reached == sorted(reached)
    assert pytest.approx(len("Good morning. ") / len("Good morning. Goodbye.")) in reached
    assert reached[-1] == 1


def test_a_higher_speed_is_shorter():
    assert seconds(TEXT, 1.5) < 0.85 * seconds(TEXT)


@pytest.mark.parametrize("text", ["…", "🙂", "今日"])
def test_text_with_no_english_in_it_does_not_fail(text):
    assert seconds(text) > 0


def test_a_misnamed_voice_names_its_setting():
    with pytest.raises(BadInput, match="NEWSNAV_VOICE"):
        Voice("../ljspeech")
