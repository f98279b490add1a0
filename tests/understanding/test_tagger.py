"""The shipped taggers: what was said, and what must be understood."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date, time
from functools import partial
from statistics import mean

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from newsnav.conversation.acts import ACTS, INTENTS
from newsnav.training.taggers.utterances import Utterance, read_utterances
from newsnav.understanding.tagger import SPOKEN, Tagger, likeliest
from newsnav.understanding.words import bare

TODAY = date(2020, 7, 15)
UTTERANCES = read_utterances()
understand = partial(Tagger.load().understand, today=TODAY)

# Wording for each act that is not in the data.
UNSEEN = {
    "news": "what's in the news this evening",
    "topic": "anything on [Uruguay]",
    "latest": "is there any update on [Uruguay]",
    "next": "let's have the next story",
    "other_news": "is there any other news at all",
    "top": "tell me the top six stories",
    "budget": "I've got eleven minutes",
    "missed": "so what have I missed today",
    "catch_up": "catch me up on [badminton]",
    "earlier": "go back to the [badminton] one",
    "repair": "no, I meant the [badminton] story",
    "pick": "let me hear the fourth one",
    "back": "go back to the previous one please",
    "headlines": "I'd like only the headlines",
    "saved": "read me the stories I saved",
    "followed_news": "is there anything new on the stories I follow",
    "skip": "skip the [badminton]",
    "rarer": "a little less [badminton]",
    "commoner": "more [badminton] in future",
    "mute": "mute [badminton]",
    "mute_outlet": "please block this source",
    "unmute": "unmute [badminton]",
    "unmute_all": "clear all of my mutes",
    "follow": "follow news about [badminton]",
    "unfollow": "stop following [badminton]",
    "save": "save this article for me",
    "unsave": "remove that one from my saved stories",
    "schedule": "make my briefing at nine every morning",
    "unschedule": "cancel my morning podcast",
    "more": "tell me more about the [otters]",
    "carry_on": "all right, do carry on then",
    "nutshell": "give me that in a single sentence",
    "gist": "could you summarise this one",
    "whole": "please read me the entire thing",
    "others": "what are other outlets saying about it",
    "one_outlet": "read me the {Spectator} version",
    "before": "what led up to all this",
    "significance": "and why does any of that matter",
    "outlook": "so what is going to happen next",
    "resume": "so where did we leave off",
    "details": "let's have full stories again",
    "question": "who scored the equaliser",
    "vague": "so what happened there",
    "what_about": "and what about [Uruguay]",
    "identify": "who's [Lindgren]",
    "define": "what does [escrow] mean",
    "source": "which outlet reported that",
    "date": "when was that story published",
    "author": "who is the author of that article",
    "is_opinion": "is this one an opinion column",
    "is_real": "is that story made up",
    "link": "can you send me a link",
    "list_muted": "which things have I muted",
    "list_topics": "which sections are there today",
    "list_outlets": "which outlets do you get the news from",
    "help": "what things can I say",
    "unsupported": "translate it into Dutch",
    "mistake": "that is not what I was asking",
    "greeting": "hello there, good morning",
    "how_are_you": "and how are you this evening",
    "thanks": "thanks ever so much",
    "remark": "hmm, I see",
    "command": "switch the landing light off",
    "room_talk": "I think we need more milk from the shop",
    "yes": "yeah that's correct",
    "no": "no, definitely not",
    "repeat": "could you say that last part again",
    "repeat_slower": "say it again but more slowly",
    "slower": "please talk a little slower",
    "faster": "please talk a little faster",
    "pause": "hang on just a moment",
    "stop": "please stop talking now",
    "farewell": "right, goodbye for today",
    "undo": "could you undo that please",
    "never_mind": "tell me more about the bakery, actually never mind",
}


@pytest.mark.parametrize("act", SPOKEN)
def test_acts_are_learned_not_listed(act):
    meant = Utterance(UNSEEN[act], act)
    assert bare(meant.text) not in {bare(row.text) for row in UTTERANCES}
    for said in (meant.text, bare(meant.text)):
        request = understand(said)
        assert (request.act, meant.focus and bare(request.focus)) == (act, meant.focus and bare(meant.focus))


def test_the_data_is_read_as_it_is_labelled():
    sample = [row for row in UTTERANCES if not row.after][::8]
    assert mean(understand(row.text).act == row.act for row in sample) > 0.97


@pytest.mark.parametrize("style", [str, bare])
@pytest.mark.parametrize(
    "said",
    [
        "When?",
        "By whom?",
        "Why did the ferry stop?",
        "Did the pilots follow the rules?",
        "Who is the goalkeeper?",
        "Who wrote the anthem?",
        "Who reported the break-in to the council?",
        "When was her first novel published?",
        "Who helped to save the library?",
        "The ferry sank where?",
    ],
)
def test_questions_that_look_like_other_acts(said, style):
    request = understand(style(said))
    assert request.act == "question"
    assert request.focus_probability > 0.8


@pytest.mark.parametrize("said", ["What happened?", "tell me more", "next", "what's the news"])
def test_vague_requests_have_no_focus(said):
    assert understand(said).focus is None
    assert understand(said).focus_probability < 0.2


@pytest.mark.parametrize(
    ("said", "slots"),
    [
        ("What does the Guardian say about São Paulo?", {"subject": "São Paulo", "outlet": "Guardian"}),
        ("anything on the harbour tolls", {"subject": "harbour tolls", "definite": True}),
        ("give me the 7 biggest stories", {"number": 7}),
        ("the third one please", {"position": 2}),
        ("give me six minutes of tennis", {"minutes": 6, "subject": "tennis"}),
        ("Friday's news, please", {"day": date(2020, 7, 10), "subject": None}),
        ("what's new since Monday", {"since": date(2020, 7, 13), "day": None}),
        ("make my podcast at half past five every evening", {"at": time(17, 30)}),
        ("good morning, did I miss much", {"act": "missed", "daytime": "morning"}),
        ("mute this", {"focus": None}),
    ],
)
def test_slots(said, slots):
    request = understand(said)
    assert {name: getattr(request, name) for name in slots} == slots


def test_words_that_seem_overheard_still_have_slots():
    request = understand("My sister and I are flying to Uruguay, you know")
    assert request.act == "room_talk" and "Uruguay" in request.subject


def test_the_listeners_own_outlets_are_known():
    outlets = frozenset({"Zorblat", "The Verge", "Science"})
    request = understand("what does zorblat say about it", outlets=outlets)
    assert (request.act, request.outlet) == ("one_outlet", "zorblat")
    assert request.acts["one_outlet"] > understand("what does zorblat say about it").acts["one_outlet"]
    assert understand("science news", outlets=outlets).subject == "science"
    assert understand("who founded Zorblat?", outlets=outlets).act == "question"


def test_what_else_carries_a_question_on():
    assert [understand("what else?", last_action=action).act for action in ("TP", "QA")] == ["next", "question"]


def test_the_open_story_makes_a_question_likelier():
    said = "what is the forecast for Sunday"
    strange, familiar = (understand(said, familiarity=share).acts for share in (0, 1))
    assert familiar["question"] / familiar["command"] > 2 * strange["question"] / strange["command"]


def test_an_intent_that_is_split_between_acts_beats_one_big_act():
    assert likeliest({"question": 0.4, "topic": 0.35, "catch_up": 0.25}) == "topic"


@pytest.mark.parametrize("said", ["", " \t\n"])
def test_silence_is_certain(said):
    request = understand(said, confidence=0.2)
    assert (request.act, request.intents["NR"], request.focus_probability) == ("silence", 1, 0.5)


def test_low_confidence_weakens_the_observation_but_not_the_acts():
    sure, unsure = (understand("who scored?", confidence=confidence) for confidence in (1, 0.3))
    assert unsure.acts == sure.acts
    assert unsure.intents["QA"] < 0.5 < 0.9 < sure.intents["QA"]
    assert 0.5 < unsure.focus_probability < sure.focus_probability


def test_only_disagreeing_alternatives_weaken_it():
    def asked(*alternatives):
        return understand("who scored", alternatives=alternatives).intents["QA"]

    assert asked("Who scored?", "") == asked()
    assert asked("news on sport", "turn off the lights") < 0.7


@pytest.mark.parametrize("said", ["😀😀", "\0", "???", "你好吗"])
def test_noise_is_invalid_input(said):
    assert ACTS[understand(said).act].intent == "II"


def test_the_end_of_a_long_utterance_counts():
    assert understand("news on " + "very " * 60 + "old Uruguay").subject.endswith("Uruguay")


@given(st.text(max_size=200), st.floats(0, 1), st.lists(st.text(max_size=20), max_size=6))
@example("news about \ud83d\0 İstanbul ß", 1, [])
@example("what about the " * 140, 1, [])
@example("x" * 2000, 1, [])
@example("give me " + "9" * 400 + " minutes", 1, [])
@example("my briefing at ² every morning", 1, [])
def test_any_text_gives_probabilities(text, confidence, alternatives):
    request = understand(text, confidence=confidence, alternatives=alternatives)
    assert (tuple(request.acts), tuple(request.intents)) == (tuple(ACTS), INTENTS)
    assert sum(request.acts.values()) == pytest.approx(1) and min(request.acts.values()) >= 0
    assert 0 < request.focus_probability < 1
    assert request.focus is None or request.focus in text


def test_threads_do_not_mix_their_utterances():
    texts = [f"{'please ' * (number % 5)}any news about Flight {number}" for number in range(200)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(understand, texts)) == [understand(text) for text in texts]


def test_taggers_of_an_older_release_give_way_to_the_shipped_ones(tmp_path, caplog):
    (tmp_path / "intents.npz").write_bytes(b"")
    assert Tagger.load(tmp_path).understand("next", today=TODAY).act == "next"
    assert "newsnav train taggers" in caplog.text


def test_serving_imports_no_training_library():
    script = (
        "import sys, datetime; from newsnav.understanding.tagger import Tagger;"
        "Tagger.load().understand('news on otters', today=datetime.date.today());"
        "print({'sklearn', 'scipy', 'torch'} & sys.modules.keys())"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"
