"""How a listener asks for light news, and the subjects by which a light story is told from a grave one."""

from newsnav.english.vocabulary import vocabulary

REQUEST_WORDS = vocabulary("news story stories latest headlines today")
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
