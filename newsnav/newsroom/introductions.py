"""The words, anywhere in the index, that best say who somebody is or what a word or an acronym means."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from newsnav.answering.names import respell
from newsnav.english import acronyms
from newsnav.english.definitions import explained
from newsnav.english.descriptions import Description, bare, is_a_ranking, is_role, stands_alone
from newsnav.english.events import is_whole
from newsnav.english.glosses import glosses, says_what_it_means
from newsnav.english.phrases.explaining import described
from newsnav.english.places import country, plain
from newsnav.english.reporting import FIRST_OR_SECOND_PERSON, QUOTATION, quoted_share
from newsnav.english.words import FUNCTION_WORDS
from newsnav.index import glossary, names
from newsnav.index.glossary import Fact, term
from newsnav.index.news import News
from newsnav.index.passages import passage
from newsnav.index.records import Article, Sentence, Story
from newsnav.language.lexicon import stems, tokens

Audible = Callable[[Story], Story | None]
Described = tuple[Sentence, str, Description]  # with the name that is described

OWN_ARTICLES = 3  # of the open story
ARTICLES, OF_A_TERM = 14, 6  # from the rest of the index, whose sentences are read
HITS = 60  # some may be muted
NAMESAKES = 3
USES = 8  # articles that are read for a word which none is known to define
FORM_BONUS = {"title": 0.0, "apposition": 0.5, "copula": 0.5, "clause": 0.3}  # a title is the least of an answer
LONGEST = 32  # words of a description that is said without its sentence
A_RANKING, AN_OPINION = 1.5, 2.5  # what counts against such a description
WHOLE_SENTENCE = 1.5  # and against one that needs its sentence
_ARTICLE = re.compile(r"^(?:an?|the) (?=\w)", re.IGNORECASE)


class Introduction(NamedTuple):
    sentence: Sentence
    name: str
    description: Description | None  # the part of the sentence that is enough, if there is one

    @classmethod
    def of(cls, sentence: Sentence, name: str, description: Description) -> Introduction:
        """A title of one word, such as "Rep.", is too little by itself."""
        is_enough = 1 < len(description.text.split()) <= LONGEST and stands_alone(description, sentence.parsed)
        return cls(sentence, name, description if is_enough else None)

    @property
    def in_brief(self) -> str:
        """Empty, if the whole sentence has to be read."""
        article = self.sentence.article
        return (
            described(self.name, self.description, article.outlet, opinion=article.opinion) if self.description else ""
        )


def introduce(name: str, story: Story | None, news: News, audible: Audible) -> Introduction | None:
    """The best introduction of a person, organisation or place, or the expansion of an acronym."""
    name = bare(" ".join(name[: names.LONGEST].split()))
    if not plain(name):
        return None
    if found := _introduce(name, story, news, audible):
        return found
    respelt = respell(name, story, news) or _nearest_full_name(name, news)
    return _introduce(respelt, story, news, audible) if respelt else None


def define(word: str, story: Story | None, news: News, audible: Audible) -> Introduction | None:
    """A sentence that explains the word or spells out the acronym. One that merely uses it does not count."""
    word = _ARTICLE.sub("", word[: names.LONGEST].strip())
    if not (key := glossary.word_key(word)):
        return None
    if spelt_out := _spell_out(word, story, news, audible):
        return spelt_out
    sentences = _sentences(_stating([term(Fact.DEFINED, key)], news, audible), news)
    explaining = [s for s in sentences if key in map(glossary.word_key, explained(s.parsed.text))]
    using = _sentences(dict.fromkeys([*_own_articles(story, audible), *_using(key, news, audible)]), news)
    for pool in (explaining, using):
        if glossed := [(s, name, gloss) for s in pool for name, gloss in glosses(word, s.parsed)]:
            return _best(glossed, story, news)

    if not explaining:  # an article that has the word in its headline may be there to explain it
        titled = _using(key, news, audible, within="title")
        explaining = [s for s in _sentences(titled, news) if says_what_it_means(word, s.parsed.spoken)]

    def merit(sentence: Sentence) -> float:
        """A sentence that comes to the word at once is heard as an answer."""
        words_before = sentence.parsed.spoken.lower().partition(word.lower())[0].count(" ")
        return _ease(sentence, story, news) - 0.07 * words_before

    return Introduction(max(explaining, key=merit), word, None) if explaining else None


def _introduce(name: str, story: Story | None, news: News, audible: Audible) -> Introduction | None:
    if spelt_out := _spell_out(name, story, news, audible):
        return spelt_out
    own = _own_articles(story, audible)
    for full in _meant(name, own, news):
        articles = dict.fromkeys([*own, *_stating(_introducing_terms(full, news), news, audible)])
        if found := [each for article in articles for each in _descriptions(full, article, news)]:
            return _best(found, story, news)
    return None


def _nearest_full_name(name: str, news: News) -> str | None:
    """One word of a full name tells how the other is spelt: "felix brant" is "Felix Brandt"."""
    key = plain(name)
    known = (full for word in key.split()[:3] for full in names.full_names(word, news)) if " " in key else ()
    return next((full for full in known if 0 < Levenshtein.distance(key, plain(full)) <= len(key) // 8), None)


def _introducing_terms(full: str, news: News) -> list[str]:
    """First those of the role that most articles give the name, and of the fullest descriptions."""
    values = news.search.glossary.values(Fact.INTRODUCED, plain(full))
    roles = Counter[str]()
    for value, articles in values.items():
        roles[value[2:5]] += articles  # "gov" is also "governor"
    ranked = sorted(values, key=lambda value: -(int(value[0]) + 0.2) * math.sqrt(roles[value[2:5]]))
    return [term(Fact.INTRODUCED, plain(full), value) for value in ranked]


def _meant(name: str, own: list[Article], news: News) -> list[str]:
    """The full names to try. The open story settles which "Smith" is meant, and no namesake then stands in for him."""
    key, wanted = plain(name), set(tokens(name))
    in_story = Counter[str]()
    for article in own:
        body = _body(article, news)
        written = glossary.full_names([sentence.parsed for sentence in body])
        for entity in (bare(entity.text) for sentence in body for entity in sentence.parsed.entities):
            if (full := written.get(entity)) and (plain(entity) == key or wanted <= set(tokens(full))):
                in_story[full] += 1
    in_index = names.full_names(name, news)
    known = [
        full for full, _ in in_story.most_common() if full in in_index or key in (plain(full), plain(full.split()[-1]))
    ]
    if known and (plain(known[0]) != key or " " in key):
        return known[:1]
    if known:  # the story gives no first name, so only somebody who needs none is meant
        return [full for full, count in in_index.most_common(1) if count > in_index.total() / 2] + known[:1]
    likeliest = in_index.most_common(NAMESAKES)
    if likeliest:
        return [full for full, count in likeliest if count >= likeliest[0][1] / 2]
    first, _, rest = name.partition(" ")
    return _meant(rest, own, news) if plain(rest) and is_role(first) else [name]  # "governor Kemp"


def _descriptions(full: str, article: Article, news: News) -> Iterator[Described]:
    body = _body(article, news)
    key, written = plain(full), glossary.full_names([sentence.parsed for sentence in body])
    first = {name: full for name, full_name in written.items() if full_name == full.split()[0] != full}
    written = first | {name: full_name for name, full_name in written.items() if plain(full_name) == key}
    for sentence in body:
        if any(name in sentence.parsed.text for name in written) and glossary.is_short(sentence.parsed):
            yield from ((sentence, *each) for each in glossary.described(sentence.parsed, written))


def _best(found: list[Described], story: Story | None, news: News) -> Introduction:
    """What many articles say of somebody is what they are known for, so each word counts by how many use it."""
    words = {description: _telling_words(description) for _, _, description in found}
    uses = Counter(word for _, word in {(s.article.id, word) for s, _, each in found for word in words[each]})
    commonest = max(uses.values(), default=1)

    def merit(sentence: Sentence, name: str, description: Description) -> float:
        typical = sorted((uses[word] / commonest for word in words[description]), reverse=True)
        informative = sum(typical[:5]) + 0.25 * min(len(typical), 5) + 0.5 * (len(typical) > 1)  # of what or where
        form = 2 * bool(description.role) + FORM_BONUS[description.form]
        form -= A_RANKING * is_a_ranking(description) + AN_OPINION * sentence.article.opinion
        if Introduction.of(sentence, name, description).description:
            return informative + form + _nearness(sentence, story) - 0.04 * max(0, description.text.count(" ") - 14)
        text = sentence.parsed.spoken
        words_before = text[: max(text.find(name.split()[-1]), 0)].count(" ")
        return informative + form - WHOLE_SENTENCE - 0.07 * words_before + _ease(sentence, story, news)

    return Introduction.of(*max(found, key=lambda each: merit(*each)))


def _telling_words(description: Description) -> set[str]:
    content = [word for word in tokens(description.text) if word not in FUNCTION_WORDS]
    return {stem[:3] for stem in stems(" ".join(content[:10]))}  # "Gov." is "governor" too


def _spell_out(acronym: str, story: Story | None, news: News, audible: Audible) -> Introduction | None:
    """The open story's meaning comes first, then the commonest."""
    key = plain(acronym)
    if " " in key or not 1 < len(key) < 9:
        return None
    short = key.upper()
    meanings = names.expansions(short, news)
    if not meanings and key.endswith("s") and not acronym.isupper() and not names.full_names(key, news):
        meanings = names.expansions(short := short[:-1], news)  # "ICUs"
    if (place := country(key)) and short in place.names:
        meanings = [place.names[0]]
    if not meanings or _is_an_ordinary_name(acronym, news):
        return None
    own = list(_sentences(_own_articles(story, audible), news))
    words = next((words for words in meanings if any(words in s.parsed.text for s in own)), meanings[0])
    terms = [term(fact, short, words) for fact in (Fact.SPELT_OUT, Fact.FITTING, Fact.INITIALS)]
    sentences = [s for s in (*own, *_sentences(_stating(terms, news, audible), news)) if words in s.parsed.spoken]

    def merit(sentence: Sentence) -> float:
        text = sentence.parsed.spoken
        stated = any(expansion.acronym == short for expansion in acronyms.stated(sentence.parsed.text))
        return 1.5 * stated - 0.05 * text[: text.find(words)].count(" ") + _ease(sentence, story, news)

    if not sentences:
        return None
    return Introduction(max(sentences, key=merit), short, Description(words, "expansion", ""))


