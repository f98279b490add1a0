from datetime import UTC, date, datetime

import pytest

from newsnav.conversation.memory import Heard, Memory
from newsnav.index.threads import thread
from newsnav.newsroom.catch_up import catch_up, earlier
from newsnav.newsroom.implications import background
from newsnav.selection.narrator import Narrator
from tests import editions
from tests.editions import everything, story

NARRATOR = Narrator.load()


@pytest.fixture
def week(tmp_path_factory):
    return editions.week(tmp_path_factory.getbasetemp())


def headlines(steps):
    return [step.sentences[0].article.title for step in steps]


def having_heard(news, words):
    return Memory().adding(Heard.of(each, datetime.now(UTC)) for each in news.sentences(story(news, words).lead))


def test_a_thread_links_one_affair_across_days(week):
    titles = [article.title for each in thread(story(week, "strike ends"), week) for article in each.articles]
    assert set(titles) == {article.title for article in week.articles.values() if "Kestrel" in article.title}
    assert "vote to strike" in thread(story(week, "strike ends"), week)[0].articles[-1].title
    assert len(thread(story(week, "chess"), week)) == 1


def test_a_catch_up_tells_the_reports_in_order_and_no_comment(week):
    steps = catch_up("kestrel ferries", None, week, Memory(), everything, NARRATOR)
    assert [step.day.day for step in steps] == [2, 4, 6]
    assert "voted on Monday" in steps[0].sentences[0].parsed.text
    assert "ended on Friday" in steps[-1].sentences[0].parsed.text


def test_a_catch_up_leaves_out_what_is_known_muted_or_too_early(week):
    def days(since=None, memory=None, audible=everything):
        return [step.day.day for step in catch_up("kestrel", since, week, memory or Memory(), audible, NARRATOR)]

    assert days(memory=having_heard(week, "vote to strike")) == [4, 6]
    assert days(since=date(2026, 3, 3)) == [4, 6]
    assert days(since=date(2027, 1, 1)) == [2, 4, 6]  # no news at all is that recent
    assert days(audible=lambda _: None) == []


def test_a_catch_up_starts_again_when_only_comment_is_left(week):
    reports = (each for each in week.articles.values() if "Kestrel" in each.title and not each.opinion)
    memory = Memory().adding(Heard.of(week.sentences(each)[0], datetime.now(UTC)) for each in reports)
    assert [step.day.day for step in catch_up("kestrel", None, week, memory, everything, NARRATOR)] == [2, 4, 6]


def test_the_week_gives_each_affair_once(week):
    told = headlines(catch_up(None, None, week, Memory(), everything, NARRATOR))
    assert len(told) > 3
    assert 1 <= sum("Kestrel" in title for title in told) <= 2


def test_the_week_keeps_a_big_story_that_is_known_in_other_words(week):
    memory = having_heard(week, "strike ends")
    steps = catch_up(None, None, week, memory, everything, NARRATOR)
    assert any("Kestrel" in title for title in headlines(steps))
    assert not any(sentence.key in memory.heard for step in steps for sentence in step.sentences)


def test_an_absent_subject_has_no_catch_up(week):
    assert catch_up("Portugal", None, week, Memory(), everything, NARRATOR) == []


def test_what_came_before_is_of_earlier_days_alone(week):
    def days(words):
        return [step.day.day for step in earlier(story(week, words), week, Memory(), everything, NARRATOR)]

    assert (days("strike ends"), days("strands"), days("vote to strike"), days("chess")) == ([2, 4], [2], [], [])


def test_background_is_what_looks_back_and_is_not_told_twice(week):
    opened = story(week, "strands")
    assert ["broke down last month" in each.parsed.text for each in background(opened, week, Memory())] == [True]
    assert background(story(week, "tariffs"), week, Memory()) == []
    assert not any(each.article == opened.lead for each in background(opened, week, having_heard(week, "strands")))
