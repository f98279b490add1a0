"""Names as a recogniser or a hurried typist writes them, put back as the news spells them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz.distance import JaroWinkler, Levenshtein

from newsnav.english.words import FUNCTION_WORDS
from newsnav.index.news import News
from newsnav.index.records import Sentence, Story
from newsnav.language.lexicon import LETTERS, is_known, names_in, sound, stems, tokens

ARTICLES = 4  # of a story, whose names are tried first
IN_STORY, IN_INDEX = 0.8, 0.88  # the likeness that a respelling needs
MOST_WORDS = 6  # unknown words of one question that are looked up
WELL_KNOWN = 3  # articles that name somebody
MOSTLY = 0.8  # of the articles that have a word, the share that must have it as a name
COMMONEST = 500  # names that begin with one sound


def respell(name: str, story: Story | None, news: News) -> str | None:
    """The name as the news has it, or None if it needs no change or nothing is like it."""
    text, respelt = respell_question(name, story, news)
    return text if respelt else None


def respell_question(text: str, story: Story | None, news: News) -> tuple[str, tuple[str, str] | None]:
    """The text with its names mended and capitalised, and the first that was misspelt, before and after."""
    articles = story.articles[:ARTICLES] if story else ()
    local = {word: name for article in articles for word, name in _names(news.sentences(article)).items()}
    changes: list[tuple[str, str]] = []
    tried: list[str] = []

    def mend(match: re.Match[str]) -> str:
        heard = match[0]
        word = "".join(tokens(heard))
        if word in local and word not in FUNCTION_WORDS:
            return local[word] if heard.islower() else heard
        if not 3 < len(word) < 30:
            return heard
        if articles := news.search.frequency(stems(word)[0]):
            is_name = heard.islower() and articles >= WELL_KNOWN and _is_mostly_a_name(heard.title(), news)
            return heard.title() if is_name else heard
        if len(tried) == MOST_WORDS:
            return heard
        tried.append(word)
        if is_known(word):  # "Iraq" is never "Iran", but "Shawn" may be this story's "Shaun"
            twins = [name for name in local.values() if sound(name) == sound(word)]
            name = _nearest(word, twins, IN_INDEX) if heard[0].isupper() and match.start() else None
        else:
            name = _nearest(word, local.values(), IN_STORY) or _in_index(word, news)
        if name:
            changes.append((heard, name))
        return name or heard

    return LETTERS.sub(mend, text), next(iter(changes), None)


@lru_cache(64)
def _names(sentences: tuple[Sentence, ...]) -> dict[str, str]:
    """By their plain spelling. A word that the article also writes in lower case is no name."""
    ordinary = {word for sentence in sentences for word in LETTERS.findall(sentence.parsed.text) if word.islower()}
    names = (name for sentence in sentences for name in names_in(sentence.parsed) if name.lower() not in ordinary)
    return {"".join(tokens(name)): name for name in names}


def _in_index(word: str, news: News) -> str | None:
    name = _nearest(word, news.search.sounding_like(word), IN_INDEX) or _one_letter_off(word, news)
    return name if name and (not is_known(name.lower()) or _is_mostly_a_name(name, news)) else None


def _is_mostly_a_name(word: str, news: News) -> bool:
    """ "Force" is not, though "Air Force" has it."""
    return news.search.naming(word) >= MOSTLY * news.search.frequency(stems(word)[0])


def _one_letter_off(word: str, news: News) -> str | None:
    """A name that is often in the news, where the one letter changes its sound: "fauchi"."""
    names = news.search.sounding_like(word, 1)[:COMMONEST] if len(word) > 5 else []
    name = next((name for name in names if Levenshtein.distance(word, name.lower(), score_cutoff=1) <= 1), None)
    return name if name and news.search.naming(name) >= WELL_KNOWN else None


def _nearest(word: str, names: Iterable[str], least: float) -> str | None:
    close = (name for name in names if abs(len(name) - len(word)) <= 3)
    likeness, name = max(((_likeness(word, name), name) for name in close), key=lambda pair: pair[0], default=(0, None))
    return name if likeness >= least else None


def _likeness(word: str, name: str) -> float:
    """From 0 to 1, by sound and by spelling."""
    plain = name.lower()
    spelling = (Levenshtein.normalized_similarity(word, plain) + JaroWinkler.similarity(word, plain)) / 2
    return 0.4 * Levenshtein.normalized_similarity(sound(word), sound(name)) + 0.6 * spelling
