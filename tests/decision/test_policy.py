"""What any policy must do, however it was trained."""

import json
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsnav.conversation.acts import ACTS
from newsnav.decision.policy import Policy
from newsnav.decision.rewards import PATIENCE
from newsnav.decision.states import FULL
from newsnav.training.policy.fitting import train
from newsnav.training.policy.listeners import StoredDialogue

SERVED_BY = {"next": "TP", "topic": "TP", "more": "ST", "question": "QA", "room_talk": "KS", "repeat": "transport"}


def always(state, action, turns):
    return StoredDialogue(np.tile(FULL.certain(state) + 1e-9, (turns, 1)), np.full(turns, FULL.actions.index(action)))


ODD_DIALOGUES = [always("TP", "TP", 1)] * 900 + [
    always(*pair.split(), 500)
    for pair in ("QA+focus QA", "NR TP", "NR KS", "NR+focus PP", "NR+interest ST", "II KS", "room KS", "lull TP")
]
TRAININGS = {
    "shipped": Policy.load,
    "q-learning": lambda: train(method="q-learning"),
    "odd dialogues": lambda: train(ODD_DIALOGUES),
}
histories = st.lists(st.tuples(st.sampled_from(list(ACTS)), st.floats(0.05, 0.99), st.floats(0, 1)), max_size=4)


@pytest.fixture(scope="module", params=TRAININGS)
def policy(request):
    return TRAININGS[request.param]()


def test_a_whole_conversation(policy, listener_of):
    replies = listener_of(policy).talks("greeting news more question silence question command next silence mute stop")
    assert replies == "GR TP ST QA PP QA KS TP TP lasting lasting"


def test_a_clear_utterance_is_served_in_any_context(policy, listener_of):
    contexts = [(None, None), *product(map(FULL.certain, FULL.names), FULL.actions)]
    for (belief, action), (act, wanted), frustration in product(contexts, SERVED_BY.items(), (0, 99)):
        chosen = listener_of(policy, belief, action).says(act, 0.999, frustration=frustration)
        assert chosen == wanted, (belief, action, act, frustration)


@pytest.mark.parametrize("act", ["news", "next", "greeting", "room_talk", "silence"])
def test_silence_without_interest_moves_on(shipped, listener_of, act):
    assert listener_of(shipped).talks(f"news {act} silence silence").endswith(" TP TP")


@pytest.mark.parametrize(
    ("acts", "reply"),
    [("news more", "ST"), ("topic", "ST"), ("news remark", "ST"), ("news question", "PP"), ("news more repeat", "ST")],
)
def test_silence_with_interest_goes_on_and_then_moves_on(shipped, listener_of, acts, reply):
    listener = listener_of(shipped)
    listener.talks(acts)
    assert listener.says("silence") == reply
    assert "TP" in listener.talks("silence silence")


def test_interest_outlasts_a_line_for_somebody_else(shipped, listener_of):
    assert listener_of(shipped).talks("news more command silence") == "TP ST KS ST"


@pytest.mark.parametrize(("act", "taste", "reply"), [("next", 1, "ST"), ("next", 0.2, "TP"), ("topic", -1, "TP")])
def test_a_standing_taste_sets_the_interest_in_a_new_story(shipped, listener_of, act, taste, reply):
    listener = listener_of(shipped)
    listener.says(act)
    assert listener.says("silence", taste=taste) == reply


@given(histories, st.integers(0, PATIENCE), st.floats(-1, 1))
def test_silence_never_stalls(policy, listener_of, history, frustration, taste):
    listener = listener_of(policy)
    for heard in history:
        listener.says(*heard)
        assert listener.belief.min() >= 0
        assert listener.belief.sum() == pytest.approx(1)
    replies = [listener.says("silence", frustration=frustration, taste=taste) for _ in range(4)]
    assert "TP" in replies
    assert set(replies) <= {"TP", "ST", "PP"}


