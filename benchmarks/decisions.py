"""The paper's experiment, on its own model.   python -m benchmarks.decisions DATA_FOLDER

Simulated listeners speak other people's words, through the real taggers. The policies have met neither: they learn
from half of the labelled dialogues and the taggers' own confusions, and the listeners come from the other half.
"""

import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from benchmarks.listening import bare, is_new, public_requests
from benchmarks.rules import Rules
from newsnav import clock
from newsnav.conversation.acts import INTENTS
from newsnav.decision.policy import ListenerModel
from newsnav.decision.rewards import rewards_with
from newsnav.decision.states import MODULES, PAPER
from newsnav.pomdp.belief import normalised
from newsnav.training.policy.confusions import Confusions
from newsnav.training.policy.dialogues import read_dialogues
from newsnav.training.policy.fitting import ERROR_RATE, news_model, solve
from newsnav.training.policy.listeners import estimate, loosened
from newsnav.training.policy.recognition import Observations
from newsnav.training.policy.solving.follower import Follower
from newsnav.training.policy.solving.simulation import Outcome, mean_and_margin, simulate
from newsnav.understanding.tagger import Tagger

ERROR_RATES = (0.0, 0.15, 0.3, 0.45)
DIALOGUES = 5000
REWARDS = rewards_with({}, PAPER)
CAUTIOUS = rewards_with({"all": {"inappropriate": -30}}, PAPER)  # to train with; every system is scored on REWARDS
PLOT = Path(__file__).parent.parent / "docs" / "internals" / "decisions.svg"


def real_wording(folder):
    """What the taggers make of each utterance, as written and as a recogniser writes it."""
    tagger, said = Tagger.load(), [each for each in public_requests(folder) if is_new(each[2])]
    heard = [
        (intent, focus, tagger.understand(style(text), today=clock.now().date()))
        for intent, focus, text in said
        for style in (str, bare)
    ]
    return Confusions.of([(intent, focus, read.acts, read.focus_probability) for intent, focus, read in heard])


def observed(confusions, error_rate):
    return Observations.simulated(confusions, None, error_rate, PAPER)


def by_intent(weights):
    return weights.reshape(*weights.shape[:-1], len(INTENTS), 2)


def pomdp(user, method="value-iteration", rewards=REWARDS):
    """Trains a policy, and gives a maker of its agents."""
    plan = solve(user, observed(Confusions.load(), ERROR_RATE), rewards, method, PAPER)
    return lambda: Follower(user.transition, plan)


def without_focus(user, dialogues):
    """The paper's POMDP that neither sees nor tracks the focus: it only knows how often each intent has one."""

    def intents_only(weights):
        return by_intent(weights).sum(axis=-1).repeat(2, axis=-1)

    counts = np.bincount([PAPER.names.index(turn.state) for turns in dialogues for turn in turns], minlength=12)
    blind = ListenerModel(user.first, intents_only(user.transition) * normalised(by_intent(counts + 1)).ravel())
    observations = observed(Confusions.load(), ERROR_RATE)
    unfocused = normalised(intents_only(observations.likelihood))
    plan = solve(blind, Observations(observations.emission, unfocused), REWARDS, "value-iteration", PAPER)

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
        asked = self.outcome.actions == MODULES.index("CO")
        share, needed = self.share(asked)[0], self.share(asked & (self.guesses != self.outcome.states // 2))[0]
        return f"{share:.1%} | " + (f"{needed / share:.0%}" if share > 0.002 else "")

    def scores(self, module):
        """Precision, recall and F1. The right module is the best rewarded: the chosen one, where two tie."""
        states, chosen = self.outcome.states[self.outcome.played], self.outcome.actions[self.outcome.played]
        table = REWARDS.table[states]
        right = np.where(REWARDS.table[states, chosen] == table.max(axis=1), chosen, table.argmax(axis=1))
        wanted, given = right == MODULES.index(module), chosen == MODULES.index(module)
        hits = (wanted & given).sum()
        return hits / max(given.sum(), 1), hits / wanted.sum(), 2 * hits / (given.sum() + wanted.sum())


def print_table_2(runs, systems):
    print(f"\n| Precision, recall, F1 | {' | '.join(systems)} |\n{'|---' * (len(systems) + 1)}|")
    for module in MODULES[:-1]:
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


def main(folder):
    dialogues, wording = read_dialogues(PAPER), real_wording(folder)
    user, listeners = loosened(estimate(dialogues[::2], PAPER), PAPER), estimate(dialogues[1::2], PAPER)
    systems = {
        "Rules": Rules,
        "Rules, never confirming": lambda: Rules(threshold=0),
        "POMDP without focus": without_focus(user, dialogues[::2]),
        "POMDP": pomdp(user),
        "POMDP, cautious": pomdp(user, rewards=CAUTIOUS),
        "POMDP by Q-learning": pomdp(user, method="q-learning"),
    }
    worlds = {rate: news_model(listeners, observed(wording, rate), REWARDS, PAPER) for rate in ERROR_RATES}
    runs = {name: {rate: Run.of(worlds[rate], new()) for rate in worlds} for name, new in systems.items()}

    print_table_2(runs, ["Rules", "POMDP without focus", "POMDP"])
    print_by_error_rate(runs)
    plot(dict(list(runs.items())[:5]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
