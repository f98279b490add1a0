"""Predicate-argument frames, and whether a sentence states each as fact."""

from collections.abc import Sequence
from operator import attrgetter

from newsnav.english.claims import is_reported, is_stated
from newsnav.english.roles import Role, is_predicate, roles
from newsnav.language.analysis import Argument, Frame
from newsnav.language.syntax import Word

_START = attrgetter("start")


def frames(text: str, words: Sequence[Word], quoted: Sequence[range] = ()) -> tuple[Frame, ...]:
    """`quoted` holds the offsets of `text` that are inside quotation marks."""
    asked = "?" in text[-3:]
    found = []
    for word in words:
        if is_predicate(word) and (of_verb := roles(word)):
            predicate, stated = word.lemma, is_stated(word)
        elif word.dep == "appos" and word.head:  # "Lindqvist, the captain" says that she is the captain
            of_verb = [Role("agent", word.head, word.head), Role("attribute", word, word)]
            predicate, stated = "be", not is_reported(word)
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
