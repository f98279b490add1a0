"""How well is the module chosen?   python -m benchmarks.decisions DATA_FOLDER

Simulated listeners speak other people's words, through the real taggers. The policies have met neither: they learn
from half of the labelled dialogues and the taggers' own confusions, and the listeners come from the other half.
"""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from benchmarks import belief_speed
from benchmarks.measuring import rows
from benchmarks.rules import Rules
from newsnav.decision.dialogues import read_dialogues
from newsnav.decision.policy import Policy
from newsnav.decision.rewards import rewards_with
from newsnav.decision.states import ACTIONS, INTENTS, STATES, joint, state_of
from newsnav.decision.user import UserModel
from newsnav.pomdp.belief import normalised
from newsnav.pomdp.grid import Grid
from newsnav.pomdp.plan import Follower
from newsnav.pomdp.simulation import Outcome, mean_and_margin, simulate
from newsnav.pomdp.value_iteration import value_iteration
from newsnav.training.policy.export import simplified
from newsnav.training.policy.fitting import ERROR_RATE, news_model, solve
from newsnav.training.policy.observations import Confusions, Hearing
from newsnav.understanding.tagger import Tagger

ERROR_RATES = (0.0, 0.15, 0.3, 0.45)
DIALOGUES = 5000
REWARDS = rewards_with({})
CAUTIOUS = rewards_with({"all": {"inappropriate": -30}})  # to train with; every system is scored on REWARDS
PLOT = Path(__file__).parent.parent / "docs" / "decisions.svg"


def real_wording(folder):
    """What the taggers make of each utterance, as written and as a recogniser writes it."""
    said = [
        (state_of(row["intent"], row["intent"] == "QA" or bool(row.get("focus"))), row["text"])
        for row in rows(folder / "utterances/public.jsonl") + rows(folder / "utterances/written.jsonl")
        if row["intent"]
    ]
    said += [(state_of("QA", True), row["question"]) for row in rows(folder / "news/newsqa/questions.jsonl")[::10]]
    said += [(state, re.sub(r"[?.!,]", "", text.lower())) for state, text in said]
    tagger = Tagger.load()
    heard = [tagger.understand(text) for _, text in said]
    return Confusions(
        np.array([state for state, _ in said]),
        np.array([[each.intents[intent] for intent in INTENTS] for each in heard]),
        np.array([each.focus_probability for each in heard]),
    )


def by_intent(weights):
    return weights.reshape(*weights.shape[:-1], len(INTENTS), 2)


def pomdp(user, method="value-iteration", rewards=REWARDS):
    """Trains a policy, and gives a maker of its agents."""
    plan = solve(user, Hearing.simulated(Confusions.load(), ERROR_RATE), rewards, method)
    return lambda: Follower(user.transition, plan)


def without_focus(user, dialogues):
    """The paper's POMDP that neither sees nor tracks the focus: it only knows how often each intent has one."""

    def intents_only(weights):
        return by_intent(weights).sum(axis=-1).repeat(2, axis=-1)

    counts = np.bincount([turn.state for turns in dialogues for turn in turns], minlength=len(STATES))
    blind = UserModel(user.opening, intents_only(user.transition) * normalised(by_intent(counts + 1)).ravel())
    hearing = Hearing.simulated(Confusions.load(), ERROR_RATE)
    unfocused = joint(by_intent(hearing.likelihood).sum(axis=-1), np.full(len(hearing.likelihood), 0.5))
    plan = solve(blind, Hearing(hearing.emission, unfocused), REWARDS, "value-iteration")

    def new_agent():
        follower = Follower(blind.transition, plan)
        return lambda likelihood: follower(normalised(intents_only(likelihood)))

    return new_agent


