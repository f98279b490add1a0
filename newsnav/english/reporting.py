"""How English news marks a consequence, a next step, a preview or a headline that tells no news."""

import re

from newsnav.language.splitter import vocabulary

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
WEEKDAY = re.compile(rf"\b(?:{'|'.join(WEEKDAYS)})\b")
_MONTHS = r"(?:Jan|Feb|March|April|May|June|July|Aug|Sept|Oct|Nov|Dec)(?:uary|ruary|ust|ember|ober|\.)?\b"
QUOTATION = re.compile(r"“[^”]*(?:”|$)|^[^“\"]*”|\"[^\"]*(?:\"|$)")
FIRST_OR_SECOND_PERSON = re.compile(r"\b(?:I|[Ww]e|[Yy]our?|[Mm]y|[Oo]ur|me|us|[Ll]et['’]s)\b")
# Verbs that any article may use of any event, so that they are no news by being new.
LIGHT_VERBS = vocabulary(
    "be have do go come get make take give see look seem appear become use include involve follow face call show put "
    "keep continue remain try want know mean happen describe mark accord hold bring set begin start leave turn"
)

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
# Each pattern has the strength of its evidence: one of 2, or two of 1, make a sentence an answer.
CONSEQUENCE = (
    (2, re.compile(r"\b(?:implications?|ramifications|repercussions|consequences) (?:for|of|on)\b|\bat stake\b")),
    (2, re.compile(r"\b(?:is|are|was) (?:\w+ )?(?:significant|important|crucial) because\b|\bmatters because\b")),
    (
        2,
        re.compile(
            r"\b(?:pav|clear|open)(?:es?|s|ed|ing)? the (?:way|door)\b|\bset(?:s|ting)? (?:up an?|a precedent)\b"
        ),
    ),
    (2, re.compile(r"\b(?:blow|setback|victory|win|boost|rebuke|turning point|defeat) (?:to|for)\b")),
    (2, re.compile(r"\brais(?:es|ed|ing) (?:\w+ )?(?:fears|concerns|questions|doubts|the (?:prospect|risk|stakes))\b")),
    (2, re.compile(rf"(?:{_EVENT}|\bThis|\bThat|\bwhich) (?:\w+ly |also )?(?:means|threatens|affects|leaves)\b")),
    (2, re.compile(rf"{_EVENT} (?:\w+ly |also )?(?:marks|represents|signals|underscores|puts|allows|ends)\b")),
    (2, re.compile(rf"{_EVENT} (?:will|would|could|may|might|is (?:likely|expected) to) (?:\w+ly |also )?{_EFFECT}")),
    (2, re.compile(r"\b(?:will|would|could|may) have (?:[\w-]+ ){0,3}(?:impact|effects?|consequences|implications)\b")),
    (1, re.compile(rf"\b(?:will|would|could|likely to|expected to|threatens? to) (?:\w+ly |also )?{_EFFECT}")),
    (1, re.compile(r"\b(?:warn(?:s|ed)?|fear(?:s|ed)?|experts|analysts|economists|critics)\b")),
    (1, re.compile(r"\b(?:(?:millions|thousands) of|as a result|at risk|impact|affected)\b")),
    (1, re.compile(r"\b(?:first time|landmark|unprecedented|historic|far-reaching|sweeping)\b")),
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
NEXT_STEP = (
    (2, re.compile(r"\b(?:now (?:goes|heads|moves|returns) (?:back )?to|next steps?|must (?:now|still)|will now)\b")),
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
            rf"(?:\w+ )?(?:days|weeks|months)|this (?:week|month|fall|autumn|summer|winter|spring)|{_MONTHS}|"
            rf"{WEEKDAY.pattern})"
        ),
    ),
)
LOOKS_BACK = re.compile(
    r"\b(?:would have|could have|might have|last (?:year|month)|years? ago|at the time|previously|"
    r"(?:had|was|were) (?:been )?(?:\w+ly )?(?:said|scheduled|expected|set|due|planned))\b"
)
# The group is the verb of an event that has not happened yet.
FORESEEN = re.compile(
    r"\b(?:will|(?:expected|set|due|scheduled|poised|about|likely|plans?|prepares?|is|are) to|to)(?: be)? ([a-z]+)",
    re.IGNORECASE,
)
PREVIEW = re.compile(
    r"\b(?:will|(?:expected|set|due|scheduled|poised|about|prepares?) to|is coming|ahead of|looms?|braces?|awaits?|"
    r"countdown|preview|what to (?:expect|watch)|how to (?:watch|see))\b",
    re.IGNORECASE,
)
# Questions, lists, guides, live blogs and teasers.
NO_NEWS_HEADLINE = re.compile(
    r"\?|^\W*(?:how|why|what|when|where|(?-i:Who)|here|inside|meet|watch|listen|video|photos?|in pictures)\b|"
    r"^(?:the )?(?:\d+|three|four|five|six|seven|ten) (?:\w+ )?(?:things|takeaways|ways|reasons|questions|facts|"
    r"lessons|moments|charts)\b|\b(?:live(?: updates?| blog)?:|live updates|explained|explainer|a (?:visual )?guide|"
    r"(?:need )?to know|what we know|takeaways|fact check|analysis:|opinion:|the latest:|as it happened|here['’]s)|"
    r"[-–—] live$",
    re.IGNORECASE,
)
# A headline that opens with a quotation or a pronoun, or is in two sentences, needs its article to be understood.
TEASING_HEADLINE = re.compile(r"^[‘'“\"]|^(?:He|She|They|It|This|These|Yes|No)\b|[a-z]{3}[.!] +[A-Z]")
