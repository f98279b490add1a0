"""What a live turn keeps for the next: frustration, repeats and the belief of an older session."""

import pytest

from newsnav.conversation.state import State
from newsnav.decision.states import FULL
from newsnav.dialogue.deciding import belief_by_intent, chance_addressed, chance_interested, decide

LISTENING = State(belief=tuple(FULL.certain("ST")), last_action="ST")


@pytest.fixture
def after(shipped):
    def decided(*requests, state=LISTENING):
        for request in requests:
            decision = decide(request, state, shipped, addressed=False, taste=0)
            state = decision.state.but(last_action="CO") if decision.action == "CO" else decision.state
        return decision

    return decided


@pytest.mark.parametrize(
    ("acts", "points"),
    [("next next", 0), ("no", 0), ("repair", 2), ("question mistake", 2), ("save undo", 2), ("question question", 2)],
)
def test_only_real_signs_of_a_mistake_frustrate(after, reading, acts, points):
    assert sum(after(*map(reading, acts.split())).state.frustration) == points


def test_a_confirmation_frustrates_and_a_refused_one_twice(after, reading):
    doubtful = reading("mute", 0.7, next=0.15, more=0.14)
    assert [sum(after(doubtful, reading(answer)).state.frustration) for answer in ("yes", "no")] == [2, 4]


def test_a_request_that_was_taken_for_room_talk_is_served_when_it_is_said_again(after, reading):
    chatter, request = reading("room_talk"), reading("question", 0.4, room_talk=0.59)
    assert [after(chatter, *[request] * times).action for times in (1, 2)] == ["KS", "QA"]
    assert after(chatter, chatter, chatter).action == "KS"


def test_the_transport_has_no_module_and_a_setting_has_its_own(after, reading):
    decisions = [after(reading(act)) for act in ("repeat", "slower", "mute")]
    assert [(each.action, each.values) for each in decisions] == [(None, {}), (None, {}), ("TP", {})]


def test_the_reply_can_show_what_is_believed(after, reading):
    asked, overheard = after(reading("question")).state, after(reading("next"), reading("room_talk")).state
    assert min(chance_addressed(asked), chance_interested(asked), belief_by_intent(asked)["QA"][1]) > 0.9
    assert chance_addressed(overheard) < 0.1 < 0.9 < sum(belief_by_intent(overheard)["II"])


def test_a_session_with_a_belief_over_the_papers_states_goes_on(after, reading):
    stored = State(belief=(0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0), last_action="QA")
    assert belief_by_intent(stored)["QA"] == [0, 1]
    assert after(reading("silence"), state=stored).action == "PP"


@pytest.mark.parametrize("words", ["yes", "no", "thank you", "okay, bye"])
def test_a_bare_answer_to_somebody_else_disturbs_nothing_but_a_plain_stop_works(product, words):
    talk = product.conversation(f"overheard {words}")
    story = talk.start().story
    replies = [talk.say(line) for line in ("I think we need more milk from the shop", words)]
    assert [(each.action, each.story, each.ended) for each in replies] == [("KS", story, False)] * 2
    assert talk.say("stop").ended
