"""How a sentence says who or what a name is: by a title before it, an apposition, or a copula."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from newsnav.english.pointing import ONLY_ONE
from newsnav.english.reporting import unquoted
from newsnav.english.vocabulary import vocabulary
from newsnav.english.words import FUNCTION_WORDS
from newsnav.language.analysis import Parsed

ROLES = vocabulary(
    "president vice-president premier minister chancellor secretary governor gov senator sen representative rep "
    "congressman congresswoman mp msp mep lawmaker mayor councillor councilman councilwoman commissioner ambassador "
    "envoy diplomat leader speaker whip chair chairman chairwoman chief head boss director executive ceo cfo founder "
    "co-founder cofounder owner manager coach captain spokesman spokeswoman spokesperson adviser advisor aide counsel "
    "attorney lawyer solicitor barrister prosecutor judge justice sheriff officer detective inspector superintendent "
    "general gen colonel col admiral adm sergeant sgt lieutenant lt commander king queen prince princess pope bishop "
    "archbishop cardinal pastor rabbi imam professor prof researcher fellow scholar expert analyst doctor surgeon "
    "nurse teacher student engineer official administrator coordinator editor writer author reporter correspondent "
    "host anchor presenter commentator contributor critic publisher producer actor actress comedian singer rapper "
    "musician star filmmaker poet player striker midfielder defender goalkeeper keeper winger forward quarterback "
    "pitcher batsman bowler champion athlete sprinter driver golfer boxer billionaire tycoon mogul magnate financier "
    "banker investor entrepreneur businessman businesswoman socialite heiress candidate nominee challenger operative "
    "consultant campaigner organizer organiser advocate dissident ally confidant associate friend wife husband son "
    "daughter brother sister mother father niece nephew widow partner girlfriend boyfriend lady dictator ruler "
    "member realtor incumbent agent treasurer principal dean veteran astronaut chef designer historian icon "
    "pioneer"
)
KINDS = vocabulary(
    "company firm giant maker manufacturer retailer brand chain group agency organization organisation charity "
    "nonprofit non-profit watchdog regulator union party bank airline carrier broadcaster network newspaper magazine "
    "website site app platform service startup start-up operator provider developer drugmaker carmaker automaker tank "
    "club team band militia movement alliance coalition body program programme university institute committee "
    "system project arm law city town village capital port island province "
    "region state territory country county suburb enclave colony"
)
COMPANY_ENDINGS = vocabulary(
    "inc corp corporation co ltd plc llc group holdings foods motors airlines airways technologies systems "
    "pharmaceuticals therapeutics industries entertainment communications"
)
_PROFESSION = re.compile(r"(?!(?:black|check|short|watch|play)list)[a-z]{4,}(?:ist|ician)")
_COURTESY = re.compile(r"(?:(?:the|Mr|Mrs|Ms|Miss|Dr|Sir|Dame|Lord|Rev)\.? )+", re.IGNORECASE)
_ENDING = re.compile(r"(?:[’']s?|,? (?:Jr|Sr)\.?| I{2,3})+$")
_ASIDE = r"(?:,? (?:Jr|Sr)\.?)?(?: \([^)]{1,30}\)|, \d\d(?=,)|, [DRI]-[\w. ]{2,14}(?=,))?"
_LINK = re.compile(
    rf"{_ASIDE}(?:(?P<apposition>(?:, | ?[—–] ?| -+ )(?:(?:who|which) (?P<was>is|was|serves as|served as) )?)"
    r"| (?P<verb>is|was) )"
)
_LEADS = re.compile(
    rf"{_ASIDE}, (?:who|which) ((?:leads|heads|runs|chairs|directs|owns|founded|makes|represents) [^,]+)"
)
_NOUN_PHRASE = re.compile(r"(?:an?|the|one of|its|their|his|her) |(?:[\w.]+ ){0,2}[\w.]+[’']s ", re.IGNORECASE)
_INDEFINITE = re.compile(r"(?:an?|the|one of) \S+ \S")
_CAPITALISED = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z]+)+(?=, (?:an?|the|who) | said)")
_HONORIFIC = re.compile(r"\b(?:Dr|Mr|Mrs|Ms|Sir|Dame)\.? $")
_OFFICE = re.compile(r"(\w+) (?:of|for) (?:the )?(?:[A-Z][\w.]* (?:and )?)+$")
# It ends at a comma, but for one in a number or around a state: "a Lisk, Norvania, teacher".
_PHRASE = re.compile(r"(?:, [A-Z][\w.]*(?: [A-Z]\w+)?,(?= [a-z])|,\d|(?! because | but )[^,;:—–(])*")
_LOOSE = re.compile(
    r"^(?:one of )?(?:[Hh]is|[Hh]er|[Ii]ts|[Tt]heir|[Aa]nother) |\bthe (?P<noun>[a-z]+)[’']s |"
    r"^(?:[\w-]+ ){1,4}(?:of|for|at|in|with) the (?P<whole>[a-z]+)$"
)
_RANKING = re.compile(r"the (?:first|second|third|[a-z]+th|only|last|latest)\b")
_OBJECTS = vocabulary("him her it them")
_PAST_VERBS = vocabulary(
    "said says told met saw made took gave sent led left beat after before against while like behind become "
    "became over under between toward towards including meet"
)
_NO_TITLES = vocabulary("state city county country party law system project service")  # "the state House"
_TITLE_WORDS = 7


class Description(NamedTuple):
    text: str  # "Florida Gov.", "the largest food company in Spain"
    form: Literal["title", "apposition", "copula", "clause", "expansion"]
    role: str  # the word for a role or a kind of thing, in lower case; "a Republican" and "a disgrace" have none
    predicate: str = ""  # the text with its verb, where it has one: "was the mayor of Lisk"


def is_a_ranking(description: Description) -> bool:
    """ "The third judge to resign" is a fact about somebody, more than it is who they are."""
    return bool(_RANKING.match(description.text))


def stands_alone(description: Description, sentence: Parsed) -> bool:
    """It is the reporter's, and can be said without its sentence, unlike "his deputy" or "the firm's founder"."""
    text = description.text
    loose = (found["noun"] or found["whole"] for found in _LOOSE.finditer(text))
    is_closed = text.count("“") == text.count("”") and text.count('"') % 2 == 0
    is_whole = description.form == "title" or text.rpartition(" ")[2].lower() not in FUNCTION_WORDS - _OBJECTS
    is_whole &= description.form != "clause" or bool(description.predicate)
    is_the_reporters = text.partition("“")[0].partition('"')[0] in unquoted(sentence.text)
    return is_closed and is_whole and is_the_reporters and all(noun in ONLY_ONE for noun in loose)


