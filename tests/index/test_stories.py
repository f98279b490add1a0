"""Signatures of one event become one story. All the text is invented."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsnav.errors import BadInput
from newsnav.index.grouping import pending
from newsnav.index.grouping.likeness import Likeness
from newsnav.index.grouping.linkage import link
from newsnav.ingest.analyse import analyse_pending
from newsnav.ingest.files import ingest_file
from newsnav.storage import edition
from newsnav.training.stories import train

REPORTS = {
    "ferry 1": ("Ferry runs aground off Port Ellery", "All 212 passengers were rescued from the ferry Marigold."),
    "ferry 2": ("212 rescued from grounded ferry", "The Marigold struck rocks near Port Ellery on Tuesday night."),
    "ferry 3": ("Marigold's captain questioned", "Police in Port Ellery are asking why the ferry ran aground."),
    "fares 1": ("Ferry fares to rise in Kestrel Bay", "Tickets will cost a tenth more from June, Bay Lines said."),
    "prize 1": ("Ilse Varga wins the Halden Prize", "The novelist was honoured for her book The Salt Year."),
    "prize 2": ("Halden Prize goes to The Salt Year", "Judges praised Ilse Varga's novel about a mining family."),
    "rates 1": ("Central bank holds interest rates", "Inflation is easing, but the bank wants more evidence."),
}


def lines(path, articles):
    path.write_text("".join(json.dumps(article) + "\n" for article in articles))
    return path


def report(name, **more):
    title, text = REPORTS[name]
    return {"url": f"https://news.example/{name.replace(' ', '-')}", "title": title, "text": text, **more}


@pytest.fixture
def refresh(database, tmp_path):
    """Add articles, and give every article's story id by its name."""

    def refresh(*articles):
        ingest_file(lines(tmp_path / "articles.jsonl", articles), database)
        analyse_pending(database)
        with database.read() as connection:
            rows = edition.columns_since(connection, ["id", "url", "title", "story_id", "revision", "purged"], 0)
        return {row.url.rpartition("/")[2].replace("-", " "): row.story_id for row in rows}

    return refresh


def together(story_ids):
    return sorted(sorted(name for name in story_ids if story_ids[name] == story) for story in set(story_ids.values()))


@pytest.mark.both_databases
@pytest.mark.parametrize("at_a_time", [1000, 2])
def test_teasers_of_one_event_meet_in_a_small_index(refresh, monkeypatch, at_a_time):
    monkeypatch.setattr(pending, "ROUND", at_a_time)
    assert together(refresh(*map(report, REPORTS))) == [
        ["fares 1"],
        ["ferry 1", "ferry 2", "ferry 3"],
        ["prize 1", "prize 2"],
        ["rates 1"],
    ]


@pytest.mark.both_databases
def test_a_later_report_joins_the_story_under_its_id(refresh):
    before = refresh(report("ferry 1", published="2026-03-04"), report("prize 1"))
    after = refresh(report("ferry 2", published="2026-03-03"))
    assert after == {**before, "ferry 2": before["ferry 1"]}


@pytest.mark.both_databases
def test_an_edited_article_keeps_its_story(refresh):
    before = refresh(report("ferry 1"), report("ferry 2"), report("prize 1"))
    assert refresh({**report("prize 2"), "url": report("ferry 2")["url"]}) == before


def test_the_same_words_a_month_later_are_another_event(refresh):
    assert (
        len(together(refresh(report("ferry 1", published="2026-03-03"), report("ferry 2", published="2026-04-03"))))
        == 2
    )


def test_articles_without_a_content_word_are_grouped_too(refresh):
    assert len(refresh({**report("rates 1"), "title": "?", "text": "It is."}, report("ferry 1"))) == 2


def blocks(within, between):
    return np.kron([[within, between], [between, within]], np.ones((3, 3))).astype(np.float32)


def test_two_tight_groups_that_only_look_alike_stay_apart():
    singles = [[n] for n in range(6)]
    assert sorted(map(sorted, link(blocks(0.9, 0.4), singles, existing=0))) == [[0, 1, 2], [3, 4, 5]]
    assert len(link(blocks(0.5, 0.4), singles, existing=0)) == 1


@given(st.integers(1, 12), st.integers(0, 12), st.integers(0, 999))
def test_linkage_keeps_every_report_and_never_joins_existing_stories(new, existing, seed):
    chances = np.random.default_rng(seed).random((new + existing,) * 2, np.float32)
    groups = link(np.minimum(chances, chances.T), [[n] for n in range(new + existing)], existing)
    assert sorted(n for group in groups for n in group) == list(range(new + existing))
    assert all(sum(n >= new for n in group) <= 1 for group in groups)


def test_training_learns_that_shared_words_count(tmp_path):
    other = {"event": "other", "text": "A ferry ran aground in Lake Orrin, and its 30 passengers were rescued."}
    corpus = lines(tmp_path / "events.jsonl", [other, *(report(name, event=name.split()[0]) for name in REPORTS)])
    likeness = train([corpus], tmp_path)
    assert likeness == Likeness.load(tmp_path)
    assert likeness.weights.keys() == Likeness.load().weights.keys()
    assert likeness.weights["words"] > 0


def test_training_names_a_corpus_without_events(tmp_path):
    with pytest.raises(BadInput, match=r"events\.jsonl.*event"):
        train([lines(tmp_path / "events.jsonl", [report("ferry 1")])], tmp_path)


def test_local_news_is_not_grouped_by_its_place_names(news):
    shared = [story.lead.title for story in news.stories.values() if len(story.articles) > 1]
    assert all(len(story.outlets) == len(story.articles) for story in news.stories.values())
    assert len(shared) == 2, shared  # the cup final and the bridge
