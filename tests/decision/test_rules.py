"""The baseline is a fair one, and the paper's model does better when recognition is poor."""

from benchmarks.rules import Rules, choose
from newsnav.decision.rewards import rewards_with
from newsnav.decision.states import PAPER
from newsnav.training.policy.confusions import Confusions
from newsnav.training.policy.dialogues import read_dialogues
from newsnav.training.policy.fitting import news_model, solve
from newsnav.training.policy.listeners import estimate, loosened
from newsnav.training.policy.recognition import Observations
from newsnav.training.policy.solving.follower import Follower
from newsnav.training.policy.solving.simulation import mean_and_margin, simulate


def test_the_rules_follow_the_reward_table_and_confirm_a_doubt_once():
    doubt = {"TP": 0.4, "ST": 0.3, "II": 0.3}
    assert [choose({"NR": 1}, last) for last in ("QA", "TP", None)] == ["PP", "TP", "TP"]
    assert [choose({"II": 0.9, "QA": 0.1}, "TP"), choose(doubt, "TP"), choose(doubt, "CO")] == ["KS", "CO", "TP"]


def test_the_papers_policy_earns_more_than_the_rules_at_30_percent_errors():
    listeners, rewards = estimate(read_dialogues(PAPER), PAPER), rewards_with({}, PAPER)
    observations, tracked = Observations.simulated(Confusions.load(), None, 0.3, PAPER), loosened(listeners, PAPER)
    world = news_model(listeners, observations, rewards, PAPER)
    plan = solve(tracked, observations, rewards, "value-iteration", PAPER)
    ours = simulate(world, Follower(tracked.transition, plan), 4000).returns()
    for rules in Rules(), Rules(threshold=0):
        gain, margin = mean_and_margin(ours - simulate(world, rules, 4000).returns())
        assert gain > margin
