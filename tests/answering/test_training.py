import json

import msgspec
import numpy as np
import pytest
from safetensors.numpy import load_file

from newsnav.answering.cascade import Cascade
from newsnav.answering.ranker import UNTRAINED, Ranker
from newsnav.errors import BadInput
from newsnav.training.answers.examples import examples_of
from newsnav.training.answers.fitting import fit_choice
from newsnav.training.answers.training import train
from newsnav.training.corpus import LabelledQuestion, indexed, read_question_sets, read_set


def test_hidden_units_learn_what_no_weighted_sum_can():
    dice, lists = np.random.default_rng(0), []
    for _ in range(400):
        value, sign = dice.normal(5, 2, 4).astype("f"), np.full(4, dice.choice([-1, 1]), "f")
        lists.append(({"value": value, "sign": sign}, value * sign == (value * sign).max()))

    def accuracy(units):
        network = fit_choice(lists[:300], ("value", "sign"), units=units, decay=0.3)
        return np.mean([right[network(features).argmax()] for features, right in lists[300:]])

    assert accuracy(0) < 0.7 < 0.9 < accuracy(6)


@pytest.fixture
def corpus(tmp_path):
    """Invented articles."""
    articles, questions = [], []
    for name in ["Ada Brook", "Ben Cole", "Cy Dunn", "Di East", "Ed Fry", "Flo Gray", "Gus Hill", "Ivy Jay"]:
        sentences = [f"{name} has opened a bakery.", "The bakery sells rye bread.", "The bakery also sells buns."]
        text = "\n\n".join([*sentences, "It shuts at noon.", "The street was busy."])
        articles.append({"id": name.replace(" ", "-"), "text": text})
        for question, answer in {"What else is sold?": "buns", "What about the bakery?": "noon"}.items():
            evidence = [[text.index(answer), text.index(answer) + 4]]
            questions.append({"article": articles[-1]["id"], "question": question, "evidence": evidence})
    (tmp_path / "bakeries").mkdir()
    for name, rows in {"articles": articles, "questions": questions}.items():
        (tmp_path / f"bakeries/{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return tmp_path


def test_training_writes_a_ranker_that_loads(corpus):
    train(corpus, corpus)
    skim = Ranker.load(corpus).skim
    assert Ranker.is_current(corpus)
    assert skim.direct[skim.features.index("first")] < 0  # no answer here is in the first sentence


def test_a_cut_example_has_lost_its_answer(corpus):
    articles = read_question_sets(corpus)
    with indexed(articles) as news:
        examples = [each for article in articles for each in examples_of(article, [], Cascade(UNTRAINED), news)]
    cut = [example for example in examples if example.kind == "answer cut"]
    assert cut and not any(example.right for example in cut)
    for example in cut:
        answer = "buns" if "else" in example.ranking.shortlist.query.text else "noon"
        assert not any(answer in each.parsed.text for each in example.ranking.shortlist.earlier[0].sentences)


def test_tuning_writes_a_change_to_the_reader(corpus):
    pytest.importorskip("torch", reason="needs the `tune` extra")
    from newsnav.training.answers.tuning import tune

    articles = read_question_sets(corpus)
    with indexed(articles) as news:
        examples = [each for article in articles for each in examples_of(article, [], Cascade(UNTRAINED), news)]
    first_readings = tune(examples, corpus / "tuning", print)
    assert len(first_readings) == len(examples)
    assert all(np.abs(weight).max() > 0 for weight in load_file(corpus / "tuning").values())


def test_listeners_questions_are_put_in_the_state_that_they_were_written_for(corpus):
    article = read_set(corpus / "bakeries")[0]

    def sentence(words):
        return (article.span_of(words),)

    asked = [
        LabelledQuestion(article.id, "what do they sell", sentence("rye bread") + sentence("buns"), exhaustive=True),
        LabelledQuestion(article.id, "is it cheap", exhaustive=True, follows=True),
        LabelledQuestion(article.id, "why then", exhaustive=True, heard=sentence("It shuts at noon.")[0]),
    ]
    article = msgspec.structs.replace(article, questions=tuple(asked))
    with indexed([article]) as news:
        examples = [each for each in examples_of(article, [], Cascade(UNTRAINED), news) if each.kind != "answer cut"]
    plain, following, after_hearing = (example.ranking.shortlist.query for example in examples)
    assert [(each.kind, len(each.right)) for each in examples] == [("asked", 2), ("no answer", 0), ("no answer", 0)]
    assert not plain.earlier and "rye" in following.last.sentence.parsed.text
    assert not after_hearing.earlier and after_hearing.anchor.parsed.text == "It shuts at noon."


def test_a_set_is_read_as_people_save_it(tmp_path):
    lines = ['{"text": "One  two.", "event": 3, "extra": 1}', "", '{"text": " "}', '{"id": "b", "text": "Three."}']
    (tmp_path / "mine.jsonl").write_text("\r\n".join(lines), encoding="utf-8-sig")
    first, second = read_set(tmp_path / "mine.jsonl")
    assert (first.id, first.event, second.id, first.span_of("One two")) == ("mine-1", 3, "b", (0, 8))


def test_a_folder_without_questions_is_refused(tmp_path):
    with pytest.raises(BadInput, match="has a questions"):
        train(tmp_path, tmp_path)
