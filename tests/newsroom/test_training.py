"""The models that are fitted on labelled articles, here on invented ones."""

import pytest

from newsnav.errors import BadInput
from newsnav.language import bearing, news_value, openings
from newsnav.language.linear import LinearModel
from newsnav.newsroom import implications
from newsnav.training import bearings as bearings_training
from newsnav.training import news_value as value_training
from newsnav.training.news_value import Label, name
from tests import editions


@pytest.fixture
def week(tmp_path_factory):
    return editions.week(tmp_path_factory.getbasetemp())


@pytest.mark.parametrize("training", [value_training, bearings_training])
def test_an_index_without_the_labelled_articles_is_refused(week, tmp_path, training):
    with pytest.raises(BadInput, match="only 0 of the labelled"):
        list(training.train(week, tmp_path))


def test_openings_and_news_value_are_learned_from_the_labels(week, tmp_path, monkeypatch):
    """Here the second sentence is the one that opens a story."""
    labels = {
        name(each.title_key): Label(n % 4, frozenset({name(week.sentences(each)[2].key)}))
        for n, each in enumerate(week.articles.values())
    }
    monkeypatch.setattr(value_training, "labels", lambda: labels)
    monkeypatch.setattr(value_training, "FEWEST", 1)
    monkeypatch.setattr(value_training, "_invented", lambda _: ())
    monkeypatch.setattr(value_training, "_score", lambda model, _: model)
    list(value_training.train(week, tmp_path))
    assert {each.name for each in tmp_path.iterdir()} == {openings.FILE, *news_value.FILES}
    sentences = week.sentences(editions.story(week, "chess").lead)
    chances = openings.chances(*value_training._analysis(sentences), LinearModel.load(tmp_path / openings.FILE))
    assert max(chances, key=chances.get) == 2


def test_bearings_are_learned_from_the_labels(week, tmp_path, monkeypatch):
    """Here every sentence after the second has every bearing."""
    labels = {
        name(article.title_key): {name(each.key): list("sbo") * (each.position > 2) for each in week.sentences(article)}
        for article in week.articles.values()
    }
    monkeypatch.setattr(bearings_training, "labels", lambda: labels)
    monkeypatch.setattr(bearings_training, "FEWEST", 1)
    monkeypatch.setattr(bearings_training, "_period", lambda article: article.id % 2)
    assert len(list(bearings_training.train(week, tmp_path))) == len(bearing.BEARINGS)
    model = LinearModel.load(tmp_path / bearing.file("outlook"))
    chances = [model.chance(found) for _, found in implications.features(editions.story(week, "chess").lead, week)]
    assert chances[-1] > chances[0]
