"""Forms that can be read in two ways. Each is rewritten in a form that has one reading, by the sentence's parse."""

import re
from functools import partial

from newsnav.english.aloud.numerals import cardinal, from_roman, ordinal
from newsnav.english.aloud.rules import NUMBER, Match, before, next_word
from newsnav.english.aloud.short_forms import MONTHS
from newsnav.english.vocabulary import vocabulary
from newsnav.english.words import FUNCTION_WORDS
from newsnav.language.analysis import Parsed

_EXTENTS = vocabulary(
    "high higher tall taller long longer wide deep thick away above below from across apart underground off under "
    "behind ahead beneath down up short"
)
_RACES = vocabulary(
    "hurdles hurdler hurdlers relay relays sprint sprints sprinter sprinters race races final finals heat heats semi "
    "title titles champion champions gold silver bronze record records runner runners freestyle backstroke "
    "breaststroke butterfly medley steeplechase springboard platform event events indoor individual free"
)
_BEFORE_RACES = vocabulary("the men's women's world european indoor outdoor")
_OF_ATHLETICS = vocabulary("victory indoor indoors olympic athlete best good jump race sprinter championship medal")
_FALLS = vocabulary("fell falls fall falling dropped slid plummeted")
_MOVERS = vocabulary("he she they who man woman boy girl child climber hiker worker car bus after")
_MONEY = vocabulary("euro dollar pound yen yuan naira rupee peso franc rouble")
# Lemmas of what is measured in metres, and of what one does over a distance.
_MEASURED = vocabulary(
    "height depth length width distance altitude elevation diameter radius wingspan visibility wave swell tide surge "
    "snow wall fence tower cliff drop jump leap throw vault run swim race sprint climb dive plunge measure stretch "
    "vaulter jumper clearance span water floodwater flood river level crater sinkhole mountain summit tunnel swam "
    "stand clear medal gold silver bronze olympic champion athlete relay hurdle metre meter distancing rule apart"
)
_PLURALS = vocabulary("people children men women staff police personnel sheep cattle fish aircraft dead")
_ROUGHLY = vocabulary("about around nearly almost than least some roughly approximately estimated another only just")
_DATING = vocabulary("in since until till by from the of during before after late early mid his her its their a for")
_DATING |= {month.lower() for pair in MONTHS.items() for month in pair}
_NUMBERED = vocabulary(
    "War Part Phase Type Act Class Grade Stage Title Division Chapter Volume Book Article Section Schedule Category "
    "Level Tier Mark Episode Bowl Vatican Artemis Apollo Saturn"
)
_CROWNED = vocabulary("king queen pope emperor empress tsar czar prince sultan pharaoh kaiser saint st patriarch")
_ROYAL_NAMES = vocabulary(
    "Henry Edward George Charles William Richard James Elizabeth Mary Louis Philip Felipe Napoleon Leo Pius Paul John "
    "Benedict Gregory Nicholas Alexander Peter Catherine Frederick Frederik Wilhelm Leopold Ramses Abdullah Mohammed"
)

_M = re.compile(rf"(?<![\w$£€¥₹.,])(?<![$£€¥₹] )(?:4x)?{NUMBER}(?:[-–]{NUMBER})?(?P<m>[mM])\b(?!/s)")
_DISTANCE = re.compile(r"(?:4x)?(?:[56]0|110|[1248]00|1,?500|(?:[35]|10),?000)m")
_THOUSANDS, _CENTIMETRES = re.compile(r"\d\d?,?\d\d\dm"), re.compile(r"\d\d?\.\d\dm")
_PRICE = re.compile(rf"[$£€¥₹]{NUMBER}[-–]$")
_FOUR_DIGITS = re.compile(r"(?<![\w$£€.,/:–-])(1[1-9]|20)\d\d(?= [A-Za-z])")
_ROMAN = re.compile(r"\b([A-Z][a-z]+|WAR) ((?=[IVXL])(?:XL|L?X{0,3})(?:IX|IV|V?I{0,3}))(?<! )(?![\w&-]|\.\w|'[mdlv])")


def settle(text: str, parsed: Parsed | None) -> str:
    """`text` may be any part of the parsed sentence. Without a parse, the neighbouring words decide."""
    for pattern, sense in ((_M, _metres_or_millions), (_FOUR_DIGITS, _year_or_count), (_ROMAN, _roman)):
        text = pattern.sub(partial(sense, parsed=parsed), text)
    return text


