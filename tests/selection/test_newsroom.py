"""Which sentences tell one story. All the articles are invented."""

import json
from datetime import timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsnav.conversation.memory import Heard, Memory
from newsnav.english.figures import figures_in
from newsnav.english.outlets import newsroom_of
from newsnav.newsroom.comparison import compare
from newsnav.newsroom.gist import gist
from newsnav.newsroom.implications import outlook, significance
from newsnav.newsroom.staleness import overtaken
from newsnav.newsroom.substance import best_lead, has_fit_headline, needs_no_headline, substance
from newsnav.newsroom.updates import update
from newsnav.selection.coverage import Option, most_informative, words_in

FOLLOW_UPS = json.loads(Path(__file__).with_name("follow_ups.json").read_text())["stories"]
MISJUDGED = {"Harlow jurors retire", "Whale swims free"}  # a synonym taken for an event, and a misread verb
FERRY = "A passenger ferry sank off Port Alder on Monday, killing {} people, the coastguard said."
BRIDGE = """The Kelmouth harbour bridge closed on Monday after inspectors found cracks in two steel cables.
Repairs will cost $4 million, according to the council's chief engineer, Maren Holt.
The closure will force 30,000 commuters to drive around the harbour every day.
Holt studied in Veloria.
The council is due to vote on the bridge repairs on Thursday."""


def having_heard(*sentences):
    return Memory().adding(Heard.of(each, each.article.first_seen + timedelta(minutes=1)) for each in sentences)


def test_the_gist_passes_over_an_anecdote_and_an_opinion_piece(article, edition, narrator):
    column = article("Shutting the bridge is a folly", "The council has shut the bridge in a panic.", opinion=True)
    bridge = article("Kelmouth harbour bridge closes over cracks", f"Gulls wheeled over the grey water.\n{BRIDGE}")
    told = gist(*edition(column, bridge), narrator)
    assert told[0] is bridge[2] and 2 <= len(told) <= 3


def test_the_gist_of_a_summary_opens_with_its_headline(article, edition, narrator):
    summary = article("Ferry sinks off Port Alder", "The vessel was crowded far beyond capacity.", extent="summary")
    assert gist(*edition(summary), narrator) == summary
    assert gist(*edition(article("Ferry sinks off Port Alder")), narrator) == []


def test_a_comparison_gives_what_each_other_newsroom_adds(article, edition, narrator):
    added = "The ferry that sank had failed a safety inspection in March and carried no lifeboats."
    ours = article("Ferry sinks off Port Alder", FERRY.format(12), outlet="BBC News")
    desk = article("Ferry sinks", "Divers are searching the wreck of the ferry.", outlet="BBC News - World")
    theirs = article("Port Alder ferry disaster", f"{FERRY.format('twelve')}\n{added}")
    bare = article("Ferry captain questioned")
    found = compare(*edition(ours, desk, theirs, bare), having_heard(ours[0]), narrator)
    assert [(each.sentences, each.conflicts_with) for each in found] == [
        ((theirs[0], theirs[2]), None),
        ((bare[0],), None),
    ]


@pytest.mark.parametrize(("toll", "conflict"), [("20", True), ("about 12", False), ("twelve", False)])
def test_figures_that_conflict_are_both_given(article, edition, narrator, toll, conflict):
    ours, theirs = article("Ferry sinks", FERRY.format(12)), article("Ferry goes down", FERRY.format(toll))
    (found,) = compare(*edition(ours, theirs), Memory(), narrator)
    assert (found.conflicts_with is ours[1] and found.sentences == (theirs[1],)) == conflict


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("The blast killed 12 people and injured 30.", [(12, "dead"), (30, "injured")]),
        ("The death toll has risen to at least 1,181.", [(1181, "dead")]),
        ("It costs $4.5 million, or 3% more.", [(4.5e6, "$"), (3, "%")]),
        ("The court ruled 5-4 on COVID-19 at 10:30.", []),
    ],
)
def test_what_a_figure_measures(text, figures):
    assert [figure[:2] for figure in figures_in(text)] == figures


def test_consequences_and_next_steps_are_found_or_absent(article, edition):
    bridge = article("Kelmouth harbour bridge closes", BRIDGE)
    assert significance(*edition(bridge), Memory()) == [bridge[3]]
    assert outlook(*edition(bridge), Memory()) == [bridge[5]]
    ferry = edition(article("Ferry sinks", FERRY.format(12)))
    assert significance(*ferry, Memory()) == outlook(*ferry, Memory()) == []


