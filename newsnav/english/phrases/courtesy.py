"""Greetings, offers, confirmations and the transport."""

from newsnav.english.phrases.grammar import read_back

HOW_TO_TALK = "Say “tell me more”, ask a question, or stay quiet for the next one."
HELP = (
    "Stay quiet, and I'll read you the news. About any story, say “tell me more”, “give me the gist”, “read the whole "
    "article” or “what do the other outlets say?”, or ask a question. You can also ask for a topic, say “catch me up "
    "on” something, or “give me five minutes”. To steer, say “next”, “go back”, “slower”, “hold on” or “stop”."
)
VERY_WELL = "Very well, thank you."
WANT_THE_NEWS = "Would you like the news?"
WE_WERE_ON = "We were on this story:"
SHALL_I_GO_ON = "Shall I go on?"
YOU_ARE_WELCOME = "You're welcome."
ARTICLE_STOPPED = "I'll leave the article there. Shall I go on with the news?"
GOODBYE = "Goodbye."
ALL_RIGHT = "All right."
STANDING_BY = "All right. Ask for the news when you want it."
SAY_IT_AGAIN = "Sorry about that. Could you put it another way?"
HOLDING = "I'll wait. Say “go on” when you're ready."
PAUSING = "I'll pause here. Say “next” when you want more."
TOO_LONG = "That was too long for me."
NOT_FOR_ME = "I only read the news, so I'll stop here."
CANNOT_DO_THAT = "I can't do that. I read the news and answer questions about it."
NOTHING_SAID = "I haven't read you anything yet."

OFFERS = {"TP": "Want the next story?", "ST": "Want to hear more?", "PP": "Want to hear something related?"}

# Each act's confirmation without a subject, and with one. An act that is not here gets its module's.
_CONFIRMATIONS = {
    "TP": ("Did you want the next story?", "Did you want news about {}?"),
    "ST": ("Did you want more on this story?", "Did you want more on {}?"),
    "news": ("Did you want the news?", "Did you want news about {}?"),
    "top": ("Did you want the top stories?", "Did you want the top stories?"),
    "budget": ("Did you want a timed briefing?", "Did you want a timed briefing?"),
    "missed": ("Did you want to hear what you missed?", "Did you want to hear what you missed?"),
    "catch_up": ("Did you want a catch-up?", "Did you want a catch-up on {}?"),
    "back": ("Did you want to go back?", "Did you want to go back?"),
    "skip": ("Shall I skip this story?", "Shall I leave out {} for now?"),
    "rarer": ("Do you want less of this?", "Do you want less on {}?"),
    "commoner": ("Do you want more like this?", "Do you want more on {} in future?"),
    "gist": ("Did you want the gist?", "Did you want the gist of {}?"),
    "whole": ("Shall I read the whole article?", "Shall I read the whole article on {}?"),
    "others": ("Did you want the other outlets?", "Did you want the other outlets?"),
    "mute": ("Shall I mute this subject?", "Shall I mute {}?"),
    "mute_outlet": ("Shall I mute this outlet?", "Shall I mute {}?"),
    "unmute": ("Shall I lift your last mute?", "Shall I unmute {}?"),
    "unmute_all": ("Shall I unmute everything?", "Shall I unmute everything?"),
    "follow": ("Shall I follow this story?", "Shall I follow {}?"),
    "unfollow": ("Shall I stop following this story?", "Shall I stop following {}?"),
    "save": ("Shall I save this story?", "Shall I save the story on {}?"),
    "unsave": ("Shall I take this off your saved stories?", "Shall I take {} off your saved stories?"),
    "schedule": ("Shall I make you an episode every day?", "Shall I make you an episode every day?"),
    "unschedule": ("Shall I stop your daily episode?", "Shall I stop your daily episode?"),
    "slower": ("Shall I speak more slowly?", "Shall I speak more slowly?"),
    "repeat_slower": ("Shall I repeat that more slowly?", "Shall I repeat that more slowly?"),
    "faster": ("Shall I speak faster?", "Shall I speak faster?"),
    "stop": ("Shall I stop?", "Shall I stop?"),
    "farewell": ("Shall I stop?", "Shall I stop?"),
    "pause": ("Shall I wait?", "Shall I wait?"),
    "repeat": ("Shall I repeat that?", "Shall I repeat that?"),
    "undo": ("Shall I undo your last change?", "Shall I undo your last change?"),
}
CONFIRMED_BY_NAME = frozenset(_CONFIRMATIONS)


def confirm(act: str, focus: str | None) -> str:
    """`act` is one of CONFIRMED_BY_NAME."""
    bare, named = _CONFIRMATIONS[act]
    return named.format(focus) if focus else bare


def confirm_words(said: str) -> str:
    return f"Did you say: {read_back(said).rstrip('?.! ')}?"


def hello(daytime: str | None) -> str:
    return f"Good {daytime}." if daytime else "Hello."


def daytime_at(hour: int) -> str | None:
    return None if hour < 4 else "morning" if hour < 12 else "afternoon" if hour < 18 else "evening"
