"""Hiding the keys of private feeds. A part of an address is shown only if it is words, a date or a short number."""

import re
from urllib.parse import unquote, unquote_plus, urlsplit

from newsnav.english.spelling import could_be_word

MASK = "***"
LONGEST_NUMBER = 6  # digits
SHORTEST_KEY = 6  # characters; a shorter value would be found in links and titles by chance

_CREDENTIAL_NAME = (
    r"\w*token|\w*secret|(?:api|access|auth|feed|private|rss|user)[_-]?key|pass(?:word|wd)?|pwd?|jwt|credentials?"
    r"|auth(?:ori[sz]ation|code)?"
)
_CREDENTIAL = re.compile(rf"(?:.*[_.-])?(?:{_CREDENTIAL_NAME})", re.IGNORECASE)
_SECRET_NAME = re.compile(rf"(?:.*[_.-])?(?:{_CREDENTIAL_NAME}|key|sig(?:nature)?)", re.IGNORECASE)
_PUBLIC_IDS = ("channel_id", "playlist_id")  # YouTube's
_EXTENSION = re.compile(r"\.(?:xml|rss|atom|json|rdf|php|html?)$")
_DATE = re.compile(r"(?<!\d)(?:19|20)\d\d[-_.]?(?:0[1-9]|1[0-2])[-_.]?(?:[0-2]\d|3[01])(?!\d)")
_CAMEL_CASE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_KEY_IN_TEXT = re.compile(r"(?<![\w-])(?=[\w-]{8})(?:[\w-]*?\d[A-Za-z]){2}[\w-]*|\d{12,}")


def masked(url: str) -> str:
    """A feed's address with whatever may be a credential hidden."""
    parts = urlsplit(url)
    _, at, host = parts.netloc.rpartition("@")
    path = "/".join(segment.replace(_secret_in_path(segment) or MASK, MASK, 1) for segment in parts.path.split("/"))
    pairs = [pair.removesuffix(key) + MASK if (key := _secret_in(pair)) else pair for pair in parts.query.split("&")]
    return parts._replace(netloc=f"{MASK}@{host}" if at else host, path=path, query="&".join(pairs)).geturl()


class FeedKeys:
    """The keys in one feed's addresses, which the feed may repeat in its titles, links and texts."""

    def __init__(self, *addresses: str) -> None:
        urls = list(map(urlsplit, addresses))
        pairs = [pair for url in urls for pair in url.query.split("&") if _secret_in(pair)]
        named = {_secret_in(pair) for pair in pairs if _SECRET_NAME.fullmatch(pair.partition("=")[0])}
        others = {*map(_secret_in, pairs), *(_secret_in_path(part) for url in urls for part in url.path.split("/"))}
        keys = named | set(filter(_is_surely_a_key, others)) | {url.password or url.username or "" for url in urls}
        self._values = {form for key in keys if key for form in (key, unquote(key))}
        self._names = {pair.partition("=")[0] for pair in pairs if _secret_in(pair) in self._values}
        long = (key for key in self._values if len(key) >= SHORTEST_KEY and not _is_plain(key))
        self._long = sorted(long, key=len, reverse=True)

    def __bool__(self) -> bool:
        return bool(self._values)

    def text(self, text: str) -> str:
        """A password that is an ordinary word stays, because hiding that word in the news would give it away."""
        for key in self._long:
            text = text.replace(key, MASK)
        return text

    def title(self, title: str) -> str:
        """A feed's own title may also show a key that is not in its address."""
        return _KEY_IN_TEXT.sub(MASK, self.text(title))

    def link(self, link: str) -> str:
        """An article's link as it may be cited."""
        parts = urlsplit(link)
        query = "&".join(pair for pair in parts.query.split("&") if not self._holds_key(pair))
        cited = parts._replace(path=self.text(parts.path), query=query, fragment=self.text(parts.fragment))
        return link if cited == parts else cited.geturl()

    def _holds_key(self, pair: str) -> bool:
        name, _, value = pair.partition("=")
        is_named = name in self._names or (_SECRET_NAME if self else _CREDENTIAL).fullmatch(name)
        return value in self._values or MASK in self.text(unquote(pair)) or bool(is_named and not _is_plain(value))


def _secret_in_path(segment: str) -> str:
    stem = _EXTENSION.sub("", segment)
    return "" if _is_plain(stem) else stem


def _secret_in(pair: str) -> str:
    name, equals, value = pair.partition("=")
    if not equals or not (value.strip("=") or _is_plain(name)):  # a bare key, perhaps with Base64's padding
        return "" if _is_plain(pair) else pair
    is_public = name in _PUBLIC_IDS or (_is_plain(value) and not _SECRET_NAME.fullmatch(unquote_plus(name)))
    return "" if is_public else value


def _is_plain(written: str) -> bool:
    text = _DATE.sub(" ", unquote_plus(written))
    runs = re.findall(r"[^\W_]+", text)
    odd = [run for run in runs if len(run) > 2 and not (run.isdigit() or _is_words(run.rstrip("0123456789")))]
    mixed = [run for run in runs if not (run.isalpha() or run.isdigit())]
    has_one_short_form = len(odd) == 1 and re.fullmatch(r"[a-z]{3}|[A-Z]{3,4}|[a-z]{1,2}\d\d?|\d\d[a-z]", odd[0])
    return sum(map(str.isdigit, text)) <= LONGEST_NUMBER and len(mixed) <= 1 and bool(not odd or has_one_short_form)


def _is_words(letters: str) -> bool:
    """One word, or several as in "WorldNews" and "USNews"."""
    if not letters.isascii() or not letters.isalpha():
        return letters.isalpha()
    words = _CAMEL_CASE.findall(letters)
    odd = [word for word in words if len(word) < 3 or not could_be_word(word)]
    has_one_short_word = len(odd) == 1 < len(words) and len(odd[0]) <= (3 if odd[0].isupper() else 2)
    return not odd or (has_one_short_word and len(letters) >= 3 * len(words))


def _is_surely_a_key(value: str) -> bool:
    """An odd word or a section's number is hidden in an address, but must not break every link that repeats it."""
    if value.isdigit() or (value.islower() and not any(map(str.isdigit, value))):
        return len(value) >= 12
    return len(value) >= SHORTEST_KEY
