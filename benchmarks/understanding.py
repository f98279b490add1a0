"""Scores the taggers on other people's wording: `python -m benchmarks.understanding DATA_FOLDER [--errors]`.

Wording that is also in `data/utterances/` is left out. docs/internals/understanding.md says what the folder holds.
"""

import json
import sys
import time
from collections import defaultdict
from datetime import date
from itertools import cycle
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import SGDClassifier
from sklearn.pipeline import make_pipeline

from benchmarks.measuring import rows
from newsnav.conversation.acts import ACTS
from newsnav.training.taggers.measures import word_f1
from newsnav.training.taggers.utterances import read_utterances
from newsnav.understanding.tagger import Tagger
from newsnav.understanding.words import bare

LASTING = {name for name, act in ACTS.items() if act.lasting}
SILENT = {name for name, act in ACTS.items() if act.intent in ("II", "NR")}
OUTLETS = ("Fox News", "Politico", "The Hill", "Washington Times", "Vox")
SUBJECTS = ("Goya", "Roger Stone", "face masks", "execution", "Hong Kong")
# Each kind of wording in requests.json: the acts that serve it, and the slot and the values that fill its gap.
WORDINGS = {
    "gist": ({"gist"}, None, ()),
    "whole": ({"whole"}, None, ()),
    "others": ({"others"}, None, ()),
    "outlet": ({"one_outlet"}, "outlet", OUTLETS),
    "earlier_story": ({"earlier", "repair"}, "subject", SUBJECTS),
    "repair": ({"repair", "earlier"}, "subject", SUBJECTS),
    "top": ({"top"}, "number", (3, 5)),
    "catch_up": ({"catch_up"}, "subject", SUBJECTS),
    "before": ({"before"}, None, ()),
    "who": ({"identify"}, "subject", ("Fauci", "Bari Weiss", "DeVos", "Mary Trump", "Vance")),
    "acronym": ({"identify", "define"}, "subject", ("ICE", "CDC", "DACA")),
    "word": ({"define", "identify"}, "subject", ("subpoena", "furlough", "plurality")),
    "missed": ({"missed"}, None, ()),
    "minutes": ({"budget"}, "minutes", (2, 5)),
    "skip": ({"skip"}, "subject", ("politics", "sport", "business")),
    "harmless": (set(ACTS) - LASTING, None, ()),
}


class Case(NamedTuple):
    group: str
    text: str
    acts: set[str]  # any of these is right
    slot: str | None = None
    value: object = None


def public_cases(folder):
    for file in sorted((folder / "utterances").glob("*.jsonl")):
        for row in rows(file):
            if control := row.get("control"):
                acts = {name for name, act in ACTS.items() if act.control == control}
                acts |= {"never_mind", "undo"} if row.get("original_label") == "cancel" else set()
                yield Case("Controls", row["text"], acts)
            else:
                acts = {name for name, act in ACTS.items() if act.intent == row["intent"] and not act.transport}
                yield Case(f"Intent {row['intent']}", row["text"], acts - LASTING - {"thanks"})


def wording_cases(folder):
    for kind, lines in json.loads((folder / "requests.json").read_text())["wordings"].items():
        acts, slot, values = WORDINGS[kind]
        for line in lines:
            for value, style in zip(values or [None], cycle((str, bare)), strict=False):
                yield Case("Requests with their slots", style(line.format(value)), acts, slot, value)


def question_cases(folder):
    asking = {"question", "vague", "what_about", "identify", "define"}
    for name, step in (("newsqa", 3), ("coqa", 1), ("onestop", 1), ("dcqa", 1)):
        for row in rows(folder / "news" / name / "questions.jsonl")[::step]:
            yield Case(f"Questions, {name}", bare(row["question"]), asking)
    for dialogue in rows(folder / "news/room-talk/dialogues.jsonl"):
        yield from (Case("Room talk", line, SILENT) for line in dialogue["lines"])


def is_right(case, request):
    filled = getattr(request, case.slot) if case.slot else None
    if isinstance(case.value, str):
        return request.act in case.acts and bare(filled or "").removesuffix("'s") == bare(case.value).removeprefix(
            "the "
        )
    return request.act in case.acts and filled == case.value


def stock_classifier(utterances):
    """The usual first choice, on the same training data: TF-IDF of words and pairs, into a linear classifier."""
    model = make_pipeline(TfidfVectorizer(ngram_range=(1, 2)), SGDClassifier(random_state=0))
    return model.fit([row.text for row in utterances], [row.act for row in utterances])


def main(folder, show_errors):
    tagger, utterances = Tagger.load(), read_utterances()
    stock, trained_on = stock_classifier(utterances), {bare(row.text) for row in utterances}
    groups, seconds = defaultdict(list), []
    for case in (*public_cases(folder), *wording_cases(folder), *question_cases(folder)):
        if bare(case.text) not in trained_on:
            start = time.process_time()
            request = tagger.understand(case.text, today=date(2020, 7, 15), outlets=frozenset(OUTLETS))
            seconds.append(time.process_time() - start)
            groups[case.group].append((case, request))
            if show_errors and not is_right(case, request):
                print(f"{case.group}: {case.text} -> {request.act} {request.acts[request.act]:.2f} {request.focus}")

    print(f"{'':28}{'rows':>6}{'right':>8}{'stock':>8}{'silent':>8}{'lasting':>8}")
    for name, pairs in groups.items():
        guesses = stock.predict([case.text for case, _ in pairs])
        shares = (
            mean(is_right(*pair) for pair in pairs),
            mean(guess in case.acts for guess, (case, _) in zip(guesses, pairs, strict=True)),
            mean(request.act in SILENT for _, request in pairs),
            mean(request.act in LASTING for _, request in pairs),
        )
        print(f"{name:28}{len(pairs):6}", *(f"{share:7.3f}" for share in shares))

    named = [row for row in rows(folder / "utterances/public.jsonl") if row["intent"] == "TP" and row["focus"]]
    overlaps = [word_f1(row["focus"], tagger.understand(row["text"], today=date(2020, 7, 15)).focus) for row in named]
    print(f"\nfocus word F1 {mean(overlaps):.3f} on {len(named)} requests")
    print(f"median {median(seconds) * 1e3:.1f} ms of CPU an utterance")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--errors" in sys.argv)
