import json
import shutil
from dataclasses import asdict, replace
from io import BytesIO

import numpy as np
import pytest

from newsnav.decision.evidence import ACT_NAMES
from newsnav.decision.policy import Policy
from newsnav.decision.rewards import check_rewards, rewards_with
from newsnav.decision.states import FULL, PAPER, SILENT
from newsnav.errors import BadInput
from newsnav.paths import MODELS
from newsnav.service.models import policy_in_use
from newsnav.training.policy import fitting as training
from newsnav.training.policy.confusions import HELD_OUT, ROOM_TALK, Confusions
from newsnav.training.policy.dialogues import read_dialogues
from newsnav.training.policy.export import export, export_paper, simplified
from newsnav.training.policy.fitting import retrain, train
from newsnav.training.policy.listeners import adapted, estimate
from newsnav.training.policy.recognition import Observations
from newsnav.training.policy.retraining import retrain_policy
from newsnav.training.policy.stored import read_replies

STATES, ACTIONS = FULL.names, FULL.actions


def stored(*turns):
    """A dialogue in the fields that version 0.1 stored, from turns of the form "INTENT ACTION"."""

    def reply(intent, action):
        heard = {"intents": {intent: 1.0}, "focus_probability": 0.95 if intent == "QA" else 0.05, "control": None}
        return json.dumps({"action": action, "understanding": heard, "belief": {}, "values": {action: 1}})

    return read_replies([reply(*turn.split()) for turn in turns])


def test_retraining_on_nothing_is_adopted_under_a_new_version(shipped):
    first = retrain(shipped, [])
    second = retrain(first.policy, [])
    assert first.adopted and second.adopted
    assert len({shipped.version, first.policy.version, second.policy.version}) == 3
    assert np.array_equal(first.policy.plan.onward, second.policy.plan.onward)


def test_a_clearly_worse_policy_is_not_adopted(shipped, monkeypatch):
    always_silent = shipped.plan.onward + 1000 * (np.array(ACTIONS) == "KS")[:, None]
    monkeypatch.setattr(training, "solve", lambda *_, **__: replace(shipped.plan, onward=always_silent))
    retrained = retrain(shipped, [])
    assert not retrained.adopted
    assert retrained.report["reward"] < retrained.report["previous_reward"]


def test_rewards_change_the_policy_and_last_until_they_are_reset(shipped, listener_of):
    quiet = retrain(shipped, [], rewards={"NR": {"KS": 60, "TP": -10}}, error_rate=0.1)
    kept = retrain(quiet.policy, [])
    reset = retrain(kept.policy, [], rewards={})
    assert quiet.adopted and kept.adopted and reset.adopted
    assert [listener_of(each.policy).talks("news silence") for each in (quiet, kept, reset)] == [
        "TP KS",
        "TP KS",
        "TP TP",
    ]
    assert reset.policy.describe()["error_rate"] == 0.1


def test_stored_turns_move_the_listener_model_as_they_pile_up():
    prior = estimate(read_dialogues())
    asks = ACTIONS.index("TP"), STATES.index("TP"), STATES.index("QA+focus")
    none, few, many = (adapted(prior, [stored("TP TP", "QA QA")] * count) for count in (0, 3, 1000))
    assert none.transition == pytest.approx(prior.transition)
    assert none.transition[asks] < few.transition[asks] < none.transition[asks] + 0.06
    assert many.transition[asks] > 0.7
    assert many.transition[ACTIONS.index("GR")] == pytest.approx(prior.transition[ACTIONS.index("GR")])


def test_a_live_dialogue_reads_back_as_what_happened(product):
    talk = product.conversation("read back")
    said = ["tell me more", "", "have you fed the cat this morning, love?", "say that again"]
    dialogue = read_replies([each.model_dump_json() for each in (talk.start(), *map(talk.say, said))])
    assert [ACTIONS[action] for action in dialogue.actions[[0, 1, 3, 4]]] == ["TP", "ST", "KS", "transport"]
    kinds = [FULL.states[state].kind.replace("room", "II") for state in dialogue.likelihoods.argmax(axis=1)]
    assert kinds == ["TP", "ST", "NR", "II", "transport"]


def test_interest_is_learnt_from_what_listeners_do_afterwards():
    def interest_in_silence(next_turn):
        row = adapted(estimate(read_dialogues()), [stored("ST ST", "NR ST", next_turn)] * 500).transition[1, 2]
        return row[STATES.index("NR+interest")] / (row @ FULL.of_kind(*SILENT))

    assert interest_in_silence("TP TP") < interest_in_silence("QA QA") - 0.05


def test_runs_of_room_talk_are_learnt_without_their_words():
    def goes_on(dialogue):
        model = adapted(estimate(read_dialogues()), [dialogue] * 200)
        return model.transition[ACTIONS.index("KS"), STATES.index("room")] @ FULL.of_kind("room")

    assert goes_on(stored("TP TP", *["II KS"] * 12)) > goes_on(stored(*["TP TP", "II KS"] * 6)) + 0.3


