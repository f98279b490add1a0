"""QA: the sentence that answers a question, who or what something is, and the facts of an article or of newsnav."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, islice
from urllib.parse import urlsplit

from newsnav.answering.cascade import MOST_WORDS
from newsnav.answering.records import Answer, Exchange, Question
from newsnav.answering.scope import story_mentions
from newsnav.conversation.reply import Manners, Outcome, Reply, aside, hand_over, not_found
from newsnav.conversation.request import Request
from newsnav.conversation.segments import Part, segments
from newsnav.conversation.state import Asked, Offer, Ref, Scope, State
from newsnav.english.outlets import newsroom_of
from newsnav.english.phrases import courtesy, credits, programme, wishes
from newsnav.english.phrases import stories as phrases
from newsnav.index.news import News
from newsnav.index.passages import passage
from newsnav.index.records import Article, Sentence, Story, sentence_key
from newsnav.language.lexicon import is_name
from newsnav.newsroom import excerpts, interests, introductions, references, running_order, subjects
from newsnav.newsroom.attribution import attributed, credit, day_of, day_unless
from newsnav.newsroom.listener_news import ListenerNews

FindAnswer = Callable[[Question, News], Answer]

REMEMBERED = 3  # questions and focuses
LONGEST_HEADLINE = 35  # words, of one that is read to name another story
DOUBTFUL = 0.4  # the chance of being hard news below which an article may be opinion
TOPICS_FROM = 12  # the most prominent stories


def respond(request: Request, state: State, story: Story | None, listener: ListenerNews, find: FindAnswer) -> Outcome:
    if not request.text:
        return hand_over("more", state)
    question = _question(request, state, story, listener)
    answer = find(question, listener.news)
    if not answer.found and listener.left_out:
        anywhere = find(replace(question, audible=None), listener.news)
        hidden = anywhere.sentence and anywhere.found and Story("", (anywhere.sentence.article,))
        if hidden and (mute := listener.mute_hiding(replace(hidden, id=hidden.lead.story_id))):
            return not_found(programme.hidden_by(mute), state)
    if answer.unheard:
        return _offering(answer.unheard.lead, _entering(answer.unheard, state), listener)
    if answer.sentence is None and not answer.about and (other := _story_named(request, story, listener)):
        return _offering(other, state, listener)
    return _answering(answer, request, state, story, listener)


def _offering(article: Article, state: State, listener: ListenerNews) -> Reply:
    source = credit(article, day_unless(article, listener.today), listener.today)
    offering = segments(phrases.NO_ANSWER_BUT_A_STORY, source, listener.headline(article))
    return Reply(offering, state, found=False, offer=Offer("ST", article=article.id))


def _story_named(request: Request, story: Story | None, listener: ListenerNews) -> Article | None:
    """The lead of an unheard story that has the question's subject in its headline, if the open story lacks it.

    One ordinary word without "the" is too little to go on.
    """
    name, news = request.subject, listener.news
    if name is None or story_mentions(name, story, news) or not (request.definite or " " in name or is_name(name)):
        return None
    item = running_order.upcoming(listener, Scope(name))
    if item is None or item.update or not references.in_a_headline(name, item.story, news):
        return None
    return running_order.with_best_lead(item.story, listener).lead


def suggested(request: Request, state: State, story: Story | None, listener: ListenerNews) -> Outcome:
    """A suggested question gets the sentence that it was made from."""
    refs = [ref for question, ref in state.suggested if sentence_key(question) == sentence_key(request.text)]
    if not (sentences := listener.sentences_at(refs)):
        return hand_over(replace(request, act="question"), state)
    return _answering(Answer("answer", (sentences[0],)), request, state, story, listener)


def _question(request: Request, state: State, story: Story | None, listener: ListenerNews) -> Question:
    news, story = listener.news, story and listener.as_opened(story)
    earlier = tuple(Exchange(a.question, a.span, a.answer.sentence(news) if a.answer else None) for a in state.asked)
    last = next(reversed(listener.sentences_at(state.recent[-1:])), None)

    def audible(article: Article) -> bool:
        theirs = story if story and story.id == article.story_id else listener.audible(news.story_of(article))
        return theirs is not None and article in theirs.articles

    heard = tuple(each for each in references.recently_heard(state, listener) if not story or each.id != story.id)
    return Question(request.text, story, earlier, last, state.focuses, audible, heard)


def _answering(answer: Answer, request: Request, state: State, story: Story | None, listener: ListenerNews) -> Reply:
    best, span, preferences = answer.sentence, answer.span if answer.found else None, None
    parts: list[Part] = [phrases.taken_as(answer.respelt[1])] if answer.respelt else []
    offer = Offer("PP")
    if best is None:
        parts.append(phrases.NO_ANSWER)
        state = _entering(answer.about, state) if answer.about else state
    else:
        elsewhere = story is None or story.id != best.article.story_id
        if not answer.found:
            parts.append(phrases.UNSURE)
        elif span and answer.span_stands_alone and (elsewhere or not best.parsed.spoken.startswith(span)):
            parts.append(phrases.short_answer(span))
        parts += _quoting(answer, state, story, listener)
        if story and not elsewhere and not state.asked:
            preferences = interests.learn(listener.memory.preferences, listener.headline(story.lead), interests.ASKED)
        if elsewhere:
            offer = Offer("ST", article=best.article.id)
        if elsewhere and (answer.found or answer.about):
            state = _entering(listener.news.story_of(best.article).led_by(best.article), state)
    asked = Asked(request.text, span, Ref.to(best) if best else None)
    focuses = (*state.focuses, request.focus) if request.focus else state.focuses
    state = state.but(asked=(*state.asked, asked)[-REMEMBERED:], focuses=focuses[-REMEMBERED:])
    return Reply(segments(*parts), state, answer.sentences[:1], answer.found, span, offer, preferences)


def _entering(story: Story, state: State) -> State:
    left = state.article if state.left is None else state.left
    return state.entering(story).but(left=left, scope=Scope())


def _quoting(answer: Answer, state: State, story: Story | None, listener: ListenerNews) -> list[Part]:
    """The answer's sentences with what they lean on, and where they are from if that is not plain."""
    best, today = answer.sentences[0], listener.today
    article = best.article
    just_read = {ref.key for ref in state.last_reply.sources} if state.last_reply else set()
    passages = [_with_context(each, just_read, listener) for each in answer.sentences if each is best or each.position]
    told = list(dict.fromkeys(chain.from_iterable(passages)))
    told = told if _words(told) <= MOST_WORDS else list(passages[0])
    if story is None or story.id != article.story_id:
        day, headline = day_unless(article, today), listener.headline(article)
        if told == [headline]:
            told += [each for each in excerpts.opening(article, listener.news, excerpts.SURE) if each != headline]
        is_new = story and not answer.about
        opening = credits.another_story(article.outlet, day, today) if is_new else credit(article, day, today)
        is_worth_reading = answer.found and not answer.about and len(headline.parsed.text.split()) <= LONGEST_HEADLINE
        named = [headline] if is_worth_reading and headline not in told else []
        return [opening, *named, *attributed(told, article, today)]
    if answer.is_latest_figure:
        return [credits.latest_figure(article.outlet, day_of(article), today), *attributed(told, article, today)]
    if best.key in just_read:
        return [phrases.AS_I_JUST_READ, *attributed(told, article, today)]
    return attributed(told, references.last_quoted(story, state, listener) or story.lead, today)


