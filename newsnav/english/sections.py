"""The sections of the news, and the words that a request for one is padded with."""

PADDING = "the a an and of news online com org net co www section stories story headlines latest top one pieces"

# In the order of a programme. The first name of each is announced, and the rest are what people also call it.
SECTIONS = (
    "world international foreign global",
    "local regional",
    "politics political",
    "business finance financial economy money",
    "health medical medicine",
    "science scientific",
    "environment climate",
    "education",
    "technology tech",
    "culture entertainment showbiz arts",
    "sport sports",
)
OPINION = "opinion comment commentary editorial column columnist op ed oped"
GENERAL = "home homepage front page general breaking main all uncategorized featured article national uk"

# A bulletin seldom leads with these, however many outlets have the story.
LIGHT = "sport football soccer culture entertainment showbiz arts lifestyle style travel food celebrity fashion tv"
