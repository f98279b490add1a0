"""Numbers in words."""

import re

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = {10**12: "trillion", 10**9: "billion", 10**6: "million", 1000: "thousand", 100: "hundred"}
_ORDINALS = {"one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth", "nine": "ninth"}
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50}
LONGEST = 15  # digits; a longer number is read one digit at a time


def cardinal(number: int) -> str:
    if number < 20:
        return _SMALL[number]
    if number < 100:
        return _TENS[number // 10 - 2] + (f"-{_SMALL[number % 10]}" if number % 10 else "")
    scale = next(scale for scale in _SCALES if scale <= number)
    many, rest = divmod(number, scale)
    tail = f"{' and' if rest < 100 else ''} {cardinal(rest)}" if rest else ""
    return f"{cardinal(many)} {_SCALES[scale]}{tail}"


def ordinal(number: int) -> str:
    def last(word: re.Match[str]) -> str:
        return _ORDINALS.get(word[0]) or re.sub("ve$", "f", re.sub("y$", "ie", word[0])) + "th"

    return re.sub(r"\w+$", last, cardinal(number))


def in_pairs(number: int) -> str:
    """As years and model numbers are said: "nineteen oh five", "seven thirty-seven"."""
    high, low = divmod(number, 100)
    if not high or (high % 10 == 0 and low < 10) or not low:
        return f"{cardinal(high)} hundred" if high % 10 and not low else cardinal(number)
    return f"{cardinal(high)} {'oh ' if low < 10 else ''}{cardinal(low)}"


def one_by_one(digits: str, zero: str = "oh") -> str:
    return " ".join(_SMALL[int(digit)] if int(digit) else zero for digit in digits if digit.isdecimal())


def amount(written: str) -> str:
    """Digits, perhaps with commas and a decimal point."""
    whole, _, decimals = written.replace(",", "").partition(".")
    is_code = len(whole) > LONGEST or (len(whole) > 1 and whole[0] == "0")
    words = one_by_one(whole) if is_code or not whole else cardinal(int(whole))
    return f"{words} point {one_by_one(decimals, 'zero')}".strip() if decimals else words


def fraction(top: int, bottom: int) -> str:
    part = {2: "half", 4: "quarter"}.get(bottom) or ordinal(bottom).removeprefix("one ")
    return f"{cardinal(top)} {part}{'s' if top > 1 else ''}"


def plural(words: str) -> str:
    return re.sub("ys$", "ies", re.sub("xs$", "xes", f"{words}s"))


def from_roman(numeral: str) -> int:
    values = [_ROMAN[letter] for letter in numeral]
    return sum(-value if value < later else value for value, later in zip(values, [*values[1:], 0], strict=True))
