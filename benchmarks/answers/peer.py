"""The best stock alternative that fits two cores: a roberta-base reader over the whole article, in PyTorch.

In a conversation it is given the last question with its true answer, which newsnav never is.
"""

from statistics import mean

import torch
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

from benchmarks.answers.accuracy import converse, is_right
from newsnav.language.reader import possible_spans
from newsnav.training.corpus import indexed

REPOSITORY, REVISION = "deepset/roberta-base-squad2", "adc3b06f79f797d1c575d5479d6f5efe54a9e3b4"
SETS = ("newsqa", "coqa", "onestop")


class Peer:
    def __init__(self):
        self.tokenizer = AutoTokenizer.from_pretrained(REPOSITORY, revision=REVISION)
        self.reader = AutoModelForQuestionAnswering.from_pretrained(REPOSITORY, revision=REVISION).eval()

    @torch.inference_mode()
    def __call__(self, question, text):
        """Where in the text its best answer starts."""
        windows = self.tokenizer(
            question, text, truncation="only_second", max_length=512, stride=128, return_overflowing_tokens=True
        )
        best = []
        for window in windows.encodings:
            logits = self.reader(torch.tensor([window.ids]))
            inside = torch.tensor([part == 1 for part in window.sequence_ids])
            spans = logits.start_logits[0, :, None] + logits.end_logits[0]
            spans[~(inside[:, None] & inside & torch.from_numpy(possible_spans(len(inside))))] = -torch.inf
            best.append((float(spans.max()), window.offsets[int(spans.argmax()) // len(spans)][0]))
        return max(best)[1]

    def sentence(self, article, labelled, sentences):
        """Of these sentences of the article, the one in which its answer starts."""
        before = article.questions[: article.questions.index(labelled)] if labelled.turn is not None else []
        history = "".join(f"{each.question} {each.answer} " for each in before[-1:])
        start = self(history + labelled.question, article.text)
        return next((text for text in sentences if (article.span_of(text) or (0, 0))[1] > start), "")


def report(articles, answerer, folder, questions):
    """Both on the same questions, spread evenly over each set."""
    peer = Peer()
    with indexed(articles, folder / "whole") as news:
        for name in SETS:
            own = [article for article in articles if article.set == name and article.url in news.by_url]
            asked = [(article, *pair) for article in own for pair in converse(article, answerer, news)]
            ours, theirs = [], []
            for article, labelled, answer in asked[:: max(1, len(asked) // questions)]:
                sentences = [sentence.parsed.text for sentence in news.sentences(news.by_url[article.url])]
                ours.append(is_right(article, labelled, answer))
                theirs.append(article.answers(labelled, peer.sentence(article, labelled, sentences)))
            print(f"{name}, {len(ours)} questions: newsnav {mean(ours):.3f}, the peer {mean(theirs):.3f}", flush=True)
