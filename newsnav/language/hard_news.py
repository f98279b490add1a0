"""How surely an article reports something that has just happened, as opposed to comment, a guide or a feature."""

import math
from collections.abc import Sequence

from newsnav.english.events import JUST_HAPPENED
from newsnav.english.manner import HABITS
from newsnav.english.reporting import NO_NEWS_HEADLINE, TEASING_HEADLINE, unquoted
from newsnav.language.analysis import Parsed

# Each is in log odds. They were set by reading front pages.
USUAL = 0.3
PER_OPINION, MOST_FROM_MANNER = -0.6, 2.0  # for each unit of the opinion model's log odds, and its limit either way
GIVES_A_DAY, GIVES_NO_DAY, CITES_A_SOURCE = 0.8, -0.8, 0.5
NO_NEWS, TEASING, PERSONAL = -2.5, -1.0, -1.5
OPENING = 3  # sentences


def hard_news(sentences: Sequence[Parsed], opinion_odds: float) -> float:
    """From 0 to 1. The first sentence is the headline, and `opinion_odds` is from `opinion.log_odds`."""
    headline, *body = (sentence for sentence in sentences if not sentence.boilerplate)
    opening = [unquoted(sentence.spoken) for sentence in body[:OPENING]]
    odds = USUAL + max(-2 * MOST_FROM_MANNER, min(PER_OPINION * opinion_odds, MOST_FROM_MANNER))
    odds += (
        NO_NEWS if NO_NEWS_HEADLINE.search(headline.text) else TEASING * bool(TEASING_HEADLINE.search(headline.spoken))
    )
    odds += PERSONAL * any(map(HABITS["addresses the reader"].search, [unquoted(headline.spoken), *opening[:1]]))
    odds += CITES_A_SOURCE * any(map(HABITS["attributes"].search, opening[:1]))
    if any(map(JUST_HAPPENED.search, opening)):
        odds += GIVES_A_DAY
    elif len(body) > OPENING:  # a feed's summary seldom gives the day
        odds += GIVES_NO_DAY
    return 1 / (1 + math.exp(-odds))