@lru_cache(10_000)
def bare(name: str) -> str:
    """Without "the", "Dr." or a possessive."""
    courtesy = _COURTESY.match(name)
    return _ENDING.sub("", name[courtesy.end() :] if courtesy else name).strip(" \"“”‘'")


def overlooked(sentence: Parsed) -> Iterator[str]:
    """First names with surnames that the entity recogniser missed, as it often does at the start of a sentence."""
    for run in _CAPITALISED.findall(sentence.text):
        name = run.split()[-2:]
        is_plain = not any(is_role(word) or word.lower() in FUNCTION_WORDS or word.lower() in KINDS for word in name)
        if is_plain and not any(word in entity.text for entity in sentence.entities for word in name):
            yield " ".join(name)


def describe(name: str, label: str, sentence: Parsed) -> Iterator[Description]:
    """`name` is bare, and written as in the sentence. `label` is its entity's."""
    before, found, after = sentence.text.partition(name)
    if not found or _runs_on(after):
        return
    before = _HONORIFIC.sub("", before)
    is_place = label in ("GPE", "LOC") and " " not in name
    if (title := _title(before, {frame.predicate for frame in sentence.frames})) and (
        title.role in KINDS or not (is_place or name.isupper() or label == "NORP")
    ):
        yield title
    if leads := _LEADS.match(after):
        yield Description(leads[1], "clause", leads[1].split()[0], leads[1])
    link = _LINK.match(after)
    for subject, attribute, head in _equations(sentence):
        if link and after.startswith(attribute[:20], link.end()) and _heads(name, subject):
            phrase, role = _first_phrase(attribute, head), _role_in(head)
            predicate = f"{verb} {phrase}" if (verb := link["was"] or link["verb"]) else ""
            if role and not phrase.startswith(("no ", "not ", "perhaps ")):
                yield Description(phrase, "apposition" if link["apposition"] else "copula", role, predicate)
            elif link["apposition"] and label not in ("GPE", "LOC", "NORP") and _INDEFINITE.match(phrase):
                yield Description(phrase, "apposition", "", predicate)
        elif before.endswith(", ") and bare(attribute).startswith(name) and after[:1] in ",.":
            phrase = subject.partition(f", {attribute[:10]}")[0]  # "the president's niece, Mary Trump,"
            role = _role_in(phrase.rpartition("’s ")[2].rpartition("'s ")[2])
            if role and before.endswith(f"{phrase}, ") and "," not in phrase and _NOUN_PHRASE.match(phrase):
                yield Description(phrase, "apposition", role)


