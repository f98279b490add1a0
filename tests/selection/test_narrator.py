"""What a listener hears of a story. All the articles are invented."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsnav.index.keywords import keywords
from newsnav.selection.importance import length
from newsnav.selection.knowledge import WINDOW
from newsnav.selection.novelty import can_open, is_repetition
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
        assert len(reply) == 1 or sum(map(length, reply)) <= LONGEST * words
        assert len({sentence.key for sentence in reply}) == len(reply)
        for before, sentence in zip([None, *reply], reply, strict=False):
            assert sentence.position and not sentence.parsed.boilerplate
            assert not is_repetition(sentence, [keywords(earlier) for earlier in heard])
            if sentence.parsed.dangling:
                between = news.sentences(sentence.article)[before.position + 1 : sentence.position]
                assert before.article == sentence.article and before.position < sentence.position
                assert all(skipped.parsed.boilerplate for skipped in between)
        heard += reply
    if len(story.articles) == 1:
        assert all(is_repetition(s, [keywords(earlier) for earlier in heard]) for s in filter(can_open, knowledge))


def test_a_reply_is_not_left_curt_while_its_report_has_more_that_fits(narrator, news):
    for story in (story for story in news.stories.values() if len(story.articles) > 1):
        knowledge = [sentence for article in story.articles for sentence in news.sentences(article)]
        assert sum(map(length, next(replies(narrator, knowledge, knowledge[:1], 70)))) >= CURT * 70


def test_the_first_reply_opens_with_the_main_fact(narrator, report):
    bridge = report("Bridge shut", BRIDGE)
    assert next(replies(narrator, bridge, bridge[:1]))[0] is bridge[1]


def test_a_dangling_sentence_is_never_said_without_its_predecessor(narrator, report):
    bridge = report("Bridge shut", BRIDGE)
    assert bridge[3].parsed.dangling
    assert bridge[3] in told(narrator, bridge, bridge[:2])
    assert told(narrator, bridge, bridge[:3]) == [bridge[4]]


@pytest.mark.parametrize(
    "again",
    [
        "Inspectors found cracks in two steel cables of Kelmouth's harbour bridge, which closed on Monday.",
        "Kelmouth has shut its harbour bridge because engineers discovered that the span's cables are cracked.",
    ],
)
def test_a_fact_heard_in_another_session_is_not_told_in_a_second_outlets_words(narrator, report, again):
    first, second = report("Bridge shut", BRIDGE), report("Crossing closed", f"{again}\nShops fear a slow winter.")
    heard = {sentence.key for sentence in first}, [keywords(sentence) for sentence in first]
    assert narrator.choose(first + second, [], *heard, words=45) == [second[2]]


def test_what_the_headline_said_is_not_said_again(narrator, report):
    story = report("Kelmouth harbour bridge closes", "The Kelmouth harbour bridge has closed.\nRepairs will be slow.")
    assert told(narrator, story, story[:1]) == [story[2]]


def test_a_long_report_is_told_past_the_window(narrator, report):
    story = report("Results", "\n".join(f"Ward {n + 100} counted {n + 7000} ballots." for n in range(WINDOW + 10)))
    assert set(told(narrator, story, story[:1])) == set(story[1:])


def test_nothing_to_tell(narrator, report):
    assert told(narrator, [], []) == told(narrator, report("Bridge shut"), []) == []
