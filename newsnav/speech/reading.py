"""Written news as a newsreader would say it, in words alone."""

from functools import lru_cache

from newsnav.english.aloud import amounts, dates, letters, marks, senses
from newsnav.language.analysis import Parsed

# In order: each step sees what the ones before it have left.
_WORDS = (letters.say_addresses, letters.say_articles, letters.say_places, marks.say_comparisons)
_FIGURES = (
    amounts.say_phone_numbers,
    amounts.say_money,
    dates.say_times,
    dates.say_dates,
    amounts.say_measures,
    dates.say_years,
    amounts.say_pairs,
    amounts.say_numbers,
)
_LETTERS = (letters.say_capitals, marks.say_signs, marks.say_marks)


@lru_cache(4096)
def read_aloud(text: str, parsed: Parsed | None = None) -> str:
    """`text` may be any part of the sentence that was `parsed`. Letters that are said one by one are spaced."""
    text = letters.say_shouting(senses.settle(marks.plain(text), parsed))
    figures = _FIGURES if any(map(str.isdigit, text)) else ()
    for step in (*_WORDS, letters.say_short_forms, *figures, *_LETTERS):
        text = step(text)
    return " ".join(text.split())
