"""A name's other forms, and whether a text mentions it, as people mean it when they mute it or ask for it."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

from newsnav.english.acronyms import letters
from newsnav.english.places import LOOKALIKES, countries, country, parts, plain
from newsnav.english.words import FUNCTION_WORDS
from newsnav.index.glossary import Fact
from newsnav.index.news import News
from newsnav.language.lexicon import is_name, stems, tokens

LONGEST = 100  # characters of a name that count
UNAMBIGUOUS = 0.8  # the share of a short form's uses that must be of one full name
MOSTLY, RARELY = 0.5, 0.25  # of the articles that have a word, the share that have it in a name
FEW_USES = 15  # articles, among which initials seldom fit by chance
ENOUGH = 4  # headlines with an ordinary word, to overrule the capital letter that somebody typed
_ACCENT = re.compile(r"[\u0300-\u036f]")
_AFTER_AN_ARTICLE = re.compile(r"\b(?:The|the|A|a|An|an) $")


def forms(name: str, news: News) -> frozenset[str]:
    """The name as the news writes it, with its demonyms, its acronym or expansion, and its surname."""
    name = " ".join(name[:LONGEST].split())
    return news.remember(("forms", name), lambda: _forms(name, news))


def mentions(text: str, name: str, news: News) -> bool:
    """Whether the text has any form of the name. Case counts where it tells a name from an ordinary word."""
    return news.remember(("mentions", name[:LONGEST]), lambda: _Matcher.of(name, news)).matches(text)


def full_names(name: str, news: News) -> Counter[str]:
    """Whom or what the news means by a name, and in how many articles."""
    found = news.search.glossary.values(Fact.NAMED, plain(name))
    spellings: dict[str, str] = {}
    merged = Counter[str]()
    for full, articles in found.most_common():
        merged[spellings.setdefault(plain(full), full)] += articles
    return merged


def expansions(acronym: str, news: News) -> list[str]:
    """What an acronym stands for, the likeliest first.

    In a large index some name has any three initials. So a name that no article equates with the acronym counts only if
    it recurs in the articles that use the acronym, or is itself about as common.
    """
    short, glossary = letters(acronym), news.search.glossary
    uses = glossary.values(Fact.ACRONYM, short).total()
    fitting = {
        words: articles
        for words, articles in glossary.values(Fact.FITTING, short).items()
        if articles >= uses / 100 + 1 or uses <= FEW_USES
    }
    if found := glossary.values(Fact.SPELT_OUT, short) + Counter(fitting):
        return [words for words, _ in found.most_common()]
    initials = glossary.values(Fact.INITIALS, short, 1) if uses else {}
    return [words for words, articles in initials.items() if articles >= max(2, uses / 5)]


def _forms(name: str, news: News) -> frozenset[str]:
    if not plain(name):
        return frozenset()
    found = _of_a_country(name) or _of_another_name(_as_written(name, news), news)
    return frozenset(found | {_dotted(form) for form in found if _is_acronym(form) and len(form) < 4})


def _of_a_country(name: str) -> set[str]:
    """A capital stands for its country, but somebody who names London does not mean all of Britain."""
    if not (place := country(name)):
        return set()
    capital = {capital for capital in place.capitals if plain(capital) == plain(name)}
    return capital or {form for each in (place, *parts(place)) for form in each.forms}


def _of_another_name(name: str, news: News) -> set[str]:
    if _is_acronym(name):
        return {name, *expansions(name, news)[:1]}
    found = {name}
    for acronym in news.search.glossary.values(Fact.SHORTENED, plain(name), 2):
        if plain(name) in map(plain, expansions(acronym, news)[:2]):
            found.add(acronym)
    for short in {name.split()[0], name.split()[-1]} - {name}:
        meant = full_names(short, news)
        is_surname_or_brand = short == name.split()[-1] or not full_names(name.split()[-1], news).keys() & {name}
        if is_surname_or_brand and meant[name] >= UNAMBIGUOUS * meant.total() > 0:
            found.add(short)
    return found


def _as_written(name: str, news: News) -> str:
    """With the capitals that the news gives it: speech comes in lower case, and "ice" may be "ICE"."""
    name, key = re.sub(r"^[Tt]he ", "", name), plain(name)
    if " " in key:
        return next((full for full in full_names(name, news) if plain(full) == key), name)
    if key in FUNCTION_WORDS or len(key) < 3 or _is_acronym(name.replace(".", "")):
        return key.upper() if key.isalpha() else name
    articles = news.search.frequency(stems(key)[0])
    as_acronym = news.search.glossary.values(Fact.ACRONYM, key.upper()).total()
    named, spelling = max((as_acronym, key.upper()), *((news.search.naming(f), f) for f in (name.capitalize(), name)))
    if name.islower():
        return spelling if named and named >= MOSTLY * articles else name
    is_outlet = any(key in tokens(outlet)[:1] for outlet in news.outlets)
    is_a_topic = len(news.search.matching(stems(key), ENOUGH, within="title")) == ENOUGH  # "Coronavirus"
    return name.lower() if is_a_topic and named < RARELY * articles and not is_outlet else name


def _is_acronym(form: str) -> bool:
    return form.isupper() and form.isalpha() and len(form) > 1


def _dotted(acronym: str) -> str:
    return "".join(f"{letter}." for letter in acronym)


@dataclass(frozen=True)
class _Matcher:
    exact: re.Pattern[str] | None  # acronyms and one-word names, with their capitals
    phrases: tuple[str, ...]  # the other forms, as stems between spaces
    lookalikes: (
        re.Pattern[str] | None
    )  # longer names to disregard: "New Mexico" is not "Mexico", nor "Ivanka Trump" "Trump"
    parts: tuple[_Matcher, ...]  # of a topic such as "Israel protests", which matches if all of them do
    ordinary: bool  # it is also an ordinary word, as "Sky" is

    @classmethod
    def of(cls, name: str, news: News) -> _Matcher:
        known = forms(name, news)
        cased = {form for form in known if " " not in form and not form.islower()}
        phrases = tuple(f" {' '.join(stems(form))} " for form in known - cased)
        words = [word for word in name[:LONGEST].split() if word.isupper() or plain(word) not in FUNCTION_WORDS]
        is_topic = len(words) > 1 and len(known) == 1 and not full_names(name, news)
        topic = tuple(cls.of(word, news) for word in words if plain(word)) if is_topic else ()
        return cls(_any_of(cased), phrases, _lookalikes(name, known, news), topic, _is_ordinary(name))

    def matches(self, text: str) -> bool:
        text = _unaccented(text)
        if self.lookalikes:
            text = self.lookalikes.sub("_", text)
        for match in self.exact.finditer(text) if self.exact else ():
            if not (self.ordinary and _is_headline_case(text) and _AFTER_AN_ARTICLE.search(text, 0, match.start())):
                return True
        stemmed = f" {' '.join(stems(text))} " if self.phrases else ""
        if any(phrase in stemmed for phrase in self.phrases):
            return True
        return bool(self.parts) and all(part.matches(text) for part in self.parts)


def _any_of(cased: set[str]) -> re.Pattern[str] | None:
    """British papers write "Nato" for "NATO", and some headlines are all in capitals."""
    spellings = {_unaccented(form).removesuffix(".") for form in cased}
    spellings |= {form.upper() for form in spellings} | {form.capitalize() for form in spellings if len(form) > 3}
    if not spellings:
        return None
    return re.compile(rf"(?<![\w.])(?:{'|'.join(map(re.escape, sorted(spellings)))})s?(?!\w|\.[A-Z]\.|\$)")


def _lookalikes(name: str, known: frozenset[str], news: News) -> re.Pattern[str] | None:
    if country(name):
        others = {*LOOKALIKES, *(form for place in countries() for form in place.forms if " " in form)} - known
    else:  # those who share a person's surname
        surnames = known.intersection(plain(name).title().split()[1:])
        namesakes = (full for surname in surnames for full in full_names(surname, news) if " " in full)
        others = {full for full in namesakes if tokens(full)[0] != tokens(name)[0]}
    longer = [other for other in others if any(f" {form} " in f" {other} " for form in known)]
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, longer))})\b") if longer else None


def _is_ordinary(name: str) -> bool:
    return name.istitle() and name.isalpha() and not country(name) and not is_name(name)


def _is_headline_case(text: str) -> bool:
    return not any(len(word) > 4 and word.islower() for word in text.split())


def _unaccented(text: str) -> str:
    return _ACCENT.sub("", unicodedata.normalize("NFD", text))
