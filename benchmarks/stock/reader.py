"""A roberta-base reader over a whole article, in PyTorch."""

import torch
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

REPOSITORY, REVISION = "deepset/roberta-base-squad2", "adc3b06f79f797d1c575d5479d6f5efe54a9e3b4"
LONGEST_ANSWER = 24  # tokens


def load():
    tokenizer = AutoTokenizer.from_pretrained(REPOSITORY, revision=REVISION)
    reader = AutoModelForQuestionAnswering.from_pretrained(REPOSITORY, revision=REVISION).eval()

    @torch.inference_mode()
    def start_of_answer(question, text):
        windows = tokenizer(
            question, text, truncation="only_second", max_length=512, stride=128, return_overflowing_tokens=True
        )
        best = []
        for window in windows.encodings:
            logits = reader(torch.tensor([window.ids]))
            inside = torch.tensor([part == 1 for part in window.sequence_ids])
            spans = logits.start_logits[0, :, None] + logits.end_logits[0]
            spans[~(inside[:, None] & inside).triu().tril(LONGEST_ANSWER - 1)] = -torch.inf
            best.append((float(spans.max()), window.offsets[int(spans.argmax()) // len(spans)][0]))
        return max(best)[1]

    start_of_answer("Who?", "Nobody.")
    return start_of_answer
