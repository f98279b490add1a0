"""What is known of single words, whatever the news: their stems, sounds and rarity."""

import math
import re
from functools import cache, lru_cache
from pathlib import Path

import jellyfish
import numpy as np
import tantivy
from numpy.typing import NDArray
from tokenizers import CompiledTokenizer

from newsnav.language.analysis import Parsed
from newsnav.language.pieces import tokenizer_in
from newsnav.language.pretrained import cached, download, pinned_name

NAMES = frozenset({"PERSON", "ORG", "GPE", "LOC", "FAC", "NORP", "PRODUCT", "EVENT", "WORK_OF_ART"})
LETTERS = re.compile(r"[^\W\d_]+")
UNCASED, CASED = "google-bert/bert-base-uncased", "FacebookAI/roberta-base"
_FIRST_WORD, _WORDS = 1996, 27_617  # BERT's vocabulary lists its words from "the" on, the commonest first


def _folding() -> tantivy.TextAnalyzerBuilder:
    builder = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
    return builder.filter(tantivy.Filter.lowercase()).filter(tantivy.Filter.ascii_fold())


_SPLITTER, _STEMMER = _folding().build(), _folding().filter(tantivy.Filter.stemmer("english")).build()


def tokens(text: str) -> list[str]:
    """Runs of letters and digits, in lower case and without accents."""
    return _SPLITTER.analyze(_encodable(text))


def stems(text: str) -> list[str]:
    """One for each of `tokens`."""
    return _STEMMER.analyze(_encodable(text))


def _encodable(text: str) -> str:
    """JSON can carry half a surrogate pair, which tantivy refuses."""
    return text.encode(errors="replace").decode()


def names_in(sentence: Parsed) -> list[str]:
    """The capitalised words of its people, places and organisations."""
    names = " ".join(entity.text for entity in sentence.entities if entity.label in NAMES)
    return [word for word in LETTERS.findall(names) if word[0].isupper() and len(word) > 2]


@lru_cache(20_000)
def sound(word: str) -> str:
    """The same for "Shawn" and "Shaun", or "Zaki" and "Zacky"."""
    return jellyfish.metaphone("".join(tokens(word)))


def _vocabulary(repository: str) -> CompiledTokenizer:
    """Only a model's vocabulary, which is fetched apart from any model so that a change of model leaves it as it is."""
    folder = cached(f"words-{pinned_name(repository)}", lambda folder: download(repository, "tokenizer.json", folder))
    return tokenizer_in(folder)


@cache
def _words() -> CompiledTokenizer:
    return _vocabulary(UNCASED)


@cache
def capitalised() -> NDArray[np.bool_]:
    """For each known word, whether a vocabulary that keeps case spells it in fewer pieces with a capital.

    That vocabulary takes 30 MB of memory, so it is asked once and its answers are kept in the cache.
    """

    def build(folder: Path) -> None:
        cased = _vocabulary(CASED)
        words = (_words().id_to_token(piece) or "" for piece in range(_words().get_vocab_size()))
        shorter = [w.isalpha() and len(cased.encode(f" {w.title()}")) < len(cased.encode(f" {w}")) for w in words]
        np.save(folder / "capitalised.npy", shorter)

    folder = cached(f"capitals-{pinned_name(UNCASED)}-{pinned_name(CASED)}", build)
    return np.asarray(np.load(folder / "capitalised.npy"))


@lru_cache(50_000)
def _pieces(word: str) -> list[int]:
    return list(_words().encode(word, add_special_tokens=False).ids) or [0]


def is_known(word: str) -> bool:
    """An ordinary word or a famous name."""
    return len(_pieces(word)) == 1


def is_name(word: str) -> bool:
    """English mostly capitalises it, or it is no known word."""
    return not is_known(word) or bool(capitalised()[_pieces(word)[0]])


def rarity(word: str) -> float:
    """From 0 for "the" to 1 for a word outside the vocabulary."""
    rank = _pieces(word)[0] - _FIRST_WORD
    return min(1.0, math.log(max(rank, 1) / 20 + 1) / math.log(_WORDS / 20)) if is_known(word) else 1.0
