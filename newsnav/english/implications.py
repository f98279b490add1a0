"""How English news marks a consequence or a next step. Each pattern has the strength of its evidence."""

import re
from collections.abc import Sequence

from newsnav.english.reporting import MONTH, WEEKDAY, unquoted

ENOUGH = 2

_EVENT = (
    r"(?:[Tt]he|This|That|Such an?|[\w.]+['’]s) (?:[\w-]+ ){0,2}(?:decision|ruling|move|order|law|bill|measure|deal|"
    r"agreement|change|policy|rule|ban|plan|proposal|vote|verdict|result|outcome|victory|win|defeat|loss|cut|strike|"
    r"closure|announcement|action|case|legislation|finding|discovery|shift|resignation|departure|merger|delay|rise)s?"
)
_EFFECT = (
    r"(?:affect|cost|force|allow|enable|hurt|harm|help|benefit|leave|lead to|result in|mean|make it|put|raise|reduce|"
    r"increase|cut|save|threaten|undermine|complicate|jeopardi[sz]e|weaken|strengthen|boost|change|reshape|prevent|"
    r"trigger|cause|end|open|deprive|delay|disrupt|worsen|damage|lose|give|require|add|set|bar|protect|determine)\b"
)
_MODAL = r"(?:will|would|could|may|might|(?:is|are) (?:likely|expected) to|threatens? to) (?:\w+ly |also )?"
_CONSEQUENCE = (
    (2, re.compile(r"\b(?:implications?|ramifications|repercussions|consequences) for\b|\bat stake (?:is|are|in)\b")),
    (2, re.compile(r"\b(?:is|are|was) (?:\w+ )?(?:significant|important|crucial) because\b|\bmatters because\b")),
    (2, re.compile(r"\b(?:pav|clear|open)(?:es|s|ing) the (?:way|door) (?:for|to)\b|\bset(?:s|ting) a precedent\b")),
    (2, re.compile(r"\ban? (?:[\w-]+ ){0,2}(?:blow|setback|victory|boost|rebuke|turning point|defeat) (?:to|for)\b")),
    (2, re.compile(r"\brais(?:es|ing) (?:\w+ )?(?:fears|concerns|questions|doubts|the (?:prospect|risk|stakes))\b")),
    (2, re.compile(rf"{_EVENT} (?:\w+ly |also )?(?:means|threatens|affects|leaves|marks|represents|signals|puts)\b")),
    (2, re.compile(rf"(?:{_EVENT}|, which|, and that|^This|^That) {_MODAL}{_EFFECT}|\b{_MODAL}affect\b")),
    (2, re.compile(rf"\b{_MODAL}have (?:[\w-]+ ){{0,3}}(?:impact|effects?|consequences|implications)\b")),
    (1, re.compile(rf"\b{_MODAL}{_EFFECT}|\b(?:This|That|which) (?:means|affects|leaves)\b")),
    (
        1,
        re.compile(
            r"\b(?:warn(?:s|ed|ing)?|fear(?:s|ed)?|experts|analysts|economists|critics|(?:millions|thousands) of|"
            r"at risk|first time|landmark|unprecedented|far-reaching|sweeping|\d million (?:people|\w+s))\b"
        ),
    ),
)
_STEP = (
    r"(?:appeal|vote|meet|decide|rule|hear|consider|review|appear|testify|resume|reopen|begin|start|publish|release|"
    r"announce|sign|debate|return|investigate|challenge|introduce|replace|face|open|expire|visit|travel|play|"
    r"take (?:effect|place|up|over)|go (?:to|before|back|into effect|on trial)|come into|stand trial|step down|"
    r"be (?:held|sentenced|heard|tried|decided|announced|published|released|replaced|considered|reviewed|completed))\b"
)
_AHEAD = (
    r"(?:\bwill|(?:\bis|\bare|\bhas|\bhave|['’]s)(?: been)?(?: now| also| still| not)? "
    r"(?:expected|scheduled|due|set|slated|poised) to|\b(?:is|are) to|\b(?:plans?|intends?) to)"
)
_NEXT_STEP = (
    (1, re.compile(r"\b(?:is|are) (?:expected|scheduled|due|set) to be \w+ed\b|\bwill .*\bas (?:soon|early) as\b")),
    (2, re.compile(r"\b(?:now (?:goes|heads|moves|returns) (?:back )?to|next steps?|must (?:now|still))\b")),
    (
        2,
        re.compile(
            r"\b(?:is|are|has been) (?:scheduled|due|expected|set|planned|slated) (?:for|on|in|next|later|by)\b"
        ),
    ),
    (2, re.compile(r"\b(?:takes|goes into|comes into) (?:effect|force)\b|\b(?:said|says) \w+ (?:would|will) appeal\b")),
    (1, re.compile(rf"{_AHEAD} (?:\w+ly |also |now |then )?{_STEP}")),
    (1, re.compile(r"\b(?:is|are)(?: now| also)? (?:expected|scheduled|due|set|slated) to\b")),
    (
        1,
        re.compile(
            rf"{_AHEAD} [^,;]*?\b(?:next (?:week|month|year)|later (?:this|today|in)|tomorrow|(?:coming|within) "
            rf"(?:\w+ )?(?:days|weeks|months)|this (?:week|month|fall|autumn|summer|winter|spring)|{MONTH}|"
            rf"{WEEKDAY.pattern})"
        ),
    ),
)
_LOOKS_BACK = re.compile(
    r"\b(?:would have|could have|might have|last (?:year|month)|years? ago|at the time|previously|"
    r"(?:had|was|were) (?:been )?(?:\w+ly )?(?:said|scheduled|expected|set|due|planned))\b"
)


