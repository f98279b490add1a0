"""Put the name for "he" or "she", where the sentence before leaves no doubt.

Any other pronoun stays, since the nearest name is too often the wrong one: "Ana accused him. He denied it."
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from newsnav.english.claims import SPEECH
from newsnav.english.people import GENDER, Mention, People, may_be_a_person
from newsnav.language.syntax import Tree, Word


class Naming(NamedTuple):
    pronoun: Word
    name: str
    surname: Word  # where the name was last written

    def applied(self, text: str) -> str:
        name = f"{self.name}’s" if self.pronoun.dep == "poss" else self.name
        return text[: self.pronoun.start] + name + text[self.pronoun.end :]


def namings(trees: Sequence[Tree]) -> Iterator[Naming | None]:
    """One for each sentence of an article."""
    people = People(trees)
    before: tuple[Tree, Naming | None] | None = None
    for tree in trees:
        naming = _naming(tree, *before, people) if before else None
        yield naming
        if tree.own:  # a bare quotation keeps its speaker
            before = tree, naming


def _naming(tree: Tree, before: Tree, named_before: Naming | None, people: People) -> Naming | None:
    pronoun = next((word for word in tree.own if word.text.lower() in GENDER), None)
    if pronoun is None or not _can_be_replaced(pronoun, tree):
        return None
    gender, subject = GENDER[pronoun.text.lower()], _subject(before)
    mentions = people.mentions(before)
    if named_before and named_before.pronoun is subject:
        name, surname = named_before.name, named_before.surname
    elif mention := next((each for each in mentions if each.last is subject and people.knows(each.last)), None):
        name, surname = mention.name, mention.last
    else:
        return None
    here = people.mentions(tree)
    if not people.may_be(surname, gender) or any(each.last.text == surname.text for each in here):
        return None
    if _candidates([word for word in tree.own if word.start < pronoun.start], here, gender, people):
        return None
    rivals = [
        word
        for word in _candidates(before.own, mentions, gender, people)
        if word.text != surname.text and not _describes(word, subject)
    ]
    if subject and _speaks(subject) and _speaks(pronoun) and tree.quoted:
        # A quotation goes on with the same speaker, unless another person acts or is spoken to.
        rivals = [word for word in rivals if word.dep.startswith("nsubj") or word.head is subject.head]
    elif before.quoted and not _speaks(pronoun):
        return None  # the pronoun may stand for whoever the quotation is about
    others = (word for word in before.own if word.text.lower() in GENDER)
    if rivals or any(GENDER[word.text.lower()] != gender or word.dep in ("dobj", "pobj", "dative") for word in others):
        return None
    return Naming(pronoun, name, surname)


def _can_be_replaced(pronoun: Word, tree: Tree) -> bool:
    """It is "he" or "she", or the "His" or "Her" that opens a sentence."""
    if tree.text.startswith(("'", "’"), pronoun.end):
        return False
    return pronoun.text in ("he", "she", "He", "She") or (pronoun.dep == "poss" and pronoun.start == 0)


def _subject(tree: Tree) -> Word | None:
    """Its only speaker, or else the subject of its main verb."""
    found = [word for word in tree.own if _speaks(word)]
    if found and found[0].head and found[0].head.dep in ("relcl", "acl", "advcl"):
        return None  # the speaker is only in a side clause
    if len(found) > 1 and all(word.text.lower() in GENDER for word in found[1:]):
        del found[1:]
    found = found or [word for word in tree.own if word.dep.startswith("nsubj") and word.head and not word.head.head]
    return found[0] if len(found) == 1 and not found[0].child("conj") else None


def _candidates(words: Sequence[Word], mentions: Sequence[Mention], gender: str, people: People) -> list[Word]:
    """The words that a pronoun of this gender could stand for. The entity model takes some people for firms."""
    names = {mention.last for mention in mentions}
    return [
        word
        for word in words
        if (word in names and people.may_be(word, gender))
        or (word not in names and (may_be_a_person(word) or (word.tag == "NNP" and word.dep.startswith("nsubj"))))
    ]


def _describes(word: Word, subject: Word | None) -> bool:
    """As "captain" does in "Ana, the captain" and in "Ana is the captain"."""
    if subject is None or word is subject:
        return True
    if word.dep == "conj" and word.head:
        return _describes(word.head, subject)
    return (word.head is subject and word.dep in ("appos", "nmod")) or (
        word.dep == "attr" and word.head is subject.head
    )


def _speaks(word: Word) -> bool:
    return word.dep == "nsubj" and word.head is not None and word.head.lemma in SPEECH
