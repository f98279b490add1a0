"""How near the best is the shipped policy, on its own model and on the export?   python -m benchmarks.solver"""

import numpy as np

from newsnav.decision.policy import Policy
from newsnav.training.policy.confusions import Confusions
from newsnav.training.policy.export import simplified
from newsnav.training.policy.fitting import news_model
from newsnav.training.policy.recognition import Observations
from newsnav.training.policy.solving.follower import Follower
from newsnav.training.policy.solving.grids import reachable_grid
from newsnav.training.policy.solving.simulation import mean_and_margin, simulate
from newsnav.training.policy.solving.value_iteration import value_iteration


def informed_bound(model):
    """Hauskrecht's fast informed bound, which no policy can beat: the agent learns each state one turn late."""
    table, discount = model.rewards.table, model.rewards.discount
    steps = np.einsum("ast,ato->saot", model.transition, model.emission)
    values = np.full(table.shape, table.max() / (1 - discount))
    for _ in range(300):
        values = table + discount * (steps @ values).max(axis=-1).sum(axis=-1)
    return (model.start @ values).max()


def on_its_own_model(policy):
    observations = Observations.simulated(Confusions.load(), policy.room_talk, policy.origin.error_rate)
    model, coarse = (
        news_model(policy.listener, each, policy.plan.rewards) for each in (observations, observations.coarse(250))
    )
    solved = value_iteration(coarse, reachable_grid(model, step=0.05, limit=1500))
    for name, plan in ("The shipped policy, on its own model", policy.plan), ("A policy on a finer grid", solved):
        returns = simulate(model, Follower(model.transition, plan), 8000).returns(model.rewards.discount)
        print("{}: {:.1f} ± {:.1f}".format(name, *mean_and_margin(returns)))


def main():
    policy = Policy.load()
    on_its_own_model(policy)
    model = simplified(policy)
    solved = value_iteration(model, reachable_grid(model, step=0.02, limit=1500))
    for name, plan in (
        ("The shipped policy, on the export", policy.plan),
        ("A policy solved for the export, on a finer grid", solved),
    ):
        returns = simulate(model, Follower(model.transition, plan), 8000, cut_off=160).returns(model.rewards.discount)
        print("{}: {:.1f} ± {:.1f}".format(name, *mean_and_margin(returns)))
    print(f"An upper bound on any policy: {informed_bound(model):.1f}")


if __name__ == "__main__":
    main()
