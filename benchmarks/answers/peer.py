"""The best stock alternative that fits two cores: a roberta-base reader over the whole article, in PyTorch.

In a conversation it is given the last question with its true answer, which newsnav never is.
"""

from statistics import mean

from benchmarks.answers.accuracy import converse, is_right
from benchmarks.stock import stock
from newsnav.training.corpus import indexed

SETS = ("newsqa", "coqa", "onestop")


def sentence_found(peer, article, labelled, sentences):
    """Of these sentences of the article, the one in which the peer's answer starts."""
    before = article.questions[: article.questions.index(labelled)] if labelled.turn is not None else []
    history = "".join(f"{each.question} {each.answer} " for each in before[-1:])
    start = peer(history + labelled.question, article.text)
    return next((text for text in sentences if (article.span_of(text) or (0, 0))[1] > start), "")


def report(articles, answerer, folder, questions):
    """Both on the same questions, spread evenly over each set."""
    with stock("reader") as peer, indexed(articles, folder / "whole") as news:
        for name in SETS:
            own = [article for article in articles if article.set == name and article.url in news.by_url]
            asked = [(article, *pair) for article in own for pair in converse(article, answerer, news)]
            ours, theirs = [], []
            for article, labelled, answer in asked[:: max(1, len(asked) // questions)]:
                sentences = [sentence.parsed.text for sentence in news.sentences(news.by_url[article.url])]
                ours.append(is_right(article, labelled, answer))
                theirs.append(article.answers(labelled, sentence_found(peer, article, labelled, sentences)))
            print(f"{name}, {len(ours)} questions: newsnav {mean(ours):.3f}, the peer {mean(theirs):.3f}", flush=True)
