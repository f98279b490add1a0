"""The names of outlets, as a presenter says them and as a listener asks for them."""

import re
from functools import lru_cache

# Words that name a desk or a channel of a publisher, and not the publisher.
_DESK = (
    r"(?:news|online|web|digital|opinions?|editorials?|op-?eds?|comment|analysis|blogs?|fact ?check|latest|top|stories"
    r"|headlines|home|front|page|all|articles|posts|rss|feed|world|international|national|local|us|u\.s\.|uk|politics"
    r"|business|markets|money|tech|technology|science|health|sports?|culture|entertainment|travel|video|edition|and)"
)
_DESKS = re.compile(rf"{_DESK}(?:[ /&,]+{_DESK})*", re.IGNORECASE)
_BRACKETED = re.compile(r" ?[(\[][^()\[\]]*[)\]]$")
_SEPARATOR = re.compile(r" [-–—|>»·/]+ |: ")
_TRAILING_DESK = re.compile(r"(?<=\w) (?:online news|web news|editorial|opinion|fact check|rss|feed)$", re.IGNORECASE)
_DOMAIN = re.compile(r"\.(?:com|org|net|co\.uk)$", re.IGNORECASE)
_WORD_JOIN = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")

# The spoken name of each outlet that has short forms, and those forms.
_SHORT_FORMS = {
    "the Associated Press": ("AP", "AP News"),
    "the New York Times": ("NYT", "NYTimes", "NY Times"),
    "the Wall Street Journal": ("WSJ",),
    "the Washington Post": ("WaPo",),
    "the Los Angeles Times": ("LA Times",),
    "the New York Post": ("NY Post",),
    "the Financial Times": ("FT",),
    "the Sydney Morning Herald": ("SMH",),
    "the Daily Mail": ("Mail Online",),
    "the BBC": ("BBC", "Beeb"),
    "Fox News": ("Fox",),
    "NPR": ("National Public Radio",),
    "USA Today": (),
    "Yahoo News": ("Yahoo", "Yahoo The 360"),
}
# A name with one of these as its last word, or before "of", "for" or "to", takes "the".
_TAKES_THE = re.compile(
    r"\b(?:Times|Post|Journal|Herald|Tribune|Globe|Gazette|Chronicle|Telegraph|Examiner|Monitor|Register|Press|Sun"
    r"|Star|Mail|Mirror|Express|Standard|Observer|Guardian|Independent|Inquirer|Courier|Bulletin|Dispatch|Sentinel"
    r"|Beacon|Beast|Caller|Signal|Wire|Reporter|Republic|Economist|Atlantic|Record|Cent(?:er|re)|Institut(?:e|ion)"
    r"|Committee|Project|Foundation|Council|Agency|Office|Department|(?:Daily|Morning|Evening) News)"
    r"(?:$| (?i:of|for|to) )"
)
# Broadcasters and agencies whose desks follow the name: "BBC Sport" and "BBC News" are one newsroom.
_NETWORKS = re.compile(
    r"(bbc|cnn|npr|nbc|cbs|pbs|cbc|fox|sky|yahoo|reuters|bloomberg|al jazeera|guardian|new york times)\b"
)
# Words that many outlets share, so that a listener can't mean one outlet by them.
_COMMON = re.compile(rf"{_DESK}|daily|new|weekly|morning|evening|media|magazine|press|review|free|of|for|com|org")


def _words(name: str) -> list[str]:
    """Lower-case words without "the". Letters that are said one by one make one word."""
    plain = re.sub(r"['’]s\b|['’!]", "", name.casefold()).replace("&", " and ")
    spaced = " ".join(word for word in re.findall(r"[^\W_]+", plain) if word != "the")
    return re.sub(r"(?<=\b\w) (?=\w\b)", "", spaced).split()


def _letters(name: str) -> str:
    return "".join(_words(name))


_SPOKEN = {_letters(form): spoken for spoken, forms in _SHORT_FORMS.items() for form in (spoken, *forms)}


@lru_cache(4096)
def spoken_name(outlet: str) -> str:
    """As it is said inside a sentence: "New York Times (Online News)" gives "the New York Times"."""
    written = " ".join(outlet.split())
    first, *others = _SEPARATOR.split(_BRACKETED.sub("", written) or written)
    name = " ".join([first, *(part for part in others if not _DESKS.fullmatch(part))])
    if not _DESKS.fullmatch(shorter := _TRAILING_DESK.sub("", name)):
        name = shorter
    site = _DOMAIN.sub("", name)
    if known := _SPOKEN.get(_letters(site)):
        return known
    if site != name and (site.isupper() or _WORD_JOIN.search(site)):  # "Heavy.com" would be no name without its ending
        name = _WORD_JOIN.sub(" ", site)
    name = name.replace("!", "")
    if name.lower().startswith("the "):
        return f"the {name[4:]}"
    return f"the {name}" if _TAKES_THE.search(name) else name


@lru_cache(4096)
def newsroom_of(outlet: str) -> str:
    """A key that is equal for one publisher's several feeds and desks."""
    words = _words(_DOMAIN.sub("", spoken_name(outlet)))
    if network := _NETWORKS.match(" ".join(words)):
        return _letters(network[1])
    while len(words) > 1 and _DESKS.fullmatch(words[-1]) and not _COMMON.fullmatch(words[-2]):
        words.pop()
    return "".join(words) or outlet.casefold()


@lru_cache(16384)
def is_called(outlet: str, name: str) -> bool:
    """Whether a listener may mean the outlet by `name`. "The Times" fits several outlets, and "Washington" none."""
    asked, spoken = _letters(name), spoken_name(outlet)
    words = _words(_DOMAIN.sub("", spoken))
    if not asked or not words:
        return False
    if asked in (_letters(outlet), _letters(spoken), "".join(words), newsroom_of(outlet)):
        return True
    if _SPOKEN.get(asked) == spoken or asked.removesuffix("news") == newsroom_of(outlet):
        return True
    if len(words) > 2 and asked == "".join(word[0] for word in words):
        return True
    endings = {"".join(words[start:]) for start in range(1, len(words)) if not _COMMON.fullmatch(words[start])}
    return asked in endings and spoken.startswith("the ") and name.lower().startswith("the ")
