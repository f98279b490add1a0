import json

import numpy as np
import pytest

from newsnav.answering.ranker import Ranker
from newsnav.errors import BadInput
from newsnav.training.answers.fitting import fit_choice
from newsnav.training.answers.training import train


def test_hidden_units_learn_what_no_weighted_sum_can():
    dice, lists = np.random.default_rng(0), []
    for _ in range(400):
        value, sign = dice.normal(5, 2, 4).astype("f"), np.full(4, dice.choice([-1, 1]), "f")
        lists.append(({"value": value, "sign": sign}, value * sign == (value * sign).max()))

    def accuracy(units):
        network = fit_choice(lists[:300], ("value", "sign"), units=units, decay=0.3)
        return np.mean([right[network(features).argmax()] for features, right in lists[300:]])

    assert accuracy(0) < 0.7 < 0.9 < accuracy(6)


def test_training_writes_a_ranker_that_loads(tmp_path):
    """Invented articles."""
    articles, questions = [], []
    for name in ["Ada Brook", "Ben Cole", "Cy Dunn", "Di East", "Ed Fry", "Flo Gray", "Gus Hill", "Ivy Jay"]:
        text = f"{name} has opened a bakery. The bakery sells rye bread. The bakery also sells buns. It shuts at noon."
        articles.append({"id": name.replace(" ", "-"), "text": text})
        for question, answer in {"What else is sold?": "buns", "What about the bakery?": "noon"}.items():
            evidence = [[text.index(answer), text.index(answer) + 4]]
            questions.append({"article": articles[-1]["id"], "question": question, "evidence": evidence})
    (tmp_path / "bakeries").mkdir()
    for name, rows in {"articles": articles, "questions": questions}.items():
        (tmp_path / f"bakeries/{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))

    train(tmp_path, tmp_path)
    skim = Ranker.load(tmp_path).skim
    assert skim.direct[skim.features.index("first")] < 0  # no answer here is in the first sentence


def test_a_folder_without_questions_is_refused(tmp_path):
    with pytest.raises(BadInput, match="has a questions"):
        train(tmp_path, tmp_path)
