"""Money, measures, fractions, scores and other numbers."""

import re

from newsnav.english.aloud.numerals import amount, fraction, in_pairs, one_by_one, ordinal, plural
from newsnav.english.aloud.rules import NUMBER, STOP, Match, Rules, any_of, before, next_word
from newsnav.english.aloud.short_forms import CURRENCIES, PERIODS, SCALES, UNITS
from newsnav.english.vocabulary import vocabulary
from newsnav.english.words import FUNCTION_WORDS

_ARTICLE = r"(?P<article>\b[Aa]n? )?"
_SCALE = rf"(?i:(?:{any_of(SCALES)})\b|[ -]?(?:thousand|[mb]illion|trillion|lakh crore|crore|lakh|bn|mn|mln|bln|cr)\b)"
_DIALLING = re.compile(r"(?i)\b(?:call|dial|phon|r[aiu]ng|text|contact|[a-z]+line\b)")
_RESULT = re.compile(
    r"(?i)\b(?:w[io]n(?:s|ning|ners?)?|beat\w*|los[ste]\w*|defeat\w*|victor\w+|dr[ae]wn?|scor\w+|lea?d(?:s|ing)?"
    r"|trail\w*|thrash\w*|sets?|match|game|goals?|half-time|tie|up|down)\b"
)
_VOTE = re.compile(
    r"(?i)\b(?:vot(?:e[sd]?|ing)|rul(?:e[sd]|ing)|pass(?:e[sd])|approv\w+|reject\w+|decision|majority|justices"
    r"|senate|jury|council|margin|odds|split)\b"
)
_OUTCOMES = vocabulary("win wins victory defeat loss lead draw thrashing series record success triumph against")
_NOT_NOUNS = FUNCTION_WORDS | vocabulary("per each last next this over after before since up down more less worth")


def _money(match: Match) -> str:
    one, several, hundredths = CURRENCIES[match["currency"]]
    article, figure = match["article"] or "", match["amount"]
    following = next_word(match)
    # "A five million dollar deal", but "a five dollars a day allowance".
    is_joined = (match["scale"] or "").startswith("-")
    describes = article or is_joined or (before(match) in (["the"], ["its"], ["his"], ["her"], ["their"]) and following)
    unit = one if describes and (following or article) and following not in _NOT_NOUNS else several
    if following in (one, several):
        unit = ""  # the writer gave both the sign and the word
    if match["scale"] or match["upper"]:
        upper = f" to {match['upper']}{_scale(match['upper_scale'])}" if match["upper"] else ""
        return f"{article}{_uncoded(figure)}{_scale(match['scale'])}{upper} {unit}"
    if price := re.fullmatch(r"([\d,]+)\.(\d\d)", figure):
        whole, part = price[1], int(price[2])
        if whole == "0":
            return f"{article}{part} {hundredths}"
        return f"{article}{_uncoded(whole)} {one if whole == '1' else unit} {part or ''}"
    return f"{article}{_uncoded(figure)} {one if figure == '1' and unit else unit}"


def _converted(match: Match) -> str:
    """A sum in brackets after another is the same sum in another currency."""
    is_sum = re.search(r"[$£€¥][\d,.]*$", match.string[max(match.start() - 16, 0) : match.start()])
    return f"{match[1]} (or " if is_sum or match[1].endswith(("euros", "yen")) else match[0]


def _uncoded(figure: str) -> str:
    """In words already if it could be taken for a year."""
    return amount(figure) if len(figure) == 4 else figure


def _scale(written: str | None) -> str:
    short = (written or "").strip(" -").lower()
    return f" {SCALES.get(short, short)}" if short else ""


def _measure(match: Match) -> str:
    unit = UNITS[match["unit"]]
    if match["amount"] == "1" or (match["article"] and next_word(match) not in ("", *_NOT_NOUNS)):  # "a 5km run"
        unit = re.sub(r"s\b", "", unit, count=1).replace("feet", "foot")
    return f"{match['article'] or ''}{_uncoded(match['amount'])} {unit}"


