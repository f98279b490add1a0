"""Everything that newsnav says in its own words. The news itself is only ever quoted."""

import re
from collections.abc import Sequence
from datetime import date

from newsnav.conversation.state import Offer, Scope
from newsnav.index.records import Sentence

SAMPLE_NOTICE = (
    "These stories are invented, as a sample. For real news, add feeds on the page or with: newsnav feeds add."
)
HOW_TO_TALK = "Say “tell me more”, ask a question, or stay quiet for the next one."
HELP = (
    "Say “tell me more”, “next” or “go back”, or ask any question about a story. Ask for a topic, a section or an "
    "outlet, “just the headlines”, or “give me five minutes”. You can also say “repeat”, “who reported that?”, "
    "“mute sport”, “follow this story”, “save this”, “slower”, “hold on” and “stop”."
)
WANT_THE_NEWS = "Would you like the news?"
WANT_THE_NEXT = "Want the next story?"
WE_WERE_ON = "We were on this story:"
SHALL_I_GO_ON = "Shall I go on?"
YOU_ARE_WELCOME = "You're welcome."
GOODBYE = "Goodbye."
STANDING_BY = "All right. Ask for the news when you want it."
SAY_IT_AGAIN = "Sorry about that. Could you put it another way?"
HOLDING = "I'll wait. Say “go on” when you're ready."
PAUSING = "I'll pause here. Say “next” when you want more."
TOO_LONG = "That was too long for me."
NOT_FOR_ME = "I only read the news, so I'll stop here."

NO_NEWS = "There's no news yet. Add feeds on the page or with: newsnav feeds add. Then refresh."
OUT_OF_NEWS = "That's all the news for now. You can still ask me about any of it."
END_OF_STORY = {
    "full": "That's all on that story.",
    "summary": "I only have a summary of that story.",
    "headline": "I only have the headline of that story.",
}
NO_ANSWER = "I couldn't find that."
MORE_INSTEAD = "Here's more of the story."
NEAREST = "The nearest I have is this."
NEAREST_ELSEWHERE = "The nearest I have is from another story."
MEANWHILE = "Here's the latest instead."

NOTHING_SAID = "I haven't read you anything yet."
NO_STORY = "There's no story open yet."
FIRST_STORY = "That was the first story."
GOING_BACK = "Going back."
HEADLINES_ONLY = "Just the headlines."
FULL_STORIES = "One story at a time, then."
END_OF_BRIEFING = "That's your briefing."
SPEED = {"slower": "I'll slow down.", "faster": "I'll speed up."}
SPEED_LIMIT = {"slower": "That's as slow as I go.", "faster": "That's as fast as I go."}
MUTE_WHAT = "Which topic or outlet? Say “mute” and then its name."
NOTHING_MUTED = "Nothing is muted."
FOLLOWING = "I'll put any news on this story first."
NOT_FOLLOWING = "You're no longer following this story."
SAVED = "Saved for later."
NOTHING_SAVED = "You have no saved stories to read."
FROM_SAVED = "You saved this one."
LIST_FULL = "That list is full. Remove something from it first."

_OFFERS = {"TP": WANT_THE_NEXT, "ST": "Want to hear more?", "PP": "Want to hear something related?"}
_TIME_OF_DAY = re.compile(r"\b(morning|afternoon|evening)\b", re.IGNORECASE)
_HOW_ARE_YOU = re.compile(r"\bhow (are|is|have|has|do you do)\b|\bhow['’]?s\b", re.IGNORECASE)
_CLOSED = re.compile(r"[.!?…:][\"'”’)\]]*$")
_LOOSE_STOP = re.compile(r"(?<=\w) (?=[,;]|\.$)")  # the space that a link leaves behind
_NAMES = ("PERSON", "ORG", "EVENT", "FAC", "GPE", "LOC")


def spoken(part: str | Sentence) -> str:
    """A quotation ends with a stop, which headlines lack, so that it does not run into what follows."""
    if isinstance(part, str):
        return part
    text = _LOOSE_STOP.sub("", " ".join(part.parsed.spoken.split()))
    return text if _CLOSED.search(text) else f"{text.rstrip(',;')}."


def greeting(said: str, hour: int) -> str:
    if _HOW_ARE_YOU.search(said):
        return "Very well, thank you."
    if named := _TIME_OF_DAY.search(said):
        return f"Good {named[1].lower()}."
    if said or hour < 4:
        return "Hello."
    return f"Good {'morning' if hour < 12 else 'afternoon' if hour < 18 else 'evening'}."


def offer_question(offer: Offer, text: str) -> str | None:
    """The question that makes a standing offer plain, unless the reply ends by asking it."""
    asks_already = text.endswith((WANT_THE_NEWS, WANT_THE_NEXT, SHALL_I_GO_ON)) or bool(offer.text)
    return None if asks_already else _OFFERS.get(offer.action)


