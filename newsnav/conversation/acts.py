"""The kinds of request. Each act belongs to one of the paper's six intents, and is a manner of that intent's module."""

from collections.abc import Mapping
from typing import NamedTuple

INTENTS = ("TP", "ST", "QA", "GR", "NR", "II")
UNINFORMATIVE = 0.5


class Act(NamedTuple):
    intent: str
    focus: float | None = UNINFORMATIVE  # P(the listener has a focus); None where that depends on the slots
    control: str | None = None  # its name in the API's `understanding.control`
    transport: bool = False  # it works the player, so no module is chosen for it
    lasting: bool = False  # the next turn would not put a mistake right, so it is confirmed when in doubt


ACTS = {
    # Which story
    "news": Act("TP", None),  # "what's the news?", "yesterday's news"
    "topic": Act("TP", None),  # "anything on Ukraine?", "what does the BBC have?"
    "latest": Act("TP", 1),  # "any update on Ukraine?", "has this story moved on?"
    "next": Act("TP", 0),  # keeps to the subject last asked for
    "other_news": Act("TP", 0),  # "any other news?" leaves that subject
    "top": Act("TP", 0),  # "the top three stories"
    "budget": Act("TP", 0, "budget"),  # "give me five minutes"
    "missed": Act("TP", 0),  # "what did I miss?"
    "catch_up": Act("TP", None),  # "catch me up on Ukraine", "summarise the week"
    "earlier": Act("TP", 1),  # "the execution one", "go back to the ferry story"
    "repair": Act("TP", None),  # "no, I meant the tax story", "wrong story"
    "pick": Act("TP", 0),  # "the second one"
    "back": Act("TP", control="back"),
    "headlines": Act("TP", 0, "headlines"),  # "just the headlines"
    "saved": Act("TP", control="saved"),  # "read my saved stories"
    "followed_news": Act("TP", 0),  # "anything new on the story I follow?"
    "skip": Act("TP", None),  # "skip the politics", "no opinion pieces": for this sitting
    "rarer": Act("TP", None, lasting=True),  # "less coronavirus"
    "commoner": Act("TP", None, lasting=True),  # "more business in future"
    "mute": Act("TP", None, "mute", lasting=True),
    "mute_outlet": Act("TP", 0, "mute", lasting=True),  # "mute this outlet"
    "unmute": Act("TP", None, "unmute", lasting=True),
    "unmute_all": Act("TP", 0, "unmute", lasting=True),
    "follow": Act("TP", None, "follow", lasting=True),
    "unfollow": Act("TP", None, "unfollow", lasting=True),
    "save": Act("TP", None, "save", lasting=True),
    "unsave": Act("TP", None, "unsave", lasting=True),  # "remove this from my saved stories"
    "schedule": Act("TP", 0, "schedule", lasting=True),  # "my briefing at seven every morning"
    "unschedule": Act("TP", 0, "unschedule", lasting=True),  # "cancel my daily podcast"
    # More of the story
    "more": Act("ST", None),
    "carry_on": Act("ST", 0),  # "okay, carry on": with the story or with the programme, whichever was under way
    "gist": Act("ST", None),  # "what's this about?", "summarise the Goya story"
    "nutshell": Act("ST", None),  # "in one sentence", "the short version"
    "whole": Act("ST", None),  # "read the whole article"
    "others": Act("ST", 0),  # "what do the other outlets say?", "do they disagree?"
    "one_outlet": Act("ST", 1),  # "what does the BBC say about it?", "read me the AP version"
    "before": Act("ST", None),  # "what led up to this?", "give me a timeline"
    "significance": Act("ST", 0),  # "why does it matter?"
    "outlook": Act("ST", 0),  # "what happens next?"
    "resume": Act("ST", control="resume"),  # "where were we?"
    "details": Act("ST", 0, "details"),  # "full stories again"
    # Questions
    "question": Act("QA", 1),  # "how old is he?" names no focus but inherits one
    "vague": Act("QA", 0),  # "what happened?"
    "what_about": Act("QA", 1),  # "what about the UK?": within this story, or else a new subject
    "identify": Act("QA", 1),  # "who's Kemp?", "what's ICE?"
    "define": Act("QA", 1),  # "what does subpoena mean?"
    "source": Act("QA", 1, "source"),  # "who reported that?"
    "date": Act("QA", 1, "date"),
    "author": Act("QA", 1),  # "who wrote this article?"
    "is_opinion": Act("QA", 1),
    "is_real": Act("QA", 1),  # "is this real?", "is that true?"
    "link": Act("QA", 1),  # "send me the link"
    "list_muted": Act("QA", 1),  # also what is followed, and every other setting
    "list_topics": Act("QA", 1),
    "list_outlets": Act("QA", 1),  # "where do you get your news?"
    "help": Act("QA", 1, "help"),
    "unsupported": Act("QA", 1),  # meant for newsnav, which can't do it: "read it in French"
    "mistake": Act("QA", 1),  # "that's not what I asked"
    # Courtesies, and words that ask for nothing
    "greeting": Act("GR"),
    "how_are_you": Act("GR"),
    "thanks": Act("GR", control="thanks"),
    "remark": Act("NR", 1),  # "hmm" and "oh dear" are about what was just heard
    "silence": Act("NR"),
    "command": Act("II"),  # meant for another assistant
    "room_talk": Act("II"),  # meant for another person, or garbled
    # The transport
    "yes": Act("ST", control="yes", transport=True),
    "no": Act("TP", control="no", transport=True),
    "repeat": Act("ST", control="repeat", transport=True),
    "repeat_slower": Act("ST", control="slower", transport=True, lasting=True),
    "slower": Act("ST", control="slower", transport=True, lasting=True),
    "faster": Act("ST", control="faster", transport=True, lasting=True),
    "pause": Act("GR", control="pause", transport=True),
    "stop": Act("GR", control="stop", transport=True, lasting=True),
    "farewell": Act("GR", control="stop", transport=True, lasting=True),  # people also say it to each other
    "undo": Act("GR", control="undo", transport=True),
    "never_mind": Act("GR", transport=True),  # also any request that ends in it
}

_NAMING_A_STORY = ("topic", "latest", "earlier", "what_about")
MAY_NAME_A_STORY = 0.15  # their chance, from which words that seem a question may be asking for a story


def story_act(chances: Mapping[str, float]) -> str | None:
    """The likeliest of the acts that name a story, unless all of them together are unlikely."""
    naming = {act: chances.get(act, 0.0) for act in _NAMING_A_STORY}
    return max(naming, key=naming.__getitem__) if sum(naming.values()) >= MAY_NAME_A_STORY else None
