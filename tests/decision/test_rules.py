"""The baseline is a fair one, and the shipped policy does better when recognition is poor."""

from newsnav.decision.dialogues import read_dialogues
from newsnav.decision.user import UserModel
from newsnav.training.policy.observations import Confusions, Hearing

from benchmarks.rules import Rules, choose
from newsnav.training.policy.fitting import news_model
from newsnav.training.policy.solving.simulation import mean_and_margin, simulate


def test_the_rules_follow_the_reward_table_and_confirm_a_doubt_once():
    doubt = {"TP": 0.4, "ST": 0.3, "II": 0.3}
    assert [choose({"NR": 1}, last) for last in ("QA", "TP", None)] == ["PP", "TP", "TP"]
    assert [choose({"II": 0.9, "QA": 0.1}, "TP"), choose(doubt, "TP"), choose(doubt, "CO")] == ["KS", "CO", "TP"]


def test_the_policy_earns_more_than_the_rules_at_30_percent_errors(shipped):
    hearing = Hearing.simulated(Confusions.load(), 0.3, seed=5)
    world = news_model(UserModel.estimate(read_dialogues()), hearing, shipped.plan.rewards)
    ours = simulate(world, shipped.agent(), 10_000).returns()
    for rules in Rules(), Rules(threshold=0):
        gain, margin = mean_and_margin(ours - simulate(world, rules, 10_000).returns())
        assert gain > margin
