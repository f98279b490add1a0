import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsnav.english import acronyms, places
from newsnav.english.definitions import explained
from newsnav.english.descriptions import describe, stands_alone
from newsnav.english.glosses import glosses, says_what_it_means
from newsnav.language.parser import parse


@pytest.mark.parametrize(
    ("text", "expansions"),
    [
        ("She joined the World Health Organization (WHO) in May.", [("WHO", "World Health Organization")]),
        ("Nurses lack personal protective equipment, or PPE, again.", [("PPE", "personal protective equipment")]),
        ("The intensive care units (ICUs) are full.", [("ICU", "intensive care units")]),
        ("GDP (gross domestic product) fell.", [("GDP", "gross domestic product")]),
        ("Ask the Office for Roads and Rail (OR) first.", [("OR", "Office for Roads and Rail")]),
        ("Senator Ann Lowe (D) and her aides (CNN) spoke.", []),
    ],
)
def test_an_acronym_is_spelt_out(text, expansions):
    assert list(acronyms.stated(text)) == expansions


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("A furlough is an unpaid leave that keeps a job open.", "furlough"),
        ("Bed rest causes muscle weakness, known as deconditioning.", "deconditioning"),
        ("They fear stagflation, a term for rising prices in a slump.", "stagflation"),
        ("It was a “jungle primary,” meaning that all ran on one ballot.", "jungle primary"),
        ("Deflation occurs when prices fall.", "Deflation"),
        ("Veltrazine, an anti-malarial drug, is cheap.", "Veltrazine"),
        ("He takes veltrazine, which is used to treat gout.", "veltrazine"),
        ("Orbanium is a soft metal that melts in the hand.", "Orbanium"),
        ("They issued a subpoena, a rare move.", None),
        ("It spreads like an airborne virus.", None),
        ("The subpoena is a disgrace, he said.", None),
        ("Her brother, who lived there, called the police.", None),
        ("They faced threats, violence, or worse things.", None),
    ],
)
def test_a_word_is_explained_and_not_merely_used(text, word):
    assert next(explained(text), None) == word


@given(st.text("ABCab (),.“”—or", max_size=60))
def test_an_expansion_is_always_words_of_the_text(text):
    assert all(words in text for _, words in (*acronyms.stated(text), *acronyms.implied(text)))


def test_every_form_finds_a_country_that_has_it():
    for each in places.countries():
        assert all(form in places.country(form.lower()).forms for form in each.forms)
    assert places.country("the U.S.") is places.country("Americans")
    assert places.country("Kenya") in places.parts(places.country("Africa"))


@pytest.mark.parametrize(
    ("text", "term", "gloss"),
    [
        (
            "The bill ends crown privilege, a doctrine that shields officials from suits.",
            "crown privilege",
            "a doctrine that shields officials from suits",
        ),
        (
            "The firm withdrew its facial recognition software Lookout on Monday.",
            "lookout",
            "facial recognition software",
        ),
        (
            "He praised the Harbour Fund, which grants cheap loans to small ferry firms.",
            "harbour fund",
            "grants cheap loans to small ferry firms",
        ),
        (
            "They want to ban dawn raids, in which officers enter without warning.",
            "dawn raid",
            "in which officers enter without warning",
        ),
        (
            "She spoke of “Ferrygate” – a charge that ministers rigged the tender – at length.",
            "ferrygate",
            "a charge that ministers rigged the tender",
        ),
        ("It ends crown privilege, which courts have long read as a shield for officials.", "crown privilege", None),
        ("Minutes after curfew, a swarm of city police and soldiers, moved in.", "curfew", None),
        ("Reke took veltrazine, a drug that he has often praised.", "veltrazine", None),
        (
            "Part Nine of the Harbour Act prohibits fishing from any ferry.",
            "part nine",
            "prohibits fishing from any ferry",
        ),
        ("They issued a subpoena, a rare move that angered the mayor.", "subpoena", None),
        ("He ignored the subpoena, which seeks eight years of his tax records.", "subpoena", None),
        ("Police used tear gas, a spokesman for the mayor of Lisk said.", "tear gas", None),
    ],
)
def test_the_words_beside_a_term_say_what_it_is(text, term, gloss):
    assert next((each.text for _, each in glosses(term, parse(text))), None) == gloss


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "Ana Ode, a nurse who was hurt by Lisk, Norvania, police, spoke.",
            "a nurse who was hurt by Lisk, Norvania, police",
        ),
        ("Mayor Tom Reke and Harbour Director Ana Ode spoke.", "Harbour Director"),
        ("They met the Minister of Transport and Ana Ode.", None),
        ("Secretary of Health and Human Services Ana Ode spoke.", "Secretary of Health and Human Services"),
        ("They put Sen. Ana Ode in charge.", "Sen."),
        ("Ana Ode, his lawyer, spoke.", None),
        ("Ana Ode, the company's founder, spoke.", None),
        ("“Ana Ode is a failed mayor,” he said.", None),
    ],
)
def test_a_description_is_said_alone_only_if_it_is_whole_and_the_reporters(text, said):
    sentence = parse(text)
    assert (
        next((each.text for each in describe("Ana Ode", "PERSON", sentence) if stands_alone(each, sentence)), None)
        == said
    )


def test_another_form_of_a_term_may_say_what_it_means():
    assert says_what_it_means("rewilding the coast", "To rewild means letting the sea back over farmland.")
    assert not says_what_it_means("rewilding the coast", "Rewilding does not mean an end to farming.")
