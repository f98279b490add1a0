"""Fits the ranker and its judge, and perhaps tunes the reader, on all of a corpus but the fold that is kept out."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from newsnav.answering.cascade import Cascade, ranked
from newsnav.answering.ranker import UNTRAINED, Network, Ranker
from newsnav.errors import BadInput
from newsnav.language import reader
from newsnav.paths import MODELS
from newsnav.training.answers.examples import Example, fit_skim, gather
from newsnav.training.answers.fitting import fit_choice, fit_odds
from newsnav.training.answers.remembering import remembering
from newsnav.training.answers.stories import fit_story_choice, story_examples
from newsnav.training.corpus import KEPT_OUT, indexed, read_question_sets

DECAY = 50  # the penalty on the later stages' weights
UNSETTLED = 0.2  # the share of the first readings that the reader made before it had learned much


def train(
    corpus: Path,
    folder: Path = MODELS,
    progress: Callable[[str], object] = print,
    *,
    tune_reader: bool = False,
    cache: Path | None = None,
) -> None:
    """Writes `ranker.json`, and with `tune_reader` also `reader.safetensors`."""
    if tune_reader:
        try:
            from newsnav.training.answers.tuning import tune
        except ImportError as error:
            raise BadInput(f"Tuning the reader needs the `tune` extra: {error}") from error
    articles = [article for article in read_question_sets(corpus) if article.fold != KEPT_OUT]
    cascade = Cascade(UNTRAINED)
    progress(f"Analysing {len(articles)} articles. A quarter of the corpus is kept out, to be scored on.")
    with indexed(articles, cache) as news:
        progress(f"Asking {sum(len(article.questions) for article in articles)} questions, and as many with no answer.")
        if cache:
            cascade = remembering(cascade, cache / "outputs.db", "")
        examples = list(gather(articles, cascade, news))
        story = fit_story_choice(list(story_examples(articles, news)), UNTRAINED.story)
    if not any(example.kind == "asked" and example.right for example in examples):
        raise BadInput(f"Too few questions in {corpus} have evidence that is in their article's text.")
    if tune_reader:
        readings = list(tune(examples, folder / reader.TUNING, progress).items())
        del readings[: int(UNSETTLED * len(readings))]
    else:
        shortlists, tuning = [example.ranking.shortlist for example in examples], reader.tuning_for(folder)
        readings = list(enumerate(reader.read(each.question, each.texts, tuning) for each in shortlists))
    fit(examples, [reread(examples[index], extracts, UNTRAINED.read) for index, extracts in readings], story).save(
        folder
    )


def fit(examples: Sequence[Example], settled: Sequence[Example], story: Network) -> Ranker:
    """The stages before the reader learn from all the examples, and the rest from those that it read as it will."""
    reranked = [(each, each.ranking.shortlist.earlier[1]) for each in examples if each.kind in ("asked", "open")]
    lists = [(stage.features, each.right_in(stage)) for each, stage in reranked]
    rerank = fit_choice(lists, tuple(lists[0][0]), units=0, decay=DECAY, prior="skimmed")
    read = fit_last_stage(settled)
    judge = fit_judge([reread(each, each.ranking.extracts, read) for each in settled])
    return Ranker(fit_skim(examples), rerank, read, judge, story)


def fit_last_stage(examples: Sequence[Example]) -> Network:
    answerable = (each for each in examples if each.kind in ("asked", "open"))
    lists = [(each.ranking.read.features, each.right_in(each.ranking.read)) for each in answerable]
    return fit_choice(lists, tuple(lists[0][0]), units=0, decay=DECAY, prior="reranked")


def fit_judge(examples: Sequence[Example]) -> Network:
    judged = [(example.ranking.evidence, example.is_answered) for example in examples]
    return fit_odds(judged, tuple(judged[0][0]), units=0, decay=30)


def reread(example: Example, extracts: Sequence[reader.Extract], network: Network) -> Example:
    return replace(example, ranking=ranked(example.ranking.shortlist, extracts, network))
