"""Question sets to train and score on.

A corpus folder has a folder for each set, with `articles.jsonl` ({id, title, text}) and `questions.jsonl`
({article, turn, question, evidence}). Evidence is [start, end) offsets into the text, and `turn` is null unless the
article's questions form one conversation.
"""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import msgspec

from newsnav.errors import BadInput
from newsnav.index.library import Library
from newsnav.index.news import News
from newsnav.ingest.analyse import analyse_pending
from newsnav.ingest.files import ingest_file
from newsnav.settings import Settings
from newsnav.storage.database import Database

FOLDS = 5
LONGEST_QUOTE = 450  # characters that count, so that quoting a paragraph earns nothing


class Asked(msgspec.Struct, frozen=True):
    article: str
    question: str
    evidence: list[tuple[int, int]]
    turn: int | None = None
    answer: str | None = None
    target: bool = True  # false: only there to lead up to the next


class _Article(msgspec.Struct):
    id: str
    text: str
    title: str | None = None


@dataclass(frozen=True, eq=False)
class Passage:
    set: str
    url: str
    title: str | None
    text: str
    questions: list[Asked]

    @property
    def fold(self) -> int:
        """By its opening words, so that an article in two sets is in one fold."""
        return zlib.crc32(self._squeezed[0][:80].encode()) % FOLDS

    def answers(self, asked: Asked, quote: str) -> bool:
        """The quote overlaps the question's evidence."""
        text, offsets = self._squeezed
        wanted = "".join(quote[:LONGEST_QUOTE].split())
        if not wanted or (at := text.find(wanted)) < 0:
            return False
        return any(offsets[at] < end and start <= offsets[at + len(wanted) - 1] for start, end in asked.evidence)

    @cached_property
    def _squeezed(self) -> tuple[str, list[int]]:
        """The text without white space, and where each of its characters was."""
        return "".join(self.text.split()), [n for n, character in enumerate(self.text) if not character.isspace()]


def read_corpus(folder: Path) -> list[Passage]:
    """The sets that mark evidence."""
    passages: list[Passage] = []
    for file in sorted(folder.glob("*/questions.jsonl")):
        try:
            articles = msgspec.json.Decoder(_Article).decode_lines(file.with_name("articles.jsonl").read_bytes())
            questions = msgspec.json.Decoder(Asked).decode_lines(file.read_bytes())
        except (OSError, msgspec.MsgspecError) as error:
            raise BadInput(f"{file.parent} is not a question set: {error}") from error
        asked = defaultdict(list)
        for question in questions:
            asked[question.article].append(question)
        if any(question.evidence for question in questions):
            name = file.parent.name
            passages += (Passage(name, f"https://news.example/{a.id}", a.title, a.text, asked[a.id]) for a in articles)
    if not passages:
        raise BadInput(f"No folder in {folder} has a questions.jsonl with evidence.")
    return passages


def index(passages: Iterable[Passage], home: Path) -> News:
    """Articles that the home already holds are not analysed again."""
    home.mkdir(parents=True, exist_ok=True)
    file, database = home / "articles.jsonl", Database(Settings(home=home, database_url=None))
    file.write_text("".join(json.dumps({"url": p.url, "title": p.title, "text": p.text}) + "\n" for p in passages))
    ingest_file(file, database)
    analyse_pending(database)
    return Library(database, home).news