def _with_context(sentence: Sentence, just_read: set[int], listener: ListenerNews) -> Sequence[Sentence]:
    whole = passage(sentence, listener.news) or (sentence,)
    unheard = [each for each in whole if each.position >= sentence.position or each.key not in just_read]
    return unheard if sentence.parsed.dangling or _words(unheard) <= MOST_WORDS else [sentence]


def _words(sentences: Sequence[Sentence]) -> int:
    return sum(len(sentence.parsed.spoken.split()) for sentence in sentences)


def vague(request: Request, state: State, story: Story | None, listener: ListenerNews) -> Outcome:
    """ "What happened?" is answered by telling the story."""
    begun = story and any(not heard.headline for heard in listener.memory.on(story.articles))
    return hand_over(replace(request, act="gist" if begun or request.subject else "more"), state)


def what_about(request: Request, state: State, story: Story | None, listener: ListenerNews) -> Outcome:
    """A question if this story mentions the subject, and otherwise a change of subject."""
    name, news = request.subject, listener.news
    if name is None:
        return hand_over(replace(request, act="one_outlet" if request.outlet else "question"), state)
    subject = subjects.resolve(name, news)
    if story and subject.outlets:
        return hand_over(replace(request, act="one_outlet", outlet=name, subject=None), state)
    is_question = story and not references.changes_the_subject(name, story, listener)
    return hand_over(replace(request, act="question" if is_question else "topic"), state)


def explain(request: Request, state: State, story: Story | None, listener: ListenerNews, find: FindAnswer) -> Outcome:
    """Who or what something is, from anywhere in the index. The current story stays open."""
    if (name := request.focus) is None:
        return hand_over(replace(request, act="question"), state)
    news, is_word = listener.news, request.act == "define"
    story = story and listener.as_opened(story)
    ways = [introductions.define] if is_word else [introductions.introduce, introductions.define]
    if (introduction := next(filter(None, (way(name, story, news, listener.audible) for way in ways)), None)) is None:
        if not is_word and (story_mentions(name, story, news) or subjects.resolve(name, news).stories):
            return hand_over(replace(request, act="question"), state)
        if (answer := find(_question(request, state, story, listener), news)).found:
            return _answering(answer, request, state, story, listener)
        admission = phrases.not_defined(name) if is_word else phrases.not_introduced(name)
        return not_found(admission, state)
    sentence, brief = introduction.sentence, segments(introduction.in_brief)
    if story and sentence.article.story_id == story.id:
        reply = _answering(Answer("answer", (sentence,)), request, state, story, listener)
        return replace(reply, segments=brief or reply.segments)
    opening = credits.from_elsewhere(
        sentence.article.outlet, day_unless(sentence.article, listener.today), listener.today
    )
    offer = Offer("ST", article=None if story else sentence.article.id)
    return Reply(brief or segments(opening, sentence), state, (sentence,), offer=offer)


