"""What listeners mean by topics that the news seldom names: "the virus", "abroad" or something light."""

import re

from newsnav.english.vocabulary import vocabulary

REQUEST_WORDS = vocabulary("news story stories latest headlines today")
OR = re.compile(r",? or |, ")  # between topics, either of which will do
# What a listener says, beside what a headline writes. Any word of a group finds the others.
SYNONYMS = tuple(
    tuple(group.split(", "))
    for group in (
        "virus, coronavirus, corona, corona virus, covid, pandemic",
        "police, cops, policing",
        "earthquake, quake",
        "heatwave, heat wave",
        "wildfire, bushfire, forest fire",
        "vaccine, vaccination, jab",
        "layoffs, job cuts, redundancies",
        "immigration, immigrants, migrants, asylum",
        "protests, protesters, demonstrations",
        "trains, rail, railway",
        "airlines, flights, air travel",
        "crypto, cryptocurrency, bitcoin",
        "petrol, gasoline, gas prices, fuel prices",
        "kids, children",
    )
)
# "Outside Canada" is the news of any other country, and "abroad" that of any but the one whose news this mostly is.
OUTSIDE = re.compile(r"(?:outside|beyond)(?: of)? (.+)", re.IGNORECASE)
ABROAD = vocabulary("abroad overseas foreign international world global elsewhere rest other countries country outside")
HOMES = ("United States", "United Kingdom", "Canada", "Australia", "New Zealand", "Ireland", "India", "South Africa")
ALSO_AT_HOME = vocabulary("Georgia Georgian Jordan Chad English")  # these seldom mean a country
LIGHT_WORDS = vocabulary(
    "light lighter lighthearted hearted cheerful cheery happy happier good nice nicer positive uplifting upbeat fun "
    "funny quirky heartwarming feel weird silly amusing cheerier brighter"
)
LESS, HEAVY_WORDS = vocabulary("less not"), vocabulary("depressing grim serious heavy gloomy sad bleak dark miserable")
DEGREES = vocabulary("bit little touch more so too")
LIGHT = (
    "cute animals, pets and wildlife",
    "a heartwarming act of kindness",
    "a funny, quirky, unusual story",
    "a festival, a holiday or a theme park",
    "a new film, album or book wins an award",
    "food, recipes and gardening",
    "an amazing discovery in space or archaeology",
    "a joyful celebration of a record or a first",
)
GRAVE = (
    "people killed or injured",
    "war, attack and terrorism",
    "crime, police, court and prison",
    "disease, pandemic and hospitals",
    "a political row, election or government policy",
    "racism, abuse, outrage and protest",
    "job losses, debt and economic crisis",
    "disaster, pollution and climate change",
    "an investigation, a ban, a recall or a warning",
)
GRAVE_WORDS = vocabulary(
    "die dies died dead death deaths dying kill kills killed killing murder shot shooting attack war crash victim "
    "victims abuse cancer suicide arrested jailed accused extinct extinction fears warns threat cruelty missing"
)
