"""The words beside a term that say what it is: "qualified immunity, a doctrine that shields officers from suits".

These wordings are looser than those of `definitions.py`, so they are tried only on a term that was asked about.
"""

import re
from collections.abc import Iterator

from newsnav.english.definitions import CLASSES, THINGS
from newsnav.english.descriptions import KINDS, Description
from newsnav.english.leaning import SUMMING_UP
from newsnav.english.vocabulary import vocabulary
from newsnav.english.words import FUNCTION_WORDS
from newsnav.language.analysis import Parsed

FEWEST_WORDS = 5  # of a gloss that names no kind of thing

_KIND = re.compile(rf"{CLASSES}|{THINGS}|tool|rule|policy|statute|provision|holiday|theory|slogan|scheme|fund")
_COMMENT = SUMMING_UP | vocabulary("sign step decision blow priority mistake view position stance demand fact thing")
_CLOSING = r"[,.]?[”\"’']?,?"
# A clause ends at a stop or a dash, or at a comma that neither lists things nor follows an adjective.
_CLAUSE = r"(?:[^,;:—–()]|,(?=\d| [\w-]+(?: [\w-]+)?,? (?:and|or) ))+"
_APPOSITION = re.compile(
    rf"{_CLOSING}(?P<dash> ?[—–(] ?| -+ )?(?:(?<=[,”\"]) |(?(dash)|(?!)))(?P<text>(?:an?|the) {_CLAUSE})"
)
_COPULA = re.compile(rf"[”\"’']? (?P<verb>is|are) (?P<text>(?:an?|the) {_CLAUSE})")
_RELATIVE = re.compile(
    rf"(?: ?,[”\"’']? |[”\"’']?,? ?[—–] ?|[”\"’'], )which (?P<text>(?:\w+ly )?(?P<verb>[a-z]+) {_CLAUSE})"
)
_WHEREBY = re.compile(
    rf"{_CLOSING} ?,? (?P<text>(?:(?:in|by|under) which|which (?:\w+ ){{1,2}}says? (?:is|means)) {_CLAUSE})"
)
_PROVIDES = re.compile(rf" (?P<text>(?:prohibits|bans|bars|forbids|requires|protects|shields|allows) {_CLAUSE})")
_OF_A_LAW = re.compile(r" of the (?:[A-Z\d]\w+ ){1,5}Act(?: of \d{4})?")
_LABEL = re.compile(r"[”\"] [a-z]+(?=,)")  # a quoted term names the noun that follows it: the “clean air” push
_MEANS = r"(?:means|refers to|involves|describes(?= an? | the process | the practice ))"
_MEANING = re.compile(rf"[”\"’']? (?P<text>(?:\w+ly )?{_MEANS} (?!that|something|different){_CLAUSE})")
_NAMING = re.compile(
    r"(?<![\w-])(?P<words>(?:[a-z][\w-]* ){0,3}[a-z-]+),? (?:(?:called|named|known as) (?:the )?)?[“\"]?$"
)
_PARTICULAR = re.compile(r"\b(?:[Tt]he|[Tt]his|[Tt]hat|[Hh]is|[Hh]er|[Ii]ts|[Tt]heir|\w+[’']s) (?:[a-z-]+ )?[“\"]?$")
_NARROWING = re.compile(r" (?:that|which|who|where|of|for|used|meant|designed|\w+ed (?:to|by|in)) ")
_RESTRICTIVE = re.compile(r" (?:that|which|where) ")
_SOMEBODY = re.compile(r"\b(?:he|she|his|her|we|our)\b|^\w+ (?:they|it|you)\b")
_NO_ACCOUNT = vocabulary("is was has does comes remains appears seems says continues")  # verbs that explain nothing
_NOT_BY_ITSELF = re.compile(r"\b(?:of|for|in|on|to|with|and|or|by|from|about) (?:an? |the )?[“\"]?$")


def glosses(term: str, sentence: Parsed) -> Iterator[tuple[str, Description]]:
    """The term as the sentence writes it, with each thing that the sentence says it is."""
    text = sentence.spoken
    for found in re.finditer(rf"(?<![\w-]){re.escape(term.removesuffix('s'))}s?(?![\w-])", text, re.IGNORECASE):
        before, after, written = text[: found.start()], text[found.end() :], found[0]
        is_name = not written.islower() and bool(before)
        if law := _OF_A_LAW.match(after):
            after = after[law.end() :]
        if not before and (found_rule := _PROVIDES.match(after)):
            yield from ((_as_said(written, before, sentence), each) for each in _clause(found_rule["text"]))
        if label := _LABEL.match(after):
            after = after[label.end() :]
        if is_name or label or not _PARTICULAR.search(before):  # "the subpoena" is only one case of the thing
            said = _as_said(written, before, sentence)
            found_after = _after(written, before, after, sentence, is_name=is_name)
            yield from ((said, each) for each in found_after if _is_complete(each.text, after))
        if is_name and (kind := _kind_before(before)) and not after[1:2].isupper():
            yield written, kind