def _is_an_ordinary_name(name: str, news: News) -> bool:
    """ "Who is Ada?" is not about the ADA, if more articles name her."""
    people = sum(count for full, count in names.full_names(name, news).items() if " " in full)
    return not name.isupper() and people > news.search.glossary.values(Fact.ACRONYM, plain(name).upper()).total()


def _ease(sentence: Sentence, story: Story | None, news: News) -> float:
    """How well it does as an aside: short, whole, in a reporter's voice, and better still from the open story."""
    text = sentence.parsed.spoken
    unquoted = QUOTATION.sub("", text)
    faults = (
        0.04 * max(0, text.count(" ") - 18),
        3.0 * (passage(sentence, news) != (sentence,)),
        1.5 * quoted_share(text),
        1.5 * bool(FIRST_OR_SECOND_PERSON.search(unquoted)),
        1.0 * sentence.article.opinion,
        3.0 * (not is_whole(sentence.parsed)),
    )
    return _nearness(sentence, story) - sum(faults)


def _nearness(sentence: Sentence, story: Story | None) -> float:
    return 0.5 * bool(story and sentence.article.story_id == story.id)


def _own_articles(story: Story | None, audible: Audible) -> list[Article]:
    heard = audible(story) if story else None
    return [a for a in heard.articles if a.notice != "retracted"][:OWN_ARTICLES] if heard else []


