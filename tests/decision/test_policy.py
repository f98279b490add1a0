"""What any policy must do, however it was trained. An empty string is a silence."""

import json
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from newsnav.decision.dialogues import LoggedTurn

from newsnav.decision.policy import Policy
from newsnav.decision.states import ACTIONS, INTENTS, PATIENCE
from newsnav.training.policy.fitting import train

MODULES = {"TP": "TP", "TP+focus": "TP", "ST": "ST", "ST+focus": "ST", "QA+focus": "QA", "GR": "GR", "II": "KS"}
ODD_LOGS = (
    [[LoggedTurn({"TP": 1.0}, 0.0, "TP")]] * 900
    + [[LoggedTurn({"QA": 1.0}, 1.0, "QA")] * 500]
    + [[LoggedTurn({"NR": 1.0}, 0.5, action)] * 300 for action in ("TP", "PP", "KS")]
    + [[LoggedTurn({"II": 1.0}, 0.5, "KS")] * 300, []]
)
TRAININGS = {
    "shipped": Policy.load,
    "q-learning": lambda: train(method="q-learning"),
    "odd logs": lambda: train(ODD_LOGS),
}
chances = st.floats(0, 1)
heard = st.tuples(st.fixed_dictionaries(dict.fromkeys(INTENTS, chances)), chances)


@pytest.fixture(scope="module", params=TRAININGS)
def policy(request):
    return TRAININGS[request.param]()


def test_a_whole_conversation(policy, listener_of):
    replies = listener_of(policy).talks("GR", "TP", "ST", "QA+focus", "", "QA+focus", "II", "TP", "", "GR")
    assert replies == "GR TP ST QA PP QA KS TP TP GR"


def test_a_clear_utterance_gets_its_module_in_any_context(policy, listener_of):
    contexts = [(None, None), *product((policy.certain(*state) for state in product(INTENTS, (0, 1))), ACTIONS)]
    for (belief, action), (state, module), frustration in product(contexts, MODULES.items(), (0, 5, 99)):
        listener = listener_of(policy)
        listener.belief, listener.action = belief, action
        hedge = "PP" if frustration and state == "ST+focus" else None  # it offends nobody who was asking a question
        assert listener.says(state, frustration) in (module, hedge), (belief, action, state, frustration)


@pytest.mark.parametrize("request_", ["TP", "TP+focus", "GR", "II", "ST", ""])
def test_silence_brings_headlines_when_nothing_was_asked(policy, listener_of, request_):
    assert listener_of(policy).talks("TP", request_, "", "", "").endswith(" TP TP TP")


def test_silence_after_a_tapped_headline_brings_the_next(policy, listener_of):
    listener = listener_of(policy)
    listener.belief, listener.action = policy.certain("TP", False), "TP"
    assert listener.says("") == "TP"


def test_silence_after_an_answer_brings_one_related_sentence_and_then_headlines(policy, listener_of):
    assert listener_of(policy).talks("TP", "QA+focus", "", "", "") == "TP QA PP TP TP"


def test_a_vague_question_is_told_or_answered(policy, listener_of):
    assert listener_of(policy).talks("TP", "QA") in ("TP ST", "TP QA")


@given(st.lists(heard, max_size=4), st.integers(0, PATIENCE))
def test_silence_never_stalls(shipped, listener_of, history, frustration):
    listener = listener_of(shipped)
    for intents, focus in history:
        listener.is_heard_as(intents, focus)
        assert listener.belief.min() >= 0
        assert listener.belief.sum() == pytest.approx(1)
    first, *later = (listener.says("", frustration) for _ in range(3))
    assert first in ("TP", "PP")
    assert later == ["TP", "TP"]


def test_it_confirms_when_really_unsure_but_not_a_frustrated_listener(shipped, listener_of):
    unsure = {"TP": 0.15, "ST": 0.35, "QA": 0.05, "GR": 0.15, "II": 0.3}
    assert listener_of(shipped).is_heard_as(unsure, 0.5) == "CO"
    assert listener_of(shipped).is_heard_as(unsure, 0.5, frustration=PATIENCE) != "CO"


@pytest.mark.parametrize("before", [(), ("TP",), ("TP", "")])
def test_words_that_could_mean_anything_are_confirmed(shipped, listener_of, before):
    listener = listener_of(shipped)
    listener.talks(*before)
    assert listener.is_heard_as({intent: 0.2 for intent in INTENTS if intent != "NR"}, 0.5) == "CO"


def test_context_settles_a_doubt(shipped, listener_of):
    doubt, first_thing, mid_story = {"GR": 0.55, "ST": 0.45}, listener_of(shipped), listener_of(shipped)
    mid_story.talks("TP", "ST")
    assert (first_thing.is_heard_as(doubt, 0.1), mid_story.is_heard_as(doubt, 0.1)) == ("GR", "ST")


def test_a_policy_survives_storage(policy):
    restored, belief = Policy.from_bytes(policy.to_bytes()), np.full(12, 1 / 12).tolist()
    assert json.dumps(restored.describe()) == json.dumps(policy.describe())
    assert restored.values(belief, 3) == pytest.approx(policy.values(belief, 3), abs=1e-3)
    assert np.array_equal(restored.update(belief, "CO", {"QA": 1}, 0.7), policy.update(belief, "CO", {"QA": 1}, 0.7))
