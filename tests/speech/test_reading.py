import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsnav.speech.phrasing import LONGEST, phrases
from newsnav.speech.reading import read_aloud
from tests.speaking import voice

READINGS = {
    "It cost $4.5bn.": "It cost 4.5 billion dollars.",
    "a £3m deal": "a 3 million pound deal",
    "A$2 million, or €1.50 each, or $0.99": "2 million Australian dollars, or 1 euro 50 each, or 99 cents",
    "$1 and $1,200 and $5-10m": "1 dollar and 1,200 dollars and 5 to 10 million dollars",
    "3m people saw a wall 3m high": "3 million people saw a wall 3 metres high",
    "on Jan. 5, 2019": "on January the fifth, twenty nineteen",
    "on 21 March 1905": "on the twenty-first of March nineteen oh-five",
    "from June 3-5": "from June the third to the fifth",
    "on 2026-08-13": "on the thirteenth of August twenty twenty-six",
    "In May 2,000 left": "In May 2,000 left",
    "the 1990s and the '80s": "the nineteen nineties and the eighties",
    "at 10:05 p.m. or 9am or 14:00": "at 10 oh 5 P.M or 9 A.M or 14 hundred",
    "They won 2-1, then 3-0.": "They won 2 1, then 3 nil.",
    "It takes 10-15 days": "It takes 10 to 15 days",
    "Senators voted 52-48": "Senators voted 52 to 48",
    "a 5km run at -5°C": "a 5 kilometre run at minus 5 degrees Celsius",
    "Dr. J. K. Smith of St. Louis": "Doctor J.K Smith of Saint Louis",
    "Sen. Ray (D-Calif.) spoke": "Senator Ray, Democrat of California, spoke",
    "No. 10 Downing St.": "number 10 Downing Street.",
    "The WHO told NATO": "The W.H.O told Nato",
    "Charles III on World War II": "Charles the third on World War 2",
    "SAN JOSE (AP) - It cost $9 (£7).": "San Jose, A.P, It cost 9 dollars, 7 pounds.",
    "Well done 🙂 [[hə]]": "Well done hə",
}


@pytest.mark.parametrize("written", READINGS)
def test_news_is_read_as_a_newsreader_would(written):
    assert read_aloud(written) == READINGS[written]


@pytest.mark.parametrize("written", ["MPs and CEOs", "the FBI's chief", "U.S. troops", "the U.K.'s", "MI6", "A. Jones"])
def test_piper_says_letters_without_their_dots(written):
    (phonemes,) = voice()._piper.phonemize(read_aloud(written))
    assert "dˈɒt" not in "".join(phonemes)


def test_the_first_clause_comes_first_and_abbreviations_end_no_sentence():
    first = "After a long night of talks, "
    rest = "Dr. J. Ray said that the U.S. Navy would leave, and soon. "
    assert list(phrases(f"{first}{rest}Really?")) == [first, rest, "Really?"]


NEWSLIKE = st.lists(st.sampled_from([*"0129$£-–:.,/ ms(", "May ", "am", "St", "19", "00", "31", "٣", "²"])).map("".join)


@given(st.one_of(st.text(), NEWSLIKE), st.integers(1, 40))
def test_any_text_is_phrased_without_loss_and_can_be_read(piece, times):
    text = piece * times
    assert "".join(phrases(text)) == text
    for phrase in phrases(text):
        assert len(phrase) <= LONGEST
        assert "[[" not in read_aloud(phrase)