def confirm(intent: str, text: str, focus: str | None, *, started: bool) -> str:
    if intent == "QA":
        return f"Did you ask: {_brief(text).rstrip('?.! ')}?"
    if intent == "ST":
        return f"Did you want more on {_brief(focus) if focus else 'this story'}?"
    if focus:
        return f"Did you want news about {_brief(focus)}?"
    return "Did you want the next story?" if started else "Did you want the news?"


def day_name(day: date, today: date) -> str:
    age = (today - day).days
    if age in (0, 1):
        return ("today", "yesterday")[age]
    if 1 < age < 7:
        return f"{day:%A}"
    return f"{day:%B} {day.day}" + ("" if age < 300 else f", {day.year}")


def lead_in(outlets: Sequence[str], day: str | None, *, repeated: bool) -> str:
    """Who reports a headline and when, as far as that differs from the one before."""
    who = _listed(outlets if len(outlets) < 3 else [outlets[0], f"{len(outlets) - 1} other outlets"])
    source = _from(None if repeated and not day else who, day)
    return f"{_capital(source)}:" if source else ""


def update_from(outlet: str | None) -> str:
    return f"An update on a story you heard, from {outlet}:" if outlet else "An update on a story you heard:"


def from_story(outlet: str | None, day: str | None, *, another: bool) -> str:
    source = _from(outlet, None if day == "today" else day)
    if another:
        return f"That's in another story, {source}:" if source else "That's in another story:"
    return f"{_capital(source)}:" if source else ""


def by_the_way(*, elsewhere: bool, day: str | None, again: bool) -> str:
    opening = "Also" if again else "By the way"
    if elsewhere:
        return f"{opening}, in a related story {_from(None, day)}".strip() + ":"
    return f"{opening}, in a report {_from(None, day)}:" if day else f"{opening}:"


def attributed(told: Sequence[Sentence], said: Sequence[Sentence]) -> list[str | Sentence]:
    """The sentences, with a word wherever the telling passes to another outlet."""
    parts: list[str | Sentence] = []
    outlet = said[-1].article.outlet if said else None
    for sentence in told:
        if outlet and sentence.article.outlet not in (outlet, None):
            parts.append(f"From {sentence.article.outlet}:")
        parts.append(sentence)
        outlet = sentence.article.outlet
    return parts


def short_answer(span: str) -> str:
    return f"{_capital(span.strip().rstrip('.,;:'))}."


def taken_as(name: str) -> str:
    return f"I took that as {name}."


def back_to(headline: Sentence) -> str:
    """Names the story without reading its headline a second time."""
    # A headline's first word is often taken for a name on the strength of its capital alone.
    named = (e for e in headline.parsed.entities if e.label in _NAMES and e.text != headline.parsed.text.split()[0])
    names = sorted(named, key=lambda entity: _NAMES.index(entity.label))
    return f"Back to the story about {names[0].text}." if names else "Back to the story."


def nothing_on(scope: Scope, today: date) -> str:
    return f"I have nothing {_scope(scope, today)}."


def heard_all(scope: Scope, today: date) -> str:
    return f"You've heard all I have {_scope(scope, today)}."


def only_more(scope: Scope, today: date) -> str:
    return f"I have no other story {_scope(scope, today)}, but there's more to one that you heard."


def end_of(scope: Scope, today: date) -> str:
    return f"That's all {_scope(scope, today)}."


def reported_by(outlet: str | None, others: Sequence[str]) -> str:
    if outlet is None:
        return "That article doesn't name its outlet."
    also = others if len(others) < 4 else [*others[:2], f"{len(others) - 2} others"]
    verb = "has" if len(others) == 1 else "have"
    return f"That was from {outlet}." + (f" {_listed(also)} also {verb} the story." if others else "")


def published_on(day: date, today: date, *, dated: bool) -> str:
    when = day_name(day, today)
    when = when if when in ("today", "yesterday") else f"on {when}"
    return f"It was published {when}." if dated else f"It has no date. I first saw it {when}."


def muted(name: str) -> str:
    return f"I've muted {_brief(name)}."


def unmuted(names: Sequence[str]) -> str:
    return f"I've unmuted {_listed(names)}."


def not_muted(names: Sequence[str]) -> str:
    return f"That isn't muted. You've muted {_listed(names[-5:])}."


def _scope(scope: Scope, today: date) -> str:
    about = f"on {_brief(scope.subject)}" if scope.subject else ""
    source = _from(scope.outlet and _brief(scope.outlet), day_name(scope.day, today) if scope.day else None)
    return f"{about} {source}".strip()


def _from(who: str | None, day: str | None) -> str:
    if who and day:
        return f"from {who}, {day if day in ('today', 'yesterday') else f'on {day}'}"
    return f"from {who or day}" if who or day else ""


def _listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def _capital(text: str) -> str:
    """But not of a name such as "iPhone"."""
    return text[:1].upper() + text[1:] if text[:2].islower() else text


def _brief(said: str) -> str:
    """The listener's own words, read back at no great length."""
    return " ".join(said.split()[:16])[:120]
