"""Web addresses: which are usable, which are the same, and where a wrapper leads."""

import re
from urllib.parse import parse_qsl, unquote, urljoin, urlsplit

LONGEST_URL = 2500

_TRACKING = re.compile(
    r"(utm_|at_|ns_|mc_|pk_|mtm_|wt[._]|_hs)[^=]*=.*"
    r"|(fbclid|gclid|msclkid|igshid|ito|cmp|cmpid|ocid|ncid|icid|xtor|smid|smtyp|emc|ftag|mbid|sr_share"
    r"|traffic_source|phpsessid|jsessionid|rss)(=.*)?"
    r"|(ref|src|source|from|mod|feed|feedtype|partner|origin|via|channel|cid|maca|track)=.*(rss|feed|atom).*",
    re.IGNORECASE,
)
_TARGET_NAME = re.compile(
    r"u|q|r|to|(?:redirect|target|dest(?:ination)?|link|goto|out)?_?(?:ur[li]|to)?", re.IGNORECASE
)
MOST_WRAPPERS = 3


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


def unwrapped(link: str) -> str:
    """Alerts and click counters hold the article's address in a parameter of their own address."""
    for _ in range(MOST_WRAPPERS):
        values = (value for name, value in parse_qsl(urlsplit(link).query) if _TARGET_NAME.fullmatch(name))
        targets = (web_link(value if "://" in value else unquote(value)) for value in values)
        link = next(filter(None, targets), link)
    return link
