"""The short forms of news writing, and what is said for them."""

from newsnav.english.vocabulary import vocabulary


def _table(entries: str) -> dict[str, str]:
    return {short: full.replace("_", " ") for short, full in (entry.split("=") for entry in entries.split())}


# Said in full before a name, with or without a full stop.
TITLES = _table("""
    Mr=Mister Mrs=Missus Ms=Miz Messrs=Messers Dr=Doctor Drs=Doctors Prof=Professor Rev=Reverend Fr=Father
    Hon=Honourable Rt=Right Pres=President Gov=Governor Govs=Governors Sen=Senator Sens=Senators Rep=Representative
    Reps=Representatives Cllr=Councillor Amb=Ambassador Atty=Attorney Asst=Assistant Lt=Lieutenant Col=Colonel
    Maj=Major Capt=Captain Cmdr=Commander Cdr=Commander Adm=Admiral Brig=Brigadier Sgt=Sergeant Cpl=Corporal
    Pvt=Private Pte=Private Pfc=Private_First_Class Spc=Specialist Det=Detective Insp=Inspector Supt=Superintendent
    Mt=Mount Ft=Fort St=Saint
""")
MONTHS = _table("""
    Jan=January Feb=February Mar=March Apr=April May=May Jun=June Jul=July Aug=August Sep=September Sept=September
    Oct=October Nov=November Dec=December
""")
# Said in full wherever they stand, with or without a full stop.
WORDS = _table("""
    Jr=Junior Jnr=Junior Sr=Senior Snr=Senior Corp=Corporation Ltd=Limited Bros=Brothers Dept=Department
    Inc=Incorporated
    Govt=Government govt=government Univ=University Assn=Association Intl=International Ave=Avenue Blvd=Boulevard
    Rd=Road Hwy=Highway Utd=United vs=versus Vs=versus VS=versus approx=approximately etc=et_cetera e.g=for_example
    i.e=that_is aka=also_known_as a.k.a=also_known_as Ph.D=P_H_D PhD=P_H_D plc=P_L_C Plc=P_L_C pct=percent
    Tues=Tuesday Thurs=Thursday
    Fri=Friday WWI=World_War_One WWII=World_War_Two WW1=World_War_One WW2=World_War_Two OK=okay Xmas=Christmas
    LGBTQ=L_G_B_T_Q tv=T_V
""")
# Said in full only with their full stop, since they are words or names without it.
DOTTED = _table("Gen=General Co=Company Cos=Companies v=versus Sec=Secretary Gov=Governor Sen=Senator")
DOTTED |= _table("Mon=Monday Tue=Tuesday Wed=Wednesday Thu=Thursday")
BEFORE_NUMBERS = _table("No=number no=number NO=number Nos=numbers Vol=volume Art=article Sec=section Prop=proposition")
# As the Associated Press shortens them. Many are also words, so they are said in full only after a town or a party.
STATES = _table("""
    Ala=Alabama Ariz=Arizona Ark=Arkansas Calif=California Colo=Colorado Conn=Connecticut Del=Delaware Fla=Florida
    Ga=Georgia Ill=Illinois Ind=Indiana Kan=Kansas Ky=Kentucky La=Louisiana Md=Maryland Mass=Massachusetts
    Mich=Michigan Minn=Minnesota Miss=Mississippi Mo=Missouri Mont=Montana Neb=Nebraska Nev=Nevada N.H=New_Hampshire
    N.J=New_Jersey N.M=New_Mexico N.Y=New_York N.C=North_Carolina N.D=North_Dakota Okla=Oklahoma Ore=Oregon
    Pa=Pennsylvania Penn=Pennsylvania R.I=Rhode_Island S.C=South_Carolina S.D=South_Dakota Tenn=Tennessee Tex=Texas
    Vt=Vermont Va=Virginia Wash=Washington W.Va=West_Virginia Wis=Wisconsin Wisc=Wisconsin Wyo=Wyoming
""")
# The postal codes, which are said in full only after a party.
STATE_CODES = _table("""
    AL=Alabama AK=Alaska AZ=Arizona AR=Arkansas CA=California CO=Colorado CT=Connecticut DE=Delaware FL=Florida
    GA=Georgia HI=Hawaii ID=Idaho IL=Illinois IN=Indiana IA=Iowa KS=Kansas KY=Kentucky LA=Louisiana ME=Maine
    MD=Maryland MA=Massachusetts MI=Michigan MN=Minnesota MS=Mississippi MO=Missouri MT=Montana NE=Nebraska NV=Nevada
    NH=New_Hampshire NJ=New_Jersey NM=New_Mexico NY=New_York NC=North_Carolina ND=North_Dakota OH=Ohio OK=Oklahoma
    OR=Oregon PA=Pennsylvania RI=Rhode_Island SC=South_Carolina SD=South_Dakota TN=Tennessee TX=Texas UT=Utah
    VT=Vermont VA=Virginia WA=Washington WV=West_Virginia WI=Wisconsin WY=Wyoming
""")
PARTIES = _table("D=Democrat R=Republican I=independent")
# After a number.
UNITS = _table("""
    km=kilometres cm=centimetres mm=millimetres nm=nanometres kg=kilograms g=grams mg=milligrams lb=pounds lbs=pounds
    oz=ounces ft=feet yd=yards yds=yards mi=miles ml=millilitres
    mL=millilitres ha=hectares mph=miles_an_hour mpg=miles_a_gallon
    km/h=kilometres_an_hour kph=kilometres_an_hour kmph=kilometres_an_hour m/s=metres_a_second kW=kilowatts
    MW=megawatts GW=gigawatts kWh=kilowatt_hours MWh=megawatt_hours GWh=gigawatt_hours TWh=terawatt_hours
    KB=kilobytes MB=megabytes GB=gigabytes TB=terabytes Mb=megabits Gb=gigabits Kbps=kilobits_a_second
    kbps=kilobits_a_second Mbps=megabits_a_second Gbps=gigabits_a_second Hz=hertz kHz=kilohertz MHz=megahertz
    GHz=gigahertz Ghz=gigahertz dB=decibels ppm=parts_per_million bpd=barrels_a_day bps=basis_points pts=points
    hr=hours hrs=hours min=minutes mins=minutes sec=seconds secs=seconds yr=years yrs=years pc=percent
    km2=square_kilometres m2=square_metres sqm=square_metres sq_ft=square_feet sq_km=square_kilometres
    sq_m=square_metres mb=megabytes gb=gigabytes
""")
UNITS = {short.replace("_", " "): full for short, full in UNITS.items()}
# After a stroke, as in "$20/mo".
PERIODS = _table("mo=month yr=year hr=hour h=hour wk=week lb=pound kg=kilo gal=gallon bbl=barrel oz=ounce l=litre")
SCALES = _table("""
    k=thousand m=million mn=million mln=million b=billion bn=billion bln=billion t=trillion tn=trillion trn=trillion
    cr=crore
""")
# One, several, and hundredths.
CURRENCIES = {
    "$": ("dollar", "dollars", "cents"),
    **dict.fromkeys(("US$", "USD"), ("US dollar", "US dollars", "cents")),
    **dict.fromkeys(("A$", "AU$", "AUD"), ("Australian dollar", "Australian dollars", "cents")),
    **dict.fromkeys(("C$", "CA$", "CAD"), ("Canadian dollar", "Canadian dollars", "cents")),
    "NZ$": ("New Zealand dollar", "New Zealand dollars", "cents"),
    "HK$": ("Hong Kong dollar", "Hong Kong dollars", "cents"),
    "S$": ("Singapore dollar", "Singapore dollars", "cents"),
    "R$": ("real", "reais", "centavos"),
    **dict.fromkeys(("£", "GBP"), ("pound", "pounds", "pence")),
    **dict.fromkeys(("€", "EUR"), ("euro", "euros", "cents")),
    "¥": ("yen", "yen", "sen"),
    "₩": ("won", "won", "jeon"),
    "₦": ("naira", "naira", "kobo"),
    "₽": ("rouble", "roubles", "kopecks"),
    **dict.fromkeys(("₹", "Rs", "Rs.", "INR"), ("rupee", "rupees", "paise")),
}
SIGNS = _table("""
    &=and %=percent +=plus @=at °=degrees ×=times ±=plus_or_minus §=section ¢=cents $=dollars £=pounds €=euros
""") | {"=": "equals"}

# Capitals are spelt out if they are three or fewer, or can't be pronounced. These are the exceptions, each way.
SAID_AS_WORDS = vocabulary("""
    ALL AND ANY ARE BAD BAN BIG BUT CAN COP DID END FOR FOX GET HAD HAS HER HIS HOW IAN ICE LAS LOS NEW NO NOT NOW OF
    OFF ONE OUR OUT PAC PIN RAM SAN SIM SIX SKY TEN THE TOO TOP TWO WAR WAS WAY WHY WIN YES YOU NASDAQ NASCAR
""")
SPELT_OUT = vocabulary("""
    ACLU AFL ASPCA EEOC FDIC IAAF IAEA IPCC IRGC NCAA NIAID NYPD LAPD OECD OSCE UCLA UNHCR USDA USCIS USMCA USPS USSR
    AARP ACCC ESPN IEEE IOPC NYSE UAE ADHD OLED IMDB ISBN USAF UCSF UPMC ADSL RIAA MPAA USADA IHME OANN
""")
# Capitals that have a saying of their own.
SAID_THEIR_WAY = _table("NAACP=N_double_A_C_P AAA=triple_A FTSE=Footsie USAID=U_S_A_I_D UKIP=U_kip CPAC=C_pack")
