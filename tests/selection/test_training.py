"""Training on a user's own index, and on a folder of questions."""

import json

import numpy as np
import pytest

from newsnav.errors import BadInput
from newsnav.index.library import Library
from newsnav.selection.importance import importance
from newsnav.selection.narrator import Narrator
from newsnav.selection.strategy import FILE, Strategy
from newsnav.training.selection.fitting import refit_importance, train


def test_a_strategy_evolves_on_an_index_with_no_labels(news, tmp_path):
    trained = train(news, tmp_path, steps=40, afresh=True)
    assert trained.adopted and trained.after > trained.before
    assert not np.array_equal(
        Narrator.load(tmp_path).strategy.selector["context.V"], Strategy.load().selector["context.V"]
    )


def test_a_strategy_that_got_worse_is_not_kept(news, tmp_path, monkeypatch):
    monkeypatch.setattr("newsnav.training.selection.fitting.RATE", -0.5)
    trained = train(news, tmp_path, steps=5)
    assert trained.after < trained.before and not trained.adopted and not (tmp_path / FILE).exists()


def test_an_empty_index_is_refused(database, settings, tmp_path):
    with pytest.raises(BadInput, match="the index has 0"):
        train(Library(database, settings.home).news, tmp_path)


def test_importance_follows_what_a_corpus_asks_about(article, tmp_path):
    text = "The council met on Monday.\nMembers discussed the library.\nThe mayor praised the new gardens."
    endings = [f"\nItem {n} was " + "put off, " * n + "and noted." for n in range(12)]  # or they would be duplicates
    articles = [{"id": str(n), "title": f"Council meeting {n}", "text": text + endings[n]} for n in range(12)]
    questions = [{"article": str(n), "evidence": [[len(text) - 8, len(text)]]} for n in range(12)]
    for name, rows in (("articles", articles), ("questions", questions)):
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert refit_importance(tmp_path, tmp_path / "models", skip=1) == 11
    sentences = article("Council meets", text)
    assert importance(Strategy.load(tmp_path / "models").importance, sentences)[1:].argmax() == 2
    assert importance(Strategy.load().importance, sentences)[1:].argmax() != 2
    with pytest.raises(BadInput, match="needs 10 articles"):
        refit_importance(tmp_path, tmp_path / "models", skip=5)


@pytest.mark.parametrize(("content", "cause"), [(None, "No such file"), ("{]", "malformed"), ('{"id": "a"}', "text")])
def test_a_bad_corpus_is_refused_with_its_cause(tmp_path, content, cause):
    if content:
        (tmp_path / "articles.jsonl").write_text(content)
    with pytest.raises(BadInput, match=f"articles.jsonl.*{cause}"):
        refit_importance(tmp_path, tmp_path)