def _first_phrase(attribute: str, head: str) -> str:
    """Without what follows a comma, unless the head word comes only then."""
    phrase = found[0].rstrip() if (found := _PHRASE.match(attribute)) else ""
    return phrase if head in phrase.lower() else attribute


def _runs_on(after: str) -> bool:
    """The name is only part of a phrase: in "chief Washington correspondent", the title is not Washington's."""
    word = after[1:].partition(" ")[0].rstrip(",.")
    return after[:1] == " " and ((word.islower() and is_role(word) and not word.endswith("s")) or _is_a_name(word))


def _is_a_name(word: str) -> bool:
    return word.istitle() and word.isalpha() and not word.endswith("day") and word not in ("Jr", "Sr", "Inc", "Corp")


def _equations(sentence: Parsed) -> Iterator[tuple[str, str, str]]:
    """What is said to be what: the subject, its attribute and the attribute's head word."""
    for frame in sentence.frames:
        if frame.predicate == "be":
            for subject in (argument for argument in frame.arguments if argument.role == "agent"):
                for attribute in (argument for argument in frame.arguments if argument.role == "attribute"):
                    if frame.asserted or subject.text + " is " + attribute.text not in sentence.text:
                        yield subject.text, attribute.text, attribute.head


def _heads(name: str, phrase: str) -> bool:
    """The phrase is about the name, unlike "a boycott of Goya". A title may have "of" in it."""
    before, found, _ = phrase.partition(name)
    return bool(found) and not re.search(r"\b(?:of|for|in|at|by|with|from|to|and) (?:the )?$", before)


def _title(before: str, verbs: set[str]) -> Description | None:
    """The role that the text ends in, with the words that qualify it. `verbs` are the sentence's lemmas."""
    if not before.endswith(" ") or before.endswith(" and "):
        return None
    office = _OFFICE.search(before[-70:])  # "Secretary of State"
    tail = office[0] if office and is_role(office[1]) else before.rsplit(None, 1)[-1] + " " if before.strip() else ""
    if not tail or not (is_role(tail.split()[0]) or tail.strip() in KINDS - _NO_TITLES):
        return None
    words = tail.split()
    for word in reversed(before.removesuffix(tail).split()[-_TITLE_WORDS:]):
        joins = word in ("and", "of") and words[0].istitle() and not is_role(words[0])
        if not joins and (_ends_a_title(word) or word in verbs or word.removesuffix("s") in verbs):
            break
        words.insert(0, word)
    qualifiers = words[: -len(tail.split())]
    last_and = max((n for n, word in enumerate(qualifiers) if word == "and"), default=0)
    if any(map(is_role, qualifiers[:last_and])):
        words = words[last_and + 1 :]  # what comes before is somebody else's title and name
    if words[-1] in ("fellow", "The") or words == ["giant"]:
        return None
    return Description(" ".join(words[1:] if words[0] in ("and", "of") else words), "title", _role_in(tail))


def _ends_a_title(word: str) -> bool:
    lower = word.lower()
    verb = word.islower() and "-" not in word and word.endswith(("ed", "ing", "ly"))
    return verb or word[-1] in ',;:—–"”)' or lower in _PAST_VERBS or (lower in FUNCTION_WORDS and not word.isupper())


def is_role(word: str) -> bool:
    word = word.lower().removesuffix(".").removeprefix("then-").removeprefix("ex-").removesuffix("-general")
    return word in ROLES or bool(_PROFESSION.fullmatch(word))


def _role_in(phrase: str) -> str:
    return next((word.lower().removesuffix(".") for word in phrase.split() if is_role(word) or word in KINDS), "")
