"""What a process counts of its own work, for Prometheus."""

from prometheus_client import Counter, Histogram

STAGE_SECONDS = Histogram(
    "newsnav_stage_seconds",
    "Time spent in each stage of a turn, and in each module.",
    ["stage"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
)
TURNS = Counter("newsnav_turns", "Turns taken, by the module that spoke.", ["action"])
QUESTIONS_AFTER_PP = Counter(
    "newsnav_questions_after_pp", "Proactive presentations that the listener followed with a question."
)
