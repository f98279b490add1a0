"""What is said when a listener changes a setting, or asks about one."""

from collections.abc import Sequence
from datetime import time

from newsnav.english.outlets import spoken_name
from newsnav.english.phrases.credits import outlets
from newsnav.english.phrases.grammar import counted, listed, read_back

SPEED = {"slower": "I'll slow down.", "faster": "I'll speed up."}
SPEED_LIMIT = {"slower": "That's as slow as I go.", "faster": "That's as fast as I go."}
MUTE_WHAT = "Which topic or outlet? Say “mute” and then its name."
MUTED_OPINION = "I've muted opinion pieces."
NOTHING_MUTED = "Nothing is muted."
FOLLOWING = "I'll put any news on this story first: {headline}"
NOT_FOLLOWING = "You're no longer following this story."
WAS_NOT_FOLLOWING = "You weren't following this story."
SAVED = "Saved for later: {headline}"
UNSAVED = "I've taken this off your saved stories: {headline}"
WAS_NOT_SAVED = "That story wasn't saved."
NOTHING_SAVED = "You have no saved stories to read."
LIST_FULL = "That list is full. Remove something from it first."
AT_WHAT_TIME = "At what time? Say, for instance, “my briefing at seven every morning”."
UNSCHEDULED = "I've stopped your daily episode."
NOT_SCHEDULED = "You have no daily episode."
NOTHING_TO_UNDO = "There's nothing to undo."
NO_FOLLOWED_NEWS = "There's nothing new on the stories that you follow."

UNDONE = {
    "muted": "I've put your mutes back as they were.",
    "followed": "I've put your followed stories back as they were.",
    "saved": "I've put your saved stories back as they were.",
    "speed": "I'm back to the speed before.",
    "tastes": "I've taken that wish back.",
    "episode": "I've put your daily episode back as it was.",
    "skipped": "I won't leave that out after all.",
}


def naming(phrase: str, headline: str) -> str:
    """A phrase about a bookmark, with the story's headline where it has a place for one."""
    return phrase.format(headline=headline if headline.endswith((".", "?", "!")) else f"{headline}.")


def muted_outlets(names: Sequence[str]) -> str:
    return f"I've muted {outlets(names)}."


def muted_section(name: str) -> str:
    return f"I've muted the {read_back(name)} section."


def muted_topic(name: str, hidden: int) -> str:
    effect = f"That hides {counted(hidden, 'recent story', 'recent stories')}."
    return f"I've muted {read_back(name)}. {effect if hidden else 'No recent story is about that.'}"


def unmuted(names: Sequence[str]) -> str:
    return f"I've unmuted {listed(names)}."


def mutes(names: Sequence[str]) -> str:
    return f"You've muted {listed(names, 12)}." if names else NOTHING_MUTED


def following(titles: Sequence[str]) -> str:
    if not titles:
        return "You aren't following any story."
    return f"You follow {counted(len(titles), 'story', 'stories')}: {'; '.join(titles[-3:]).rstrip('.')}."


def saved_count(count: int) -> str:
    return f"You have {counted(count, 'saved story', 'saved stories')}."


def your_outlets(names: Sequence[str]) -> str:
    return f"Your news comes from {listed(list(dict.fromkeys(map(spoken_name, names))), 6)}."


def not_muted(names: Sequence[str]) -> str:
    return f"That isn't muted. {mutes(names)}"


def skipping(names: Sequence[str]) -> str:
    return f"I'm leaving out {listed([read_back(name) for name in names])} for now."


def taste(name: str, *, more: bool) -> str:
    return f"I'll bring you {'more' if more else 'less'} on {name} from now on."


def saved_story(place: int, count: int) -> str:
    return "Your saved story." if count == 1 else f"Saved story {place} of {count}."


def scheduled(at: time, minutes: float) -> str:
    clock = f"{at.hour % 12 or 12}{f':{at:%M}' if at.minute else ''} {'a.m.' if at.hour < 12 else 'p.m.'}"
    return f"I'll have a {minutes:g}-minute episode ready at {clock} every day. Your podcast's address is on the page."
