"""Questions worth asking, made from the frames of sentences that the listener has not heard."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from newsnav.index.records import Sentence
from newsnav.language.analysis import Argument, Frame, Parsed

SENTENCES = 30  # that are looked at


def suggest(unheard: Sequence[Sentence], limit: int = 3) -> list[str]:
    chosen: dict[str, str] = {}
    for sentence in unheard[:SENTENCES]:
        for question in _questions(sentence.parsed):
            if question.split()[0] not in chosen:
                chosen[question.split()[0]] = question
                break
    return list(chosen.values())[:limit]


@lru_cache(4096)
def _questions(parsed: Parsed) -> tuple[str, ...]:
    return () if parsed.furniture else tuple(q for frame in parsed.frames for q in _ask(frame, parsed))


def _ask(frame: Frame, parsed: Parsed) -> Iterator[str]:
    roles: dict[str, Argument] = {argument.role: argument for argument in reversed(frame.arguments)}
    agent = roles.get("agent")
    if agent and any(entity.text == agent.text and entity.label == "PERSON" for entity in parsed.entities):
        if frame.predicate == "say" and re.search(r"\bsaid\b", parsed.text):
            yield f"What did {agent.text} say?"
        elif frame.predicate == "be" and frame.asserted and " " in agent.text:
            yield f"Who is {agent.text}?"