def _degrees(match: Match) -> str:
    scale = {"C": " Celsius", "F": " Fahrenheit"}.get(match[2] or match[3], "")
    return f"{match[1]} degree{'' if match[1] == '1' else 's'}{scale}"


def _emergency_number(match: Match) -> str:
    near = " ".join([*before(match, 5), next_word(match)])
    is_count = next_word(match).endswith("s") and not re.match("call|dispatch|operat|tape|record|was", next_word(match))
    return one_by_one(match[0]) if not is_count and (match[0] == "911" or _DIALLING.search(near)) else match[0]


def _phone_number(match: Match) -> str:
    groups = re.findall(r"\d+", match[0])
    spoken = ("eight hundred" if group == "800" else one_by_one(group) for group in groups)
    return ("plus " if match[0][0] == "+" else "") + ", ".join(spoken)


def _stroke(match: Match) -> str:
    whole, top, bottom = match["whole"], int(match["top"]), int(match["bottom"])
    if (top, bottom) in ((9, 11), (24, 7), (7, 7), (20, 20)) or (top + bottom == 100 and not top % 5):
        return f"{whole or ''}{top} {bottom}"
    if not 0 < top < bottom or bottom not in (2, 3, 4, 5, 6, 8, 16):
        return f"{whole or ''}{top} {'out of' if top <= bottom and bottom in (5, 10, 20, 100) else 'to'} {bottom}"
    if whole:
        return f"{whole[:-1]} and {re.sub('^one', 'an' if bottom == 8 else 'a', fraction(top, bottom))}"
    return fraction(top, bottom)


def _pair(match: Match) -> str:
    """A score is "two nil". A range or a vote is "ten to fifteen"."""
    first, second, following = match[1], match[2], next_word(match)
    if before(match) == ["between"]:
        return f"{first} and {second}"
    if not (first + second).isdecimal() or len(first + second) > 6:
        return f"{first} to {second}"
    if first == second == "50":
        return "50 50"
    near = match.string[max(match.start() - 80, 0) : match.end() + 40]
    is_rising = int(first) < int(second)
    is_counted = is_rising and following and following not in _NOT_NOUNS | _OUTCOMES
    if _VOTE.search(near) or is_counted or match.string.startswith("%", match.end()):
        return f"{first} to {second}"
    is_tennis = re.search(r"\b[67]-\d\b.{1,9}\b\d-\d\b|\b\d-[67]\b.{1,9}\b\d-\d\b", near)
    if is_rising and first != "0" and not is_tennis and not _RESULT.search(near):
        return f"{first} to {second}"
    nothing = "love" if is_tennis else "nil"
    if first == second != "0":
        return f"{first} all"
    return " ".join(nothing if side == "0" else side for side in (first, second)) + ("," if is_tennis else "")


def _model_number(match: Match) -> str:
    return f"{match[1]} {in_pairs(int(match[2]))}"


