"""Written news as a newsreader would say it. Plain numbers and percentages are left to Piper, which reads them well."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from newsnav.speech import abbreviations as short

Match = re.Match[str]


def read_aloud(text: str) -> str:
    # Symbols would be described ("smiling face"), and Piper takes what is in double brackets for phonemes.
    text = "".join(c if c in "°" or unicodedata.category(c) not in _UNSAID else " " for c in text)
    for pattern, said in _RULES:
        text = pattern.sub(said, text)
    return " ".join(text.split())


def _any(forms: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(forms, key=len, reverse=True)))


def _in_words(digits: str, kind: str) -> str:
    from num2words import num2words  # slow to import, with its sixty languages

    return str(num2words(int(digits), to=kind))


def _money(match: Match) -> str:
    one, several, hundredths = short.CURRENCIES[match["currency"]]
    amount = " to ".join(filter(None, (match["amount"], match["upper"])))
    unit = one if match["article"] or amount == "1" else several  # "a $5 million deal"
    article = match["article"] or ""
    if scale := match["letters"] or match["scale"]:
        return f"{article}{amount} {short.SCALES.get(scale.lower(), scale)} {one if article else several}"
    if price := re.fullmatch(r"([\d,]+)\.(\d\d)", amount):
        whole, part = price[1], int(price[2])
        if whole == "0":
            return f"{article}{part} {hundredths}"
        return f"{article}{whole} {one if whole == '1' else unit} {part or ''}"
    return f"{article}{amount} {unit}"


def _time(match: Match) -> str:
    hour, minute, half = int(match["hour"]), int(match["minute"] or 0), match["half"]
    minutes = f"oh {minute}" if 0 < minute < 10 else str(minute or "")
    if half:
        return f"{hour} {minutes} {half.upper()}M"
    return f"{hour} {minutes or ('hundred' if hour > 12 else 'o’clock')}"


def _day(digits: str) -> str:
    return f"the {_in_words(digits, 'ordinal')}"


def _month_and_day(match: Match) -> str:
    until = f" to {_day(match['until'])}" if match["until"] else ""
    return f"{short.MONTHS.get(match['month'], match['month'])} {_day(match['day'])}{until}"


def _day_and_month(match: Match) -> str:
    until = f" to {_day(match['until'])}" if match["until"] else ""
    return f"{_day(match['day'])}{until} of {short.MONTHS.get(match['month'], match['month'])}"


def _year(match: Match) -> str:
    said = _in_words(match[1], "year")
    return re.sub("ys$", "ies", f"{said}s") if match[2] else said


def _pair(match: Match) -> str:
    """A score is "two nil". A range or a vote is "ten to fifteen"."""
    first, second = match[1], match[2]
    if second == "0":
        return f"{'nil' if first == '0' else first} nil"
    is_range = int(first) < int(second) and not _RESULT.search(match.string)
    return f"{first} to {second}" if is_range or len(first) > 2 or _VOTE.search(match.string) else f"{first} {second}"


def _measure(match: Match) -> str:
    unit = short.UNITS[match["unit"]]
    if match["article"] or match["amount"] == "1":  # "a 5km run"
        unit = re.sub(r"s\b", "", unit, count=1).replace("feet", "foot")
    return f"{match['article'] or ''}{match['amount']} {unit}"


def _roman(match: Match) -> str:
    name, number = match[1], short.ROMAN[match[2]]
    counted = name in ("War", "Part", "Phase", "Type", "Act", "Class", "Grade", "Stage", "Title", "Division", "Artemis")
    return f"{name} {number if counted else _day(str(number))}"


def _capitals(match: Match) -> str:
    letters = match[1]
    unsayable = len(letters) <= 3 or not re.search("[AEIOUY]", letters)
    if letters in short.SPELT_OUT or (unsayable and letters not in short.SAID_AS_WORDS):
        return "-".join(letters) + "'s" if match[2] else ".".join(letters)  # Piper says "dot" in "M.P's"
    return letters.capitalize() + (match[2] or "")


_UNSAID = ("So", "Sk", "Cc", "Cf", "Cs", "Co", "Cn")
_NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
_ARTICLE = r"(?P<article>\b[Aa]n? )?"
_MONTH = rf"(?P<month>{_any({*short.MONTHS, *short.MONTHS.values(), 'May'})})\b"
_DAYS = r"(?P<day>[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?(?:[-–](?P<until>\d\d?))?\b"
_CALENDAR = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_STOP = r"(?:\.(?!\W*$))?"  # an abbreviation's full stop, unless it also ends the phrase
_RESULT = re.compile(r"\b(?:w[io]n|beat|los[st]|defeat|victory|dr[ae]w|score|le[a]?d|trail)", re.IGNORECASE)
_VOTE = re.compile(r"\b(?:vot|rul|pass|approv|reject)", re.IGNORECASE)

# In order: each rule sees what the ones above it have left.
_WRITTEN: list[tuple[str, str | Callable[[Match], str]]] = [
    (r"https?://(?:www\.)?([^/\s]+)\S*|(?<=\.com)/\S+|(?<!\w)@(?=\w)", r"\1"),
    (r"[\[\]{}<>*_|~\\]", " "),
    (r"\(([DR])-([A-Z][\w. ]+)\)", lambda m: f"({'Democrat' if m[1] == 'D' else 'Republican'} of {m[2]})"),
    (r"(?:\bNo\. ?|#)(?=\d)", "number "),
    (
        rf"{_ARTICLE}(?P<currency>{_any(short.CURRENCIES)}) ?(?P<amount>{_NUMBER})(?:[-–][$£€]?(?P<upper>{_NUMBER}))?"
        rf"(?i:(?P<letters>{_any(short.SCALES)})\b|[ -](?P<scale>thousand|[mb]illion|trillion|crore|lakh|bn)\b)?",
        _money,
    ),
    (r"(?<=\d)(bn|tn|k)\b", lambda m: f" {short.SCALES[m[1]]}"),
    (r"(?<=\d)m(?= (?:people|users|viewers|homes|voters|[a-z]+[^s\W]s)\b)", " million"),
    (r"(?<=\d)m(?= (?:high|tall|long|wide|deep|away|above|below|from)\b)", " metres"),
    (r"\b(\d\d?)p\b", r"\1 pence"),
    (rf"{_ARTICLE}(?<![\w.,])(?P<amount>{_NUMBER})[ -]?(?P<unit>{_any(short.UNITS)})\b", _measure),
    (rf"\b(?P<hour>1[0-2]|0?[1-9])(?:[:.](?P<minute>[0-5]\d))? ?(?i:(?P<half>[ap])\.?m)\b{_STOP}", _time),
    (r"(?<![\d:])(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?P<half>)(?![\d:])", _time),
    (r"\b(\d{4})-(0[1-9]|1[0-2])-([0-3]\d)\b", lambda m: f"{m[3]} {_CALENDAR[int(m[2]) - 1]} {m[1]}"),
    (rf"(?:\b[Tt]he )?(?<![\w.,]){_DAYS} (?:of )?{_MONTH}(?:\.(?= \d))?", _day_and_month),
    (rf"\b{_MONTH}\.? {_DAYS}(?![,.]\d)", _month_and_day),
    (rf"\b({_any(short.MONTHS)})\.?(?= \d{{4}})", lambda m: short.MONTHS[m[1]]),
    (r"(?<![\w%)])[-−](?=\d)(?<!\d -)", "minus "),
    (r"\b9/11\b", "nine eleven"),
    (r"\b24/7\b", "twenty-four seven"),
    (r"\b((?:19|20)\d\d)[-–/](\d\d|\d{4})\b", r"\1 to \2"),
    (r"(?<![\w.,–-])(\d{1,3})[-–](\d{1,3})(?!\w|[.,–-]\d)", _pair),
    (r"(?<![\w.,])(1[5-9]\d\d|20\d\d)(?:['’]?(s))?(?!\w|[.,]\d|%)", _year),
    (r"['’]?\b([2-9]0)s\b", lambda m: f"{_in_words(m[1], 'cardinal')[:-1]}ies"),
    (r"(?<=\d)s\b", "'s"),
    (rf"\b({_any(short.TITLES)})\.?(?= [A-Z])", lambda m: short.TITLES[m[1]]),
    (rf"\b({_any(short.WORDS)})\b{_STOP}", lambda m: short.WORDS[m[1]]),
    (rf"(?<![\w.])({_any(short.DOTTED)})\.(?=[ ,)])", lambda m: short.DOTTED[m[1]]),
    (r"\bSt\.?(?= [A-Z])", "Saint"),
    (rf"(?<=\w )St\b{_STOP}", "Street"),
    (r"(?<=[a-z] )v(?= [A-Z])", "versus"),
    (rf"\b([A-Z][a-z]+) ({_any(short.ROMAN)})\b", _roman),
    (r"\b([A-Z]\.)\s(?=[A-Z]\.)", r"\1"),
    (r"\b([A-Z])\.(?= \w)", lambda m: "A-" if m[1] == "A" and m.string[m.start() - 1] != "." else m[1]),
    (r"(?<![A-Za-z])([A-Z]{2,})(['’]?s)?(?![A-Za-z])", _capitals),
    (r"\s*(?:[(—]|\s[-–]+\s)\s*|\)(?=\s)", ", "),
    (r"(?<=[A-Za-z])/(?=[A-Za-z])|\)", " "),
    (r"[ ,]+(?=[.,])(?!\.\d)|^[ ,]+", ""),
]
_RULES = [(re.compile(pattern), said) for pattern, said in _WRITTEN]