def says_what_it_means(term: str, text: str) -> bool:
    """Its first word is there in some form, and then "means": "to defund means" for "defunding the police"."""
    stem = re.escape(term.split()[0].removesuffix("ing").removesuffix("s"))
    return bool(re.search(rf"\b{stem}\w*(?: the \w+)?[”\"’']? (?:\w+ly )?(?:means|refers to) ", text, re.IGNORECASE))


def _as_said(written: str, before: str, sentence: Parsed) -> str:
    """With its "the", and without a capital that only starts the sentence."""
    if before.lower().endswith(" the ") or before.lower() == "the ":
        return f"the {written}"
    is_name = any(written in entity.text for entity in sentence.entities) or written[1:] != written[1:].lower()
    return written if before or is_name else written.lower()


def _is_complete(gloss: str, after: str) -> bool:
    """It leads up to no colon, and speaks of nobody whom only its sentence names."""
    return f"{gloss}:" not in after and not _SOMEBODY.search(gloss)


def _after(term: str, before: str, after: str, sentence: Parsed, *, is_name: bool) -> Iterator[Description]:
    heads, found = _said_to_be(term, sentence), _APPOSITION.match(after)
    gloss = found and _noun_phrase(found["text"], heads, sure=bool(found["dash"]))
    if gloss and (is_name or gloss.role or _RESTRICTIVE.search(gloss.text)):
        yield gloss
    is_subject = not _NOT_BY_ITSELF.search(before)
    found = _COPULA.match(after) if is_subject else None
    if found and (gloss := _noun_phrase(found["text"], heads, sure=False)) and gloss.role:
        yield gloss._replace(form="copula", predicate=f"{found['verb']} {gloss.text}")
    if found := _WHEREBY.match(after):
        yield Description(found["text"].rstrip(" ."), "clause", "")
    if (found := _RELATIVE.match(after)) and _is_a_present_verb(found["verb"], sentence):
        yield from _clause(found["text"])
    if is_subject and (found := _MEANING.match(after)):
        yield from _clause(found["text"])


def _is_a_present_verb(word: str, sentence: Parsed) -> bool:
    """Unlike "courts" in "which courts have upheld"."""
    lemmas = {word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y"} - {word}
    return word not in _NO_ACCOUNT and any(frame.predicate in lemmas for frame in sentence.frames)


def _said_to_be(term: str, sentence: Parsed) -> list[str]:
    """The head words of what the parser takes the term to be."""
    last = term.split()[-1].lower()
    equations = (frame.arguments for frame in sentence.frames if frame.predicate == "be")
    about = (each for each in equations if any(a.role == "agent" and a.text.lower().endswith(last) for a in each))
    return [argument.head for each in about for argument in each if argument.role == "attribute"]


def _noun_phrase(text: str, heads: list[str], *, sure: bool) -> Description | None:
    """It must name a kind of thing, or else go on to say which one. "A rare move" does neither."""
    text = text.rstrip(" .")
    narrowing = _NARROWING.search(text)
    head = text[: narrowing.start() if narrowing else None].split()[-1].lower()
    if head in _COMMENT - {"term", "phrase"} or not (sure or any(each in text.lower() for each in heads)):
        return None
    kind = head if _is_a_kind(head) else ""
    is_full = narrowing is not None and len(text.split()) >= FEWEST_WORDS
    return Description(text, "apposition", kind) if is_full or (kind and len(text.split()) > 2) else None


def _clause(text: str) -> Iterator[Description]:
    if len((text := text.rstrip(" .")).split()) >= FEWEST_WORDS:
        yield Description(text, "clause", "", text)


def _kind_before(before: str) -> Description | None:
    """As in "its facial recognition software Lookout"."""
    words = found["words"].split() if (found := _NAMING.search(before)) else []
    words = words[max((n + 1 for n, word in enumerate(words) if word in FUNCTION_WORDS), default=0) :]
    return Description(" ".join(words), "title", words[-1]) if len(words) > 1 and _is_a_kind(words[-1]) else None


def _is_a_kind(word: str) -> bool:
    return word in KINDS or bool(_KIND.fullmatch(word))
