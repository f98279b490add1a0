import pytest

from newsnav.english.outlets import is_called, newsroom_of, spoken_name


@pytest.mark.parametrize(
    ("outlet", "spoken"),
    [
        ("Norvik Times (Online News)", "the Norvik Times"),
        ("Norvik Journal - Opinion/Editorial", "the Norvik Journal"),
        ("The Lantern", "the Lantern"),
        ("NPR Online News", "NPR"),
        ("CNN (Web News)", "CNN"),
        ("Fox Online News", "Fox News"),
        ("WSJ.com", "the Wall Street Journal"),
        ("Tides.com", "Tides.com"),
        ("HarbourWatch.org", "Harbour Watch"),
        ("Center for Tidal Studies", "the Center for Tidal Studies"),
        ("Norvik News", "Norvik News"),
        ("(Untitled)", "(Untitled)"),
    ],
)
def test_spoken_names(outlet, spoken):
    assert spoken_name(outlet) == spoken


def test_desks_share_a_newsroom_and_neighbours_do_not():
    assert len(set(map(newsroom_of, ["BBC News", "BBC Sport", "BBC"]))) == 1
    assert len(set(map(newsroom_of, ["Norvik Post (News)", "The Norvik Post - Opinion", "Norvik Post Sport"]))) == 1
    assert len(set(map(newsroom_of, ["Norvik Post", "Norvik Times", "Daily News", "Daily Sport"]))) == 4


@pytest.mark.parametrize(
    ("outlet", "names", "others"),
    [
        ("New York Times - News", ["NYT", "n y t", "the Times", "new york times"], ["New York", "the Post", "times"]),
        ("Associated Press", ["AP", "the A.P."], ["the press", ""]),
        ("BBC News", ["the BBC", "b b c"], ["the news", "news"]),
        ("Sky Sports", ["Sky", "sky sports"], ["sports"]),
        ("TechCrunch", ["tech crunch"], ["tech"]),
    ],
)
def test_what_listeners_call_an_outlet(outlet, names, others):
    assert [name for name in names + others if is_called(outlet, name)] == names
