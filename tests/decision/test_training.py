from dataclasses import replace

import numpy as np
import pytest
from newsnav.decision.dialogues import LoggedTurn, read_dialogues
from newsnav.decision.user import UserModel
from newsnav.training.policy.observations import Confusions, Hearing

from newsnav.decision.rewards import check_rewards, rewards_with
from newsnav.decision.states import ACTIONS, SPOKEN, STATES
from newsnav.errors import BadInput
from newsnav.training.policy import fitting as training
from newsnav.training.policy.export import export, simplified
from newsnav.training.policy.fitting import retrain, train


def test_retraining_on_nothing_is_adopted_under_a_new_version(shipped):
    first = retrain(shipped, [])
    second = retrain(first.policy, [])
    assert first.adopted and second.adopted
    assert len({shipped.version, first.policy.version, second.policy.version}) == 3
    assert np.array_equal(first.policy.plan.onward, second.policy.plan.onward)


def test_a_clearly_worse_policy_is_not_adopted(shipped, monkeypatch):
    always_silent = shipped.plan.onward + 1000 * (np.array(ACTIONS) == "KS")[:, None]
    monkeypatch.setattr(training, "solve", lambda *_: replace(shipped.plan, onward=always_silent))
    retrained = retrain(shipped, [])
    assert not retrained.adopted
    assert retrained.report["reward"] < retrained.report["previous_reward"]


def test_rewards_change_the_policy_and_last_until_they_are_reset(shipped, listener_of):
    quiet = retrain(shipped, [], rewards={"NR": {"KS": 60, "TP": -10}}, error_rate=0.1)
    kept = retrain(quiet.policy, [])
    reset = retrain(kept.policy, [], rewards={})
    assert quiet.adopted and kept.adopted and reset.adopted
    assert [listener_of(each.policy).talks("TP", "") for each in (quiet, kept, reset)] == ["TP KS", "TP KS", "TP TP"]
    assert reset.policy.describe()["error_rate"] == 0.1


def test_logged_turns_move_the_user_model_as_they_pile_up():
    prior = UserModel.estimate(read_dialogues())
    logged = [LoggedTurn({"TP": 1.0}, 0.0, "TP"), LoggedTurn({"QA": 0.9, "ST": 0.1}, 0.9, "QA")]
    asks = ACTIONS.index("TP"), STATES.index("TP"), STATES.index("QA+focus")
    none, few, many = (prior.adapted([logged] * count) for count in (0, 3, 1000))
    assert none.transition == pytest.approx(prior.transition)
    assert none.transition[asks] < few.transition[asks] < none.transition[asks] + 0.06
    assert many.transition[asks] > 0.7
    assert many.transition[ACTIONS.index("GR")] == pytest.approx(prior.transition[ACTIONS.index("GR")])


def test_the_shipped_dialogues_show_every_action_and_words_only_when_spoken():
    turns = [turn for dialogue in read_dialogues() for turn in dialogue]
    assert {turn.action for turn in turns} == set(range(len(ACTIONS)))
    assert all(bool(turn.text) == SPOKEN[turn.state // 2] for turn in turns)


@pytest.mark.parametrize(
    ("state", "action", "reward", "points"),
    [("QA+focus", "QA", 30, 0), ("ST", "PP", 0, 0), ("TP", "ST", -10, 2), ("GR", "CO", 0, 2), ("NR", "KS", 0, 1)],
)
def test_rewards_and_frustration(state, action, reward, points):
    rewards, cell = rewards_with({}), (STATES.index(state), ACTIONS.index(action))
    assert (rewards.table[cell], rewards.frustration[cell]) == (reward, points)


def test_a_change_to_one_state_outranks_a_change_to_all():
    table = rewards_with({"all": {"inappropriate": -30, "CO": 1}, "GR": {"CO": 2}}).table
    assert table[STATES.index("GR")].tolist() == [-30, -30, -30, -30, 10, -30, 2]
    assert table[STATES.index("ST")].tolist() == [-30, 10, -30, 0, -30, -30, 1]


@pytest.mark.parametrize(
    ("rewards", "cause"),
    [
        ([], "by state and then by action"),
        ({"QA": 30}, "by state and then by action"),
        ({"qa": {"QA": 1}}, "unknown state, 'qa'"),
        ({"QA": {"NR": 1}}, "unknown action, 'NR'"),
        *(({"QA": {"ST": bad}}, "ST in QA must be a number") for bad in ("1", None, True, float("nan"), 10**400)),
    ],
)
def test_bad_rewards_are_refused_with_the_cause(rewards, cause):
    with pytest.raises(BadInput, match=cause):
        check_rewards(rewards)


@pytest.mark.parametrize("option", [{"error_rate": 30}, {"error_rate": float("nan")}, {"method": "sarsa"}])
def test_bad_options_are_refused(option):
    with pytest.raises(BadInput, match="must be"):
        train(**option)


@pytest.mark.parametrize("error_rate", [0, 0.15, 0.45, 0.75])
def test_the_recogniser_errs_as_often_as_it_is_told_to(error_rate):
    states = np.flatnonzero(SPOKEN.repeat(2)).repeat(100)
    hearing = Hearing.simulated(Confusions(states, np.eye(6)[states // 2], states % 2.0), error_rate)
    asked = STATES.index("QA+focus")
    wrong = hearing.likelihood.argmax(axis=1) // 2 != asked // 2
    assert hearing.emission.sum(axis=2) == pytest.approx(1)
    assert hearing.emission[ACTIONS.index("TP"), asked] @ wrong == pytest.approx(error_rate, abs=0.02)
    assert hearing.emission[ACTIONS.index("CO"), asked] @ wrong == 0


def test_the_export_reads_back_as_the_model(shipped):
    head, *matrices, rewards = (block.splitlines() for block in export(shipped).split("\n\n"))
    names = {key: values for key, *values in (line.split() for line in head if not line.startswith("#"))}
    read = {label: np.loadtxt(rows) for label, *rows in matrices}
    model = simplified(shipped)
    for a, action in enumerate(names["actions:"]):
        assert read[f"T: {action}"] == pytest.approx(model.transition[a], abs=1e-5)
        assert read[f"O: {action}"] == pytest.approx(model.emission[a], abs=1e-5)
    assert all(matrix.sum(axis=1) == pytest.approx(1, abs=1e-9) for matrix in read.values())
    for state, heard in ("NR-focus", "heard-NR"), ("QA-focus", "heard-QA-focus"), ("II", "heard-II"):
        assert names["observations:"][read["O: TP"][names["states:"].index(state)].argmax()].startswith(heard)
    assert "R: QA : QA-focus : * : * 30.000000" in rewards
    assert len(rewards) == len(STATES) * len(ACTIONS)