say_phone_numbers = Rules(
    r"\d{3}",
    (
        r"(?<![\w,.$£€-])(?:(?:1[-. ])?(?:\(\d{3}\) ?|\d{3}[-. ])\d{3}[-.]\d{4}"
        r"|(?:\+\d{1,3}|0\d{2,4})(?:[ -]\d{2,7}){1,4}(?<=\d{3})|1-8\d\d(?=-)|116 123)(?!\d|,\d)",
        _phone_number,
    ),
    (r"(?<![\w,.$£€-])(?:[2-9]11|999|112|111|101|988|000)(?![\w%]|[,.]\d)", _emergency_number),
    (r"\b([Tt]ext (?:[A-Z]+ (?:to|on) )?)(\d{5,6})\b", lambda m: m[1] + one_by_one(m[2])),
    (r"\b9-1-1\b", "nine one one"),
    (r"\b401 ?\(?[kK]\b\)?", "four oh one K"),
)
say_money = Rules(
    any_of(CURRENCIES),
    (rf"(\d{_SCALE}?(?: euros| yen)?) \((?=(?:US)?[$£€][^()]{{1,24}}\))", _converted),
    (
        rf"{_ARTICLE}(?P<currency>(?<![A-Za-z])(?:{any_of(CURRENCIES)})|\$) ?(?P<amount>{NUMBER})(?P<scale>{_SCALE})?"
        rf"(?:(?:[-–]| ?[-–] ?(?=[$£€]))[$£€]?(?P<upper>{NUMBER})(?P<upper_scale>{_SCALE})?)?(?P<per>/(?=[A-Za-z]))?",
        lambda m: _money(m) + ("/" if m["per"] else " "),
    ),
    (r"\b(dollars?|pounds?|euros?|rupees?|cents|pence|yen)( [\d]*)?/([A-Za-z]+)", lambda m: _per(m[1], m[2], m[3])),
    (r" +(?=-\w)| +(?= )", ""),
)
say_measures = Rules(
    r"\d[ -]?[^\d\s,.]",
    (r"(?<=\d)(bn|tn|trn|mn|k|K(?<![ -][48]K)|B(?<=\.\dB))\b", lambda m: _scale(m[1])),
    (rf"(?<![\w.])(?!1080|720)({NUMBER})p\b", r"\1 pence"),
    (rf"(?<![\w.])({NUMBER})(?: ?[°º] ?([CF]\b)?|(?: degrees )?([CF])\b)", _degrees),
    (r"\b(\d)(?: ?ft ?|')(\d\d?)(?: ?ins?\b|\"|”|'')", r"\1 foot \2"),
    (r"(?<=\d)ins?\b", " inches"),
    (r"(?<=\d) ?[x×] ?(?=\d)", " by "),
    (r"(?<=\d)x\b", " times"),
    (rf"{_ARTICLE}(?<![\w.,])(?P<amount>{NUMBER})[ -]?(?P<unit>{any_of(UNITS)})\b{STOP}", _measure),
)
say_pairs = Rules(
    r"[-−–/:<>~≈≤≥#]\s?\d",
    (r"(?<![\w/.,])(?P<whole>\d{1,3}[ -])?(?P<top>\d{1,3})/(?P<bottom>\d{1,3})(?:(?:rd|th)s?)?(?![\w/])", _stroke),
    (r"(?<![^\s(])[-−–](?=\d)(?<!\d [-–])", "minus "),
    (r"(?<![\d:])(\d\d?):(\d\d\.\d\d?)\b", r"\1 minutes \2"),
    (r"(?<=%)[-–](?=\d)|(?<=\d):(?=\d\b)", " to "),
    (r"(?<=\d):(?=\d)", " "),
    (rf"(?<![\w.–-])(?<!\d,)({NUMBER}) ?[-–] ?({NUMBER})(?!\w|[.,–-]\d)", _pair),
)
say_numbers = Rules(
    r"\d",
    (r"(\d[\d,]{0,14})(?:st|nd|rd|th)\b", lambda m: ordinal(int(m[1].replace(",", "")))),
    (
        r"\b([A-Z]{1,3}|Boeing|Airbus|Flight|flight|[Rr]oom|Route)[ -]?(?<![A-Z] )([1-9]\d{2,3})(?![\d,.]\d|\d)",
        _model_number,
    ),
    (r"\b7[0-8]7(?= M[Aa][Xx]|s\b)", lambda m: in_pairs(int(m[0]))),
    (r"(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d])(?!s\b)", " "),
    (r"(?<=\d)\.(?=\d+\.\d)|(?<=point \d)\.(?=\d)", " point "),
    (rf"({NUMBER}|(?<![\w.])\.\d+)(s\b)?", lambda m: plural(amount(m[1])) if m[2] else amount(m[1])),
)


def _per(unit: str, cents: str | None, period: str) -> str:
    period = PERIODS.get(period.lower(), UNITS.get(period, period).removesuffix("s"))
    return f"{unit}{cents or ''} {'an' if re.match('[aeio]|hour', period) else 'a'} {period}"
