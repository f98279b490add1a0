"""What a word of an English sentence stands for: a surname for a title, "he" for a name, a capital for its country.

These are guesses that help to match a question. They are never spoken.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from newsnav.english.places import country
from newsnav.english.questions import VOICING
from newsnav.language.analysis import Parsed

_TITLE = re.compile(r"(?:[A-Z][\w.’'-]* ){0,3}(?:[A-Z][\w.’'-]*|[a-z]{4,}(?:man|person|er|or|ent|ist|ary|ief|ach)) $")
_APPOSITION = re.compile(r", ((?:the|an?|[A-Z]\w+['’]s|[a-z]+ of) [^,.;“”\"]{3,45})[,.]")
_PRONOUN = re.compile(r"\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er|[Hh]im)\b")
_QUOTED = re.compile(r"“[^”]*”|\"[^\"]*\"")
_POSSESSIVE = re.compile(r"['’]s?$")
_OFFICES = {"Gov.": "governor", "Sen.": "senator", "Rep.": "representative", "Gen.": "general", "Dr.": "doctor"}
_PLACES = frozenset({"GPE", "NORP", "ORG", "FAC", "LOC"})


class Alias(NamedTuple):
    word: str  # as the spoken sentence has it; empty for the speaker of a bare quotation
    others: tuple[str, ...]  # a person's full name comes first
    is_person: bool


def aliases(sentences: Sequence[Parsed]) -> list[list[Alias]]:
    """For each sentence of an article, its people in order and then its offices and countries."""
    people, found = people_in(sentences), []
    subject: Alias | None = None  # whom the last sentence was about, if that was a named person
    for sentence in sentences:
        own = _QUOTED.sub("", sentence.spoken)
        words = re.findall(r"[\w-]+", own)
        named = [Alias(word, people[word], True) for word in dict.fromkeys(words) if word in people]
        pronoun = _PRONOUN.search(own)
        if subject and pronoun and not (named and own.find(named[0].word) < pronoun.start()):
            named.insert(0, subject._replace(word=pronoun[0]))
        elif subject and not words:
            named.append(subject._replace(word=""))
        if not sentence.boilerplate and words:
            subject = _subject(sentence, named, subject)
        offices = [Alias(short, (office,), False) for short, office in _OFFICES.items() if f"{short} " in own]
        found.append([*named, *offices, *_countries(sentence)])
    return found


def speakers_of(sentence: Parsed) -> list[str]:
    """Who speaks in it. In "Brook's lawyer said" that is not Brook, but in "Russia's envoy said" it is Russia."""
    agents = (a for f in sentence.frames if f.predicate in VOICING for a in f.arguments if a.role == "agent")
    owners = [_POSSESSIVE.sub("", entity.text) for entity in sentence.entities if entity.label == "PERSON"]
    owned = re.compile("|".join(rf"{re.escape(owner)}['’]s?|\bfor {re.escape(owner)}" for owner in owners) or "$^")
    return [owned.sub("", agent.text.partition(", who")[0]) for agent in agents]


def _subject(sentence: Parsed, named: Sequence[Alias], before: Alias | None) -> Alias | None:
    """Its speaker, or else the first person in it. A speaker who is no known person leaves the next "he" unknown."""
    if speakers := re.findall(r"[\w-]+", " ".join(speakers_of(sentence))):
        return next((alias for alias in named if alias.word in speakers), None)
    return next((alias for alias in named if not re.search(rf"{alias.word}['’]s", sentence.spoken)), before)


def people_in(sentences: Sequence[Parsed]) -> dict[str, tuple[str, ...]]:
    """By surname: the fullest name, and the title and description beside it."""
    people: dict[str, tuple[str, ...]] = {}
    for sentence in sentences:
        for entity in sentence.entities:
            name = _POSSESSIVE.sub("", entity.text)
            if entity.label == "PERSON" and name and len(people.get(surname := name.split()[-1], ())) < 2:
                before, _, after = sentence.text.partition(name)
                title, apposition = _TITLE.search(before[-60:]), _APPOSITION.match(after)
                described = filter(None, [title and title[0].strip(), apposition and apposition[1]])
                if name != surname or apposition or surname in people:
                    people[surname] = (max(name, *people.get(surname, ("",))[:1], key=len), *described)
    return people


def _countries(sentence: Parsed) -> Iterator[Alias]:
    for entity in sentence.entities:
        if entity.label in _PLACES and (place := country(_POSSESSIVE.sub("", entity.text))):
            yield Alias(entity.text, place.forms, False)
