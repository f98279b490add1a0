"""Name the "he" of "he said", where the sentence before leaves no doubt.

Other pronouns stay: the nearest name is too often the wrong one, as in "Ana accused him. He denied it."
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from newsnav.language.frames import SPEECH
from newsnav.language.spoken import GENDER, Reading
from newsnav.language.syntax import Word


class Naming(NamedTuple):
    pronoun: Word
    name: str

    def applied(self, text: str) -> str:
        return text[: self.pronoun.start] + self.name + text[self.pronoun.end :]


def namings(readings: Sequence[Reading]) -> Iterator[Naming | None]:
    """One for each sentence of a report."""
    surnames = {name[-1].text for reading in readings for name in _names(reading.words, set())}
    speaker, genders = None, set[str]()  # of the sentence before
    for reading in readings:
        names = _names(reading.own, surnames)
        pronouns = [word for word in reading.own if word.text.lower() in GENDER]
        naming = None
        if speaker and pronouns and _speaks(first := pronouns[0]):
            rival = genders - {GENDER[first.text.lower()]} or (names and names[0][0].start < first.start)
            naming = None if rival else Naming(first, speaker)
        yield naming
        if any(word.dep != "punct" for word in reading.own):  # a bare quotation keeps its speaker
            people = {name[-1]: reading.text[name[0].start : name[-1].end] for name in names}
            speaker = _sole_speaker(reading, people | ({naming.pronoun: naming.name} if naming else {}))
            genders = {GENDER[word.text.lower()] for word in pronouns}


def _sole_speaker(reading: Reading, people: dict[Word, str]) -> str | None:
    """Who speaks, if nobody else is named, speaks or is spoken to."""
    speakers = [word for word in reading.own if _speaks(word)]
    if len(people) != 1 or speakers != list(people) or speakers[0].child("conj"):
        return None
    (word,) = speakers
    hearer = word.head and word.head.child("dobj", "dative")
    return None if hearer and hearer.tag in ("NN", "PRP") else people[word]


def _names(words: Sequence[Word], surnames: set[str]) -> list[list[Word]]:
    """A word that is a person's last name anywhere in the article is one wherever it stands."""
    names: list[list[Word]] = []
    for word in words:
        if word.entity == "PERSON" and not word.opens_entity and names:
            names[-1].append(word)
        elif word.entity == "PERSON" or (word.text in surnames and word.tag == "NNP"):
            names.append([word])
    return names


def _speaks(word: Word) -> bool:
    return word.dep == "nsubj" and word.head is not None and word.head.lemma in SPEECH
