"""The short forms of news writing, and what is said for them."""

import re


def _table(entries: str) -> dict[str, str]:
    return {short: said.replace("_", " ") for short, said in (entry.split("=") for entry in entries.split())}


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# Said in full before a name, with or without a full stop.
TITLES = _table("""
    Mr=Mister Mrs=Missus Ms=Miz Dr=Doctor Prof=Professor Rev=Reverend Fr=Father Hon=Honourable Pres=President
    Gov=Governor Sen=Senator Sens=Senators Rep=Representative Reps=Representatives Cllr=Councillor Amb=Ambassador
    Lt=Lieutenant Col=Colonel Maj=Major Capt=Captain Cmdr=Commander Adm=Admiral Brig=Brigadier Sgt=Sergeant
    Cpl=Corporal Pvt=Private Det=Detective Insp=Inspector Supt=Superintendent Mt=Mount Ft=Fort
""")
MONTHS = _table("""
    Jan=January Feb=February Mar=March Apr=April Jun=June Jul=July Aug=August Sep=September Sept=September
    Oct=October Nov=November Dec=December
""")
# Said in full wherever they stand, with or without a full stop.
WORDS = _table("""
    Jr=Junior Sr=Senior Corp=Corporation Ltd=Limited Bros=Brothers Dept=Department Govt=Government govt=government
    Ave=Avenue Blvd=Boulevard Rd=Road Calif=California Fla=Florida Ariz=Arizona Tenn=Tennessee vs=versus
    approx=approximately etc=et_cetera e.g=for_example i.e=that_is Inc=Inc
""")
# Said in full only with their full stop, since they are words or names without it.
DOTTED = _table("Gen=General Co=Company v=versus Ga=Georgia Va=Virginia Ky=Kentucky Mich=Michigan Colo=Colorado")
# After a number.
UNITS = _table("""
    km=kilometres cm=centimetres mm=millimetres kg=kilograms mg=milligrams lb=pounds lbs=pounds oz=ounces ft=feet
    mph=miles_an_hour km/h=kilometres_an_hour kph=kilometres_an_hour kW=kilowatts MW=megawatts GW=gigawatts
    kWh=kilowatt_hours MB=megabytes GB=gigabytes TB=terabytes GHz=gigahertz °C=degrees_Celsius °F=degrees_Fahrenheit
    hrs=hours mins=minutes
""")
SCALES = _table("k=thousand m=million mn=million b=billion bn=billion t=trillion tn=trillion trn=trillion")
# One, several, and hundredths.
CURRENCIES = {
    "$": ("dollar", "dollars", "cents"),
    "US$": ("US dollar", "US dollars", "cents"),
    "A$": ("Australian dollar", "Australian dollars", "cents"),
    "C$": ("Canadian dollar", "Canadian dollars", "cents"),
    "NZ$": ("New Zealand dollar", "New Zealand dollars", "cents"),
    "HK$": ("Hong Kong dollar", "Hong Kong dollars", "cents"),
    "£": ("pound", "pounds", "pence"),
    "€": ("euro", "euros", "cents"),
    "¥": ("yen", "yen", "sen"),
    "₹": ("rupee", "rupees", "paise"),
}
ROMAN = {"II": 2, "III": 3, "IV": 4, "VI": 6, "VII": 7, "VIII": 8, "IX": 9, "XII": 12, "XIV": 14, "XVI": 16}

# Capitals are spelt out if they are three or fewer, or have no vowel. These are the exceptions, each way.
SAID_AS_WORDS = _words("""
    ALL AND ARE BAN BIG BUT CAN COP DID FOR FOX HAD HAS HER HIS HOW ICE LAS LOS NEW NO NOT NOW OFF ONE OUT PIN RAM SAN
    SIM SIX SKY TEN THE TOP TWO VAT WAR WAS WHY YES YOU
""")
SPELT_OUT = _words("ACLU ASPCA EEOC FDIC GCSE IAEA IPCC IRGC NAACP NCAA OECD OSCE RSPCA UCLA UNHCR USDA WNBA")

_SHORT_FORM = re.compile(rf"\b(?:{'|'.join(map(re.escape, [*TITLES, *MONTHS, *WORDS, *DOTTED]))}|St|[A-Z]|[ap]\.m)$")


def ends_with_abbreviation(text: str) -> bool:
    """Whether a full stop after `text` may belong to its last word."""
    return bool(_SHORT_FORM.search(text))