def test_a_consequence_and_a_next_step_need_no_set_wording(article, edition):
    matters = "Doctors fear that the bridge closure risks delaying ambulances for thousands of patients."
    ahead = "Engineers aim to finish a review of the bridge cables by the end of next week."
    bridge = article("Kelmouth harbour bridge closes", "\n".join([BRIDGE.splitlines()[0], matters, ahead]))
    assert significance(*edition(bridge), Memory()) == [bridge[2]]
    assert outlook(*edition(bridge), Memory()) == [bridge[3]]


def test_the_true_lead_alone_follows_a_headline(article, edition, narrator):
    text = (
        "The governor said on Monday that gyms and bars must stay shut and that everyone must wear a mask in shops.\n"
        "Residents of Alder County have little to fear from the sheriff should they break these lockdown orders."
    )
    sheriff = article("Governor keeps gyms and bars shut, but a sheriff refuses", text)
    assert substance(*edition(sheriff), having_heard(sheriff[0]), narrator, 30) == [sheriff[1]]


def test_a_headline_is_better_alone_than_with_a_stray_sentence(article, edition, narrator):
    cut_short = article("Kelmouth harbour bridge closes", "It might be worse than that, of course.\nGulls nest in May.")
    assert substance(*edition(cut_short), having_heard(cut_short[0]), narrator, 40) == []


def test_the_gist_does_not_jump_to_what_needs_the_sentences_between(article, edition, narrator):
    between = "Is that a surprise?\nThe vote shut the harbour bridge after a long and bitter debate."
    bridge = article("Kelmouth harbour bridge closes", f"{BRIDGE.splitlines()[0]}\n{between}")
    assert gist(*edition(bridge), narrator) == [bridge[1]]


def test_a_step_whose_day_is_over_is_not_ahead(article, edition):
    bridge, friday = article("Kelmouth harbour bridge closes", BRIDGE), article("Bridge still shut", hours=96)
    assert outlook(*edition(bridge, friday), Memory()) == []


def test_substance_is_unheard_and_more_than_the_headline_reworded(article, edition, narrator):
    bridge = article("Kelmouth harbour bridge closes", f"The Kelmouth harbour bridge has been closed.\n{BRIDGE}")
    assert substance(*edition(bridge), having_heard(bridge[0]), narrator, 20) == [bridge[2]]
    assert bridge[2] not in substance(*edition(bridge), having_heard(bridge[0], bridge[2]), narrator, 60)


@pytest.mark.parametrize(
    ("earlier", "later", "stale"),
    [
        (FERRY.format(12), "The death toll from the Port Alder ferry sinking has risen to 31.", True),
        (FERRY.format(44), "More than 40 people died when a ferry sank off Port Alder.", False),
        (FERRY.format(12), "Rescuers pulled 41 passengers from the Port Alder ferry.", False),
        ("Parliament will vote on the fishing bill.", "Parliament voted for the fishing bill.", True),
        ("Parliament will vote on the fishing bill.", "The fishing bill will go before parliament.", False),
        (
            "Veloria ordered foreign students to leave.",
            "Veloria rescinded its order on foreign students.",
            True,
        ),
    ],
)
def test_what_a_later_article_overtakes(article, edition, earlier, later, stale):
    first, second = article("News", earlier), article("Latest", later, hours=5)
    assert overtaken(first[1], *edition(first, second)) == stale
    assert not overtaken(second[1], *edition(first, second))


@pytest.mark.parametrize(
    ("title", "fields"),
    [
        ("Ferry sinking off Port Alder shames us all", {"opinion": True, "hours": 9}),
        ("Why did the Port Alder ferry sink?", {"hours": 9}),
        ("Port Alder ferry sinking: live updates", {"hours": 9}),
        ("Three killed as ferry sinks off Port Alder", {}),
    ],
)
def test_a_current_factual_headline_leads(article, edition, title, fields):
    plain = article("Twelve killed as ferry sinks off Port Alder", FERRY.format(12), hours=5)
    assert best_lead(*edition(article(title, FERRY.format(12), **fields), plain)) == plain[0].article


@pytest.mark.parametrize("story", FOLLOW_UPS, ids=lambda story: story["first"][0])
@pytest.mark.parametrize("kind", ["reworded", "developed"])
def test_a_development_is_an_update_once_and_a_rewording_never(article, edition, story, kind, request):
    if story[kind][0] in MISJUDGED:
        request.applymarker(pytest.mark.xfail(reason="a known limit"))
    first, later = article(*story["first"]), article(*story[kind], hours=5)
    found = update(*edition(first, later), having_heard(first[0]))
    assert found == ([later[1]] if kind == "developed" else [])
    assert not found or update(*edition(first, later), having_heard(first[0], *found)) == []


