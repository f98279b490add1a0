"""Who reported something, and when. `day` is None where it goes without saying."""

from collections.abc import Sequence
from datetime import date

from newsnav.english.outlets import spoken_name
from newsnav.english.phrases.grammar import capital, day_name, listed, on_day

_LEAD_INS = ("From {}:", "{} reports:", "This is from {}:", "{} has this:")
_TOP_STORIES = ("Our top story", "Now the second story", "And the third")
_CONTRIBUTIONS = ("{} adds:", "From {}:", "{} has this:", "And from {}:")
_HEADLINES = ("{} has the headline:", "{} puts it this way:", "{} goes with:", "And {} has:")
IT_ADDS = "It adds:"


def _source(outlet: str | None, day: date | None, today: date) -> str:
    if outlet and day:
        return f"from {spoken_name(outlet)}, {on_day(day, today)}"
    return f"from {spoken_name(outlet)}" if outlet else f"from {day_name(day, today)}" if day else ""


def source(outlet: str | None, day: date | None, today: date) -> str:
    return f"{capital(_source(outlet, day, today))}:" if outlet or day else ""


def lead_in(outlet: str | None, day: date | None, today: date, count: int, *, run: int) -> str:
    """`count` is the number of stories so far, by which the wording varies. The last `run` were that outlet's too."""
    if day or not outlet:
        return source(outlet, day, today)
    if run > 1:
        return ""
    return capital(("Also from {}:" if run else _LEAD_INS[count % len(_LEAD_INS)]).format(spoken_name(outlet)))


def turning_to(outlet: str | None, day: date | None, today: date, place: int) -> str:
    """Takes up a story whose headline was read among the top headlines."""
    return ", ".join(filter(None, [_TOP_STORIES[place], _source(outlet, day, today)])) + ":"


def opinion(author: str | None, outlet: str | None, day: date | None, today: date) -> str:
    by = f"by {author}" if author else ""
    return " ".join(filter(None, ["An opinion piece", by, _source(outlet, day, today)])) + ":"


def update(outlet: str | None, *, followed: bool) -> str:
    story = "that you follow" if followed else "you heard"
    return f"An update on a story {story}" + (f", from {spoken_name(outlet)}:" if outlet else ":")


def notice(kind: str, outlet: str | None) -> str:
    """`kind` is "retracted" or "corrected"."""
    who = capital(spoken_name(outlet)) if outlet else "The publisher"
    return f"A correction. {who} has {kind} a report that you heard:"


def contribution(outlet: str | None, count: int) -> str:
    return capital(_CONTRIBUTIONS[count % len(_CONTRIBUTIONS)].format(_name(outlet)))


def their_headline(outlet: str | None, count: int) -> str:
    return capital(_HEADLINES[count % len(_HEADLINES)].format(_name(outlet)))


def they_differ(outlet: str | None) -> str:
    return f"The reports differ here. {capital(_name(outlet))} says:"


def whereas(outlet: str | None) -> str:
    return f"But {_name(outlet)} says:"


def dated(outlet: str | None, day: date, today: date, *, same_day: bool, latest: bool) -> str:
    """One step of a catch-up or a timeline."""
    if same_day and not latest:
        return source(outlet, None, today)
    when = "the same day" if same_day else on_day(day, today)
    opening = f"And the latest, {when}" if latest else capital(when)
    return f"{opening}, from {spoken_name(outlet)}:" if outlet else f"{opening}:"


def another_story(outlet: str | None, day: date | None, today: date) -> str:
    return ", ".join(filter(None, ["That's in another story", _source(outlet, day, today)])) + ":"


def latest_figure(outlet: str | None, day: date, today: date) -> str:
    return f"The latest figure is {_source(outlet, day, today)}:"


def by_the_way(outlet: str | None, day: date | None, today: date, *, elsewhere: bool, again: bool) -> str:
    origin = _source(outlet, day, today)
    origin = f"in a related story {origin}".strip() if elsewhere else origin
    return ", ".join(filter(None, ["Also" if again else "By the way", origin])) + ":"


def reported_by(outlet: str | None, others: Sequence[str]) -> str:
    if outlet is None:
        return "That article doesn't name its outlet."
    verb = "has" if len(others) == 1 else "have"
    also = f" {capital(outlets(others))} also {verb} the story." if others else ""
    return f"That was from {spoken_name(outlet)}.{also}"


def outlets(names: Sequence[str]) -> str:
    return listed(list(dict.fromkeys(map(spoken_name, names))), 3)


def _name(outlet: str | None) -> str:
    return spoken_name(outlet) if outlet else "another report"


def from_elsewhere(outlet: str | None, day: date | None, today: date) -> str:
    return " ".join(filter(None, ["In another report", _source(outlet, day, today)])) + ":"
