"""The sections of the news, and the words that a request for one is padded with."""

PADDING = "the a an and of news online com org net co uk www section stories story headlines latest top one pieces"

# The first name of each is the one that is announced. The rest are what publishers and listeners also call it.
SECTIONS = (
    "world international foreign global",
    "politics political",
    "business finance financial economy money",
    "health medical medicine",
    "science scientific",
    "technology tech",
    "sport sports",
    "culture entertainment showbiz arts",
)
OPINION = "opinion comment commentary editorial column columnist op ed oped"
GENERAL = "home homepage front page general breaking main all uncategorized featured article national"

# A bulletin seldom leads with these, however many outlets have the story.
LIGHT = "sport football soccer culture entertainment showbiz arts lifestyle style travel food celebrity fashion tv"
