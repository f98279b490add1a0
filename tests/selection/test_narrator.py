"""What a listener hears of a story. All the articles are invented."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from newsnav.index.keywords import keywords
from newsnav.selection.importance import length
from newsnav.selection.knowledge import WINDOW
from newsnav.selection.novelty import is_body, is_repetition
from newsnav.selection.telling import CURT, LONGEST

BRIDGE = """The Kelmouth harbour bridge closed on Monday after inspectors found cracks in two steel cables.
Repairs will cost $4 million and take until March, the city council said.
It has set the money aside.
A free ferry will carry commuters across the harbour every 20 minutes.
"""


def replies(narrator, knowledge, heard, words=45):
    said = list(heard)
    while reply := narrator.choose(knowledge, said, {s.key for s in said}, [keywords(s) for s in said], words=words):
        said += reply
        yield reply


def told(narrator, knowledge, heard, words=45):
    return [sentence for reply in replies(narrator, knowledge, heard, words) for sentence in reply]


@given(st.data(), st.integers(1, 90))
def test_any_story_is_told_to_its_end_in_replies_fit_to_hear(narrator, news, data, words):
    story = news.stories[data.draw(st.sampled_from(sorted(news.stories)))]
    knowledge = [sentence for article in story.articles for sentence in news.sentences(article)]
    heard = [knowledge[0], *data.draw(st.lists(st.sampled_from(knowledge), max_size=3))]
    for reply in replies(narrator, knowledge, heard, words):
        alone = [sentence for sentence in reply if not sentence.parsed.dangling]
        assert len(alone) <= 1 or len(alone) < len(reply) or sum(map(length, reply)) <= LONGEST * words
        assert len({sentence.article for sentence in reply}) == 1
        for sentence in reply:
            assert sentence.position and not sentence.parsed.boilerplate
            assert sentence.key not in {earlier.key for earlier in heard}
            heard.append(sentence)
        for sentence in reply:
            needs = {
                news.sentences(sentence.article)[position].key for position in sentence.parsed.leans_on if position
            }
            assert needs <= {earlier.key for earlier in heard}
    if len(story.articles) == 1:
        assert all(is_repetition(s, [keywords(earlier) for earlier in heard]) for s in filter(is_body, knowledge))


def test_a_reply_is_not_left_curt_while_its_article_has_more_that_fits(narrator, news):
    for story in (story for story in news.stories.values() if len(story.articles) > 1):
        knowledge = [sentence for article in story.articles for sentence in news.sentences(article)]
        assert sum(map(length, next(replies(narrator, knowledge, knowledge[:1], 70)))) >= CURT * 70


def test_the_first_reply_opens_with_the_main_fact(narrator, article):
    bridge = article("Bridge shut", BRIDGE)
    assert next(replies(narrator, bridge, bridge[:1]))[0] is bridge[1]


def test_a_leaning_sentence_is_told_straight_after_what_it_leans_on(narrator, article):
    bridge = article("Bridge shut", BRIDGE)
    assert bridge[3].parsed.dangling
    telling = told(narrator, bridge, bridge[:2])
    assert telling[telling.index(bridge[3]) - 1] is bridge[2]


def test_a_leaning_sentence_is_still_told_when_what_it_leans_on_was_heard_earlier(narrator, article):
    bridge = article("Bridge shut", BRIDGE)
    assert told(narrator, bridge, [*bridge[:3], bridge[4]]) == [bridge[3]]


def test_a_leaning_sentence_that_is_the_only_text_is_told(narrator, article):
    story = article("Mayor Tomas Reke resigns", "They had demanded it for weeks.")
    story[1] = replace(story[1], parsed=structs.replace(story[1].parsed, dangling=True))
    assert told(narrator, story, story[:1]) == [story[1]]


def test_a_leaning_sentence_is_not_told_if_what_it_leans_on_is_not_on_offer(narrator, article):
    bridge = article("Bridge shut", BRIDGE)
    assert told(narrator, [bridge[3]], []) == []


@pytest.mark.parametrize(
    "again",
    [
        "Inspectors found cracks in two steel cables of Kelmouth's harbour bridge, which closed on Monday.",
        "Kelmouth has shut its harbour bridge because engineers discovered that the span's cables are cracked.",
    ],
)
def test_a_fact_heard_in_another_session_is_not_told_in_a_second_outlets_words(narrator, article, again):
    first, second = article("Bridge shut", BRIDGE), article("Crossing closed", f"{again}\nShops fear a slow winter.")
    heard = {sentence.key for sentence in first}, [keywords(sentence) for sentence in first]
    assert narrator.choose(first + second, [], *heard, words=45) == [second[2]]


def test_what_the_headline_said_is_not_said_again(narrator, article):
    story = article("Kelmouth harbour bridge closes", "The Kelmouth harbour bridge has closed.\nRepairs will be slow.")
    assert told(narrator, story, story[:1]) == [story[2]]


def test_a_long_article_is_told_past_the_window(narrator, article):
    story = article("Results", "\n".join(f"Ward {n + 100} counted {n + 7000} ballots." for n in range(WINDOW + 10)))
    assert set(told(narrator, story, story[:1])) == set(story[1:])


def test_nothing_to_tell(narrator, article):
    assert told(narrator, [], []) == told(narrator, article("Bridge shut"), []) == []
