"""Which story comes next: subjects, mutes, days and updates. All the articles are invented."""

import pytest

from newsnav import Newsnav, Settings
from tests.talking import article, new_listener, quotes, story_id, write_articles


def categories(product, replies):
    return [product.news.stories[reply.story.id].lead.category for reply in replies]


def everything(talk):
    replies = []
    while (reply := talk.say("next story")).found:
        replies.append(reply)
    return replies


def test_next_keeps_to_the_section_asked_for_until_it_ends(product):
    talk = new_listener(product)
    replies = [talk.say("any health news?"), talk.say("next"), talk.say(""), talk.say("next")]
    assert categories(product, replies[:3]) == ["health"] * 3
    assert replies[3].text.startswith("That's all on health.")
    assert "You've heard all I have on health" in talk.say("any health news?").text


@pytest.mark.parametrize(("asked", "category"), [("sport", "sport"), ("any tech news?", "technology")])
def test_a_section_by_its_everyday_name(product, asked, category):
    assert categories(product, [new_listener(product).say(asked)]) == [category]


def test_a_topic_and_an_outlet(product):
    talk = new_listener(product)
    assert "Otters" in talk.say("anything on otters?").story.title
    assert talk.say("what does Harbour Radio have?").sources[0].outlet == "Harbour Radio"


def test_stories_that_several_outlets_carry_come_first_and_no_outlet_takes_over(product):
    replies = everything(new_listener(product))
    sport = [reply for reply in replies if categories(product, [reply]) == ["sport"]]
    assert replies[0].story.id == story_id(product.news, "Harbour bridge")
    assert sport[0].story.id == story_id(product.news, "Lindqvist header")
    assert len({reply.sources[0].outlet for reply in replies[2:8]}) == 3
    assert len(set(categories(product, replies[:8]))) >= 5


def test_what_a_listener_asks_about_comes_sooner(product):
    def first_science(asks):
        talk = new_listener(product)
        for headline in ("Astronomers", "Divers raise"):
            talk.open(story_id(product.news, headline))
            if asks:
                talk.say("tell me more")
        later = product.conversation(talk.listener)
        return categories(product, [later.say("next") for _ in range(20)]).index("science")

    assert first_science(asks=True) < first_science(asks=False)


def test_mutes_hold_across_sessions_until_they_are_lifted(product):
    talk = new_listener(product)
    for line in ("mute sport", "mute Harbour Radio", "mute otters"):
        assert talk.say(line).text.startswith("I've muted")
    later = product.conversation(talk.listener)
    replies = everything(later)
    assert replies and "sport" not in categories(product, replies)
    assert not any(reply.sources[0].outlet == "Harbour Radio" or "Otters" in reply.text for reply in replies)
    later.say("unmute sport")
    assert set(categories(product, everything(later))) == {"sport"}


FIRE = (
    "A fire broke out at the Kelmouth paper mill on Monday night, and 80 firefighters are tackling the blaze. "
    "The Kelmouth fire service said that everyone inside the paper mill got out safely. "
    "Residents near the mill were told to keep their windows shut because of the smoke."
)


@pytest.fixture
def edition(home, tmp_path):
    with Newsnav(Settings(home=home)) as product:
        product.ingest(
            write_articles(
                tmp_path / "first.jsonl",
                article("choir", "Choir sets a record for singing", "A choir in Dunmore sang for 60 hours.", 24),
                article("fire", "Fire breaks out at Kelmouth paper mill", FIRE, 0),
                article("bees", "Bees swarm the town hall", "A swarm of bees closed Ashby town hall for a day.", 72),
            )
        )
        yield product


def test_real_articles_replace_the_sample_and_the_newest_day_comes_first(edition):
    replies = everything(new_listener(edition))
    assert [reply.story.title.split()[0] for reply in replies] == ["Fire", "Choir", "Bees"]
    assert "invented" not in replies[0].text and "yesterday" in replies[1].text


def test_yesterdays_news(edition):
    assert "Choir" in new_listener(edition).say("yesterday's news").story.title


def test_a_heard_story_comes_back_only_with_a_real_development(edition, tmp_path):
    talk = new_listener(edition)
    heard = [*everything(talk), talk.open("https://news.example/fire"), talk.say("tell me more")]

    reworded = (
        "Some 80 firefighters are tackling a blaze that broke out on Monday night at the paper mill in Kelmouth. "
        "Everyone inside the mill got out safely, the Kelmouth fire service said."
    )
    copy = article("copy", "Kelmouth paper mill hit by fire", reworded, 0, "Coast FM")
    edition.ingest(write_articles(tmp_path / "second.jsonl", copy))
    assert not edition.conversation(talk.listener).start().found

    arrest = "Police have arrested a former employee on suspicion of arson after the Kelmouth paper mill fire. "
    sequel = article("arrest", "Man arrested for arson over Kelmouth paper mill fire", arrest + FIRE, 0, "Coast FM")
    edition.ingest(write_articles(tmp_path / "third.jsonl", sequel))
    later = edition.conversation(talk.listener)
    update = later.start()
    assert "An update" in update.text and "arrested" in update.text and update.story.id == heard[0].story.id
    assert not set(quotes(update)) & set(quotes(*heard)) and "80 firefighters" not in update.text
    assert not later.say("next").found


def test_an_edited_headline_stays_heard(edition, tmp_path):
    talk = new_listener(edition)
    everything(talk)
    edited = article("fire", "Kelmouth mill blaze: crews at the scene", FIRE, 0)
    assert edition.ingest(write_articles(tmp_path / "edit.jsonl", edited))[0].updated == 1
    assert not edition.conversation(talk.listener).start().found


def test_an_outlet_is_not_taken_for_a_topic_and_its_captions_are_not_told(edition, tmp_path):
    caption = "A woman holds a sandbag in Dunmore, April 10, 2020."
    flood = f"{caption}\nThe river flooded 40 homes in Dunmore on Friday. Crews rescued nine people from their cars."
    edition.ingest(
        write_articles(
            tmp_path / "more.jsonl",
            article("flood", "River floods Dunmore", flood, 0, "Otter Online News"),
            article("otter", "Otter found in a garden pond", "An otter was found in a garden pond in Ashby.", 0),
        )
    )
    talk = new_listener(edition)
    assert talk.say("what does otter news have?").story.title == "River floods Dunmore"
    assert caption not in quotes(talk.say("tell me more"), talk.say("tell me more"))
