"""Who did what to whom, when and where: a verb's arguments, read from the dependency tree."""

from collections.abc import Iterator
from typing import NamedTuple

from newsnav.english.vocabulary import vocabulary
from newsnav.language.syntax import Word

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
_RELATIVES = vocabulary("who whom which that where when")
_BY_RELATION = {
    "dobj": "patient",
    "pobj": "patient",  # of a participle that serves as a preposition: "including"
    "dative": "recipient",
    "attr": "attribute",
    "acomp": "attribute",
    "oprd": "attribute",
}
_BY_ADVERB = {
    word: role
    for role, words in {
        "time": "when now then today yesterday later early earlier soon recently previously currently presently ago "
        "already formerly initially originally eventually immediately subsequently afterwards once since before "
        "late overnight first often annually daily shortly",
        "place": "where here there abroad overseas home nearby worldwide nationwide outside inside elsewhere "
        "north south east west",
        "cause": "why",
        "manner": "how together alone well hard fast",
    }.items()
    for word in words.split()
}
_COMMENTS = vocabulary(
    "also however too though still just not so even only really actually simply reportedly allegedly apparently "
    "probably possibly likely additionally finally ultimately certainly clearly unfortunately especially "
    "particularly nearly merely generally usually similarly"
)
_BY_CONJUNCTION = {
    **dict.fromkeys(("when", "after", "before", "while", "until", "once", "as", "since"), "time"),
    **dict.fromkeys(("because", "so", "to"), "cause"),
    "where": "place",
    "if": "if",
    "unless": "unless",
}
_SETTINGS = ("time", "place")
_OF_TIME = vocabulary("after before during until till since following")
_OF_PLACE = vocabulary("in at near inside outside across throughout around off on within along")
_SUBJECT_CONTROL = vocabulary("promise use take spend")  # "She took a taxi to get there": she gets there


class Role(NamedTuple):
    name: str
    head: Word
    top: Word  # the phrase is this word's subtree: the preposition, where there is one


def is_predicate(word: Word) -> bool:
    """A verb, by its tag or, as the tagger often errs in headlines, by its dependents."""
    if word.tag.startswith("VB"):
        return word.dep not in ("aux", "auxpass") and word.lemma != "accord"
    return word.tag.startswith(("NN", "JJ")) and word.child(*SUBJECTS, "dobj", "auxpass", "agent") is not None


def roles(verb: Word) -> list[Role]:
    found = _written(verb)
    if verb.dep == "relcl" and verb.head:
        found = _with_antecedent(verb, verb.head, found)
    if not verb.child(*SUBJECTS, "expl") and (subject := subject_of(verb)):
        found.insert(0, Role("patient" if _is_passive(verb) else "agent", subject, subject))
    if (partner := verb.child("conj")) and not any(role.head.start > verb.start for role in found):
        found += (role for role in _written(partner) if role.head.start > partner.start)  # "found and freed him"
    for setting in _settings_nearby(verb, found):
        if all(role.name != setting.name for role in found):
            found.append(setting)
    return [each for role in found for each in _with_partners(role)]


def _with_partners(role: Role) -> list[Role]:
    """A role for each noun that the phrase joins or renames: "Ana and Bo", or "Ana, the captain"."""
    found = [role]
    for each in found:
        if each.head.tag.startswith(("NN", "CD")) and role.name not in _SETTINGS and len(found) < 8:
            partners = (child for child in each.head.children if child.dep in ("conj", "appos"))
            found += (role._replace(head=partner) for partner in partners if not partner.tag.startswith("VB"))
    return found


def subject_of(verb: Word) -> Word | None:
    """Its own, or the one that it is understood to have."""
    word: Word | None = verb
    while word:
        head = word.head
        if subject := word.child(*SUBJECTS):
            return head if word.dep == "relcl" and subject.lemma in _RELATIVES else subject
        if head is None or word.dep in ("relcl", "acl", "amod"):
            return head
        if word.dep == "xcomp" and head.lemma not in _SUBJECT_CONTROL and (controller := head.child("dobj")):
            return controller  # "They asked him to leave"
        if word.dep not in ("conj", "xcomp", "advcl", "pcomp", "prep", "acomp", "ccomp", "oprd", "dep", "agent"):
            return None
        if word.dep == "prep" and word is verb:  # "six people, including a child"
            return head
        if word.dep == "prep" and head.tag.startswith("NN"):  # "their plan for leaving"
            return head.child("poss") or (subject_of(head.head) if head.head and head.dep == "dobj" else None)
        if word.dep == "prep" and word.lemma in ("of", "for", "from", "with") and (blamed := head.child("dobj")):
            return blamed  # "They accused him of lying"
        word = head
    return None


