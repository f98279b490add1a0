"""What listeners mean by topics that the news seldom names: a sport, the markets, or something light."""

from newsnav.english.vocabulary import vocabulary

REQUEST_WORDS = vocabulary("news story stories latest headlines today")
# A match report does not say "cricket", so the encoder is given the words that it does use.
GLOSSES = {
    "cricket": "cricket Test match: batting, bowling, wickets, innings and runs",
    "football": "football match: league, club, striker, goals and transfer",
    "soccer": "football match: league, club, striker, goals and transfer",
    "tennis": "tennis match: seed wins in straight sets to reach the Open final",
    "golf": "golf tournament: birdies, under par, the leader after the round",
    "rugby": "rugby union match: tries, scrum, fly-half, Six Nations",
    "basketball": "NBA basketball game: points, rebounds and playoffs",
    "baseball": "MLB baseball game: pitcher, home run and innings",
    "markets": "stock markets: shares rise or fall, investors, Wall Street, bonds and the dollar",
    "weather": "weather forecast: storms, rain, snow, heat wave and temperatures",
}
LIGHT_WORDS = vocabulary(
    "light lighter lighthearted hearted cheerful cheery happy happier good nice nicer positive uplifting upbeat fun "
    "funny quirky heartwarming feel bit more"
)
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
)
GRAVE_WORDS = vocabulary(
    "die dies died dead death deaths dying kill kills killed killing murder shot shooting attack war crash victim "
    "victims abuse cancer suicide arrested jailed accused extinct extinction fears warns threat cruelty missing"
)
