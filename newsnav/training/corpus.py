"""Labelled articles to train and score on.

A set is a folder with `articles.jsonl` and perhaps `questions.jsonl`. Their lines have the fields of `LabelledArticle`
and `LabelledQuestion`, and other fields are ignored. A corpus is a folder of sets.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import msgspec

from newsnav.errors import BadInput
from newsnav.index.library import Library
from newsnav.index.news import News
from newsnav.index.records import Sentence
from newsnav.ingest.analyse import analyse_pending, redo_outdated
from newsnav.ingest.files import ingest_file
from newsnav.paths import DATA
from newsnav.settings import Settings
from newsnav.storage.database import Database

Span = tuple[int, int]  # [start, end) in an article's text
LISTENERS_QUESTIONS = DATA / "questions"  # a file for each set whose articles they are on
FOLDS = 4
KEPT_OUT = 0  # the fold that takes no part in any choice
LONGEST_QUOTE = 450  # characters that count, so that quoting a paragraph earns nothing


class LabelledQuestion(msgspec.Struct, frozen=True):
    article: str  # its id
    question: str = ""
    evidence: tuple[Span, ...] = ()
    turn: int | None = None  # set where the article's questions form one conversation
    answer: str | None = None
    exhaustive: bool = False  # the evidence is every sentence that answers, the best first; none means no answer
    follows: bool = False  # it is asked just after the answer to the question before it
    heard: Span | None = None  # it is asked just after this sentence
    from_elsewhere: bool = False  # it is asked while another story is open


class LabelledArticle(msgspec.Struct, eq=False, dict=True):
    text: str
    id: str = ""  # if absent, the name of the set and the line's number
    title: str | None = None
    published: str | None = None
    source: str | None = None
    category: str | None = None
    event: str | int | None = None  # the same for articles on one event
    summaries: tuple[str, ...] = ()
    opinion: bool | None = None
    set: str = ""  # the name of its folder
    questions: tuple[LabelledQuestion, ...] = ()

    @property
    def url(self) -> str:
        return f"https://news.example/{quote(self.id)}"

    @property
    def is_exhaustive(self) -> bool:
        """Its questions are listeners', with every sentence that answers them marked."""
        return any(question.exhaustive for question in self.questions)

    @property
    def fold(self) -> int:
        """It depends on the opening words, so that an article that is in two sets is in one fold."""
        return zlib.crc32(self._squeezed[0][:80].encode()) % FOLDS

    def span_of(self, words: str) -> Span | None:
        """Where the text first has these words, whatever the white space. A title is nowhere."""
        text, offsets = self._squeezed
        wanted = "".join(words.split())
        at = text.find(wanted) if wanted else -1
        return (offsets[at], offsets[at + len(wanted) - 1] + 1) if at >= 0 else None

    def answers(self, question: LabelledQuestion, words: str) -> bool:
        """Whether a quotation overlaps the question's evidence."""
        return overlaps(self.span_of(words[:LONGEST_QUOTE]), question.evidence)

    @cached_property
    def _squeezed(self) -> tuple[str, list[int]]:
        """The text without white space, and where each of its characters was."""
        return "".join(self.text.split()), [n for n, character in enumerate(self.text) if not character.isspace()]


def overlaps(span: Span | None, evidence: Iterable[Span]) -> bool:
    return span is not None and any(span[0] < end and start < span[1] for start, end in evidence)


def read_set(path: Path, questions_file: Path | None = None) -> list[LabelledArticle]:
    """The articles of a set's folder with their questions, or those of one JSON Lines file, in order."""
    questions = defaultdict(list)
    if (questions_file := questions_file or path / "questions.jsonl").exists():
        for question in read_rows(questions_file, LabelledQuestion):
            questions[question.article].append(question)
    file = path / "articles.jsonl" if path.is_dir() else path
    name = file.resolve().parent.name if file.stem == "articles" else file.stem
    return [
        msgspec.structs.replace(each, set=name, id=each.id or f"{name}-{n}", questions=tuple(questions[each.id]))
        for n, each in enumerate(read_rows(file, LabelledArticle), 1)
        if each.text.strip()
    ]


def read_question_sets(corpus: Path) -> list[LabelledArticle]:
    """The articles of every set in a corpus whose questions mark evidence, and those that listeners asked about."""
    folders = (file.parent for file in sorted(corpus.glob("*/questions.jsonl")))
    sets = (read_set(folder) for folder in folders if (folder / "articles.jsonl").exists())
    marked = (each for each in sets if any(question.evidence for article in each for question in article.questions))
    listeners = ((corpus / file.stem, file) for file in sorted(LISTENERS_QUESTIONS.glob("*.jsonl")))
    asked = (
        [each for each in read_set(folder, file) if each.questions] for folder, file in listeners if folder.is_dir()
    )
    if articles := [article for each in chain(marked, asked) for article in each]:
        return articles
    raise BadInput(f"No folder in {corpus} has a questions.jsonl with evidence.")


def read_rows[Row](file: Path, kind: type[Row]) -> list[Row]:
    try:
        return msgspec.json.Decoder(kind).decode_lines(file.read_text("utf-8-sig"))
    except (OSError, ValueError, msgspec.MsgspecError) as error:
        raise BadInput(f"Cannot read {file}: {error}") from error


@contextmanager
def indexed(articles: Iterable[LabelledArticle], cache: Path | None = None) -> Iterator[News]:
    """The articles as the product would hold them.

    A `cache` folder keeps their analyses for the next run. It also keeps the articles of earlier runs in the index.
    """
    with TemporaryDirectory() as scratch:
        home, file = cache or Path(scratch), Path(scratch) / "articles.jsonl"
        home.mkdir(parents=True, exist_ok=True)
        fields = ("url", "title", "text", "published", "source", "category")
        lines = ({field: getattr(article, field) for field in fields} for article in articles)
        file.write_bytes(msgspec.json.Encoder().encode_lines(lines))
        database = Database(Settings(home=home, database_url=None))
        ingest_file(file, database)
        analyse_pending(database)
        redo_outdated(database)
        yield Library(database, home).news


def analysed(
    articles: Sequence[LabelledArticle], cache: Path | None = None
) -> dict[LabelledArticle, tuple[Sentence, ...]]:
    """Each article's sentences, the headline first. An article that the index takes for a duplicate is left out."""
    with indexed(articles, cache) as news:
        return {each: news.sentences(news.by_url[each.url]) for each in articles if each.url in news.by_url}
