"""The index of names: whom an article names, whom it introduces, and which acronyms and words it explains.

Each fact is a term of the search index, so the glossary needs no memory or start-up time of its own.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum

import tantivy

from newsnav.english import acronyms
from newsnav.english.definitions import explained
from newsnav.english.descriptions import COMPANY_ENDINGS, Description, bare, describe, overlooked
from newsnav.english.places import plain
from newsnav.language.analysis import Parsed
from newsnav.language.lexicon import stems

FIELD = "glossary"
LABELS = frozenset({"PERSON", "ORG", "GPE", "LOC", "FAC", "PRODUCT", "EVENT", "NORP", "LAW"})
LONGEST_NAME = 60  # characters
LONGEST_SENTENCE = 54  # words; an introduction is heard as an aside
GRADES = 4


class Fact(StrEnum):
    """A term is one of these, a key and a value, joined by tabs."""

    NAMED = "n"  # a name or its short form, and the full name
    INTRODUCED = "i"  # a full name, and the grade and the role of a description of it
    ACRONYM = "u"  # an acronym, and nothing
    SPELT_OUT = "s"  # an acronym, and the words that the article says it stands for
    FITTING = "f"  # an acronym, and a name in the same article that has those initials
    INITIALS = "l"  # any name's initials, and the name
    SHORTENED = "a"  # the words of SPELT_OUT or FITTING, and the acronym
    DEFINED = "d"  # a word's stems, and nothing


def term(fact: Fact, key: str, value: object = "") -> str:
    return f"{fact}\t{key}\t{value}"


def terms(body: Sequence[Parsed]) -> set[str]:
    """What an article adds to the glossary. Headlines are left out, because their capitals say nothing."""
    names = full_names(body)
    found = {*_naming(body, names), *_abbreviating(body)}
    for sentence in filter(is_short, body):
        found.update(term(Fact.DEFINED, word_key(word)) for word in explained(sentence.text))
        for full, description in described(sentence, names):
            found.add(term(Fact.INTRODUCED, plain(full), f"{grade(description)} {description.role}"))
    return found


def _naming(body: Sequence[Parsed], names: dict[str, str]) -> Iterator[str]:
    """A surname that an article never gives in full does not say who is meant, so it is not counted."""
    surnames = {name for sentence in body for name, label in _names(sentence) if label == "PERSON" and " " not in name}
    for written, full in names.items():
        if full not in surnames:
            yield from (term(Fact.NAMED, plain(key), full) for key in (written, full))
    yield from (term(Fact.NAMED, key, full) for full in _people(body) for key in _short_forms(full))


def _abbreviating(body: Sequence[Parsed]) -> Iterator[str]:
    used = {acronyms.letters(short) for sentence in body for short in acronyms.ACRONYM.findall(sentence.text)}
    yield from (term(Fact.ACRONYM, acronym) for acronym in used)
    for sentence in body:
        for acronym, words in acronyms.stated(sentence.text):
            yield from (term(Fact.SPELT_OUT, acronym, words), term(Fact.SHORTENED, plain(words), acronym))
        for acronym, words in _initials(sentence):
            yield term(Fact.INITIALS, acronym, words)
            if acronym in used and len(acronym) > 2:  # two initials often fit by chance
                yield from (term(Fact.FITTING, acronym, words), term(Fact.SHORTENED, plain(words), acronym))


def full_names(body: Sequence[Parsed]) -> dict[str, str]:
    """Each name as an article writes it, with the fullest form that the article gives: "Kemp" is "Brian Kemp"."""
    written = dict.fromkeys(name for sentence in body for name, _ in _names(sentence))
    people = _people(body)
    longer = {full.split()[-1]: full for full in reversed(people)}
    for name in written:
        if (words := name.split())[1:] and plain(words[-1]) in COMPANY_ENDINGS:
            longer.setdefault(" ".join(words[:-1]), name)
    ends = {_ends(full): full for full in people}
    return {name: longer.get(name) or ends.get(_ends(name), name) for name in written}


def described(sentence: Parsed, names: dict[str, str]) -> Iterator[tuple[str, Description]]:
    """The full names that the sentence describes, of those that `full_names` found in its article."""
    for name, label in dict(_names(sentence)).items():
        if name in names:
            yield from ((names[name], description) for description in describe(name, label, sentence))


def _initials(sentence: Parsed) -> Iterator[acronyms.Expansion]:
    """The initials of its names, other than people's."""
    people = {name for name, label in _names(sentence) if label == "PERSON"}
    return (expansion for expansion in acronyms.implied(sentence.text) if expansion.words not in people)


def grade(description: Description) -> int:
    """From 0 for "a Republican" to 3 for "director of the Centers for Disease Control"."""
    return bool(description.role) * min(GRADES - 1, 1 + len(description.text.split()) // 2)


def is_short(sentence: Parsed) -> bool:
    return sentence.spoken.count(" ") < LONGEST_SENTENCE


def word_key(word: str) -> str:
    return " ".join(stems(word))


def _names(sentence: Parsed) -> Iterator[tuple[str, str]]:
    for entity in sentence.entities:
        if entity.label in LABELS and len(entity.text) <= LONGEST_NAME and (name := bare(entity.text))[:1].isalnum():
            yield name, entity.label
    yield from ((name, "PERSON") for name in overlooked(sentence))


def _people(body: Sequence[Parsed]) -> list[str]:
    """Those with a first name and a surname, in order of appearance, less middle initials."""
    names = (name for sentence in body for name, label in _names(sentence) if label == "PERSON")
    return list(dict.fromkeys(_ends(name) for name in names if 0 < name.count(" ") < 4))


def _ends(name: str) -> str:
    first, *rest = name.split()
    return " ".join([first, *(word for word in rest if len(word.rstrip(".")) > 1)])


def _short_forms(person: str) -> set[str]:
    words = person.split()
    return {plain(words[0]), plain(words[-1]), plain(" ".join(words[1:]))} - {""}


class Glossary:
    def __init__(self, searcher: tantivy.Searcher) -> None:
        self._searcher = searcher

    def values(self, fact: Fact, key: str, limit: int = 20) -> Counter[str]:
        """The commonest values, each with the number of articles that give it."""
        prefix = term(fact, key)
        counts = self._searcher.terms_with_prefix(FIELD, prefix, limit=limit)
        return Counter({found.removeprefix(prefix): count for found, count in counts})