def _stating(terms: Iterable[str], news: News, audible: Audible) -> list[Article]:
    """Articles that hold these terms of the glossary: by term, and then the latest first."""
    holding = (islice(_allowed(news.search.stating(each, HITS), news, audible), OF_A_TERM) for each in terms)
    return list(dict.fromkeys(islice(chain.from_iterable(holding), ARTICLES)))


def _using(key: str, news: News, audible: Audible, within: str | None = None) -> Iterator[Article]:
    """The articles that make the most of a word, which is given by its stems."""
    hits = news.search.matching(key.split(), HITS, every=True, within=within)
    return islice(_allowed((article_id for article_id, _ in hits), news, audible), USES)


def _allowed(article_ids: Iterable[int], news: News, audible: Audible) -> Iterator[Article]:
    for article in filter(None, map(news.articles.get, article_ids)):
        story = audible(news.story_of(article))
        if story is not None and article in story.articles and article.notice != "retracted":
            yield article


def _body(article: Article, news: News) -> list[Sentence]:
    return [sentence for sentence in news.sentences(article)[1:] if not sentence.parsed.boilerplate]


def _sentences(articles: Iterable[Article], news: News) -> Iterator[Sentence]:
    return (s for article in articles for s in _body(article, news) if glossary.is_short(s.parsed))
