"""Questions that a sentence answers, made by rearranging its own words.

People ask about what they have heard of, so a question is about something in the headline or about a speaker whose
standing it gives. It is only made where the clause is whole, so that it is grammatical.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from newsnav.english.claims import SPEECH
from newsnav.english.questions import is_doubtful
from newsnav.english.vocabulary import vocabulary
from newsnav.english.words import FUNCTION_WORDS, PRONOUNS
from newsnav.language.analysis import Argument, Frame, Parsed
from newsnav.language.lexicon import NAMES, is_name, stems, tokens

People = Mapping[str, tuple[str, ...]]  # by surname: the full name, and any title or description
LONGEST_PHRASE, LONGEST_ANSWER = 4, 50  # words
ON_THE_SUBJECT = 2  # of the headline's words, which a sentence needs to be about the story as a whole
FEWEST_SAID = 7  # content words, for a sentence to tell what somebody said
_EMPTY_VERBS = SPEECH | vocabulary(
    "be have do go come get make take put give see include seem appear become use call describe quote keep consider "
    "find leave bring set hold turn mean want need show follow face remain"
)
_UNCLEAR = PRONOUNS | vocabulary(
    "i we you me us my our your who whom whose which that what there one some many most all both each other others "
    "another such same several few more no any own itself himself herself themselves something people and or"
)
_OFFICE = (
    r"(?:president|minister|secretary|director|manager|leader|chief|chair\w*|mayor|governor|gov\.|senator|sen\.|rep\.|"
    r"captain|coach|spokes\w+|professor|founder|owner|lawyer|attorney|general|judge|justice|executive|ceo|"
    r"councillor|commissioner|sheriff|speaker|ambassador|adviser|chancellor|author|actor|actress|singer|striker|"
    r"engineer|researcher|teacher|editor|analyst|economist|scientist|activist|head)"
)
_TITLE = re.compile(rf"(?:[A-Z][\w.’'-]* )*(?:[a-z]+ )?(?i:{_OFFICE})(?: of [A-Z]\w+)?(?: Dr\.?)?")
_PUBLIC_TITLE = re.compile(
    r"(?:President|Sen\.|Senator|Gov\.|Governor|Rep\.|Judge|Justice|Mayor|[A-Z]\w+ (?:Minister|Secretary))"
)
_OPENER = re.compile(r"^(?:The|But|And|Earlier|Later|Meanwhile|However|Yesterday|Today|On \w+day) ")
_BODIES = re.compile(
    r"(?:the )?(?:police|prosecutors|doctors|critics|campaigners|residents|"
    r"witnesses|investigators|(?:health )?officials|company|council|government|union|club|judge|white house)"
)
_SAYING, _SAID = vocabulary("say tell tweet"), r"(?:said|says|tweeted|told(?= [A-Z]| reporters| the [A-Z]))"
_EXPERT = re.compile(r"\b(?:professor|researcher|scientist|economist|epidemiologist|virologist|analyst|expert)\b")
_WHAT_EXPERTS_SAY = "What do experts say?"
_STOCK = {
    "How much will it cost?": re.compile(r"\b(?:will|would|expected to) cost (?:\w+ ){0,2}[$£€]"),
    "What caused it?": re.compile(r"\b(?:was|were|been) (?:\w+ly )?(?:caused|sparked|triggered) by\b"),
}
_DEATH = frozenset(stems("dies died dead death killed executed murder"))
_DESCRIBED = re.compile(rf", (?:an?|the) (?:[\w'’-]+ ){{0,4}}{_OFFICE}\b", re.IGNORECASE)
_COUNTED = re.compile(
    r"(?:about |some |around |nearly |more than |at least |up to )?"
    r"(?:\d[\d,]*|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve) "
    r"(?!other|more|separate|times|(?:year|month|week|day|hour|minute)s)"
    r"((?:[a-z]+ )?(?:[a-z]+s|people|children))",
    re.IGNORECASE,
)
_MONEY = re.compile(r"(?:\w+ ){0,2}[$£€][\d.,]+(?: ?(?:million|billion|trillion|m|bn))?")
_PAYING = vocabulary("cost pay raise spend earn lose receive borrow donate")
_NO_OBJECT = vocabulary("die resign apologize apologise arrive perform retire reopen collapse sink vanish disappear")
_BEFALLING = vocabulary("kill injure wound arrest charge rescue evacuate hospitalize die destroy damage cancel")


class _Clause(NamedTuple):
    """As the sentence has it: "The council | has | approved | the plan"."""

    subject: Argument
    auxiliary: str
    verb: str
    object: Argument | None


def questions_for(sentence: Parsed, headline: str, people: People) -> Iterator[str]:
    """The most pointed first."""
    if len(sentence.spoken.split()) > LONGEST_ANSWER:
        return
    known = frozenset(stems(" ".join(word for word in tokens(headline) if word not in FUNCTION_WORDS)))
    for frame in sentence.frames:
        if clause := _clause(frame, sentence.spoken):
            yield from _of_an_event(frame, clause, sentence, known)
    yield from _of_a_person(sentence, known)
    if len(known.intersection(stems(sentence.spoken))) >= ON_THE_SUBJECT:
        yield from _of_the_story(sentence.spoken)
    yield from _of_a_speaker(sentence, known, people)


def form_of(question: str) -> str:
    """Two questions of one form make a dull list."""
    return "say" if question.endswith(" say?") and question != _WHAT_EXPERTS_SAY else " ".join(question.split()[:2])


def _of_a_speaker(sentence: Parsed, known: frozenset[str], people: People) -> Iterator[str]:
    said = [frame for frame in sentence.frames if frame.predicate in _SAYING]
    agent = _roles(said[0]).get("agent") if len({frame.predicate for frame in said}) == 1 else None
    speaker = agent.text.split(",")[0] if agent and said[0].asserted else ""
    if not speaker or len(sentence.words) < FEWEST_SAID + len(speaker.split()) + 1:
        return
    name, text, surname = re.escape(speaker), sentence.spoken, speaker.split()[-1]
    speaks = rf"{name}(?:, [^“”\"]+,)? {_SAID}"
    if not re.search(rf"^{speaks} |[,”\"] (?:{speaks}|{_SAID} {name})\b", text):
        return
    if _EXPERT.fullmatch(speaker.lower().removesuffix("s")):
        yield _WHAT_EXPERTS_SAY
    elif _BODIES.fullmatch(speaker.lower()):
        yield f"What did {speaker.lower().replace('white house', 'White House')} say?"
    elif surname in people and not re.search(r"['’]s|\b(?:for|and)\b", speaker):
        full, *descriptions = people[surname]
        title = speaker.removesuffix(full).strip() if speaker.endswith(f" {full}") else next(iter(descriptions), "")
        title = _OPENER.sub("", title)
        is_whole = (title in speaker and " " in title) or _PUBLIC_TITLE.fullmatch(title)
        if _is_known(surname, known):
            yield f"What did {surname if is_name(surname) else full} say?"
        elif _EXPERT.search(text.partition(surname)[2][:60]) or _EXPERT.search(speaker):
            yield _WHAT_EXPERTS_SAY
        elif is_whole and _TITLE.fullmatch(title) and title[0].isupper() and " " in full:
            yield f"What did {title} {full} say?"
    elif agent and _is_known(speaker, known) and (body := _definite(agent, sentence)):
        yield f"What did {body} say?"


def _of_the_story(text: str) -> Iterator[str]:
    """What people ask of any story."""
    yield from (question for question, pattern in _STOCK.items() if pattern.search(text))


def _of_a_person(sentence: Parsed, known: frozenset[str]) -> Iterator[str]:
    """Of somebody in the headline, whose description or age follows their name."""
    for entity in sentence.entities:
        is_full_name = entity.label == "PERSON" and re.fullmatch(r"[A-Z][\w-]+( [A-Z][\w-]+){1,2}", entity.text)
        if entity.label == "PERSON" and _is_known(entity.text.split()[-1], known):
            after = sentence.spoken.partition(entity.text)[2]
            if is_full_name and _DESCRIBED.match(after):
                yield f"Who is {entity.text}?"
            if is_full_name and re.match(r", \d\d,", after) and _DEATH.isdisjoint(known):
                yield f"How old is {entity.text}?"


def _of_an_event(frame: Frame, clause: _Clause, sentence: Parsed, known: frozenset[str]) -> Iterator[str]:
    verb = frame.predicate
    future = clause.auxiliary.startswith("will") and not is_doubtful(sentence.spoken)
    past = frame.asserted and clause.verb != verb and not clause.verb.endswith("s")
    if verb in _EMPTY_VERBS or not (future or past) or clause.verb.endswith("ing"):
        return
    is_the_news = _is_known(verb, known)
    subject = _definite(clause.subject, sentence)
    thing = _definite(clause.object, sentence) if clause.object else ""
    stated = " ".join(filter(None, [clause.auxiliary, clause.verb, thing]))
    counted = _COUNTED.fullmatch(clause.subject.text)
    if counted and thing is not None and (is_the_news or verb in _BEFALLING):
        yield f"How many {counted[1]} {stated}?"
    if not subject or not _is_known(clause.subject.head, known):
        is_named = any(e.label == "PERSON" and clause.subject.text.endswith(e.text) for e in sentence.entities)
        if is_named and is_the_news and thing and clause.object and _is_known(clause.object.head, known):
            yield f"Who {stated}?"
        return
    if clause.subject.role == "patient":
        first, _, rest = clause.auxiliary.partition(" ")
        inverted = " ".join(filter(None, [first, subject, rest, clause.verb]))
    else:
        inverted = f"{'will' if future else 'did'} {subject} {verb}"
    if clause.object and (counted := _COUNTED.fullmatch(clause.object.text)):
        yield f"How many {counted[1]} {inverted}?"
    if clause.object and verb in _PAYING and _MONEY.fullmatch(clause.object.text):
        yield f"How much {inverted}?"
    is_passive = clause.subject.role == "patient"  # "When did she slam?" is what comes of a missed object
    is_clear = _is_known(clause.object.head, known) if clause.object else is_passive or verb in _NO_OBJECT
    if thing is not None and is_clear and not clause.auxiliary.endswith("been"):
        asking = filter(None, (_asking_for(argument, sentence) for argument in frame.arguments))
        yield from (f"{word} {inverted} {thing}".strip() + "?" for word in asking if not _is_told(word, frame, known))


def _is_known(phrase: str, known: frozenset[str]) -> bool:
    return known.issuperset(stems(" ".join(word for word in tokens(phrase) if word not in FUNCTION_WORDS)) or ["?"])


def _is_told(asking: str, frame: Frame, known: frozenset[str]) -> bool:
    """The headline has already said where or when."""
    role = {"When": "time", "Where": "place", "Why": "cause"}[asking]
    return any(argument.role == role and _is_known(argument.head, known) for argument in frame.arguments)


def _roles(frame: Frame) -> dict[str, Argument]:
    return {argument.role: argument for argument in reversed(frame.arguments)}


def _clause(frame: Frame, text: str) -> _Clause | None:
    """Only where subject, verb and object stand side by side, and nothing that the verb needs comes after them."""
    roles = _roles(frame)
    for role, auxiliaries in (("agent", "will|has|have|had|"), ("patient", "will be|has been|have been|was|were")):
        if not (subject := roles.get(role)) or (at := text.find(f"{subject.text} ")) < 0:
            continue
        after = text[at + len(subject.text) :]
        match = re.match(rf" (?:({auxiliaries}) )?([a-z]+)\b ?", after)
        if not match or match[2][0] != frame.predicate[0] or (role == "patient" and not match[1]):
            continue
        rest, thing = after[match.end() :], roles.get("patient") if role == "agent" else None
        if thing and not rest.startswith(thing.text):
            continue
        rest = rest.removeprefix(thing.text if thing else "").lstrip()
        settings = (a for a in frame.arguments if a.role in ("time", "place", "cause") and not a.text.startswith("to "))
        if rest[:1] in ",." or rest.startswith("and ") or any(rest.startswith(a.text) for a in settings):
            return _Clause(subject, match[1] or "", match[2], thing)
    return None


def _asking_for(argument: Argument, sentence: Parsed) -> str | None:
    labels = {entity.label for entity in sentence.entities if entity.text in argument.text}
    opening, is_short = argument.text.split()[0].lower(), len(argument.text.split()) <= LONGEST_PHRASE
    if argument.role == "cause" and opening in ("because", "due"):
        return "Why"
    if argument.role == "time" and "DATE" in labels and opening not in ("for", "since", "until", "over", "every"):
        return "When" if is_short else None
    return "Where" if argument.role == "place" and labels & {"GPE", "LOC", "FAC"} and is_short else None


def _definite(argument: Argument, sentence: Parsed) -> str | None:
    """A short phrase that is clear out of context, as it is written inside a sentence: "A storm" is "the storm"."""
    text = argument.text
    for entity in sentence.entities:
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
    if any(entity.label in NAMES and entity.text.split()[0] == words[0] for entity in sentence.entities):
        return text
    is_plural = argument.head == "police" or (text.endswith("s") and words[-1].lower() != argument.head)
    return text.lower() if is_plural and text[1:].islower() else None