def about_article(request: Request, state: State, story: Story | None, listener: ListenerNews) -> Outcome:
    """Of the article that was quoted last."""
    last = listener.sentences_at(state.last_reply.sources if state.last_reply else ())
    current = [each for each in last if story and each.article.story_id == story.id]
    several_stories = state.last_action == "TP"
    cited = ((several_stories and current) or last or listener.sentences_at(state.recent[-1:]))[:1]
    if not cited:
        return not_found(courtesy.NOTHING_SAID, state)
    text, found = _ARTICLE_FACTS[request.act](cited[0].article, listener)
    answer = cited[0].article.outlet if request.act == "source" else None
    return Reply(segments(text), state, cited, found, answer, aside=True)


def _other_outlets(article: Article, listener: ListenerNews) -> list[str]:
    own = article.outlet and newsroom_of(article.outlet)
    return [outlet for outlet in listener.news.story_of(article).outlets if newsroom_of(outlet) != own]


def _is_real(article: Article, listener: ListenerNews) -> tuple[str, bool]:
    if article.sample or article.notice == "retracted":
        return phrases.INVENTED if article.sample else phrases.RETRACTED, True
    return phrases.is_real(article.outlet, _other_outlets(article, listener), opinion=article.opinion), True


def _link(article: Article, _: ListenerNews) -> tuple[str, bool]:
    site = urlsplit(article.url or "").hostname
    return (phrases.link(site.removeprefix("www.")), True) if site else (phrases.NO_LINK, False)


# By act: what is said of an article, and whether that is the fact that was asked for.
_ARTICLE_FACTS: dict[str, Callable[[Article, ListenerNews], tuple[str, bool]]] = {
    "source": lambda a, listener: (credits.reported_by(a.outlet, _other_outlets(a, listener)), bool(a.outlet)),
    "date": lambda a, listener: (phrases.published_on(day_of(a), listener.today, dated=a.dated), a.dated),
    "author": lambda a, _: (phrases.written_by(a.author, a.outlet), bool(a.author)),
    "is_opinion": lambda a, _: (phrases.is_opinion(a.opinion, a.author, doubtful=a.hard_news < DOUBTFUL), True),
    "is_real": _is_real,
    "link": _link,
}


def list_muted(state: State, listener: ListenerNews) -> Reply:
    skipping = wishes.skipping(state.skipped) if state.skipped else ""
    preferences = listener.memory.preferences
    following = wishes.following([each.title for each in preferences.followed])
    saved = wishes.saved_count(len(preferences.saved)) if preferences.saved else ""
    return Reply(segments(wishes.mutes(preferences.muted), skipping, following, saved), state, aside=True)


def list_outlets(state: State, listener: ListenerNews) -> Reply:
    outlets = Counter(article.outlet for article in listener.news.articles.values() if article.outlet)
    names = [name for name, _ in outlets.most_common()]
    return aside(wishes.your_outlets(names) if names else programme.no_news(*listener.feeds), state)


def list_topics(state: State, listener: ListenerNews) -> Reply:
    recent = (listener.audible(story) for page in listener.news.days.values() for _, story in page)
    stories = list(islice(filter(None, recent), 10 * TOPICS_FROM))
    sections = Counter(filter(None, (running_order.section_of(story, listener.news) for story in stories)))
    names = dict.fromkeys(filter(None, (interests.leading_name(each, listener.news) for each in stories[:TOPICS_FROM])))
    listed = programme.topics([name for name, _ in sections.most_common(8)], list(names)[:6])
    return aside(listed or programme.no_news(*listener.feeds), state)


def _saying(text: str, *, found: bool = True) -> Callable[[State], Reply]:
    def say(state: State) -> Reply:
        return replace(aside(text, state), found=found)

    return say


MANNERS: Manners = {
    "suggested": suggested,
    "vague": vague,
    "what_about": what_about,
    "identify": explain,
    "define": explain,
    "list_muted": list_muted,
    "list_outlets": list_outlets,
    "list_topics": list_topics,
    "help": _saying(courtesy.HELP),
    "unsupported": _saying(courtesy.CANNOT_DO_THAT, found=False),
    "mistake": _saying(courtesy.SAY_IT_AGAIN),
    **dict.fromkeys(_ARTICLE_FACTS, about_article),
}