@dataclass
class Run:
    outcome: Outcome
    guesses: np.ndarray  # (T, N) the intent that the taggers found likeliest

    @classmethod
    def of(cls, world, agent):
        guesses = []

        def watched(likelihood):
            guesses.append(by_intent(likelihood).sum(axis=-1).argmax(axis=1))
            return agent(likelihood)

        return cls(simulate(world, watched, DIALOGUES, seed=2), np.array(guesses))

    def share(self, happened):
        """Of the turns played, with its margin. Dialogues are the independent units."""
        counts, lengths = (happened & self.outcome.played).sum(axis=0), self.outcome.lengths
        share = counts.sum() / lengths.sum()
        return share, mean_and_margin(counts - share * lengths)[1] / lengths.mean()

    @property
    def inappropriate(self):
        return self.share(REWARDS.table[self.outcome.states, self.outcome.actions] < 0)

    def confirmations(self):
        """Their share of turns, and how many of them followed a wrong guess, where there are enough to say."""
        asked = self.outcome.actions == ACTIONS.index("CO")
        share, needed = self.share(asked)[0], self.share(asked & (self.guesses != self.outcome.states // 2))[0]
        return f"{share:.1%} | " + (f"{needed / share:.0%}" if share > 0.002 else "")

    def scores(self, module):
        """Precision, recall and F1. The right module is the best rewarded: the chosen one, where two tie."""
        states, chosen = self.outcome.states[self.outcome.played], self.outcome.actions[self.outcome.played]
        table = REWARDS.table[states]
        right = np.where(REWARDS.table[states, chosen] == table.max(axis=1), chosen, table.argmax(axis=1))
        wanted, given = right == ACTIONS.index(module), chosen == ACTIONS.index(module)
        hits = (wanted & given).sum()
        return hits / max(given.sum(), 1), hits / wanted.sum(), 2 * hits / (given.sum() + wanted.sum())


def print_table_2(runs, systems):
    print(f"\n| Precision, recall, F1 | {' | '.join(systems)} |\n{'|---' * (len(systems) + 1)}|")
    for module in ACTIONS[:-1]:
        cells = ("{:.3f}, {:.3f}, **{:.3f}**".format(*runs[system][0.0].scores(module)) for system in systems)
        print(f"| {module} | {' | '.join(cells)} |")


def print_by_error_rate(runs):
    print(
        "\n| Errors | System | Reward | Turns | Inappropriate | Confirms | After a wrong guess |\n" + "|---" * 7 + "|"
    )
    for rate in ERROR_RATES:
        for system, run in ((system, runs[system][rate]) for system in runs):
            reward = "{:.0f} ± {:.0f}".format(*mean_and_margin(run.outcome.returns()))
            turns = "{:.1f} ± {:.1f}".format(*mean_and_margin(run.outcome.lengths))
            wrong = "{:.1%} ± {:.1%}".format(*run.inappropriate)
            print(f"| {rate:.0%} | {system} | {reward} | {turns} | {wrong} | {run.confirmations()} |")


def plot(runs):
    panels = {
        "Reward in a dialogue": lambda run: mean_and_margin(run.outcome.returns()),
        "Turns, of at most 20": lambda run: mean_and_margin(run.outcome.lengths),
        "Inappropriate actions, % of turns": lambda run: 100 * np.array(run.inappropriate),
    }
    figure, percents = Figure(figsize=(11, 3.8), layout="constrained"), [100 * rate for rate in ERROR_RATES]
    for axes, (title, measure) in zip(figure.subplots(1, len(panels)), panels.items(), strict=True):
        for (system, by_rate), marker in zip(runs.items(), "os^Dv", strict=True):
            means, margins = zip(*map(measure, by_rate.values()), strict=True)
            axes.errorbar(percents, means, margins, label=system, marker=marker, markersize=4, capsize=3)
        axes.set(title=title, xlabel="Recognition errors, %", xticks=percents)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=len(runs))
    figure.savefig(PLOT, metadata={"Date": None})


def print_export_values(policy):
    model = simplified(policy)
    solved = value_iteration(model, Grid.reachable(model, step=0.02, limit=1500))
    print("\nDiscounted value on the exported model")
    for name, plan in ("the shipped policy", policy.plan), ("a policy solved for it", solved):
        returns = simulate(model, Follower(model.transition, plan), 4000, cut_off=160).returns(model.rewards.discount)
        print("  {}: {:.1f} ± {:.1f}".format(name, *mean_and_margin(returns)))


def main(folder):
    dialogues, wording = read_dialogues(), real_wording(folder)
    user, listeners = UserModel.estimate(dialogues[::2]).open_minded(), UserModel.estimate(dialogues[1::2])
    systems = {
        "Rules": Rules,
        "Rules, never confirming": lambda: Rules(threshold=0),
        "POMDP without focus": without_focus(user, dialogues[::2]),
        "POMDP": pomdp(user),
        "POMDP, cautious": pomdp(user, rewards=CAUTIOUS),
        "POMDP by Q-learning": pomdp(user, method="q-learning"),
    }
    worlds = {rate: news_model(listeners, Hearing.simulated(wording, rate), REWARDS) for rate in ERROR_RATES}
    runs = {name: {rate: Run.of(worlds[rate], new()) for rate in worlds} for name, new in systems.items()}

    print_table_2(runs, ["Rules", "POMDP without focus", "POMDP"])
    print_by_error_rate(runs)
    plot(dict(list(runs.items())[:5]))
    print_export_values(Policy.load())
    belief_speed.main()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
