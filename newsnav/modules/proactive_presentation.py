"""PP: something unheard that is related to what the listener has been asking about."""

from datetime import timedelta

from newsnav.answering.related import related
from newsnav.conversation.reply import Manners, Outcome, Reply, hand_over
from newsnav.conversation.segments import segments
from newsnav.conversation.state import Offer, Scope, State
from newsnav.english.phrases import credits
from newsnav.index.records import Story
from newsnav.index.threads import thread
from newsnav.newsroom import running_order
from newsnav.newsroom.attribution import day_of, day_unless
from newsnav.newsroom.listener_news import ListenerNews
from newsnav.newsroom.staleness import overtaken
from newsnav.selection.narrator import Narrator

WORDS = 30
RELATED = 12  # sentences
CURRENT = timedelta(days=1)  # before the lead article; older ones tell of an earlier stage


def respond(state: State, story: Story | None, listener: ListenerNews, narrator: Narrator) -> Outcome:
    """The story's own sentences come first, and then another story of its thread."""
    if story is None:
        return hand_over("next", state)
    news, known = listener.news, listener.knowledge(story)
    known = [sentence for sentence in known if day_of(story.lead) - day_of(sentence.article) <= CURRENT]
    articles = {sentence.article for sentence in known}
    last = next((s for s in reversed(listener.sentences_at(state.recent)) if s.article in articles), None)
    near = [s for s in related(state.focuses, last, story, news, RELATED) if s.article in articles]
    near = [sentence for sentence in near if not overtaken(sentence, story, news)]
    told = (near and listener.choose(near, state.recent, narrator, WORDS)) or listener.choose(
        known, state.recent, narrator, WORDS
    )
    if not told:
        return _related_story(state, story, listener) or hand_over("next", state)
    article, before = told[0].article, last.article if last else story.lead
    opening = credits.by_the_way(
        article.outlet if article.outlet != before.outlet else None,
        day_of(article) if day_of(article) < day_of(before) else None,
        listener.today,
        elsewhere=False,
        again=state.last_action == "PP",
    )
    return Reply(segments(opening, *(each for each in told if each.article == article)), state, offer=Offer("ST"))


def _related_story(state: State, story: Story, listener: ListenerNews) -> Reply | None:
    others = (other for other in reversed(thread(story, listener.news)) if other.id != story.id)
    items = (running_order.news_in(other, listener, Scope()) for other in others)
    for item in filter(None, items):
        lead = running_order.with_best_lead(item.story, listener).lead
        if not (item.update or lead.opinion):
            day = day_unless(lead, day_of(story.lead))
            opening = credits.by_the_way(lead.outlet, day, listener.today, elsewhere=True, again=False)
            return Reply(
                segments(opening, listener.headline(lead)), state.entering(item.story.led_by(lead)), offer=Offer("ST")
            )
    return None


MANNERS: Manners = {}
