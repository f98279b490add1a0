"""Whether an English clause is stated as fact, or is denied, guessed or somebody's claim."""

from newsnav.english.vocabulary import vocabulary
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
_FACTIVE = vocabulary("manage begin start continue keep help force stop finish")  # "managed to win" means "won"
_AS_FACT = vocabulary("after by since while despite before")  # "after winning" means "won"


def is_stated(verb: Word) -> bool:
    """Neither the verb nor any clause that governs it is denied, guessed, wished or merely reported."""
    word = verb
    while not _is_qualified(word):
        head = word.head
        if head is None or word.dep in ("relcl", "acl", "amod"):
            content = word.dep == "acl" and word.child("mark")  # "claims that he lied"
            return not (content or _is_infinitive(word) or is_reported(word))
        if word.dep == "conj" and word.child("nsubj", "nsubjpass") and not head.head:
            return True  # a main clause of its own
        if word.dep in ("ccomp", "xcomp", "csubj", "oprd") and head.lemma not in _FACTIVE:
            return False
        if (word.dep == "advcl" and _is_infinitive(word)) or (word.dep == "pcomp" and head.lemma not in _AS_FACT):
            return False
        word = head
    return False


def is_reported(aside: Word) -> bool:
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
