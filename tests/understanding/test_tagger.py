"""The shipped taggers: what was said, and what must be understood."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from newsnav.training.taggers.utterances import read_utterances
from newsnav.understanding.acts import CONTROLS, INTENTS
from newsnav.understanding.tagger import Tagger
from newsnav.understanding.words import bare

tagger = Tagger.load()


def intent(understanding):
    return max(understanding.intents, key=understanding.intents.get)


@pytest.mark.parametrize("style", [str, bare])
@pytest.mark.parametrize(
    ("said", "meant", "focus"),
    [
        ("What's in the news this evening?", "TP", None),
        ("Yesterday's news.", "TP", None),
        ("Friday's news, please.", "TP", None),
        ("Sport.", "TP", "sport"),
        ("Anything on Uruguay?", "TP", "uruguay"),
        ("No, tell me about sport.", "TP", "sport"),
        ("Get me the latest on the Tidewell factory from yesterday.", "TP", "tidewell factory"),
        ("What does Harbour Radio have?", "TP", "harbour radio"),
        ("Let's have a different story.", "TP", None),
        ("Yes, tell me more.", "ST", None),
        ("Don't stop.", "ST", None),
        ("Tell me more about the otters.", "ST", "otters"),
        ("Hello there, how are you?", "GR", None),
        ("Hmm, I see.", "NR", None),
        ("Switch the landing light off.", "II", None),
        ("Set a timer for five minutes.", "II", None),
        ("Stop the washing machine.", "II", None),
    ],
)
def test_requests(said, meant, focus, style):
    heard = tagger.understand(style(said))
    assert (intent(heard), heard.focus and heard.focus.lower(), heard.control) == (meant, focus, None)


@pytest.mark.parametrize("style", [str, bare])
@pytest.mark.parametrize(
    "said",
    [
        "When?",
        "By whom?",
        "How old is he?",
        "And the other one?",
        "Why did the train stop?",
        "Who reported the break-in to the council?",
        "When was her first novel published?",
        "What did the mayor tell the BBC about the news?",
        "Who helped to save the library?",
        "The ferry sank where?",
    ],
)
def test_questions_have_a_focus_and_are_no_controls(said, style):
    heard = tagger.understand(style(said))
    assert (intent(heard), heard.control) == ("QA", None)
    assert heard.focus_probability > 0.8


@pytest.mark.parametrize("said", ["What happened?", "tell me more", "next", "what's the news"])
def test_vague_requests_have_no_focus(said):
    assert tagger.understand(said).focus_probability < 0.1


UNSEEN_CONTROLS = {
    "yes": "yeah that's correct",
    "no": "no that's not right at all",
    "repeat": "could you say that last part again",
    "stop": "right, goodbye for today",
    "thanks": "thanks ever so much",
    "back": "go back to the previous one please",
    "pause": "hang on just a moment",
    "resume": "so where did we leave off",
    "source": "which outlet reported that",
    "date": "when was that story published",
    "headlines": "only read me the headlines",
    "details": "let's have full stories again",
    "help": "what things can I say",
    "slower": "please talk a little slower",
    "faster": "please talk a little faster",
    "mute": "mute badminton",
    "unmute": "unmute badminton",
    "follow": "follow news about badminton",
    "unfollow": "stop following badminton",
    "save": "save this article for me",
    "saved": "read me the stories I saved",
    "budget": "I've got eleven minutes",
}


@pytest.mark.parametrize("control", CONTROLS)
def test_controls_are_learned_not_listed(control):
    said = UNSEEN_CONTROLS[control]
    assert bare(said) not in {bare(utterance.text) for utterance in read_utterances()}
    heard = tagger.understand(said)
    assert (heard.control, heard.focus) == (control, "badminton" if "badminton" in said else None)


def test_every_control_in_the_data_works():
    controls = [utterance for utterance in read_utterances() if utterance.act in CONTROLS]
    assert [row for row in controls if tagger.understand(row.text).control != row.act] == []


def test_what_controls_carry():
    assert tagger.understand("give me five minutes").minutes == 5
    assert tagger.understand("give me a minute").control == "pause"
    assert tagger.understand("mute this").focus is None


def test_a_topic_comes_before_an_outlet_and_is_kept_as_said():
    heard = tagger.understand("What does the Guardian say about São Paulo?")
    assert (heard.focus, heard.outlet) == ("São Paulo", "Guardian")


@pytest.mark.parametrize("last_action", [None, "TP", "QA", "CO"])
@pytest.mark.parametrize("said", ["stop", "Stop.", "STOP!!", "oh, stop stop stop"])
def test_stop_works_however_badly_it_was_heard(said, last_action):
    heard = tagger.understand(said, confidence=0.05, alternatives=["sport", "top story"], last_action=last_action)
    assert heard.control == "stop"


def test_the_listeners_own_outlets_are_known():
    outlets = frozenset({"Zorblat", "Al Jazeera", "The Verge", "Science"})
    for name in ("Zorblat", "al jazeera"):
        heard = tagger.understand(f"what does {name} have", outlets=outlets)
        assert (intent(heard), heard.focus, heard.outlet) == ("TP", name, name)
    assert tagger.understand("science news", outlets=outlets).outlet is None
    assert intent(tagger.understand("who founded Zorblat?", outlets=outlets)) == "QA"


def test_a_doubtful_mute_changes_nothing():
    assert tagger.understand("mute sport", confidence=0.3).control is None


def test_what_else_carries_a_question_on():
    assert [intent(tagger.understand("what else?", last_action=action)) for action in ("TP", "QA")] == ["TP", "QA"]


@pytest.mark.parametrize("said", ["", " \t\n"])
def test_silence_is_certain(said):
    heard = tagger.understand(said, confidence=0.2)
    assert (heard.intents["NR"], heard.focus_probability, heard.control) == (1, 0.5, None)


def test_low_confidence_weakens_the_observation_without_suggesting_silence():
    sure, unsure = (tagger.understand("who scored?", confidence=confidence) for confidence in (1, 0.3))
    assert unsure.intents["QA"] < 0.5 < 0.95 < sure.intents["QA"]
    assert 0.5 < unsure.focus_probability < sure.focus_probability
    assert unsure.intents["NR"] < 0.01


def test_only_disagreeing_alternatives_weaken_it():
    def asked(*alternatives):
        return tagger.understand("who scored", alternatives=alternatives).intents["QA"]

    assert asked("Who scored?", "") == asked()
    assert asked("who scores") > 0.9
    assert asked("news on sport", "turn off the lights") < 0.7


@pytest.mark.parametrize("said", ["😀😀", "\0", "???", "你好吗"])
def test_noise_is_invalid_input(said):
    heard = tagger.understand(said)
    assert (intent(heard), heard.control) == ("II", None)


@given(st.text(max_size=200), st.floats(0, 1), st.lists(st.text(max_size=20), max_size=6))
@example("news about \ud83d\0 İstanbul ß", 1, [])
@example("what about the " * 140, 1, [])
@example("x" * 2000, 1, [])
@example("give me " + "9" * 400 + " minutes", 1, [])
def test_any_text_gives_probabilities(text, confidence, alternatives):
    heard = tagger.understand(text, confidence=confidence, alternatives=alternatives)
    assert tuple(heard.intents) == INTENTS
    assert sum(heard.intents.values()) == pytest.approx(1) and min(heard.intents.values()) >= 0
    assert 0 < heard.focus_probability < 1
    assert heard.focus is None or heard.focus in text
    assert (heard.minutes is not None) == (heard.control == "budget")


def test_threads_do_not_mix_their_utterances():
    texts = [f"{'please ' * (number % 5)}any news about Flight {number}" for number in range(200)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(Tagger.load().understand, texts)) == [tagger.understand(text) for text in texts]


def test_serving_imports_no_training_library():
    script = (
        "import sys; from newsnav.understanding.tagger import Tagger; Tagger.load().understand('news on otters');"
        "print({'sklearn', 'scipy', 'torch'} & sys.modules.keys())"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"