def test_a_policy_with_the_papers_states_keeps_its_rewards_and_gains_the_rest(shipped, listener_of):
    paper, file = estimate(read_dialogues(PAPER), PAPER), BytesIO()
    origin = replace(shipped.origin, version="old", rewards={"NR": {"KS": 60, "TP": -10}})
    np.savez(file, origin=json.dumps(asdict(origin)), opening=paper.first, transition=paper.transition)
    policy = Policy.from_bytes(file.getvalue())
    assert policy.origin == origin
    assert policy.listener.transition.sum(axis=2) == pytest.approx(1)
    assert listener_of(policy).talks("news silence mute room_talk room_talk") == "TP KS lasting KS KS"


def test_retraining_uses_the_taggers_in_the_home(database, tmp_path):
    folder = tmp_path / "models" / "taggers"
    folder.mkdir(parents=True)
    shutil.copy(MODELS / HELD_OUT, folder)
    room_talk = json.loads((MODELS / ROOM_TALK).read_bytes())
    room_talk["weights"]["yes"] += 0.01
    (folder / ROOM_TALK).write_text(json.dumps(room_talk))
    assert retrain_policy(database, tmp_path)["adopted"]
    assert policy_in_use(database).room_talk.weights == room_talk["weights"]


@pytest.mark.parametrize("configuration", [FULL, PAPER])
def test_the_shipped_dialogues_show_every_action_and_words_only_when_spoken(configuration):
    turns = [turn for dialogue in read_dialogues(configuration) for turn in dialogue]
    silent = dict(zip(configuration.names, configuration.of_kind(*SILENT), strict=True))
    assert {turn.action for turn in turns} == set(configuration.actions)
    assert all(bool(turn.text) != silent[turn.state] for turn in turns)


@pytest.mark.parametrize(
    ("state", "action", "reward", "points"),
    [("QA+focus", "QA", 30, 0), ("ST", "PP", 0, 0), ("TP", "ST", -10, 2), ("GR", "CO", 0, 2), ("NR", "KS", 0, 1)],
)
def test_rewards_and_frustration(state, action, reward, points):
    rewards, cell = rewards_with({}), (STATES.index(state), ACTIONS.index(action))
    assert (rewards.table[cell], rewards.frustration[cell]) == (reward, points)


def test_a_change_to_one_state_outranks_a_change_to_all():
    table = rewards_with({"all": {"inappropriate": -30, "CO": 1}, "GR": {"CO": 2}}).table
    assert table[STATES.index("GR")].tolist() == [-30, -30, -30, -30, 10, -30, 2, -30, -120]
    assert table[STATES.index("ST")].tolist() == [-30, 10, -30, 0, -30, -30, 1, -30, -120]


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
    acts = np.repeat(["next", "more", "question", "greeting", "command"], 200)
    kinds, surely = np.repeat(["TP", "ST", "QA", "GR", "II"], 200), (acts[:, None] == ACT_NAMES).astype(float)
    confusions = Confusions(kinds, kinds == "QA", surely, (kinds == "QA").astype(float))
    observations, asked = Observations.simulated(confusions, None, error_rate, PAPER), PAPER.names.index("QA+focus")
    wrong = observations.likelihood.argmax(axis=1) // 2 != asked // 2
    assert observations.emission.sum(axis=2) == pytest.approx(1)
    assert observations.emission[ACTIONS.index("TP"), asked] @ wrong == pytest.approx(error_rate, abs=0.02)
    assert observations.emission[ACTIONS.index("CO"), asked] @ wrong == 0


def test_the_export_reads_back_as_the_model(shipped):
    head, *matrices, rewards = (block.splitlines() for block in export(shipped).split("\n\n"))
    names = {key: values for key, *values in (line.split() for line in head if not line.startswith("#"))}
    read = {label: np.loadtxt(rows) for label, *rows in matrices}
    model = simplified(shipped)
    for a, action in enumerate(names["actions:"]):
        assert read[f"T: {action}"] == pytest.approx(model.transition[a], abs=1e-5)
        assert read[f"O: {action}"] == pytest.approx(model.emission[a], abs=1e-5)
    assert all(matrix.sum(axis=1) == pytest.approx(1, abs=1e-9) for matrix in read.values())
    for state, heard in ("NR-focus", "heard-NR"), ("QA-focus", "heard-QA-focus"), ("room-interest", "heard-room"):
        assert names["observations:"][read["O: TP"][names["states:"].index(state)].argmax()].startswith(heard)
    assert "R: QA : QA-focus : * : * 30.000000" in rewards
    assert len(rewards) == len(STATES) * len(ACTIONS)


def test_the_papers_model_exports_with_its_twelve_states():
    assert "\nstates: TP TP-focus ST ST-focus QA QA-focus GR GR-focus NR NR-focus II II-focus\n" in export_paper()
