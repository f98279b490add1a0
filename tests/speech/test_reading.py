import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from num2words import num2words

from newsnav.english.aloud.numerals import cardinal, ordinal
from newsnav.language.analysis import Argument, Entity, Frame, Parsed
from newsnav.speech.phrasing import LONGEST, phrases
from newsnav.speech.reading import read_aloud
from newsnav.speech.records import Line
from tests.speaking import voice

READINGS = {
    "It cost $4.5bn.": "It cost four point five billion dollars.",
    "a £3m deal": "a three million pound deal",
    "A$2 million, or €1.50, or $0.99": "two million Australian dollars, or one euro fifty, or ninety-nine cents",
    "$1 and $1999 and $5-10m": "one dollar and one thousand nine hundred and ninety-nine dollars and five to ten "
    "million dollars",
    "Pay is $15/hr, or Rs 2 lakh": "Pay is fifteen dollars an hour, or two lakh rupees",
    "3m people saw a wall 3m high": "three million people saw a wall three metres high",
    "She won the 200m freestyle": "She won the two hundred metres freestyle",
    "on Jan. 5, 2019": "on January the fifth, twenty nineteen",
    "on 21 March 1905": "on the twenty-first of March nineteen oh five",
    "from June 3-5": "from June the third to the fifth",
    "on 2026-08-13 or 30/01/2027": "on the thirteenth of August twenty twenty-six or the thirtieth of January twenty "
    "twenty-seven",
    "In May 2,000 left": "In May two thousand left",
    "In 1847 farmers lost 1620 cows": "In eighteen forty-seven farmers lost one thousand six hundred and twenty cows",
    "the 1990s and the '80s": "the nineteen nineties and the eighties",
    "at 10:05 p.m. or 8-11am or 14:00": "at ten oh five P M or eight to eleven A M or fourteen hundred",
    "They won 2-1, then 3-0.": "They won two one, then three nil.",
    "It takes 10-15 days this winter": "It takes ten to fifteen days this winter",
    "Senators voted 52-48": "Senators voted fifty-two to forty-eight",
    "a 5km run at -5°C": "a five kilometre run at minus five degrees Celsius",
    "1½ miles, or 3/4 of it, or >5%": "one and a half miles, or three quarters of it, or more than five percent",
    "He dialled 999 for 999 reasons": "He dialled nine nine nine for nine hundred and ninety-nine reasons",
    "Ring 555-010-4477.": "Ring five five five, oh one oh, four four seven seven.",
    "Dr. J. K. Smith of St. Louis": "Doctor J K Smith of Saint Louis",
    "Elm St. Bridge Shut In East St. Louis": "Elm Street Bridge Shut In East Saint Louis",
    "He fell 30m from a peak of 3,776m": "He fell thirty metres from a peak of three thousand seven hundred and "
    "seventy-six metres",
    "on Elm Dr. Friday": "on Elm Drive Friday",
    "Sen. Ray (D-Calif.) spoke": "Senator Ray, Democrat of California, spoke",
    "Rep. Orr, R-N.Y., of Troy, Ala., spoke": "Representative Orr, Republican of New York, of Troy, Alabama, spoke",
    "No. 11 Downing St.": "number eleven Downing Street.",
    "A WHO team told NATO of Plan A": "a W H O team told Nato of Plan A",
    "U.S. COVID-19 cases & the G7": "U S Covid-nineteen cases and the G seven",
    "Charles III on World War II and Rocky IV": "Charles the Third on World War Two and Rocky Four",
    "FBI SAYS CAT IS IN A BOX": "F B I Says Cat Is In a Box",
    "Ely (AP) - It cost $9 (£7).": "Ely, A P, It cost nine dollars, or seven pounds.",
    "He left No. 10.": "He left number ten.",
    "the 1960's 4x100m team ran 3:49.78": "the nineteen sixties four by one hundred metres team ran three minutes "
    "forty-nine point seven eight",
    "Well done 🙂 [[hə]]": "Well done hə",
}


@pytest.mark.parametrize("written", READINGS)
def test_news_is_read_as_a_newsreader_would(written):
    assert read_aloud(written) == READINGS[written]


def parsed(text, entities=(), frames=()):
    return Parsed(text, text, 0, (), entities, frames, dangling=False, boilerplate=False)


def test_the_parse_tells_metres_from_millions_and_counts_from_years():
    text = "It rose last night to 8m."
    for subject, reading in (("tide", "eight metres"), ("audience", "eight million")):
        frame = Frame("rise", (Argument("agent", subject, "It"), Argument("to", "m", "8m")), asserted=True)
        assert reading in read_aloud(text, parsed(text, frames=(frame,)))
    text = "They recount 1984 votes."
    assert "one thousand" in read_aloud(text, parsed(text, (Entity("1984", "CARDINAL"),)))
    assert "nineteen" in read_aloud(text, parsed(text, (Entity("1984", "DATE"),)))


@given(st.integers(0, 10**15 - 1) | st.integers(0, 3000))
def test_numbers_are_worded_as_num2words_has_them(number):
    assert cardinal(number) == num2words(number).replace(",", "")
    assert ordinal(number) == num2words(number, to="ordinal").replace(",", "")


@pytest.mark.parametrize(
    ("written", "letter_as"),
    [
        ("the CIA knew", 1),
        ("an AI firm", 1),
        ("at 9am sharp", 1),
        ("the IAEA's chief", 2),
        ("the AA's chief", 2),
        ("Plan A worked", 1),
        ("the Q&A session", 1),
        ("A BBC crew", 0),
        ("It Is A Win", 0),
        ("MPs and U.S.-led troops", 0),
    ],
)
def test_the_voice_says_the_letter_a_as_a_letter_and_the_article_as_a_word(written, letter_as):
    phonemes = "".join(voice().planner.phonemes(read_aloud(written)))
    assert phonemes.replace("ˈeɪtʃ", "").count("eɪ") == letter_as
    assert "dˈɑːt" not in phonemes


def test_the_first_clause_comes_first_and_abbreviations_end_no_sentence():
    text = "After a long night of talks, Dr. J. Ray said that the U.S. Navy would leave, and soon. A lie?"
    assert [phrase.speech for phrase in phrases(text)] == [
        "After a long night of talks,",
        "Doctor J Ray said that the U S Navy would leave, and soon.",
        "a lie?",
    ]


def test_parts_are_said_as_given_and_measured_as_written():
    script = [Line("8m.", "eight metres."), Line("", ""), Line("Go on?", "Go on?")]
    assert list(phrases(script)) == [("eight metres.", 0, 0.4), ("Go on?", 0.4, 1)]


_PIECES = [*"0129$£-–:.,/ ms(%#&'A", "May ", "am", "St", "19", "00", "31", "٣", "²", "½", "II ", "No. ", "C", "th"]
NEWSLIKE = st.lists(st.sampled_from(_PIECES)).map("".join)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.one_of(st.text(), NEWSLIKE), st.integers(1, 40))
def test_any_text_becomes_words_alone_and_is_phrased_without_loss(piece, times):
    text = piece * times
    speech, cut = read_aloud(text), list(phrases(text))
    assert not re.search(r"[\d\[\]$£%#&/]", speech)
    assert "".join(phrase.speech for phrase in cut).replace(" ", "") == speech.replace(" ", "")
    assert all(len(phrase.speech) <= LONGEST for phrase in cut)
    assert not text or cut[-1].end == pytest.approx(1)
