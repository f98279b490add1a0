"""Whether an English sentence makes sense to somebody who has not heard the one before."""

import re

from newsnav.english.people import GENDER, may_be_a_person
from newsnav.english.roles import subject_of
from newsnav.english.vocabulary import vocabulary
from newsnav.language.syntax import Tree, Word

SHORTEST = 4  # words; a shorter sentence that names nothing is a comment on the one before

_LINK = re.compile(
    r"(?:(?:But|And)(?! for\b| yet\b| so\b),?(?: yet,?)?|Yet(?! another\b),?|(?:However|Meanwhile|Still|Also|Moreover"
    r"|Furthermore|Further|In addition|Additionally|Separately|Indeed|In fact|Nevertheless|Nonetheless|Plus|Of course"
    r"|In the meantime|At the same time|Even so|Finally"
    r"|Specifically|Significantly|Notably|On top of that),) (?=\S+ \S+ \S)"
)
_FOLLOWS_ON = re.compile(
    r"(?:for (?:example|instance|one|another|starters)|as (?:a result|such)|(?:by|in) (?:contrast|comparison)"
    r"|in (?:other words|response|turn|return|reply|short|any case)|on the (?:other hand|contrary)|after all|if so"
    r"|(?:even )?worse|second(?:ly)?|third(?:ly)?|again|rather|yes|no|well|sure|there|afterwards?|either way),"
    r"|(?:likewise|similarly|conversely|otherwise|consequently|therefore|thus|hence|or|nor|which|not (?:to mention|so)"
    r"|(?:since|until|by|back|even|only) then|(?:\w+ ){1,3}(?:hours?|days?|weeks?|months?|years?|minutes?) later)\b",
    re.IGNORECASE,
)
_PLURAL = vocabulary("they them their")
_POINTERS = vocabulary("it its this that these those such both neither others another instead then so")
_DEMONSTRATIVES = vocabulary("this that these those such")
_NOW = vocabulary("year month week weekend season summer winter spring autumn fall morning afternoon evening country")
_COMPARED = vocabulary("other others latter same rest pair two")  # after "the", these need what they are set against
SUMMING_UP = vocabulary(  # after "the", these stand for something that was told earlier
    "idea notion move comment remark reason result answer problem difference point exchange episode response reaction "
    "claim phrase term post tweet message figure number change shift trend goal aim effort argument suggestion"
)


def without_link(text: str) -> str:
    """Turn "But the vote failed" into "The vote failed"."""
    if not (link := _LINK.match(text)):
        return text
    rest = text[link.end() :]
    return rest if rest[1].isupper() else rest[0].upper() + rest[1:]  # an iPhone keeps its small letter


def points_back(tree: Tree) -> bool:
    """Its opening refers to something in the sentence before, or it is only a fragment."""
    skipped = link.end() if (link := _LINK.match(tree.text)) else 0
    words = [word for word in tree.words if word.start >= skipped and word.text[0].isalnum()]
    if not words or (tree.text.split()[0].islower() and tree.text[0].isalpha()):
        return True
    if len(words) < SHORTEST and not any(word.entity for word in words):
        return True
    first = words[0]
    if _FOLLOWS_ON.match(tree.text, first.start) or _is_pointer(first):
        return True
    if first not in tree.own and first.text.lower() in (*GENDER, *_PLURAL):
        return True
    verb = next((word for word in words if word.tag in ("VBD", "VBZ", "VBP", "MD")), words[-1])
    return any(_is_known_already(word) for word in words[:8] if word.start <= verb.start and word.text != "as")


def has_loose_pronoun(tree: Tree, named: Word | None) -> bool:
    """Outside its quotations it has a pronoun for somebody whom it does not name. `named` is spoken as a name."""
    for n, word in enumerate(tree.own):
        lower = word.text.lower()
        if (lower not in GENDER and lower not in _PLURAL) or word is named or _looks_ahead(word, tree):
            continue
        earlier = tree.own[:n]
        if word.dep in ("dobj", "pobj", "dative") and not lower.endswith("self") and (actor := _actor(word)):
            # In "Ana thanked her", she is somebody else.
            earlier = [other for other in earlier if other is not actor and other.head is not actor]
        fits = _may_be_singular if lower in GENDER else _may_be_plural
        if named not in earlier and not any(map(fits, earlier)):
            return True
    return False


def _actor(pronoun: Word) -> Word | None:
    """The subject of the verb whose object it is."""
    verb = pronoun.head
    while verb and not verb.tag.startswith("VB"):
        verb = verb.head
    return (subject_of(verb) if verb.dep in ("xcomp", "conj") else verb.child("nsubj")) if verb else None


def _may_be_singular(word: Word) -> bool:
    is_name = word.tag == "NNP" and word.entity not in ("DATE", "TIME", "GPE", "LOC", "NORP")
    return is_name or may_be_a_person(word)


def _may_be_plural(word: Word) -> bool:
    """A firm, a team or a crowd is "they" too."""
    is_actor = word.dep.startswith("nsubj") and word.tag != "PRP"
    return is_actor or word.tag in ("NNS", "NNPS") or word.entity == "ORG" or word.dep == "conj"


def _looks_ahead(pronoun: Word, tree: Tree) -> bool:
    """As in "In her speech, Lopez promised", where the main subject comes after an opening phrase."""
    if pronoun.dep != "poss" or tree.words[0].tag not in ("IN", "VBG", "VBN"):
        return False
    subject = next((word for word in tree.own if word.dep.startswith("nsubj")), None)
    fits = _may_be_singular if pronoun.text.lower() in GENDER else _may_be_plural
    return subject is not None and subject.start > pronoun.start and fits(subject)


def _is_pointer(first: Word) -> bool:
    lower, head = first.text.lower(), first.head
    if lower == "it" and head and head.lemma in ("be", "seem", "appear") and head.child("ccomp", "xcomp"):
        return False  # "It is unclear whether"
    if head and ((lower, head.lemma) == ("so", "far") or (lower == "this" and head.lemma in _NOW)):
        return False
    if lower in ("those", "both") and (first.child("relcl", "acl") or (head and head.tag.startswith("NNP"))):
        return False  # "Those who stayed"
    if lower == "instead" and head and head.lemma == "of":
        return False
    if first.dep == "prep" and (thing := first.child("pobj", "pcomp")) and thing.text in ("that", "this", "then"):
        return True  # "Before that"
    return lower in _POINTERS and first.dep != "preconj" and not (lower == "this" and first.entity in ("DATE", "TIME"))


def _is_known_already(word: Word) -> bool:
    """It heads a phrase such as "the other", "that ruling" or "the move"."""
    modifiers = (child for child in word.children if child.dep in ("det", "amod", "predet", "nummod"))
    before = {child.text.lower() for child in modifiers if child.start < word.start and child.tag != "IN"}
    if before & _DEMONSTRATIVES:
        return not ("this" in before and (word.lemma in _NOW or word.entity == "DATE"))
    if "the" not in before:
        return "another" in before or word.text == "another"
    if word.text in _COMPARED or before & {"other", "latter", "same"}:
        return not word.child("prep")
    explained = word.child("prep", "relcl", "compound") or (word.child("acl") and word.lemma not in ("idea", "notion"))
    return word.lemma in SUMMING_UP and not explained
