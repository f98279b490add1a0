"""The fields of the news, such as business or cricket, whose articles seldom name them.

Each has the names that listeners call it by, and descriptions in the words that its articles do use.
"""

from typing import NamedTuple


class Field(NamedTuple):
    names: tuple[str, ...]
    descriptions: tuple[str, ...]
    within: str | None = None  # the first name of a wider field


def _field(names: str, *descriptions: str, within: str | None = None) -> Field:
    return Field(tuple(names.split(", ")), descriptions, within)


FIELDS = (
    _field(
        "sport",
        "athlete wins gold medal at the championships",
        "boxer wins the heavyweight title fight",
        "Formula One driver wins the Grand Prix",
        "horse racing: jockey and trainer win the Cup",
        "NFL quarterback throws a touchdown; the coach and the season",
        "cycling, swimming and athletics at the Olympic Games",
        "star player is out injured for the rest of the season",
        "darts, snooker and hockey: the champion is knocked out of the tournament",
    ),
    _field("cricket", "cricket Test match: batting, bowling, wickets, innings and runs", within="sport"),
    _field(
        "football, soccer",
        "football match: league, club, striker, goals and transfer",
        "Premier League manager signs midfielder and defender for the club",
        within="sport",
    ),
    _field("tennis", "tennis match: seed wins in straight sets to reach the Open final", within="sport"),
    _field("golf", "golf tournament: birdies, under par, the leader after the round", within="sport"),
    _field("rugby", "rugby union match: tries, scrum, fly-half, Six Nations", within="sport"),
    _field("basketball", "NBA basketball game: points, rebounds and playoffs", within="sport"),
    _field("baseball", "MLB baseball game: pitcher, home run and innings", within="sport"),
    _field(
        "business, finance, financial, money",
        "company reports quarterly profits, revenue and sales",
        "firm agrees a takeover or merger deal worth billions",
        "company files for bankruptcy, closes stores and cuts jobs",
        "banks, loans, mortgages and household savings",
        "oil prices, airlines, factories and retailers",
    ),
    _field(
        "economy, economic, economics",
        "the economy: growth, recession, GDP and consumer spending",
        "unemployment rate, jobless claims and the monthly jobs report",
        "inflation, the central bank and interest rates",
        "trade, tariffs, exports and the deficit",
        within="business",
    ),
    _field(
        "jobs, employment, unemployment",
        "unemployment rate, jobless claims and the monthly jobs report",
        "workers are laid off or furloughed; hiring and wages",
        within="business",
    ),
    _field(
        "markets, stock market, stocks, shares, stock exchange",
        "stock markets: shares rise or fall, investors, Wall Street, bonds and the dollar",
        within="business",
    ),
    _field(
        "technology, tech",
        "new smartphone, laptop or gadget is launched",
        "software, apps and the internet: Google, Apple, Microsoft and Amazon",
        "artificial intelligence, chatbots, robots and facial recognition",
        "hackers, a cyber-attack and a data breach",
        "social media platforms: Facebook, Twitter and TikTok change their rules",
    ),
    _field("video games, gaming", "video games and consoles: Xbox, PlayStation and Nintendo", within="technology"),
    _field("cars, motoring", "carmaker's new electric car, self-driving vehicles and car sales", within="business"),
    _field(
        "science, scientific",
        "scientists discover a new species, fossil or gene, a study finds",
        "physicists and chemists report an experiment in a journal",
        "archaeologists unearth ancient remains",
    ),
    _field(
        "space, astronomy",
        "NASA rocket launches astronauts into orbit",
        "astronomers observe a planet, a comet or an eclipse with a telescope",
        within="science",
    ),
    _field(
        "health, medicine, medical",
        "virus outbreak: cases, infections, deaths and testing",
        "new drug, vaccine or treatment is tried on patients",
        "hospitals, doctors, nurses and health care",
        "cancer, obesity, diet and mental health",
    ),
    _field(
        "environment, environmental, nature",
        "pollution of rivers, air and sea; an oil spill",
        "endangered wildlife, forests and conservation",
    ),
    _field(
        "climate, climate change, global warming",
        "climate change: carbon emissions, fossil fuels, warming and rising seas",
        within="environment",
    ),
    _field("housing, property, house prices", "housing: house prices, rents, tenants, evictions and mortgages"),
    _field("weather", "weather forecast: storms, rain, snow, heat wave and temperatures"),
    _field(
        "education",
        "schools, teachers, pupils and exams",
        "universities, colleges, professors and students",
    ),
    _field(
        "entertainment, culture, showbiz, arts, celebrity, celebrities, gossip",
        "television series, its stars and streaming",
        "celebrity wedding, baby or divorce",
        "artist, museum exhibition, novel, poetry and theatre",
    ),
    _field("film, movies, cinema", "film: actor, director, box office and the Oscars", within="entertainment"),
    _field("music", "singer or band: new album, song, concert and tour", within="entertainment"),
    _field("royals, royal family, royalty, monarchy", "the royal family: King, Queen, Prince and Princess, the Palace"),
    _field(
        "politics, political",
        "election campaign: candidates, polls and voters",
        "candidate wins the primary and the party's nomination",
        "lawmakers in the Senate or parliament vote on a bill",
        "prime minister, cabinet and party leader; a minister resigns",
        "the president and the White House clash with Democrats and Republicans",
        "the government announces a new policy, and the opposition attacks it",
    ),
    _field(
        "crime",
        "police arrest a suspect after a murder, stabbing or shooting",
        "man is charged, tried in court and jailed for fraud or assault",
        "gang, kidnapping, robbery and drugs",
    ),
    # Nobody asks for these by one name. They keep their articles out of the fields above.
    Field(
        (),
        (
            "war: troops, air strikes, missiles and a ceasefire",
            "diplomats, sanctions and talks between countries",
            "protesters march against racism and police brutality",
            "police reform and funding",
            "a suspect is extradited or investigated for corruption and money laundering",
            "earthquake, fire, flood or crash kills people; rescuers search",
            "migrants, refugees, the border and deportation",
            "newspapers, journalists, editors and media bias",
            "religion, church and faith",
            "the Supreme Court rules on rights, abortion and free speech",
            "travel, food, homes and family life",
            "lockdown restrictions are eased and places reopen",
        ),
    ),
)

FIELD_WORDS = frozenset(name for field in FIELDS for name in field.names if " " not in name) | {"sports"}