def _is_passive(verb: Word) -> bool:
    if verb.child("auxpass", "agent"):
        return True
    if verb.tag != "VBN" or verb.child("aux", "dobj"):
        return False
    return _is_passive(verb.head) if verb.dep == "conj" and verb.head else not verb.child("nsubj")


def _written(word: Word) -> list[Role]:
    return [role for child in word.children if (role := _role(word, child))]


def _role(verb: Word, child: Word) -> Role | None:
    match child.dep:
        case "nsubj" | "csubj":
            name = "agent"
        case "nsubjpass" | "csubjpass":
            name = "patient"
        case "agent" | "prep" | "dative" if inner := _object_of(child):
            return None if child.lemma == "accord" else Role(_prepositional(child, inner), inner, child)
        case "ccomp" | "xcomp":
            name = "attribute" if verb.child("dobj", "nsubjpass") or verb.lemma == "be" else "patient"
        case "npadvmod":
            name = "time" if child.entity in ("DATE", "TIME") or child.tag == "NNP" else "amount"
        case "advmod":
            manner = (child.lemma.endswith("ly") or child.start > verb.start) and child.lemma not in _COMMENTS
            name = _BY_ADVERB.get(child.lemma, "manner" if manner else "")
        case "advcl":
            marks = (word.lemma for word in child.children if word.dep in ("mark", "advmod", "aux"))
            name = next((_BY_CONJUNCTION[mark] for mark in marks if mark in _BY_CONJUNCTION), "")
        case relation:
            name = _BY_RELATION.get(relation, "")
    return Role(name, child, child) if name else None


def _object_of(preposition: Word) -> Word | None:
    inner = preposition.child("pobj") or preposition.child("pcomp", "prep")
    while inner and inner.tag == "IN" and (deeper := inner.child("pobj", "pcomp", "prep")):  # "out of the house"
        inner = deeper
    return inner


def _prepositional(preposition: Word, inner: Word) -> str:
    if preposition.dep != "prep":
        return "agent" if preposition.dep == "agent" else "recipient"
    if inner.entity in ("DATE", "TIME") or preposition.lemma in _OF_TIME:
        return "time"
    if preposition.lemma in ("because", "due"):
        return "cause"
    if inner.entity in ("MONEY", "PERCENT", "QUANTITY"):
        return "amount"
    located = inner.entity in ("GPE", "LOC", "FAC") or (preposition.lemma != "on" and inner.tag.startswith("NN"))
    return "place" if preposition.lemma in _OF_PLACE and located else preposition.text.lower()


def _with_antecedent(verb: Word, noun: Word, found: list[Role]) -> list[Role]:
    """In a relative clause the noun takes the pronoun's role, or else the role that is left open."""
    for n, role in enumerate(found):
        if role.head.lemma in _RELATIVES and role.head.start < verb.start:
            return [*found[:n], Role(role.name, noun, noun), *found[n + 1 :]]
    if verb.child("nsubj") and not verb.child("dobj", "ccomp", "xcomp", "attr", "acomp"):
        return [*found, Role("patient", noun, noun)]  # "the car he stole"
    return found


def _settings_nearby(verb: Word, found: list[Role]) -> Iterator[Role]:
    """Times and places that the tree hangs on an object or a neighbouring clause, and that hold for this verb too."""
    nearby = [
        role
        for other in found
        if other.head.start > verb.start
        for role in _written(other.head)
        if other.head.dep in ("dobj", "pobj", "xcomp") and role.top.dep in ("prep", "npadvmod")
    ]
    if verb.dep in ("advcl", "conj", "xcomp") and verb.head:
        nearby += (role for role in _written(verb.head) if role.top.dep != "advcl" and role.head.start < verb.start)
    return (role for role in nearby if role.name in _SETTINGS)
