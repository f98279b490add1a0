"""Who says what in an episode, and where its chapters start."""

from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsnav import clock
from newsnav.conversation.memory import Memory
from newsnav.conversation.segments import quotes_in, text_of
from newsnav.english.direct_speech import by_speaker
from newsnav.newsroom.listener_news import FeedCounts, ListenerNews
from newsnav.podcast.script import STORY, programme_for, script_of
from newsnav.selection.narrator import Narrator


@pytest.mark.parametrize(
    ("text", "direct"),
    [
        ("“We will not give up,” she said, “until the ferry sails again.”", ["We will not give up", "until the ferry"]),
        ('He told reporters: "It is far too late."', ["It is far too late"]),
        ("She said: 'I don't think the boys' boat is safe.'", ["I don't think the boys' boat is safe"]),
        ("He called it ‘a day we won’t forget’ and left.", ["a day we won’t forget"]),
        ("“No.”", ["No"]),
        ("The rest is up to them,” he said.", ["The rest is up to them"]),
        ("“They said 'go home to your mother' to me,” he said.", ["They said 'go home to your mother' to me"]),
        ("The so-called “bedroom tax” was scrapped.", []),
        ("She was on “The Late Night Breakfast Show” on Monday.", []),
        ('The new model has a bright 15" screen.', []),
        ("In the '90s the players' union didn't mind the owners' rules.", []),
    ],
)
def test_direct_speech_is_what_stands_in_quotation_marks(text, direct):
    found = [part for part, quoted in by_speaker(text)[0] if quoted]
    assert len(found) == len(direct) and all(map(str.__contains__, found, direct, strict=False))
    assert not any("said" in part.rpartition("”")[2] for part in found if "”" in part)


def test_a_quotation_runs_on_into_the_next_sentences():
    assert by_speaker("He said: “We tried very hard.") == ([("He said:", False), ("“We tried very hard.", True)], True)
    assert by_speaker("It failed.", inside=True) == ([("It failed.", True)], True)
    assert by_speaker("So be it.”", inside=True) == ([("So be it.”", True)], False)


@given(st.lists(st.sampled_from([*"“”\"'‘’,. ", " ", " so it goes on ", "Ann"])).map("".join), st.booleans())
def test_no_word_is_lost_or_said_twice(text, inside):
    said = "".join(part for part, _ in by_speaker(text, inside=inside)[0])
    assert list(filter(str.isalnum, said)) == list(filter(str.isalnum, text))


def test_the_script_is_the_programme_with_a_chapter_for_each_story(news):
    listener = ListenerNews(news, Memory(), clock.now(), (), FeedCounts(0, 0))
    programme = programme_for(listener, Narrator.load(), 5, datetime(2026, 3, 2, 7, tzinfo=UTC))
    script = script_of(programme)
    said = " ".join(line.text for chapter in script for line in chapter.lines)
    assert said == text_of(programme)
    assert said.startswith("Good morning. Here's your news for Monday, March 2. These stories are invented")
    titles = [chapter.title for chapter in script if chapter.title != "The headlines"]
    assert len(titles) == len(set(titles)) == len({each.article.story_id for each in quotes_in(programme)})
    linked = {link.title for chapter in script for link in chapter.links}
    assert set(titles) <= linked == {each.article.title for each in quotes_in(programme)}
    assert {chapter.lines[-1].pause for chapter in script[:-1]} == {STORY}
