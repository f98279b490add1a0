"""Tokenizers, which cut text into the word pieces that a pretrained model knows."""

from pathlib import Path

from tokenizers import CompiledTokenizer, Tokenizer, Truncation


def tokenizer_in(folder: Path, longest: int | None = None) -> CompiledTokenizer:
    """It never pads, and keeps at most `longest` tokens."""
    tokenizer = Tokenizer.from_file(folder / "tokenizer.json")
    tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=longest) if longest else None
    return tokenizer.compile()
