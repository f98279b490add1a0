"""From a listener's news to a finished episode of the length that they asked for."""

from collections.abc import Callable
from datetime import datetime
from math import inf

from newsnav.conversation.memory import heard_in
from newsnav.conversation.segments import Segment, quotes_in
from newsnav.english.phrases.podcast import episode_title
from newsnav.newsroom.listener_news import ListenerNews
from newsnav.podcast.contents import EpisodeContents
from newsnav.podcast.script import programme_for, script_of
from newsnav.podcast.studio import Studio
from newsnav.selection.narrator import Narrator
from newsnav.settings import Settings

FIRST_BUDGET = 0.91  # an episode's pauses make it a tenth longer than the programme expects
DRAFTS = 6
CLOSE_ENOUGH = 0.04  # of the length
OVERRUN = 1.5  # times as bad as ending early by the same time


def produce(
    listener: ListenerNews,
    narrator: Narrator,
    settings: Settings,
    minutes: float,
    at: datetime,
    progress: Callable[[int, int], None],
) -> tuple[EpisodeContents, bytes]:
    """The contents and the MP3 of an episode that is meant to be heard `at` that time.

    Its sentences are heard as of now, and not as of the download, so that a correction in between is still owed.
    """
    speed = settings.voice_speed * listener.memory.preferences.speed
    studio, at = Studio(settings.voice, settings.quotation_voice, speed), at.astimezone()
    # The programme counts words, and voices differ in pace. So each draft is timed, and the next one corrects for it.
    drafts: dict[tuple[Segment, ...], float] = {}  # each one's share of the length
    budget, too_little, too_much = FIRST_BUDGET * minutes * settings.voice_speed, 0.0, inf
    for _ in range(DRAFTS):
        draft = programme_for(listener, narrator, budget, at)
        drafts[draft] = share = studio.seconds(script_of(draft)) / (60 * minutes)
        if abs(share - 1) <= CLOSE_ENOUGH:
            break
        too_little, too_much = (budget, too_much) if share < 1 else (too_little, budget)
        budget /= min(max(share, 0.5), 2)
        if not too_little < budget < too_much:
            budget = (too_little + too_much) / 2
    programme = min(drafts, key=lambda draft: max(1 - drafts[draft], OVERRUN * (drafts[draft] - 1)))
    made = studio.record(script_of(programme), episode_title(at), progress)
    heard = tuple(heard_in(programme, listener.now))
    stories = frozenset(sentence.article.story_id for sentence in quotes_in(programme))
    return EpisodeContents(episode_title(at), made.seconds, made.chapters, made.cues, heard, stories), made.mp3
