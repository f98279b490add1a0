"""A listener who is vague, off the subject or impatient, over the invented sample edition."""

import pytest

from newsnav import Newsnav
from newsnav.answering.suggestions import suggest
from tests.running import run
from tests.talking import new_listener, on_story, quotes, write_articles


def test_a_headline_is_picked_from_a_row_by_its_place(product):
    talk = new_listener(product)
    headlines = talk.say("just the headlines").sources
    reply = talk.say("the second one")
    assert reply.story.title == headlines[1].title and reply.sources and headlines[1].quote not in quotes(reply)


def test_a_place_picks_nothing_after_a_single_story(product):
    talk = on_story(product, "Tidewell")
    assert "Tidewell" in talk.say("and the second one?").story.title


@pytest.mark.parametrize("remark", ["wow", "oh dear"])
def test_a_reaction_stays_with_the_story(product, remark):
    talk = on_story(product, "Tidewell")
    told = talk.say("tell me more")
    reply = talk.say(remark)
    assert reply.action in ("ST", "PP") and reply.story == told.story and reply.sources


def test_again_but_slower_is_both(product):
    talk = on_story(product, "Tidewell")
    told = talk.say("tell me more")
    again = talk.say("can you say that again slower")
    assert again.text == told.text and again.speed < 1


def test_an_outlet_that_is_not_there_is_not_taken_for_a_topic(product):
    reply = new_listener(product).say("anything from Otter News?")
    assert not reply.found and reply.text == "I have nothing from Otter News."


def test_a_day_in_a_name_is_not_a_day(product):
    reply = new_listener(product).say("what does the Sunday Times have?")
    assert reply.text.startswith("I have nothing from the Sunday Times.")


def test_what_about_changes_the_subject_if_the_story_lacks_it(product):
    reply = on_story(product, "Tidewell").say("and what about the otters?")
    assert reply.found and "Otters" in reply.story.title


def test_a_topic_whose_headline_was_heard_is_taken_up_again(product):
    talk = on_story(product, "Otters return")
    talk.say("any sport?")
    reply = talk.say("anything on otters?")
    assert reply.found and "Otters" in reply.story.title and reply.text.startswith("Back to this story.")


def test_more_starts_in_the_report_whose_headline_was_heard(product):
    for story in (story for story in product.news.stories.values() if len(story.articles) > 1):
        talk = new_listener(product)
        headline = talk.open(story.id).sources[0]
        assert {source.outlet for source in talk.say("tell me more").sources} == {headline.outlet}


def test_a_bare_question_is_answered_by_the_figure_just_heard(product):
    talk = on_story(product, "Tidewell")
    assert "million" in talk.say("tell me more").text
    reply = talk.say("how much?")
    assert reply.found and "million" in reply.text


@pytest.mark.parametrize("question", ["what did kowalski say", "why did the airline collapse"])
def test_a_question_from_other_news_gets_no_answer_from_this_story(product, question):
    for title in ("Tidewell", "Divers raise", "Harbour bridge to close", "Rowing club"):
        assert not on_story(product, title).say(question).found


def test_a_suggested_question_gets_the_sentence_that_it_was_made_from(product):
    promises = 0
    for story in product.news.stories.values():
        talk = new_listener(product)
        opened = talk.open(story.id)
        body = product.news.sentences(next(a for a in story.articles if a.title == opened.story.title))[1:]
        made_from = {each.question: each.sentence.parsed.text for each in suggest(body)}
        for question in (question for question in opened.suggestions[:1] if question in made_from):
            reply = talk.say(question)
            assert (question, reply.action, quotes(reply)[:1]) == (question, "QA", [made_from[question]])
            promises += 1
    assert promises >= 5


def test_a_name_of_the_news_is_known_in_lower_case_and_a_letter_off(settings, tmp_path):
    reports = [
        ("Clinic opens at Kelmouth", "A clinic opened at Kelmouth. Dr Ada Macuci said that it will treat 40 people."),
        ("Pollen count soars", "Hay fever has come early. Dr Ada Macuci urged sufferers to stay indoors."),
        ("Nurses win a prize", "Six nurses won the Lamp Prize. Dr Ada Macuci handed them a cheque on Friday."),
        ("Ferry is late again", "The ferry was an hour late. The captain said that fog was to blame."),
    ]
    file = write_articles(tmp_path / "news.jsonl", *({"title": title, "text": text} for title, text in reports))
    run(settings.home, "ingest", file)
    with Newsnav(settings) as product:
        for heard in ("macuci", "macuchi"):
            reply = on_story(product, "Ferry is late").say(f"what did {heard} say")
            assert reply.found and ("treat 40 people" in reply.text or "urged sufferers" in reply.text)
