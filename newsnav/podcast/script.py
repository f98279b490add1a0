"""The programme as a script: chapters of lines, each with its voice and the pause after it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from newsnav.conversation.segments import BREAK, Segment, quotes_in, segments
from newsnav.conversation.state import State
from newsnav.english.direct_speech import by_speaker
from newsnav.english.phrases import podcast as phrases
from newsnav.english.phrases.programme import feeds_failing, sample_notice
from newsnav.errors import NotFound
from newsnav.newsroom import notices
from newsnav.newsroom.listener_news import ListenerNews
from newsnav.newsroom.programme import Programme
from newsnav.podcast.contents import Link
from newsnav.selection.narrator import Narrator
from newsnav.speech.phrasing import LONGEST
from newsnav.speech.phrasing import phrases as phrases_of
from newsnav.speech.reading import read_aloud
from newsnav.speech.records import Line

# Seconds of silence after:
CLAUSE, SENTENCE, HEADLINE, STORY = 0.12, 0.35, 0.6, 1.2


@dataclass(frozen=True)
class ScriptLine:
    text: str
    speech: str
    quoted: bool  # direct speech, for the second voice
    pause: float


@dataclass(frozen=True)
class ScriptChapter:
    """What one chapter says."""

    title: str
    links: tuple[Link, ...]
    lines: tuple[ScriptLine, ...]


def programme_for(listener: ListenerNews, narrator: Narrator, minutes: float, at: datetime) -> tuple[Segment, ...]:
    """The timed briefing, after a greeting for the time `at` and any corrections."""
    owed = notices.owed(listener)
    programme = Programme(State(), listener.hearing(owed), narrator)
    programme.fill(minutes)
    told, failing = programme.segments, feeds_failing(*listener.feeds)
    if not quotes_in(owed + told):
        raise NotFound(f"There is no unheard news to make an episode of. {failing}".strip())
    warning = sample_notice(*listener.feeds) if any(each.article.sample for each in quotes_in(told)) else ""
    return segments(phrases.greeting(at), warning, *owed, *told, BREAK, phrases.SIGN_OFF)


def script_of(programme: Sequence[Segment]) -> list[ScriptChapter]:
    """Words between two breaks that quote nothing join the next story, or at the end the last one."""
    runs: list[list[Segment]] = [[]]
    for segment in programme:
        if segment.kind != "break":
            runs[-1].append(segment)
        elif quotes_in(runs[-1]):
            runs.append([])
    ending = [] if quotes_in(runs[-1]) else runs.pop()
    *chapters, last = map(_chapter, runs)
    return [*chapters, replace(last, lines=(*last.lines, *_lines(ending)))]


def _chapter(run: Sequence[Segment]) -> ScriptChapter:
    quotes = quotes_in(run)
    articles = list(dict.fromkeys(sentence.article for sentence in quotes))
    is_row = len(articles) > 1 and not any(sentence.position for sentence in quotes)
    *lines, last = _lines(run)
    return ScriptChapter(
        phrases.HEADLINES if is_row else articles[0].title,
        tuple(Link(article.title, article.outlet, article.url) for article in articles),
        (*lines, replace(last, pause=STORY)),
    )


def _pieces(text: str) -> list[str]:
    """Only a very long sentence is cut, since nobody waits for an episode's first sound."""
    return [text] if len(text) <= LONGEST else [phrase.speech for phrase in phrases_of([Line(text, text)])]


def _lines(run: Sequence[Segment]) -> Iterator[ScriptLine]:
    """The presenter reads every headline whole, whatever it quotes."""
    open_at: tuple[int, int] | None = None  # the article and sentence that an open quotation runs on into
    for segment in run:
        sentence, parts = segment.sentence, [(segment.text, False)]
        if sentence and sentence.position:
            parts, is_open = by_speaker(segment.text, inside=open_at == (sentence.article.id, sentence.position))
            open_at = (sentence.article.id, sentence.position + 1) if is_open else None
        cut = [(piece, quoted) for part, quoted in parts for piece in _pieces(part)]
        for place, (text, quoted) in enumerate(cut, 1):
            is_closed = text.rstrip("\"'”’)").endswith((".", "?", "!"))
            pause = HEADLINE if sentence and not sentence.position and place == len(cut) else SENTENCE
            speech = read_aloud(text, sentence.parsed if sentence else None)
            yield ScriptLine(text, speech, quoted, pause if is_closed else CLAUSE)
