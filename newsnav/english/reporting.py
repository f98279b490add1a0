"""How English news marks a quotation, a preview, a reversal or a headline that tells no news."""

import re
from calendar import monthrange
from datetime import date, timedelta

from newsnav.english.requests.times import MONTHS, WEEKDAYS
from newsnav.english.vocabulary import vocabulary

_WEEKDAYS = tuple(day.title() for day in WEEKDAYS)
_MONTHS = tuple(month[:3].title() for month in MONTHS)
WEEKDAY = re.compile(rf"\b(?:{'|'.join(_WEEKDAYS)})\b")
MONTH = rf"(?:{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?"
_DAY = re.compile(
    rf"\b(?:(?P<month>{MONTH}) (?P<day>\d\d?)\b|(?P<day_first>\d\d?) (?P<month_last>{MONTH})|"
    rf"(?P<next>next )?(?P<weekday>{WEEKDAY.pattern})(?!['’]s)|(?P<near>today|tonight|tomorrow))"
)
QUOTATION = re.compile(r"“[^”]*(?:”|$)|^[^“\"]*”|^[^\"]*\S\"(?=[^\"]*$)|\"[^\"]*(?:\"|$)|^[‘'].*?(?:[,.?!]['’]|$)")
FIRST_OR_SECOND_PERSON = re.compile(
    r"\b(?:(?<![A-Z]\.)(?<!War )I(?!-)|[Ww]e|[Yy]our?|[Mm]y|[Oo]ur|me|us|[Ll]et['’]s)\b"
)
POSTED = re.compile(r"(?<!\w)[@#][A-Za-z]\w+|\w(?:\*{2,}|-{3})\w")  # a handle, a hashtag or a masked swear word
_LABEL = re.compile(r"[A-Z][A-Z ]{3,}:")
_FULL_STOP = re.compile(r"(?<!\b[A-Z])\.['’\"”]?$")
# Verbs that any article may use of any event, so that they are no news by being new.
LIGHT_VERBS = vocabulary(
    "be have do go come get make take give see look seem appear become use include involve follow face show put "
    "keep continue remain try want know mean happen describe mark accord hold bring set begin start leave turn "
    "plan expect prepare"
)

# Each outlet has its own verb for what somebody said.
SPEECH_ACTS = vocabulary(
    "accuse blame blast slam mock attack criticise criticize defend urge call hint praise push press underscore "
    "outline unveil lay vow pledge stress highlight lash rebuke denounce dismiss"
)
_AWAITED = r"(?:(?:expected|set|due|scheduled|slated|poised|about|prepares?|preparing|plans?) to)"
FUTURE = re.compile(rf"\b(?:will|{_AWAITED}|is coming|ahead of)\b", re.IGNORECASE)
_FORESEEN = re.compile(rf"\b(?:will|{_AWAITED}) (?:be )?([a-z]+)", re.IGNORECASE)
# A headline says "to sign" for "will sign". After a verb, as in "moves to cut", that is no future.
HEADLINE_FUTURE = re.compile(r"^(?:\S+ ){1,4}?(?:to|will) (?:be )?(?P<verb>[a-z]+)", re.IGNORECASE)
PREVIEW = re.compile(
    r"\b(?:is coming|looms?|braces? for|get ready|countdown|preview|what to (?:expect|watch)|how to (?:\w+ )?watch)\b",
    re.IGNORECASE,
)
REVERSAL = re.compile(
    r"\b(?:rescind|revok|revers|overturn|scrap|cancel|abandon|postpon|quash|reinstat|backtrack|u-turn|"
    r"(?:call(?:s|ed)?) off|(?:back(?:s|ed)?) down|(?:drops|dropped|withdr[ae]ws?) (?:\w+ )?(?:plan|charge|bid|rule))",
    re.IGNORECASE,
)
# Questions, lists, guides, live blogs and teasers.
NO_NEWS_HEADLINE = re.compile(
    r"\?|^\W*(?:how|why|what|when|where|(?-i:Who)|here|inside|meet|watch|listen|video|photos?|see the)\b|"
    r"^(?:the )?(?:\d+|three|four|five|six|seven|ten) (?:\w+ )?(?:things|takeaways|ways|reasons|questions|facts|"
    r"lessons|moments|charts)\b|\b(?:live(?: updates?| blog)?:|live updates|explained|explainer|a (?:visual )?guide|"
    r"(?:need )?to know|what we know|takeaways|fact check|analysis:|opinion:|the latest:|as it happened|here['’]s)|"
    r"[-–—] live$|\bin (?:photos|pictures)\b",
    re.IGNORECASE,
)
# A headline that opens with a quotation or a pronoun, or is in two sentences, needs its article to be understood.
TEASING_HEADLINE = re.compile(r"^[‘'“\"]|^(?:He|She|They|It|This|These|Yes|No)\b|[a-z]{3}[.!] +[A-Z]")


def unquoted(text: str) -> str:
    """The reporter's own words."""
    return QUOTATION.sub(" ", text)


def quoted_share(text: str) -> float:
    return 1 - len(unquoted(text)) / max(len(text), 1)


def opens_on_a_quotation(text: str) -> bool:
    return text.startswith(("“", '"'))


def is_statement(text: str) -> bool:
    """It is no question, cry, labelled note or start of a list, and has no "I" or "you" with no speaker."""
    own = unquoted(text).rstrip()
    return not (own.endswith(("?", ":", "!")) or FIRST_OR_SECOND_PERSON.search(own) or _LABEL.match(own))


def is_sentence(headline: str) -> bool:
    """It is written as a whole sentence, and not in the clipped style of a headline."""
    return bool(_FULL_STOP.search(headline)) and len(headline.split()) >= 8 and not headline.istitle()


def weekdays_in(text: str) -> set[str]:
    return set(WEEKDAY.findall(text))


def without_foreseen(text: str) -> str:
    """Less the verbs of what has not happened yet: "faces calls to resign" is no resignation."""
    return re.sub(r"\b(?:to|will|would|could|may|might|should) (?:not |be )?[a-z]+", " ", text)


def verbs_foreseen(text: str) -> set[str]:
    return {verb.lower() for verb in _FORESEEN.findall(text)}


def day_foreseen(text: str, written: date) -> date | None:
    """The day that the sentence says something will happen: Thursday in "said on Monday it will vote on Thursday"."""
    future = FUTURE.search(text)
    if not future or not (day := _DAY.search(re.split(r", | said ", text[future.end() :])[0])):
        return None
    if day["weekday"]:
        ahead = (_WEEKDAYS.index(day["weekday"]) - written.weekday()) % 7
        return written + timedelta(ahead + 7 * bool(day["next"]))
    if day["near"]:
        return written + timedelta(day["near"] == "tomorrow")
    month = _MONTHS.index((day["month"] or day["month_last"])[:3]) + 1
    year = written.year + (month < written.month)
    return date(year, month, min(max(int(day["day"] or day["day_first"]), 1), monthrange(year, month)[1]))


def is_ongoing(verb: str, text: str) -> bool:
    """The verb, a lemma, describes a state of affairs and not an event: "are battling", "is being urged"."""
    stem = re.escape(verb[: max(3, len(verb) - 1)])
    return bool(re.search(rf"\b(?:is|are|been) (?:\w+ly |still |now )?(?:being {stem}|{stem}\w*ing\b)", text))