def _metres_or_millions(match: Match, parsed: Parsed | None) -> str:
    figure, following = match[0][:-1], next_word(match)
    if _PRICE.search(match.string, max(match.start() - 20, 0), match.start()):
        return match[0]
    if match["m"] == "M":
        return "3 M" if figure == "3" and not _is_plural(following) else f"{figure} million"
    if not _is_length(match, parsed):
        return f"{figure} million"
    describes = following and following not in _EXTENTS | FUNCTION_WORDS and before(match) in (["a"], ["an"], ["the"])
    return f"{figure} metre{'' if figure == '1' or (describes and not _DISTANCE.fullmatch(match[0])) else 's'}"


def _is_length(match: Match, parsed: Parsed | None) -> bool:
    following, earlier = next_word(match), before(match, 3)
    is_distance = _DISTANCE.fullmatch(match[0])
    if following in _RACES and (is_distance or "." not in match[0]):
        return True
    if _is_plural(following) and following[:-1] not in _MEASURED and earlier[-1:] != ["of"]:
        return False
    if following in _EXTENTS - {"from", "up", "down", "under"} or _MEASURED & {*map(_singular, [*earlier, following])}:
        return True
    if _is_plural(following) or following in _MONEY or "MONEY" in _labels(match[0][:-1], parsed):
        return False
    # Nobody writes thousands of millions, and a bare "the 400m" is a race.
    is_named = _THOUSANDS.fullmatch(match[0]) or (is_distance and _BEFORE_RACES & {*earlier[-2:]})
    is_result = parsed and (is_distance or _CENTIMETRES.fullmatch(match[0])) and _OF_ATHLETICS & {*parsed.words}
    is_fall = _FALLS & {*earlier[-1:]} and _MOVERS & {*earlier}  # a person falls metres, and a profit millions
    return bool(is_named or is_result or is_fall or _MEASURED & _linked(match[0], parsed))


def _year_or_count(match: Match, parsed: Parsed | None) -> str:
    """A count gets its comma: "1,847 homes"."""
    previous, labels = "".join(before(match)), _labels(match[0], parsed)
    is_recent = 1900 <= int(match[0]) <= 2050
    if (
        match[0][2:] == "00"
        or not _is_plural(next_word(match))
        or previous.endswith("'s")
        or (previous in _DATING and is_recent)
    ):
        return match[0]
    is_tagged = "CARDINAL" in labels and not 2010 < int(match[0]) < 2040  # the tagger doesn't know the latest years
    is_object = previous.endswith("ed") and int(match[0]) < 2000
    is_count = previous in _ROUGHLY or is_tagged or is_object or not (is_recent or previous in _DATING - {"of", "for"})
    return f"{int(match[0]):,}" if is_count else match[0]


def _roman(match: Match, parsed: Parsed | None) -> str:
    """People are counted in ordinals, and everything else in cardinals."""
    name, numeral = match.groups()
    number, is_crowned = from_roman(numeral), bool(_CROWNED & {*before(match, 2)})
    is_initial = re.match(r"\. [A-Z]", match.string[match.end() : match.end() + 3]) and len(numeral) == 1
    if name.title() in _NUMBERED and not (numeral == "I" and name == "Act"):
        return f"{name} {cardinal(number).title()}"
    if (
        numeral in ("L", "XL", "XXX")
        or is_initial
        or (len(numeral) == 1 and not is_crowned and name not in _ROYAL_NAMES)
    ):
        return match[0]
    if numeral == "I" and not is_crowned and next_word(match) not in ("", "of", "and", "in"):
        return match[0]  # "I told Mary I would"
    if name.lower() in FUNCTION_WORDS:
        return match[0]
    is_full_name = re.search(r"[A-Z][\w.]+ $", match.string[max(match.start() - 20, 0) : match.start()])
    is_heir = is_full_name and number <= 4 and "PERSON" in _labels(name, parsed)
    if is_crowned or name in _ROYAL_NAMES or is_heir:
        return f"{name} the {ordinal(number).title()}"
    return f"{name} {cardinal(number).title()}"


def _is_plural(word: str) -> bool:
    return word in _PLURALS or (word.endswith("s") and not word.endswith(("ss", "us")) and word not in FUNCTION_WORDS)


def _singular(word: str) -> str:
    return word.removesuffix("s")


def _labels(phrase: str, parsed: Parsed | None) -> set[str]:
    """Of the entities that hold the phrase."""
    return {entity.label for entity in parsed.entities if phrase in entity.text} if parsed else set()


def _linked(phrase: str, parsed: Parsed | None) -> set[str]:
    """The predicates that the phrase is an argument of, and the heads of their arguments."""
    frames = (
        [frame for frame in parsed.frames if any(phrase in each.text for each in frame.arguments)] if parsed else []
    )
    return {word for frame in frames for word in (frame.predicate, *(each.head for each in frame.arguments))}
