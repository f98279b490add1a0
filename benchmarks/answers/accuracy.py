"""Cross-validated by article: every question is answered by a ranker that was fitted without its article."""

import pickle
import re
import sqlite3
from collections import defaultdict
from dataclasses import replace
from statistics import mean

from newsnav.answering.answerer import Answerer, Exchange, Question
from newsnav.answering.cascade import Cascade
from newsnav.answering.ranker import UNTRAINED
from newsnav.language import reader, reranker
from newsnav.language.lexicon import tokens
from newsnav.training.answers import examples as training
from newsnav.training.answers.fitting import fit_choice
from newsnav.training.corpus import FOLDS, index

SCORED = {"newsqa": 130, "coqa": None, "onestop": None}  # how many articles of each; the rest only train
# The last stage is fitted again without these features, and without the earlier stages' scores, which draw on them.
LEFT_OUT = {"nothing": "$^", "frames": "frame_", "the cross-encoder": "relevance"}


def report(passages, folder):
    folder.mkdir(parents=True, exist_ok=True)
    cascade = remembering(folder / "scores.db")
    examples = training.gather(passages, cascade, index(passages, folder / "training"))
    rankers = [training.fit(training.outside(fold, examples)) for fold in range(FOLDS)]
    scored = scored_part(passages)
    ablate([example for example in examples if example.setting == "open" and example.passage in scored], examples)
    answerers = [Answerer(replace(cascade, ranker=ranker)) for ranker in rankers]
    score(passages, answerers, index(scored, folder / "scored"))


def scored_part(passages):
    return [passage for name, most in SCORED.items() for passage in [p for p in passages if p.set == name][:most]]


def remembering(file):
    """A cascade whose neural stages keep their scores on disk."""
    scores = sqlite3.connect(file, isolation_level=None, timeout=60)
    scores.executescript(
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF; CREATE TABLE IF NOT EXISTS c(k PRIMARY KEY, v)"
    )

    def kept(mark, model, question, sentences):
        key = mark + "\0".join([question, *sentences])
        if row := scores.execute("SELECT v FROM c WHERE k = ?", [key]).fetchone():
            return pickle.loads(row[0])
        value = model(question, sentences)
        scores.execute("REPLACE INTO c VALUES (?, ?)", [key, pickle.dumps(value)])
        return value

    return Cascade(
        UNTRAINED,
        rerank=lambda question, texts: [
            kept("c", lambda *pair: reranker.rerank(*pair)[0], question, [t]) for t in texts
        ],
        read=lambda question, texts: kept("r", reader.read, question, texts),
    )


def ablate(scored, examples):
    print("\nThe right sentence first, within the right article")
    for name, feature in {"BM25 alone": "bm25", "embeddings alone": "cosine"}.items():
        _row(name, [(e.passage.set, e.right[0][e.ranking.stages[0].features[feature].argmax()]) for e in scored])
    _row("skim", [(e.passage.set, e.right[0][e.ranking.stages[0].winner]) for e in scored])
    names = [tuple(stage.features) for stage in examples[0].ranking.stages]
    _refit("skim and rerank", 1, names[1], "skimmed", scored, examples)
    _refit("skim, rerank and read", 2, names[2], "reranked", scored, examples)
    for name, pattern in LEFT_OUT.items():
        kept = tuple(feature for feature in names[2] if not re.match(f"skimmed|reranked|{pattern}", feature))
        _refit(f"last stage alone, without {name}", 2, kept, "", scored, examples)


def _refit(name, stage, features, prior, scored, examples):
    hits = []
    for fold in range(FOLDS):
        others = (example for example in training.outside(fold, examples) if example.setting == "open")
        lists = [(example.ranking.stages[stage].features, example.right[stage]) for example in others]
        network = fit_choice(lists, features, units=0, decay=training.DECAY, prior=prior)
        own = (example for example in scored if example.passage.fold == fold)
        hits += ((e.passage.set, e.right[stage][network(e.ranking.stages[stage].features).argmax()]) for e in own)
    _row(name, hits)


def score(passages, answerers, news):
    scored, figures = scored_part(passages), defaultdict(list)
    for passage in scored:
        for asked, answer in converse(passage, answerers[passage.fold], news):
            right = _is_right(passage, asked, answer)
            figures["right sentence first"].append((passage.set, right))
            figures[f"{'right' if right else 'wrong'} sentences marked found"].append((passage.set, answer.found))
            figures["short answer said first"].append((passage.set, answer.sure))
            if answer.sure:
                agrees = bool(set(tokens(answer.span)) & set(tokens(asked.answer or "")) - {"the", "a", "of", "in"})
                figures["of those, sharing a word with the reference"].append((passage.set, agrees))
        for asked in [asked for asked in passage.questions if asked.turn is None][:2]:
            answer = answerers[passage.fold].answer(Question(asked.question), news)
            figures["right sentence first, no story open"].append((passage.set, _is_right(passage, asked, answer)))
    for (passage, asked), opened in zip(absent(passages), scored[: SCORED["newsqa"]], strict=False):
        answer = answerers[passage.fold].answer(replace(_opening(opened, news), text=asked.question), news)
        figures["questions on absent stories marked not found"].append((passage.set, not answer.found))
    print(f"\nThe whole answerer, with {len(news.articles)} articles indexed")
    for name, values in figures.items():
        _row(name, values)


def converse(passage, answerer, news):
    question = opened = _opening(passage, news)
    for asked in passage.questions:
        question = replace(opened if asked.turn is None else question, text=asked.question)
        answer = answerer.answer(question, news)
        if asked.evidence:
            yield asked, answer
        exchange = Exchange(asked.question, answer.span, answer.sentence if answer.found else None)
        earlier = (*question.earlier, exchange)[-training.REMEMBERED :]
        question = replace(question, earlier=earlier, last_said=answer.sentence)
        if answer.found and answer.sentence.article not in question.story.articles:
            question = replace(question, story=news.story_of(answer.sentence.article), earlier=(exchange,))


def absent(passages):
    """Questions on articles that are not indexed, with a name that the index does not have."""
    scored = scored_part(passages)
    indexed = " ".join(passage.text for passage in scored).lower()
    for passage in passages:
        for asked in passage.questions if passage.set == "newsqa" and passage not in scored else ():
            if any(name.lower() not in indexed for name in re.findall(r" ([A-Z][a-z]{3,})", asked.question)):
                yield passage, asked


def _opening(passage, news):
    article = news.by_url[passage.url]
    return Question("", news.story_of(article), (), news.sentences(article)[0])


def _is_right(passage, asked, answer):
    return answer.sentence is not None and passage.answers(asked, answer.sentence.parsed.text)


def _row(name, values):
    by_set = {each: [bool(value) for of, value in values if of == each] for each in SCORED}
    print(
        f"  {name:48}", *(f"{each} {mean(own):.3f} of {len(own):<4}" for each, own in by_set.items() if own), flush=True
    )
