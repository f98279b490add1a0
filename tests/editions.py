"""An invented week of news, with threads, namesakes and acronyms, for the tests of the index and the newsroom."""

from contextlib import closing
from functools import cache

from newsnav.ingest.analyse import analyse_pending
from newsnav.ingest.files import ingest_file
from newsnav.service.app import Newsnav
from newsnav.settings import Settings
from newsnav.storage.database import Database
from tests.talking import write_articles

_ARTICLES = [
    (
        2,
        "Harbour Post",
        "Kestrel Ferries crews vote to strike over pay",
        "Crews at Kestrel Ferries voted on Monday to strike over pay, threatening all sailings to the islands. "
        "Kestrel Ferries, the largest ferry operator in Norvania, employs 900 people. "
        "The Union of Maritime Workers (UMW) said that ferry crews had gone without a rise for three years. "
        "Transport Minister Olga Brandt urged the crews and the company to keep talking.",
    ),
    (
        4,
        "Island Courier",
        "Kestrel Ferries strike strands thousands of islanders",
        "Thousands of islanders were stranded on Wednesday as a strike halted every Kestrel Ferries sailing. "
        "The strike comes after pay talks between the ferry company and its crews broke down last month. "
        "The company threatened a lockout (a refusal by an employer to let staff work) if the strike went on. "
        "Shops on the islands ran short of bread and milk. Brandt declined to offer a subsidy.",
    ),
    (
        5,
        "Harbour Post",
        "Why the Kestrel Ferries strike should worry us all",
        "I have sailed with Kestrel Ferries for years, and I think this strike shames us all. "
        "We should ask ourselves what we owe the ferry crews who keep our islands alive.",
    ),
    (
        6,
        "Capital Wire",
        "Kestrel Ferries strike ends with pay deal",
        "The Kestrel Ferries strike ended on Friday when crews accepted a pay rise of 6% over two years. "
        "The UMW said that ferry sailings to the islands would resume at dawn. "
        "Olga Brandt welcomed the deal between the company and its crews.",
    ),
    (
        5,
        "Capital Wire",
        "Brandt wins chess title in final round",
        "Felix Brandt won the national chess title on Thursday with a victory in the final round. "
        "Felix Brandt, a teacher from the northern town of Lisk, had never reached a final before. "
        "Brandt said that he would spend the prize on a school chess club.",
    ),
    (
        6,
        "Island Courier",
        "Israeli botanists revive ancient date palm",
        "Botanists in Israel said on Friday that they had grown a date palm from a seed 2,000 years old. "
        "The seed was found in a desert cave. The young palm is now a metre tall.",
    ),
    (
        6,
        "Capital Wire",
        "U.S. raises tariffs on imported steel",
        "The United States raised its tariffs on imported steel on Friday, angering its trading partners. "
        "Steel prices rose sharply after the announcement.",
    ),
    (
        3,
        "Island Courier",
        "Rescued penguin chicks delight zoo visitors",
        "Two fluffy penguin chicks made their first swim on Tuesday, to the delight of children at the zoo. "
        "Keepers have named the playful pair Salt and Pepper.",
    ),
]


@cache
def week(folder):
    """Its `News`, from Monday 2 to Friday 6 March 2026. It is made once for each folder."""
    settings = Settings(home=folder / "week")
    articles = (
        {"title": title, "text": text, "source": outlet, "published": f"2026-03-0{day}T12:00:00Z"}
        for day, outlet, title, text in _ARTICLES
    )
    with closing(Database(settings)) as database:
        ingest_file(write_articles(folder / "week.jsonl", *articles), database)
        analyse_pending(database)
    with Newsnav(settings) as product:
        for article in product.news.articles.values():
            product.news.sentences(article)  # read while the database is open
        return product.news


def story(news, words):
    return news.story_at(next(article.id for article in news.articles.values() if words in article.title))


def everything(story):
    """An `audible` that mutes nothing."""
    return story