def test_an_article_with_no_text_can_be_an_update(article, edition):
    first, toll = article("Ferry sinks", FERRY.format(12)), article("Port Alder ferry death toll reaches 31", hours=2)
    assert update(*edition(first, toll), having_heard(first[0])) == toll


def test_coverage_prefers_two_facts_to_one_long_one_where_a_greedy_pick_does_not(article):
    long, *short = article("News", f"{FERRY.format(12)}\nBread prices rose sharply.\nThe zoo's panda gave birth.")[1:]
    options = [Option((long,), 3), *(Option((sentence,), 2) for sentence in short)]
    assert most_informative(options, words=16, most=3) == options[1:]
    assert most_informative(options, words=16, most=3, greedy=True) == options[:1]
    assert most_informative(options, words=99, most=3, known=[long]) == options[1:]


@given(st.data(), st.integers(10, 80))
def test_any_story_keeps_the_rules(narrator, news, data, words):
    story = news.stories[data.draw(st.sampled_from(sorted(news.stories)))]
    story = story.led_by(best_lead(story, news))
    sentences = [sentence for each in story.articles for sentence in news.sentences(each)]
    memory = having_heard(sentences[0], *data.draw(st.lists(st.sampled_from(sentences), max_size=3)))
    summary, following = gist(story, news, narrator), substance(story, news, memory, narrator, words)
    others = compare(story, news, memory, narrator)
    added = [sentence for each in others for sentence in each.sentences]
    assert words_in(summary) <= 100 and words_in(added) < 130
    assert all(sentence.article == story.lead for sentence in following)
    assert not any(sentence.key in memory.heard for sentence in (*following, *added))
    assert len({newsroom_of(each.outlet) for each in (story.lead, *(c.article for c in others))}) == len(others) + 1
    for told in (summary, following, added):
        assert len({sentence.key for sentence in told}) == len(told)
        assert not any(sentence.position and sentence.parsed.boilerplate for sentence in told)


def test_an_anecdote_does_not_stand_in_for_its_headline(article, edition, narrator):
    text = (
        "When Ricardo Vale went shopping this week, he had a long list of groceries to buy for his mother's birthday."
    )
    boycott = article("Islanders boycott Kestrel Ferries. They say its fares are unfair", f"{text}\nHe walked home.")
    assert substance(*edition(boycott), having_heard(boycott[0]), narrator, 40) == []


@pytest.mark.parametrize(
    ("title", "fit"),
    [("Kelmouth harbour bridge to close on Monday", False), ("Kelmouth harbour bridge closes", True)],
)
def test_a_headline_that_foresees_what_its_text_reports_is_not_read(article, edition, title, fit):
    story, news = edition(article(title, BRIDGE))
    assert has_fit_headline(story.lead, news) == fit


def test_a_summary_stands_in_only_for_a_headline_that_it_repeats(article, edition):
    def is_needless(summary):
        story, news = edition(article("Tidewell announces a battery factory at Calder", summary, extent="summary"))
        return needs_no_headline(story.lead, news)

    assert is_needless(
        "Tidewell announced on Monday that it will build a battery factory at Calder, creating 900 jobs."
    )
    assert not is_needless("The plant will employ 900 people and open in two years.")


def test_a_feature_gives_its_main_point_after_its_headline(article, edition, narrator):
    text = (
        "Gulls wheeled over the grey water.\nNobody on the quay had much to say.\n"
        "“You get used to it,” one of the old men said.\n"
        "Fishing towns along the northern coast are shrinking because young people leave to find work in the cities."
    )
    feature = article("The slow death of the northern fishing towns", text)
    assert substance(*edition(feature), having_heard(feature[0]), narrator, 40) == [feature[4]]


def test_a_headline_that_a_page_links_to_is_not_what_an_outlet_adds(article, edition, narrator):
    ours = article("Ferry sinks", FERRY.format(12))
    link = "Rescue crews under strain: can the coastguard of Port Alder cope with another ferry disaster this year"
    theirs = article("Port Alder ferry disaster", f"{FERRY.format('twelve')}\n{link}")
    (found,) = compare(*edition(ours, theirs), having_heard(*ours), narrator)
    assert link not in [each.parsed.text for each in found.sentences]
