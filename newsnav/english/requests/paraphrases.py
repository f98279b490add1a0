"""Other ways to word a request, for training."""

import re
from random import Random

# Within a request, any phrase of a group can stand for any other.
_GROUPS = (
    "give me|can I have|could I get|I'd like|I want|let's have|let me have|can you give me|I'll have|get me",
    "tell me|can you tell me|could you tell me|I'd like you to tell me",
    "read me|read|read out|can you read me|could you read",
    "let me hear|let's hear|can I hear|I want to hear|I'd like to hear",
    "can you|could you|would you|will you",
    "this story|that story|this article|that article|this piece|this report|this one|that one",
    "the story|the article|the piece|the report",
    "about it|about this|about that|on this|on that",
    "outlets|papers|sources|newspapers|news sites|publications",
    "outlet|paper|source|newspaper|publication",
    "whole|entire|complete|full",
    "biggest|main|top|most important|leading|major",
    "summarise|summarize|sum up|recap",
    "summary|recap|rundown|overview|round-up",
    "in future|from now on|going forward|in the future|from here on",
    "for now|right now|this time|for the moment",
    "go back to|back to|return to|take me back to",
    "I meant|I mean|I wanted|I was asking for",
    "what's|what is",
    "who's|who is",
    "that's|that is",
    "don't|do not",
    "didn't|did not",
    "can't|cannot|can not",
    "I've|I have",
    "anyone|anybody",
    "a bit|a little|slightly",
)
_OTHERS = {
    phrase.lower(): [other for other in group.split("|") if other != phrase]
    for group in _GROUPS
    for phrase in group.split("|")
}
_PHRASE = re.compile(rf"\b(?:{'|'.join(sorted(_OTHERS, key=len, reverse=True))})\b(?!')", re.IGNORECASE)
_ORDER = re.compile(
    r"(read|give|tell|skip|mute|unmute|block|follow|unfollow|save|summarise|go|take|bring|catch|fill|leave|drop|"
    r"send|list|repeat|say|slow|speed|stop|pause|cancel|remove|make|play|show|compare|explain|define|undo|keep) "
)
_POLITENESS = ("can you", "could you", "could you please", "would you", "please", "just", "I'd like you to")


def paraphrased(text: str, dice: Random) -> str:
    """The text with most of its phrases swapped for others of their group."""
    return _PHRASE.sub(lambda found: dice.choice([found[0], *_OTHERS[found[0].lower()] * 3]), text)


def politely(text: str, dice: Random) -> str:
    """An order put as a polite request. Any other text stays as it is."""
    return f"{dice.choice(_POLITENESS)} {text}" if _ORDER.match(text) else text
