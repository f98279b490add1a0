"""What English calls countries, their people and their capitals."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from newsnav.language.lexicon import tokens

# Names that contain a country's name or demonym, and are of somewhere or something else.
LOOKALIKES = (
    *("New Mexico", "New England", "New South Wales", "British Columbia", "Indian Ocean", "French Open"),
    *(f"{part} America{ending}" for part in ("South", "Central") for ending in ("", "n", "ns")),
)
_REGIONS = {
    "Africa": "Algeria, Angola, Burkina Faso, Cameroon, Congo, Egypt, Eritrea, Eswatini, Ethiopia, Ghana, Ivory Coast, "
    "Kenya, Liberia, Libya, Madagascar, Malawi, Mali, Morocco, Mozambique, Namibia, Niger, Nigeria, Rwanda, Senegal, "
    "Sierra Leone, Somalia, South Africa, South Sudan, Sudan, Tanzania, Tunisia, Uganda, Zambia, Zimbabwe",
    "Asia": "Afghanistan, Bangladesh, Cambodia, China, Hong Kong, India, Indonesia, Japan, Malaysia, Myanmar, Nepal, "
    "North Korea, Pakistan, Philippines, Singapore, South Korea, Sri Lanka, Taiwan, Thailand, Vietnam",
    "Europe": "European Union, Austria, Belarus, Belgium, Bulgaria, Croatia, Czechia, Denmark, Finland, France, "
    "Germany, Greece, Hungary, Ireland, Italy, Netherlands, Norway, Poland, Portugal, Romania, Serbia, Slovakia, "
    "Spain, Sweden, Switzerland, Ukraine",
    "Latin America": "Argentina, Bolivia, Brazil, Chile, Colombia, Costa Rica, Cuba, Ecuador, El Salvador, Guatemala, "
    "Haiti, Honduras, Mexico, Nicaragua, Panama, Paraguay, Peru, Uruguay, Venezuela",
    "Middle East": "Bahrain, Egypt, Gaza, Iran, Iraq, Israel, Kuwait, Lebanon, Oman, Palestine, Qatar, Saudi Arabia, "
    "Syria, United Arab Emirates, Yemen",
    "United Kingdom": "England, Scotland, Wales, Northern Ireland",
}


@dataclass(frozen=True)
class Country:
    """A country, or a region that the news treats as one."""

    names: tuple[str, ...]  # "United Kingdom", "UK", "Britain"
    demonyms: tuple[str, ...]  # "British", "Briton", "Britons"
    capitals: tuple[str, ...]  # and seats of power that stand for its government: "Moscow", "Kremlin"

    @property
    def forms(self) -> tuple[str, ...]:
        return (*self.names, *self.demonyms, *self.capitals)


def country(name: str) -> Country | None:
    """By any of its forms, in any case, with or without "the" and full stops."""
    return _by_form().get(plain(name))


def parts(region: Country) -> list[Country]:
    """The countries of a region that are most in the news."""
    return [part for name in _REGIONS.get(region.names[0], "").split(", ") if (part := country(name))]


def plain(name: str) -> str:
    """One spelling for "the U.S." and "us", or for "Türkiye" and "turkiye"."""
    words = tokens(name)
    words = words[1:] if words[1:] and words[0] == "the" else words
    return ("" if all(len(word) == 1 for word in words) else " ").join(words)


@cache
def countries() -> tuple[Country, ...]:
    lines = Path(__file__).with_name("places.txt").read_text(encoding="utf-8").splitlines()
    return tuple(_country(line) for line in lines if not line.startswith("#"))


def _country(line: str) -> Country:
    names, demonyms, capitals = (tuple(filter(None, column.strip().split(", "))) for column in line.split("|"))
    plurals = (
        f"{word}s" for word in demonyms if word.endswith(("an", "i", "on", "er", "k", "e", "b", "ot", "rd", "kh"))
    )
    return Country(names, (*demonyms, *(word for word in plurals if not word.endswith("eses"))), capitals)


@cache
def _by_form() -> dict[str, Country]:
    return {plain(form): each for each in reversed(countries()) for form in each.forms}
