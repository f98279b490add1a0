"""The people that an English article names, and the nouns that may stand for somebody else."""

from collections.abc import Sequence
from typing import NamedTuple

from newsnav.english.vocabulary import vocabulary
from newsnav.language.syntax import Tree, Word

GENDER = {"he": "m", "him": "m", "his": "m", "himself": "m", "she": "f", "her": "f", "herself": "f"}
_MALE = vocabulary(
    "mr sir lord king prince pope chairman spokesman congressman aaron adam alan andrew anthony barack ben benjamin "
    "bernie bill bob boris brian charles chuck dan daniel david donald edward eric frank gary george greg henry jack "
    "james jason jeff jim joe john jonathan joseph josh kevin larry mark martin matt matthew michael mike mitch "
    "mohammed patrick paul peter richard robert roger ron scott stephen steve steven ted thomas tim tom tony vladimir "
    "william"
)
_FEMALE = vocabulary(
    "mrs ms miss dame lady queen princess chairwoman spokeswoman congresswoman alice amanda amy angela ann anna anne "
    "barbara betsy carol caroline catherine christine claire deborah diana elizabeth emily emma hannah helen hillary "
    "jane janet jennifer jessica jill julia julie kamala karen kate katherine katie laura lauren linda lisa margaret "
    "maria mary megan melissa michelle nancy nicole patricia rachel rebecca ruth sara sarah stephanie susan theresa"
)
_TITLES = vocabulary("mr mrs ms dr sen rep gov president senator governor mayor judge professor")
_PERSON_NOUNS = vocabulary(
    "boy girl child baby son wife husband dad mom mum aunt uncle niece nephew cousin friend colleague ally aide rival "
    "person individual victim suspect witness judge justice official attorney counsel chief boss head coach captain "
    "guard cop nurse pilot priest bishop pope king queen prince princess secretary deputy candidate nominee employee "
    "executive detective representative democrat republican host guest star teen youth source critic expert analyst "
    "architect chef veteran native old someone somebody anyone one chair general colonel diplomat principal athlete"
)
_PERSON_ENDINGS = ("er", "or", "ist", "ian", "man", "dent", "gent", "ient", "nent", "ant", "person", "ess")
_NOT_PEOPLE = vocabulary(
    "order number letter paper newspaper matter water power center quarter summer winter year murder border answer "
    "career offer cancer computer dinner disaster weather chapter error favor behavior floor door sector "
    "factor list incident accident plant restaurant grant warrant business process progress press address access"
)


class Mention(NamedTuple):
    """A person's name, as a sentence gives it."""

    last: Word
    start: int
    name: str


class People:
    """Who an article names. A surname counts wherever it stands, because the entity model misses many of them."""

    def __init__(self, trees: Sequence[Tree]) -> None:
        self._genders: dict[str, set[str]] = {}  # by surname; a couple gives both
        for tree in trees:
            for before, word in zip(tree.words, tree.words[1:], strict=False):
                label = before.text.lower().rstrip(".")
                in_full = word.entity == "PERSON" and not word.opens_entity
                if word.tag == "NNP" and word.dep != "compound" and (in_full or label in _TITLES):
                    labels = {label, *(child.lemma for child in word.children if child.dep == "compound")}
                    genders = self._genders.setdefault(word.text, set())
                    genders.update(gender for gender, known in (("m", _MALE), ("f", _FEMALE)) if labels & known)

    def knows(self, word: Word) -> bool:
        """The article gives this surname with a first name or a title."""
        return word.text in self._genders

    def may_be(self, word: Word, gender: str) -> bool:
        genders = self._genders.get(word.text)
        return not genders or gender in genders

    def mentions(self, tree: Tree) -> list[Mention]:
        """The names outside quotations."""
        names: list[list[Word]] = []
        for word in tree.own:
            if word.tag == "POS" or not (word.entity == "PERSON" or self.knows(word)):
                continue
            if names and word.start - names[-1][-1].end <= 1:
                names[-1].append(word)
            else:
                names.append([word])
        return [Mention(name[-1], name[0].start, tree.text[name[0].start : name[-1].end]) for name in names]


def may_be_a_person(word: Word) -> bool:
    """A singular noun such as "lawyer". It errs towards yes."""
    noun = word.text.lower()
    is_noun = word.tag in ("NN", "NNP") and word.dep != "compound"
    return is_noun and (noun in _PERSON_NOUNS or (noun.endswith(_PERSON_ENDINGS) and noun not in _NOT_PEOPLE))
