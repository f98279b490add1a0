"""Web addresses: which are usable, which are the same, and how to show one that holds a secret."""

import re
from urllib.parse import unquote_plus, urljoin, urlsplit

LONGEST_URL = 2500

_TRACKING = re.compile(
    r"(utm_|at_|ns_|mc_|pk_|mtm_|wt[._]|_hs)[^=]*=.*"
    r"|(fbclid|gclid|msclkid|igshid|ito|cmp|cmpid|ocid|ncid|icid|xtor|smid|smtyp|emc|ftag|mbid|sr_share"
    r"|traffic_source|phpsessid|jsessionid|rss)(=.*)?"
    r"|(ref|src|source|from|mod|feed|feedtype|partner|origin|via|channel|cid|maca|track)=.*(rss|feed|atom).*",
    re.IGNORECASE,
)
_SECRET_NAME = re.compile(
    r"(.*[_.-])?(\w*token|\w*secret|(api|access|auth|feed|private|rss|user)?key|pass(word|wd)?|pwd?|auth(ori[sz]ation|code)?|jwt"
    r"|sig(nature)?|credentials?)",
    re.IGNORECASE,
)
# A long run of letters and digits that is no word: how private feeds carry a key.
_SECRET_VALUE = re.compile(r"(?=[^\W_]*\d)(?=[^\W_]*[A-Za-z])[^\W_]{20,}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_PUBLIC_IDS = ("channel_id", "playlist_id")  # YouTube's
MASK = "***"


def web_link(written: object, base: str = "") -> str | None:
    """An absolute http(s) address without a user name or password, or None if `written` gives none."""
    if not isinstance(written, str) or not written.strip() or len(written) > LONGEST_URL:
        return None
    try:
        parts = urlsplit(urljoin(base, written.strip()))
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return None
    link = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
    return link.replace(" ", "%20") if usable and link.isprintable() and " " not in parts.netloc else None


def host_of(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")


def canonical(url: str) -> str:
    """Equal for two links to one page: no scheme, `www.`, final slash, tracking parameters or fragment."""
    parts = urlsplit(url)
    query = sorted(pair for pair in parts.query.split("&") if pair and not _TRACKING.fullmatch(pair))
    route = parts.fragment if parts.fragment.startswith(("/", "!")) else ""  # a single-page site's real path
    return f"{parts.netloc.lower().removeprefix('www.')}{parts.path.rstrip('/')}?{'&'.join(query)}#{route}"


def masked(url: str) -> str:
    """A feed's address with whatever may be a credential hidden."""
    parts = urlsplit(url)
    _, at, host = parts.netloc.rpartition("@")
    pairs = [f"{pair.partition('=')[0]}={MASK}" if _is_secret(pair) else pair for pair in parts.query.split("&")]
    path, query = _SECRET_VALUE.sub(MASK, parts.path), "&".join(pairs)
    return parts._replace(netloc=f"{MASK}@{host}" if at else host, path=path, query=query).geturl()


def without_secrets_of(feed_url: str, link: str) -> str:
    """A private feed may repeat its key in its items' links, which are cited."""
    pairs = urlsplit(feed_url).query.split("&")
    secrets = {pair.partition("=")[2] for pair in pairs if _is_secret(pair)}
    secrets.update(found[0] for found in _SECRET_VALUE.finditer(urlsplit(feed_url).path))
    if not any(secret and secret in link for secret in secrets):
        return link
    parts = urlsplit(link)
    query = "&".join(pair for pair in parts.query.split("&") if pair.partition("=")[2] not in secrets)
    path = _SECRET_VALUE.sub(lambda found: MASK if found[0] in secrets else found[0], parts.path)
    return parts._replace(path=path, query=query).geturl()


def _is_secret(pair: str) -> bool:
    name, _, value = pair.partition("=")
    is_key = _SECRET_VALUE.search(value) and name not in _PUBLIC_IDS
    return bool(value and (is_key or _SECRET_NAME.fullmatch(unquote_plus(name))))