# Families of words, which let a model learn from a few examples what it could not learn word by word.
_FAMILIES = {
    "future": rf"{_AHEAD}\b|\b(?:aims?|hopes?|vow(?:s|ed)|promised|prepar\w+|threatened) to\b|\bsaid \w+ would\b",
    "time ahead": r"\b(?:next \w+|later (?:this|today|in)|tomorrow|coming|upcoming|until|deadline|as (?:soon|early) as|"
    r"by (?:the end|early|[A-Z])|within \w+ \w+s|pending|ongoing|yet|remains? (?:to be|unclear))\b",
    "date": rf"\b{MONTH}|{WEEKDAY.pattern}",
    "proceeding": r"\b(?:appeal|trial|hearing|vote|talks|decision|approv|review|sentenc|investigat|inquiry|phase)",
    "possible": r"\b(?:could|would|may|might|likely|potential\w*|risks?|threatens?|threatening)\b",
    "effect": rf"\b{_EFFECT}|"
    r"\b(?:impact|effects?|consequences|implications|fallout|harder|easier|means|leaving|forcing)\b",
    "alarm": r"\b(?:fear|warn|worr|concern|alarm|hopes\b|doubt|pressure|tension|stakes?\b)",
    "commentator": r"\b(?:experts|analysts|economists|critics|scientists|advocates|opponents|supporters|campaigners)\b",
    "weight": r"\b(?:major|significant|crucial|critical|vital|key|historic|landmark|unprecedented|sweeping|dramatic|"
    r"rare|largest|biggest|worst|deadliest|highest|record|first time|milestone)\b",
    "verdict": r"\b(?:marks?|marked|marking|represents|signals?|underscor\w+|highlights|blow|setback|victory|"
    r"escalat\w+|rebuke|reversal|shift|test of|sign (?:of|that))\b",
    "many people": r"\b(?:millions?|thousands|\d,000) (?:of )?(?:\w+ )?(?:people|[a-z]+s|women|children)\b",
    "the event": rf"^{_EVENT}\b",
}
_FAMILY_PATTERNS = {name: re.compile(pattern) for name, pattern in _FAMILIES.items()}


def families(text: str) -> list[str]:
    return [name for name, pattern in _FAMILY_PATTERNS.items() if pattern.search(text[:1].lower() + text[1:])]


def consequence(text: str) -> int:
    return _evidence(_CONSEQUENCE, text)


def next_step(text: str) -> int:
    return _evidence(_NEXT_STEP, text)


def looks_back(text: str) -> bool:
    return bool(_LOOKS_BACK.search(unquoted(text)))


def _evidence(patterns: Sequence[tuple[int, re.Pattern[str]]], text: str) -> int:
    """What somebody is quoted as saying is a promise or a boast more often than a fact, so it is not read."""
    own = unquoted(text)
    return 0 if looks_back(text) else sum(strength for strength, pattern in patterns if pattern.search(own))
