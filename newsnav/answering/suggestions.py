"""Questions worth asking, made from the frames of sentences that the listener has not heard.

A question is only made where the sentence's own words can be rearranged into one, so that it is grammatical.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from newsnav.answering.certainty import is_doubtful
from newsnav.english.words import PRONOUNS
from newsnav.index.records import Sentence
from newsnav.language.analysis import Argument, Frame, Parsed
from newsnav.language.frames import SPEECH
from newsnav.language.lexicon import NAMES, tokens
from newsnav.language.splitter import vocabulary

FEWEST = 2  # questions, below which general ones make up the number
SENTENCES = 30  # that are looked at
LONGEST_PHRASE = 4  # words
_EMPTY_VERBS = SPEECH | vocabulary("be have do go come get make take put give see include seem appear become use call")
_EMPTY_VERBS |= vocabulary("describe quote keep consider find leave bring set hold turn mean want need show")
_UNCLEAR = PRONOUNS | vocabulary(
    "i we you me us my our your who whom whose which that what there one some many most all both each other others "
    "another such same several few more no any own itself himself herself themselves something people and or"
)
_OFFICE = (
    r"(?:president|minister|secretary|director|manager|leader|chief|chair\w*|mayor|governor|senator|captain|coach|"
    r"spokes\w+|officer|professor|founder|owner|lawyer|attorney|judge|executive|councillor|commissioner|author|actor|"
    r"actress|singer|striker|engineer|researcher|teacher|editor|analyst|head|\w{4,}ist|\w{3,}ian)\b"
)
_COUNTED = re.compile(
    r"(?:about |some |around |nearly |more than |at least |up to )?"
    r"(?:\d[\d,]*|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve) "
    r"(?!other|more|times|(?:year|month|week|day|hour|minute)s)"
    r"((?:[a-z]+ )?(?:[a-z]+s|people|children))",
    re.IGNORECASE,
)


class _Clause(NamedTuple):
    """As the sentence has it: "The council | has | approved | the plan"."""

    subject: Argument
    auxiliary: str
    verb: str
    object: Argument | None


class Suggestion(NamedTuple):
    question: str
    sentence: Sentence  # that it was made from, and which answers it


def suggest(unheard: Sequence[Sentence], limit: int = 3) -> list[Suggestion]:
    """At most one from a sentence, and no two of the same form."""
    chosen: dict[str, Suggestion] = {}
    for sentence in _body(unheard):
        if question := next((q for q in _pointed(sentence) if _form(q) not in chosen), None):
            chosen[_form(question)] = Suggestion(question, sentence)
    return list(chosen.values())[:limit]


def _body(unheard: Sequence[Sentence]) -> list[Sentence]:
    return [sentence for sentence in unheard[:SENTENCES] if sentence.position and not sentence.parsed.boilerplate]


@lru_cache(2048)
def _general(sentence: Sentence) -> tuple[str, ...]:
    return tuple(f"What does it say about {subject}?" for subject in _new_subjects(sentence))


def _new_subjects(sentence: Sentence) -> Iterator[str]:
    """Names, and then things, that the headline has not brought up."""
    parsed, known = sentence.parsed, set(tokens(sentence.article.title))
    for entity in parsed.entities:
        plain = re.fullmatch(r"(?:the )?[A-Z][A-Za-z]+(?: [A-Z][a-z]+){0,2}", entity.text)
        if plain and entity.label in ("PERSON", "ORG", "GPE") and known.isdisjoint(tokens(entity.text)):
            definite = re.search(rf"\b[Tt]he {entity.text}\b", parsed.spoken) and entity.label != "PERSON"
            yield f"the {entity.text}" if definite and (entity.label == "ORG" or entity.text.isupper()) else entity.text
    for argument in (a for frame in parsed.frames for a in frame.arguments if a.role in ("agent", "patient")):
        if (thing := _definite(argument, parsed)) and thing.startswith("the ") and known.isdisjoint(tokens(thing)[1:]):
            yield thing


def _form(question: str) -> str:
    return "say" if question.endswith(" say?") else " ".join(question.split()[:2])


@lru_cache(2048)
def _pointed(sentence: Sentence) -> tuple[str, ...]:
    parsed = sentence.parsed
    clauses = ((frame, clause) for frame in parsed.frames if (clause := _clause(frame, parsed.spoken)))
    return (*(question for frame, clause in clauses for question in _ask(frame, clause, parsed)), *_who_is(parsed))


@lru_cache(2048)
def _open_ended(sentence: Sentence) -> tuple[str, ...]:
    """For stories that yield too few pointed ones."""
    parsed, questions = sentence.parsed, []
    for frame in parsed.frames:
        if frame.predicate in _EMPTY_VERBS or not frame.asserted or not (clause := _clause(frame, parsed.spoken, True)):
            continue
        subject = _definite(clause.subject, parsed)
        if subject and clause.subject.role == "patient":
            questions.append(f"What happened to {subject}?")
        elif subject and _is_past(frame, clause) and _is_named(clause.subject, parsed) and "patient" in _roles(frame):
            questions.append(f"What did {subject} do?")
        settings = (argument for argument in frame.arguments if _asking_for(argument, parsed) in ("When", "Where"))
        named = (a.text for a in settings if re.fullmatch(r"([Ii]n|[Oo]n|[Aa]t)( [A-Z][a-z]+| \d{4})+", a.text))
        dayless = (text for text in named if not text.endswith("day"))  # "on Sunday" would ask for that day's news
        questions += (f"What happened {text[0].lower()}{text[1:]}?" for text in dayless if _is_past(frame, clause))
    return tuple(questions)


def _roles(frame: Frame) -> dict[str, Argument]:
    return {argument.role: argument for argument in reversed(frame.arguments)}


def _is_past(frame: Frame, clause: _Clause) -> bool:
    return frame.asserted and clause.verb != frame.predicate and not clause.verb.endswith(("s", "ing"))


def _clause(frame: Frame, text: str, loose: bool = False) -> _Clause | None:
    """Only where subject, verb and object stand side by side, or if `loose` the first two."""
    roles = _roles(frame)
    for role, auxiliaries in (("agent", "will|has|have|had|"), ("patient", "will be|has been|have been|was|were")):
        if (subject := roles.get(role)) and (at := text.find(f"{subject.text} ")) >= 0:
            match = re.match(rf" (?:({auxiliaries}) )?([a-z]+)\b ?", text[at + len(subject.text) :])
            if not match or match[2][0] != frame.predicate[0] or (role == "patient" and not match[1]):
                continue
            rest = text[at + len(subject.text) + match.end() :]
            following = next((a for a in frame.arguments if rest.startswith(a.text)), None)
            if following and following.role == "patient" and role == "agent":
                return _Clause(subject, match[1] or "", match[2], following)
            complete = following.role in ("time", "place", "amount", "agent") if following else rest[:1] in ",."
            if loose or frame.predicate == "say" or (complete and (role == "patient" or "patient" not in roles)):
                return _Clause(subject, match[1] or "", match[2], None)
    return None


def _ask(frame: Frame, clause: _Clause, parsed: Parsed) -> Iterator[str]:
    subject, verb = _definite(clause.subject, parsed), frame.predicate
    if clause.verb in ("said", "says", "told") and subject:
        yield f"What did {subject} say?"
    future = clause.auxiliary.startswith("will") and not is_doubtful(parsed.spoken)
    if verb in _EMPTY_VERBS or not (future or _is_past(frame, clause)) or clause.verb.endswith("ing"):
        return
    thing = _definite(clause.object, parsed) if clause.object else ""
    stated = " ".join(filter(None, [clause.auxiliary, clause.verb, thing]))
    if thing is not None and (counted := _COUNTED.fullmatch(clause.subject.text)):
        yield f"How many {counted[1]} {stated}?"
    if thing and _is_named(clause.subject, parsed) and not (clause.object and re.match("an? ", clause.object.text)):
        yield f"Who {stated.replace('have ', 'has ', 1) if clause.auxiliary == 'have' else stated}?"
    if not subject:
        return
    if clause.subject.role == "patient":
        first, _, rest = clause.auxiliary.partition(" ")
        inverted = " ".join(filter(None, [first, subject, rest, clause.verb]))
    else:
        inverted = f"{'will' if future else 'did'} {subject} {verb}"
    if clause.object and (counted := _COUNTED.fullmatch(clause.object.text)):
        yield f"How many {counted[1]} {inverted}?"
    if thing is not None and not clause.auxiliary.endswith("been"):
        asking = filter(None, (_asking_for(argument, parsed) for argument in frame.arguments))
        yield from (f"{word} {inverted} {thing}".strip() + "?" for word in asking)
    objects = {e.label for e in parsed.entities if clause.object and e.text in clause.object.text}
    if clause.object and "MONEY" in objects and re.match(r"(\w+ ){0,2}[$£€]", clause.object.text):
        yield f"How much {inverted}?"
    elif clause.object and thing and "PERSON" not in objects and not re.search(_OFFICE, thing.lower()):
        yield f"What {inverted}?"


def _asking_for(argument: Argument, parsed: Parsed) -> str | None:
    labels = {entity.label for entity in parsed.entities if entity.text in argument.text}
    opening = argument.text.split()[0].lower()
    if argument.role == "cause" and opening in ("because", "due"):
        return "Why"
    if argument.role == "time" and "DATE" in labels and opening not in ("for", "since", "until", "over", "every"):
        return "When" if len(argument.text.split()) <= LONGEST_PHRASE else None
    if argument.role == "place" and labels & {"GPE", "LOC", "FAC"} and len(argument.text.split()) <= LONGEST_PHRASE:
        return "Where"
    return None


def _who_is(parsed: Parsed) -> Iterator[str]:
    """Of somebody whose office stands beside their name."""
    for entity in parsed.entities:
        if entity.label == "PERSON" and re.fullmatch(r"[A-Z][\w-]+( [A-Z][\w-]+){1,2}", entity.text):
            before, _, after = parsed.spoken.lower().partition(entity.text.lower())
            if re.search(rf"\b{_OFFICE},? $", before[-24:]) or re.match(rf", (?:[\w'’-]+ ){{0,3}}{_OFFICE}", after):
                yield f"Who is {entity.text}?"


def _is_named(argument: Argument, parsed: Parsed) -> bool:
    return any(e.label in ("PERSON", "ORG") and argument.text.endswith(e.text) for e in parsed.entities)


def _definite(argument: Argument, parsed: Parsed) -> str | None:
    """A short phrase that is clear out of context, as it is written inside a sentence: "A storm" is "the storm"."""
    text = argument.text
    for entity in parsed.entities:
        if entity.label == "PERSON" and text.endswith(entity.text) and " of " not in text and " and " not in text:
            text = entity.text
    words = text.split()
    plain = re.fullmatch(r"[^\W\d]+(?:(?:[ -]|['’]s )[^\W\d]+)*", text)
    if not plain or len(words) > LONGEST_PHRASE or not _UNCLEAR.isdisjoint(tokens(text)):
        return None
    if not tokens(words[-1])[-1].startswith(argument.head[:3]):
        return None  # it runs on past its noun
    if words[0].lower() in ("a", "an", "the"):
        return " ".join(["the", *words[1:]])
    if any(entity.label in NAMES and entity.text.split()[0] == words[0] for entity in parsed.entities):
        return text
    plural = argument.head == "police" or (text.endswith("s") and words[-1].lower() != argument.head)
    if parsed.spoken.startswith(text) and text[1:].islower() and plural:
        return text.lower()  # "Officials"
    return text if text.islower() and plural and (len(words) > 1 or argument.role == "agent") else None