@given(histories, st.floats(0, 1))
def test_a_plain_stop_always_works(shipped, listener_of, history, confidence):
    listener = listener_of(shipped)
    for heard in history:
        listener.says(*heard)
    assert (listener.says("stop", 0.95, confidence), listener.act) == ("lasting", "stop")


@given(histories)
def test_addressed_words_are_never_met_with_silence(shipped, listener_of, history):
    listener = listener_of(shipped)
    assert "KS" not in [listener.says(*heard, addressed=True) for heard in history]


@pytest.mark.parametrize(("question", "act"), [(0.001, "unsupported"), (0.15, "question")])
def test_an_addressed_command_is_refused_or_tried_as_a_question(shipped, listener_of, question, act):
    listener = listener_of(shipped)
    assert (listener.says("command", 0.84, addressed=True, question=question), listener.act) == ("QA", act)


@pytest.mark.parametrize(("act", "action"), [("question", "QA"), ("pause", "transport"), ("mute", "CO")])
def test_addressed_words_that_sound_like_room_talk_get_their_next_best_reading(shipped, listener_of, act, action):
    listener = listener_of(shipped)
    listener.talks("news")
    assert (listener.says("room_talk", 0.95, addressed=True, **{act: 0.047}), listener.act) == (action, act)


@pytest.mark.parametrize("act", ["yes", "no", "thanks", "farewell"])
def test_the_same_words_are_obeyed_alone_and_ignored_amid_room_talk(shipped, listener_of, act):
    alone, in_company = listener_of(shipped), listener_of(shipped)
    alone.talks("news more")
    in_company.talks("news room_talk room_talk")
    assert alone.says(act, 0.97, room_talk=0.02) in ("transport", "GR", "lasting")
    assert in_company.says(act, 0.97, room_talk=0.02) == "KS"


def test_a_doubt_that_is_harmless_for_a_story_is_confirmed_for_a_setting(shipped, listener_of):
    assert listener_of(shipped).says("next", 0.7, more=0.29) == "TP"
    listener = listener_of(shipped)
    assert (listener.says("mute", 0.7, more=0.29), listener.act) == ("CO", "mute")
    assert listener.says("yes") == "transport"


@given(histories, st.sampled_from(["pause", "slower", "more", "question"]), st.floats(0, 1))
def test_badly_heard_words_never_bring_an_act_that_they_do_not_suggest(shipped, listener_of, history, act, confidence):
    listener = listener_of(shipped)
    for heard in history:
        listener.says(*heard)
    assert listener.says(act, 0.98, confidence) == "KS" or listener.act == act


def test_a_doubt_between_two_settings_is_confirmed(shipped, listener_of):
    assert listener_of(shipped).says("follow", 0.6, unfollow=0.39) == "CO"


def test_a_setting_that_was_badly_heard_is_confirmed(shipped, listener_of):
    assert [listener_of(shipped).says("mute", 0.99, confidence) for confidence in (0.95, 0.5)] == ["lasting", "CO"]


def test_it_confirms_when_really_unsure_but_not_a_frustrated_listener(shipped, listener_of):
    def unsure(frustration):
        listener = listener_of(shipped)
        listener.talks("news")
        return listener.says("next", 0.17, more=0.16, greeting=0.33, command=0.33, frustration=frustration)

    assert unsure(0) == "CO"
    assert unsure(PATIENCE) != "CO"


def test_a_policy_survives_storage(policy):
    restored, belief = Policy.from_bytes(policy.to_bytes()), np.full(len(FULL.states), 1 / len(FULL.states))
    assert json.dumps(restored.describe()) == json.dumps(policy.describe())
    assert restored.values(belief, 3) == pytest.approx(policy.values(belief, 3), abs=1e-3)
    assert np.array_equal(restored.update(belief, "CO", belief), policy.update(belief, "CO", belief))
    assert restored.room_talk == policy.room_talk
