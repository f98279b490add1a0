"""Puts stories into words, one after another, as a presenter would: the headlines, the main news, the sections."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from itertools import islice, takewhile

from msgspec import structs

from newsnav.conversation.memory import Memory
from newsnav.conversation.reply import Reply
from newsnav.conversation.segments import BREAK, Part, Segment, quotes_in, segments, words_in
from newsnav.conversation.state import Offer, Scope, Slot, State
from newsnav.english.events import RELATIVE_DAY
from newsnav.english.phrases import credits
from newsnav.english.phrases import programme as phrases
from newsnav.index.front_page import is_reported
from newsnav.index.names import mentions
from newsnav.index.records import Article, Sentence, Story
from newsnav.newsroom import excerpts, running_order
from newsnav.newsroom.attribution import attributed, credit, day_of, day_unless
from newsnav.newsroom.gist import nutshell
from newsnav.newsroom.listener_news import ListenerNews
from newsnav.newsroom.running_order import Item
from newsnav.newsroom.subjects import OPINION
from newsnav.newsroom.substance import has_fit_headline, needs_no_headline, substance
from newsnav.selection.narrator import Narrator

STORIES = 12  # in a programme that is not timed
TOP_HEADLINES, HEADLINES_IN_A_ROW = 3, 5
SUBSTANCE = 40  # words after a headline
MOST_SUBSTANCE = 160  # when few stories have to fill a long time
WORDS_A_MINUTE = 148  # of text, as the voice reads it with its pauses
WORDS_A_STORY = 58  # with its credit and its headline
SHORTEST_STORY = 22  # words
SIGNING_OFF = 4  # words
MOST_COUNTED = 20  # of the stories that are left when the programme ends
FRESH = timedelta(hours=18)
SHORTEST_WITH_HEADLINES = 400  # words of a timed programme


class Programme:
    """One reply, as it is being put together. What it has said so far counts as heard for the rest."""

    def __init__(self, state: State, listener: ListenerNews, narrator: Narrator) -> None:
        self.state, self.listener, self._narrator = state, listener, narrator
        self.segments: tuple[Segment, ...] = ()
        self._told: list[int] = []
        self._has_news = False  # it has told a report
        before = listener.news.articles.get(state.article or 0)
        self._day: date = before.published.astimezone().date() if before else listener.today  # goes without saying

    def say(self, *parts: Part) -> None:
        said = segments(*parts)
        self.segments += said
        self.listener = self.listener.hearing(said)

    def dating_from_today(self) -> Programme:
        """The next story is dated unless it is today's, or of the day that the listener was told is the newest."""
        self._day = self.state.newest_day or self.listener.today
        return self

    def reply(self, offer: str = "ST") -> Reply:
        if not self._told:
            notice = phrases.OUT_OF_NEWS if self.listener.news.stories else phrases.no_news(*self.listener.feeds)
            failing = phrases.feeds_failing(*self.listener.feeds) if self.listener.news.stories else ""
            return Reply(segments(notice, failing), self.state.but(paused=True), found=False)
        state = self.state.but(row=tuple(self._told)) if len(self._told) > 1 else self.state
        return Reply(self.segments, state, offer=Offer(offer))

    def begin(self, stories: int = STORIES, *, headlines: bool = True) -> None:
        """Plan the programme, with or without a row of top `headlines`, and say so if the news is old."""
        slots = running_order.plan(self.listener, stories)
        self.state = self.state.but(programme=slots, scope=Scope())
        self.dating_from_today().admit_old_news(timedelta(days=2))
        if not headlines or self.state.headlines_only or running_order.has_heard_the_top(self.listener):
            return
        main = (item for slot in slots if not (slot.followed or slot.section) and (item := self._item(slot)))
        first = list(
            islice((item for item in main if has_fit_headline(item.story.lead, self.listener.news)), TOP_HEADLINES)
        )
        top = [item for item in first if not item.update and self._gist(item.story)]
        if len(top) > 1 and top[0] == first[0]:  # the top story is never put behind others
            marked = {item.slot: Slot(item.story.lead.id, headlined=True) for item in top}
            ordered = sorted(slots, key=lambda slot: (not slot.followed, slot not in marked))
            self.state = self.state.but(programme=tuple(marked.get(slot, slot) for slot in ordered))

    def admit_old_news(self, age: timedelta) -> None:
        newest, today = next(iter(self.listener.news.days), None), self.listener.today
        if newest and today - newest >= age and newest != self.state.newest_day and not self.segments:
            self.say(phrases.nothing_since(newest, today), phrases.feeds_failing(*self.listener.feeds))
            self.state, self._day = self.state.but(newest_day=newest), newest

    def planned(self) -> Iterator[Item]:
        """The programme's stories that are still to be told."""
        return (item for slot in self.state.programme or () if (item := self._item(slot)))

    def unplanned(self) -> Item | None:
        """The next story of the subject that was asked for, or of the rest of the news."""
        state, listener = self.state, self.listener
        followed = next(running_order.followed(listener), None) if state.scope == Scope() else None
        return followed or running_order.upcoming(listener, state.scope, [*state.trail, state.article])

    def _item(self, slot: Slot) -> Item | None:
        listener = self.listener
        if (story := listener.news.story_at(slot.article)) is None:
            return None
        if slot.headlined and not self.state.headlines_only:
            begun = any(not heard.headline for heard in listener.memory.on(story.articles))
            audible = None if begun else listener.audible(story)
            return Item(audible, slot=slot) if audible and self._gist(audible) else None
        item = running_order.news_in(story, listener, Scope())
        if item is None or item.update:
            return item and item._replace(slot=slot)
        if running_order.is_told_elsewhere(item, listener):
            return None
        return Item(running_order.with_best_lead(item.story, listener), slot=structs.replace(slot, headlined=False))

    def next_up(self, item: Item | None) -> Reply:
        """That story or, for a listener who wants just the headlines, a row of them that starts with it."""
        if not self.state.headlines_only:
            if item:
                self.tell(item)
            return self.reply()
        while item and len(self._told) < HEADLINES_IN_A_ROW:
            self.tell(item, 0)
            item = (self.state.scope == Scope() and next(self.planned(), None)) or self.unplanned()
        return self.reply("TP")

    def tell(self, item: Item, words: int = SUBSTANCE, *, within: int | None = None, as_led: bool = False) -> bool:
        """A story with about `words` after its headline. False, and nothing is said, if it does not fit `within`."""
        if not (as_led or item.update or item.slot or item.again):
            item = Item(running_order.with_best_lead(item.story, self.listener))
        opening = self._top_headlines(item) or [self._announcement(item)]
        told = segments(*[BREAK] * bool(quotes_in(self.segments)), *opening, *self._story(item, words, titled=as_led))
        if within is not None and words_in(self.segments + told) > within:
            return False
        self.say(*told)
        lead, state = item.story.lead, self.state
        top = tuple(slot.article for slot in state.programme or () if slot.headlined)
        row = top if item.slot and item.slot.headlined else state.row if lead.id in state.row else ()
        self.state = state.entering(item.story).but(left=None, row=row, read_from=None)
        self._day = lead.published.astimezone().date()
        self._told.append(lead.id)
        self._has_news |= is_reported(item.story)
        return True

    def retell(self, story: Story) -> Reply:
        """What happened, for a listener who comes back to a story."""
        self.dating_from_today().tell(Item(story, again=True))
        return self.reply()

    def _top_headlines(self, item: Item) -> list[Part]:
        """They are read before the first of their stories, less any that the listener has heard."""
        listener = self.listener
        if not (item.slot and item.slot.headlined) or listener.knows(item.story):
            return []
        top = (other for slot in self.state.programme or () if slot.headlined and (other := self._item(slot)))
        unheard = [listener.headline(other.story.lead) for other in top if not listener.knows(other.story)]
        return [phrases.THE_HEADLINES, *unheard, BREAK]

    def _story(self, item: Item, words: int, *, titled: bool) -> list[Part]:
        listener, lead, today = self.listener, item.story.lead, self.listener.today
        day, count = self._day_to_name(lead), len(self.state.trail) + (self.state.article is not None)
        if item.update:
            followed = bool(item.slot and item.slot.followed)
            return [credits.update(lead.outlet, followed=followed), *attributed(item.update, lead, today)]
        if item.slot and item.slot.headlined:
            told = self._gist(item.story)
            first = told[0].article
            place = [slot for slot in self.state.programme or () if slot.headlined].index(item.slot)
            opening = credits.turning_to(first.outlet, self._day_to_name(first), today, place)
            return [opening, *attributed(told, first, today)]
        headline = listener.headline(lead)
        opening = credits.lead_in(lead.outlet, day, today, count, run=self._run_of(lead.outlet))
        opening = credit(lead, day, today) if lead.opinion else opening
        if not words:
            return [opening, headline]
        memory = Memory() if item.again else listener.memory
        if not (titled or memory.knows(item.story)) and needs_no_headline(lead, listener.news):
            told = substance(item.story, listener.news, memory, self._narrator, words)
            if told and (self._names_the_subject(told) or not self._names_the_subject([headline])):
                return [opening, *told]
        memory = memory.hearing(segments(headline), listener.now)
        told = substance(item.story, listener.news, memory, self._narrator, words)
        return [opening, headline, *attributed(told, lead, today)]

    def _run_of(self, outlet: str | None) -> int:
        """How many of the last two stories in a row were that outlet's, unless something else was said since."""
        state, news = self.state, self.listener.news
        if not (self._told or state.last_action == "TP" or len(news.outlets) == 1):
            return 0
        before = (news.articles.get(each or 0) for each in (state.article, *state.trail[-1:]))
        return len(list(takewhile(lambda each: each is not None and each.outlet == outlet, before)))

    def _names_the_subject(self, told: Iterable[Sentence]) -> bool:
        """A listener who asked for a subject should hear why this story answers that."""
        subject = self.state.scope.subject
        return subject is None or any(mentions(each.parsed.spoken, subject, self.listener.news) for each in told)

    def _day_to_name(self, article: Article) -> date | None:
        """An article is dated if it is neither of the last few hours nor of the same day as the story before.

        One that opens with a word such as "today" is dated whenever that is another day.
        """
        listener = self.listener
        if any(RELATIVE_DAY.search(each.parsed.spoken) for each in excerpts.top(article, listener.news, 1)):
            return day_unless(article, listener.today)
        is_fresh = listener.now - article.published < FRESH or day_of(article) == self.state.newest_day
        return None if is_fresh else day_unless(article, self._day)

    def _gist(self, story: Story) -> list[Sentence]:
        """A story whose headline was read a while ago needs sentences that stand alone."""
        told = nutshell(story, self.listener.news, self._narrator)
        return told if all(each.position and each.key not in self.listener.memory.heard for each in told) else []

    def _announcement(self, item: Item) -> str:
        """The name of the section, where the programme comes to a new one."""
        slots, current = self.state.programme or (), self.listener.news.story_at(self.state.article)
        if item.slot is None:
            return ""
        ids = {article.id for article in current.articles} if current else set()
        before = next((slot for slot in slots if slot.article in ids), None)
        if (section := item.slot.section) is None:
            return phrases.THE_MAIN_NEWS if before and before.followed and not item.slot.followed else ""
        if section == OPINION or (before and before.section == section):  # each opinion piece is introduced as one
            return ""
        return phrases.section(section, list(dict.fromkeys(slot.section for slot in slots)).index(section))

    def what_else(self) -> str:
        listener = self.listener
        rest = running_order.ranked(listener, Scope(), MOST_COUNTED, days=running_order.PROGRAMME_DAYS)
        sections = Counter(filter(None, (running_order.section_of(item.story, listener.news) for item in rest)))
        common = [name for name, _ in sections.most_common()] if sections.total() > len(rest) / 2 else []
        return phrases.what_else(len(rest), common, exact=len(rest) < MOST_COUNTED) if rest else ""

    def fill(self, minutes: float) -> None:
        """Stories for as long as the listener has: those of the subject that they asked for, and then the rest."""
        total = round(minutes * WORDS_A_MINUTE * self.listener.memory.preferences.speed) - SIGNING_OFF
        wanted = -(-total // WORDS_A_STORY)
        if self.state.scope != Scope():
            self._fill(iter(self.dating_from_today().unplanned, None), total, SUBSTANCE)
            if self._told and total - words_in(self.segments) >= 2 * SHORTEST_STORY:
                self.say(BREAK, phrases.ALSO_IN_THE_NEWS)
        self.begin(wanted, headlines=total >= SHORTEST_WITH_HEADLINES and not self._told)
        available = len(running_order.ranked(self.listener, Scope(), wanted)) or 1
        words = min(MOST_SUBSTANCE, SUBSTANCE * max(1.0, wanted / available) ** 1.5)
        self._fill(self.planned(), total, round(words))
        sectioned = any(slot.section for slot in self.state.programme or ())
        if sectioned and total - words_in(self.segments) >= 2 * SHORTEST_STORY and self._current_report():
            self.say(BREAK, phrases.ALSO_IN_THE_NEWS)
        self._fill(iter(self._current_report, None), total, round(words))
        self.state = self.state.but(programme=())

    def _current_report(self) -> Item | None:
        """A briefing ends early rather than go on to comment, features or old news, unless it has nothing else."""
        item, days = self.unplanned(), list(islice(self.listener.news.days, running_order.PROGRAMME_DAYS))
        is_filler = item and not (item.update or (is_reported(item.story) and item.story.day in days))
        return None if is_filler and self._has_news else item

    def _fill(self, items: Iterable[Item], total: int, words: int) -> None:
        for item in items:
            if self._told and total - words_in(self.segments) < SHORTEST_STORY:
                return
            within = total if self._told else None
            if not any(self.tell(item, length, within=within) for length in (words, SHORTEST_STORY, 0)):
                return
