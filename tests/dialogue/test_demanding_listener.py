"""A listener who is vague, off the subject or impatient, over the invented sample edition."""

import pytest

from newsnav import Newsnav
from tests.running import run
from tests.talking import new_listener, on_story, quotes, write_articles


def test_a_headline_is_picked_from_a_row_by_its_place(product):
    talk = new_listener(product)
    headlines = talk.say("just the headlines").sources
    reply = talk.say("the second one")
    assert (reply.action, reply.story.title) == ("ST", headlines[1].title)


def test_a_place_picks_nothing_after_a_single_story(product):
    talk = on_story(product, "Tidewell")
    assert talk.say("and the second one?").action == "QA"


@pytest.mark.parametrize("remark", ["wow", "oh dear"])
def test_a_reaction_stays_with_the_story(product, remark):
    talk = on_story(product, "Tidewell")
    told = talk.say("tell me more")
    reply = talk.say(remark)
    assert (reply.action, reply.story) == ("PP", told.story)


def test_doubt_is_met_with_the_source(product):
    assert "The Valley Courier" in on_story(product, "Tidewell").say("is that true?").text


def test_again_but_slower_is_both(product):
    talk = on_story(product, "Tidewell")
    told = talk.say("tell me more")
    again = talk.say("can you say that again slower")
    assert again.text == told.text and again.speed < 1


def test_an_outlet_that_is_not_there_is_not_taken_for_a_topic(product):
    reply = new_listener(product).say("anything from Otter News?")
    assert not reply.found and reply.text.startswith("I have nothing from Otter News.") and reply.sources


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
    assert reply.found and "Otters" in reply.story.title and reply.story.title not in quotes(reply) and reply.sources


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


def test_the_same_nearest_thing_is_not_offered_twice_running(product):
    talk = on_story(product, "Apple growers")
    first, second = talk.say("How much does a zeppelin cost?"), talk.say("How much does a zeppelin cost?")
    assert not (first.found or second.found) and second.sources and quotes(first) != quotes(second)


@pytest.mark.parametrize("question", ["what did kowalski say", "why did the airline collapse"])
def test_a_question_from_other_news_gets_no_answer_from_this_story(product, question):
    for title in ("Tidewell", "Divers raise", "Harbour bridge to close", "Rowing club"):
        assert not on_story(product, title).say(question).found


def test_every_story_has_suggestions_and_answers_them(product):
    for story_id in product.news.stories:
        suggestions = new_listener(product).open(story_id).suggestions
        assert len(suggestions) >= 2
        for question in suggestions:
            talk = new_listener(product)
            talk.open(story_id)
            reply = talk.say(question)
            assert (question, reply.action, reply.found) == (question, "QA", True)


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
            assert reply.found and "treat 40 people" in reply.text
