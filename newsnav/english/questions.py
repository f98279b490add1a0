"""What kind of answer an English question wants, and how a sentence shows that it has one.

The patterns for questions match their words in lower case, with no punctuation.
"""

import re

from newsnav.english.claims import SPEECH
from newsnav.english.vocabulary import vocabulary

_WANTS = {  # the first that matches
    "age": r"\bhow old\b|\bage\b",
    "duration": r"\bhow long\b|\bhow many (years|months|weeks|days|hours)\b",
    "amount": r"\bhow (much|big|far|high|tall|fast|large|deep)\b|\b(price|cost|amount|percent|percentage|score)\b",
    "number": r"\bhow many\b|\bnumber of\b|\btoll\b",
    "time": r"^(\w+ )?when\b|\bwhen$|\b(what|which)( \w+ the)? (year|day|date|month|time)\b",
    "place": r"^(\w+ )?where\b|\bwhere$|\b(what|which) (country|city|state|town|place|region|countries)\b",
    "cause": r"^(\w+ )?why\b|\bhow come\b|\b(reason|cause|caused)\b|^(for what|what for)$",
    "person": r"^(\w+ )?(who|whom|whose)\b|\b(who|whom)$|\b(name|named|names|called)\b",
    "words": r"\b(what|how) .*\b(say|says|saying|said|tell|told|think|react\w*|respond\w*|response)\b",
    "verdict": r"^((and|so|but) )?(is|are|was|were|do|does|did|has|have|had|will|would|can|could|should)(n t)?\b"
    r"(?!.*\b(what|which|how)\b)",
    "manner": r"^(\w+ )?how\b",
}
WANTS = (*_WANTS, "thing")
YES_OR_NO = re.compile(_WANTS["verdict"])
ANOTHER = re.compile(r"\b(else|other|others|another|next|then|second|besides)\b")
VAGUE = re.compile(
    r"^(\w+ )?(how (?!many|much|old|long)|what (s |is |has |was )?(happen|going on|new|the latest)|any|what about)"
    r"|^(\w+ )?what (s|is|was) .+ about$"
)
OPEN = re.compile(r"^(\w+ )?(what (did|does|has) .+ (do|done)|what (happened to|does it say about|about) .+)$|^and ")
_PREFACE = re.compile(
    r"^(?:[^,]*\byou (?:mentioned|said|read)[^,]*,|(?:back to|about) [^,]+,|"
    r"(?:wait|hang on|sorry|okay|ok|so|um|by the way)\b,?) +(?=\S)",
    re.IGNORECASE,
)
_TAG = re.compile(r",? (?:by the way|anyway|again|please)(?=\W*$)", re.IGNORECASE)
ASKING = vocabulary("who whom what which when where why how")
UNSPECIFIC = vocabulary(
    "happen go today tonight yesterday week morning latest late new news lately recently now tell know hear update "
    "thing get fare perform think feel like story situation"
)
# These point at a story, and say nothing of what it is about.
POINTING = vocabulary(
    "happen thing story earlier mention mentioned said read back wait hang sorry okay ok um way anyway again please"
)
POINTS_BACK = re.compile(
    r"\b(earlier|you (mentioned|said|read)|back to|(that|the) (\w+ ){0,3}(thing|story|one) (about|with|where)"
    r"|(that|those) \w+ \w+)\b"
)
# These ask for somebody's words, and need not be in the answer.
ASKING_FOR_WORDS = vocabulary("say think tell react reaction respond response actually")
VOICING = SPEECH | vocabulary(
    "deny reject dismiss respond call criticize criticise condemn praise accuse describe urge defend welcome slam blast"
)
UNCOUNTED = UNSPECIFIC | vocabulary("people anybody number total far way")  # they do not narrow what is counted
SINGULAR_PRONOUNS = vocabulary("he she him her his")

CUES = {
    "says": r"\b(said|says|told|according to|added)\b",
    "explains": r"\b(because|due to|so that|in order|reason|caused?|after|thanks to|result|to (help|avoid|prevent))\b",
    "ages": r"\d-year-old|, \d\d?,|\b(aged?|was|is) \d\d?\b|years old",
    "names": r"\b(named|called|known as|identified|titled|dubbed)\b",
    "digits": r"\d",
    "opens_quote": r"^[\"“]",
    "first_person": r"\b(I|[Ww]e|[Yy]ou)\b",
    "denies": r"\b(not|no|never)\b|n['’]t\b",
}
_MADE_KNOWN = r"(?:announced|disclosed|released|named|identified|revealed|known|given|determined|decided|clear)"
# The sentence says that a fact is not known, which answers a question about that fact.
WITHHELD = re.compile(
    rf"(?:\bnot|n['’]t|\byet to) (?:(?:yet|been|be|being|\w+ly) )*{_MADE_KNOWN}\b|\b(?:unclear|unknown|undisclosed)\b"
    rf"|\b[Nn]o (?:\w+ ){{1,3}}(?:was|were|has been|have been) {_MADE_KNOWN}\b"
    r"|(?:\bdid not|\bdidn['’]t|\bwould not|\bdeclined to|\brefused to) (?:say|name|identify|disclose|specify|give)\b"
)
BOUND = re.compile(
    r"\b(at least|at most|up to|more than|less than|fewer than|over|under|about|around|nearly|almost|some|roughly|"
    r"as many as|as much as|before|after|until|since|near|outside|former)\W+$",
    re.IGNORECASE,
)
_DOUBT = re.compile(
    r"\b(not|no|never|neither|nor|den(y|ie[sd]|ying)|alleg\w+|accus\w+|suspect\w*|claim\w*|rumou?r\w*|false\w*|"
    r"reported(ly)?|unconfirmed|believed|thought|feared|expected|possibl[ey]|apparent(ly)?|may|might|could|would|if|"
    r"according to|charged?|estimated?)\b|n['’]t\b"
)
# Wordings of open questions, from which training makes examples.
FOR_WORDS = ("What did {} say?", "What does {} say?", "What does {} think?", "How did {} react?", "What has {} said?")
FOR_MENTIONS = ("What about {}?", "And {}?", "What does it say about {}?")


def kind_wanted(plain: str) -> str:
    """One of WANTS."""
    return next((kind for kind, pattern in _WANTS.items() if re.search(pattern, plain)), "thing")


def without_asides(text: str) -> str:
    """ "Those polls you mentioned, who leads?" becomes "who leads?"."""
    return _TAG.sub("", _PREFACE.sub("", _PREFACE.sub("", text[-1000:])))


def is_doubtful(text: str) -> bool:
    """It has a word of denial, guess or accusation somewhere."""
    return bool(_DOUBT.search(text.replace("May", "").lower()))
