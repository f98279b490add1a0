"""A few days of invented news, with dates, several outlets, an opinion piece and a running story."""

import shutil

import pytest

from newsnav import Newsnav, Settings
from tests.talking import article, write_articles

GAZETTE, COAST, SKY = "The Kelmouth Gazette", "Coast FM (Online News)", "Sky Sports"
ARTICLES = [
    article(
        "crack",
        "Engineers find a crack in the Orrin dam",
        "Engineers have found a crack in the wall of the Orrin dam, above the town of Dunmore. "
        "Ilse Varnak, the chief engineer of the water board, said that the Orrin reservoir would be lowered.",
        96,
    ),
    article(
        "closure",
        "Road over the Orrin dam is closed as the crack widens",
        "The road across the Orrin dam was closed to traffic after the crack in its wall widened overnight. "
        "Drivers from Dunmore face a detour of 14 miles around the Orrin reservoir, Varnak said.",
        48,
        COAST,
    ),
    article(
        "evacuation",
        "Dunmore is evacuated as the Orrin dam leaks",
        "Police evacuated 400 people from Dunmore after water began to leak through the Orrin dam.\n"
        "Families were taken by bus to the school at Ashby, where volunteers had set out camp beds. "
        "The leak was first seen by a shepherd shortly after dawn, on the eastern side of the wall. "
        "Pumps were brought from the harbour at Kelmouth and have been running since the middle of the morning.\n"
        "Varnak said that the level of the reservoir had fallen by two metres since the pumps were started. "
        "The dam was built in 1931 and holds the drinking water of three towns and a dozen villages. "
        "Farmers in the valley moved their cattle to higher fields with the help of soldiers from the barracks.\n"
        "The railway through the valley has been shut, and passengers are being carried by coach instead. "
        "The town's bakery gave away all its bread before closing its doors at noon. "
        "The water board will decide next week whether residents can return to their homes.",
        author="Tam Reedy",
    ),
    article(
        "evacuation-coast",
        "Police evacuate Dunmore after leak at Orrin dam",
        "About 400 people were evacuated from Dunmore by police when the Orrin dam began to leak. "
        "Insurers estimate that a flood in Dunmore would cause damage of 90 million pounds.",
        source=COAST,
        hours_old=0.01,
    ),
    article(
        "column",
        "Why I will never trust the ferry timetable again",
        "I have had enough of our ferry, and I think you should be angry too. We deserve better than this farce. "
        "Let me be frank: the timetable is a fairy tale, and we must stop pretending otherwise.",
        url="https://news.example/opinion/column",
        category="Opinion",
        author="Nell Hart",
    ),
    article("envoy", "Israeli envoy opens a trade fair", "An Israeli envoy opened the trade fair at Kelmouth."),
    article("tariff", "U.S. lifts its tariff on wool", "The United States has lifted its tariff on imported wool."),
    article("comet", "Comet lights up the night sky", "A comet lit up the night sky over the islands for an hour."),
    article(
        "derby", "Rovers win the derby", "Ashby Rovers won the derby by two goals to one.", 0, SKY, category="Sport"
    ),
    article(
        "tax-shop", "Shopkeepers protest against a tax on awnings", "Shopkeepers marched against a tax on awnings."
    ),
    article("tax-dog", "Tax on dogs is scrapped in Ashby", "Ashby council has scrapped its yearly tax on pet dogs."),
]


@pytest.fixture(scope="session")
def week_home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("week")
    with Newsnav(Settings(home=folder / "home")) as product:
        product.ingest(write_articles(folder / "week.jsonl", *ARTICLES))
    return folder / "home"


@pytest.fixture(scope="session")
def week(week_home, tmp_path_factory):
    """Shared: talk as a listener of your own, and add no articles."""
    with Newsnav(Settings(home=shutil.copytree(week_home, tmp_path_factory.mktemp("shared") / "home"))) as product:
        yield product


@pytest.fixture
def own_week(week_home, tmp_path):
    with Newsnav(Settings(home=shutil.copytree(week_home, tmp_path / "week"))) as product:
        yield product
