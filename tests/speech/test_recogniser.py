import re

import numpy as np
import pytest

from newsnav.speech.names import names_in
from newsnav.speech.recogniser import Recogniser
from newsnav.speech.sound import RATE
from tests.speaking import quiet, spoken


@pytest.fixture(scope="module")
def hear():
    return Recogniser("base").hear


def words(text):
    return re.findall(r"\w+", text.lower())


def noise(level, length):
    return np.random.default_rng(0).normal(0, level, length).astype(np.float32)


@pytest.mark.parametrize(
    "text", ["Yes.", "Stop.", "Tell me more.", "No, tell me about the bridge. When does it close?"]
)
def test_an_utterance_is_heard_whole_and_once(hear, text):
    heard = hear(np.r_[quiet(1), spoken(text), quiet(2)])
    assert words(heard.text) == words(text)
    assert heard.confidence > 0.7


def test_noise_is_not_words(hear):
    hum = 0.3 * np.sin(np.arange(2 * RATE, dtype=np.float32) * 0.05)
    for sound in (np.zeros(0, np.float32), quiet(2), noise(0.2, 2 * RATE), hum):
        assert hear(sound).text == ""


def test_noise_lowers_the_confidence(hear):
    clean = spoken("Who scored the winning goal?")
    assert hear(clean + noise(0.08, len(clean))).confidence < hear(clean).confidence


def test_a_name_in_the_news_is_spelt_as_the_news_spells_it(hear, news):
    sound = spoken("Who is Mara Lindqvist?")
    assert "Lindqvist" not in hear(sound).text
    assert "Mara Lindqvist" in hear(sound, names_in(news, None)).text


def test_names_are_not_heard_where_they_were_not_said(hear, news):
    names = (*names_in(news, None), "A<|en|>")
    assert words(hear(spoken("What happened after that?"), names).text) == ["what", "happened", "after", "that"]


def test_a_subject_of_a_headline_is_heard_when_it_is_asked_for(hear, news):
    assert "otters" in names_in(news, None)
    assert words(hear(spoken("Anything on otters?"), names_in(news, None)).text) == ["anything", "on", "otters"]
    assert "coal" in words(hear(spoken("Tell me about coal."), ("coal",)).text)
