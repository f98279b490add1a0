"""The joins of the programme, and what is said when there is no news to give."""

from collections.abc import Sequence
from datetime import date

from newsnav.english.phrases.grammar import capital, counted, day_name, listed, on_day, read_back

THE_HEADLINES = "The headlines."
ALSO_IN_THE_NEWS = "Also in the news."
THE_MAIN_NEWS = "Now, the main news."
END_OF_MAIN_NEWS = "That's the main news."
HERE_IS_MORE = "Here's what else there is."
END_OF_BRIEFING = "That's your briefing."
BRIEFING_RAN_OUT = "That's your briefing. It's a short one, as I have no more fresh news."
NOT_HEARD_YET = "Here's what you haven't heard yet."
OUT_OF_NEWS = "That's all the news for now. You can still ask me about any of it."
NEAREST = "I do have this."
HEADLINES_ONLY = "Just the headlines."
FULL_STORIES = "One story at a time, then."
FIRST_STORY = "That was the first story."
GOING_BACK = "Going back."
THE_LATEST = "Here's the latest on that."
SORRY = "Sorry."
WHICH_STORY = "Sorry. Which story did you want?"
DID_YOU_MEAN, OR_THIS_ONE, WHICH_OF_THEM = "Did you mean this one?", "Or this one?", "The first or the second?"
THE_MAIN_NEWS_SO_FAR = "Here's the main news that you haven't heard."
ONLY_COMMENT = "You've missed no news, only opinion pieces. Say “next” to hear those."
NOTHING_NEW = "Nothing new has come in since you last listened."

_SECTIONS = ("Now, {}.", "In {}.", "Turning to {}.")


def section(name: str, count: int) -> str:
    return _SECTIONS[count % len(_SECTIONS)].format(_section_name(name))


def _section_name(name: str) -> str:
    return f"{name} news" if name in ("world", "local", "environment") else name


def what_else(stories: int, sections: Sequence[str], *, exact: bool) -> str:
    among = f", in {listed([_section_name(name) for name in sections[:4]])}" if sections else ""
    more = counted(stories, "more story", "more stories") if exact else "plenty more"
    return f"I have {more}{among}. Say “next”, or name a topic."


def no_news(subscribed: int, failing: int) -> str:
    return f"There's no news yet. {_about_feeds(subscribed, failing)}"


def sample_notice(subscribed: int, failing: int) -> str:
    return f"These stories are invented, as a sample. {_about_feeds(subscribed, failing)}"


def _about_feeds(subscribed: int, failing: int) -> str:
    if not subscribed:
        return "For real news, add feeds on the page or with: newsnav feeds add."
    return feeds_failing(subscribed, failing) or "Your feeds have brought no articles so far."


def feeds_failing(subscribed: int, failing: int) -> str:
    if not failing:
        return ""
    which = "Your feed" if subscribed == 1 else "Your feeds" if failing == subscribed else f"{failing} of your feeds"
    return f"{which} could not be read. The page, or newsnav feeds list, says why."


def nothing_since(day: date, today: date) -> str:
    return f"I have nothing from today. My newest stories are from {day_name(day, today)}."


def top_stories(count: int) -> str:
    return "The top story." if count == 1 else f"The top {counted(count, 'story', 'stories')}."


def since_you_listened(day: date, today: date) -> str:
    when = "earlier today" if day == today else on_day(day, today)
    return f"Here's what's new since you last listened, {when}."


def catching_up(subject: str | None, since: date | None, today: date, *, partly_known: bool) -> str:
    if subject:
        return f"Here's the story so far on {subject}" + (", apart from what you've heard." if partly_known else ".")
    return f"Here's the main news since {day_name(since, today)}." if since else "Here's the main news of late."


def wanted(subject: str | None, outlet: str | None, day: date | None, today: date) -> str:
    """What was asked for: "on otters from the BBC, yesterday"."""
    about = f"on {read_back(subject)}" if subject else ""
    if outlet:
        return f"{about} from {read_back(outlet)}".strip() + (f", {on_day(day, today)}" if day else "")
    return f"{about} from {day_name(day, today)}".strip() if day else about


def nothing(wanted: str) -> str:
    return f"I have nothing {wanted}."


def heard_all(wanted: str) -> str:
    return f"You've heard all I have {wanted}."


def heard_all_of(name: str | None) -> str:
    return heard_all(f"on the story about {name}" if name else "on that story")


def end_of(wanted: str) -> str:
    return f"That's all {wanted}."


def hidden_by(mute: str) -> str:
    return f"I have news on that, but you've muted {read_back(mute)}. Say “unmute {read_back(mute)}” to hear it."


def topics(sections: Sequence[str], names: Sequence[str]) -> str:
    have = f"I have {listed([_section_name(name) for name in sections], 8)}." if sections else ""
    return f"{have} {capital(f'in the news now: {listed(names, 8)}.') if names else ''}".strip()
