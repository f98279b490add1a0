"""Predicate-argument frames, and whether a sentence states each as fact."""

from collections.abc import Sequence
from operator import attrgetter

from newsnav.language.analysis import Argument, Frame
from newsnav.language.roles import Role, is_predicate, roles
from newsnav.language.splitter import vocabulary
from newsnav.language.syntax import Word

SPEECH = vocabulary(
    "say tell add write ask explain note state claim argue insist report announce warn tweet recall continue reply "
    "suggest allege admit acknowledge declare testify believe think"
)
_DENIALS = vocabulary("no not never neither nor none nobody nothing hardly scarcely without")
_HEDGES = vocabulary(
    "allegedly reportedly apparently supposedly purportedly possibly probably perhaps maybe likely unlikely "
    "presumably falsely wrongly almost nearly accord if unless whether"
)
_START = attrgetter("start")
_FACTIVE = vocabulary("manage begin start continue keep help force stop finish")  # "managed to win" means "won"
_AS_FACT = vocabulary("after by since while despite before")  # "after winning" means "won"


def frames(text: str, words: Sequence[Word], quoted: Sequence[range] = ()) -> tuple[Frame, ...]:
    """`quoted` holds the offsets of `text` that are inside quotation marks."""
    asked = "?" in text[-3:]
    found = []
    for word in words:
        if is_predicate(word) and (of_verb := roles(word)):
            predicate, stated = word.lemma, _is_stated(word)
        elif word.dep == "appos" and word.head:  # "Lindqvist, the captain" says that she is the captain
            of_verb = [Role("agent", word.head, word.head), Role("attribute", word, word)]
            predicate, stated = "be", not _is_reported(word)
        else:
            continue
        arguments = tuple(_argument(text, role, word) for role in of_verb)
        found.append(Frame(predicate, arguments, stated and not asked and not any(word.start in q for q in quoted)))
    return tuple(found)


def _argument(text: str, role: Role, predicate: Word) -> Argument:
    """Its phrase stops short of its own predicate: "the man" in "the man who fled"."""
    words = [role.top]
    for word in words:
        words += [child for child in word.children if child is not predicate]
    if role.top.start < predicate.start:
        words = [word for word in words if word.start < predicate.start]
    words = [word for word in words if word.dep != "punct" and word.dep != "cc"] or [role.top]
    first, last = min(words, key=_START), max(words, key=_START)
    return Argument(role.name, role.head.lemma, text[first.start : last.end])


def _is_stated(verb: Word) -> bool:
    """Neither the verb nor any clause that governs it is denied, guessed, wished or merely reported."""
    word = verb
    while not _is_qualified(word):
        head = word.head
        if head is None or word.dep in ("relcl", "acl", "amod"):
            content = word.dep == "acl" and word.child("mark")  # "claims that he lied"
            return not (content or _is_infinitive(word) or _is_reported(word))
        if word.dep == "conj" and word.child("nsubj", "nsubjpass") and not head.head:
            return True  # a main clause of its own
        if word.dep in ("ccomp", "xcomp", "csubj", "oprd") and head.lemma not in _FACTIVE:
            return False
        if (word.dep == "advcl" and _is_infinitive(word)) or (word.dep == "pcomp" and head.lemma not in _AS_FACT):
            return False
        word = head
    return False


def _is_reported(aside: Word) -> bool:
    """A denial or a modal above it leaves an aside standing, but a claim or a condition takes it in."""
    word = aside.head
    while word:
        if word.dep == "ccomp" or any(child.lemma in _HEDGES for child in word.children):
            return True
        word = word.head
    return False


def _is_infinitive(verb: Word) -> bool:
    return any(child.tag == "TO" for child in verb.children)


def _is_qualified(word: Word) -> bool:
    for child in word.children:
        if child.dep == "neg" or child.tag == "MD" or child.lemma in _HEDGES:
            return True
        if child.lemma in _DENIALS and child.dep != "prep":
            return True
        if child.dep in ("nsubj", "nsubjpass", "dobj", "attr") and any(w.lemma in _DENIALS for w in child.children):
            return True
        if child.lemma in SPEECH and (
            child.dep == "parataxis" or (child.dep == "advcl" and not child.child("ccomp", "dobj"))
        ):
            return True  # "The fire, police said, began at noon"
    return False
