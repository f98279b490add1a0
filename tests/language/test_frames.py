"""Who did what, and whether it is stated as fact. All the text is invented."""

import pytest

from newsnav.language.parser import parse, read


def frame(parsed, predicate):
    return next(frame for frame in parsed.frames if frame.predicate == predicate)


@pytest.mark.parametrize(
    ("text", "predicate", "wanted"),
    [
        ("Police arrested a man in Paris on Monday.", "arrest", "agent=police patient=man place=paris time=monday"),
        ("The bridge was closed by the council.", "close", "patient=bridge agent=council"),
        ("The woman who found the coins has moved away.", "find", "agent=woman patient=coin"),
        ("The car that he stole was found.", "steal", "agent=he patient=car"),
        ("A house built in 1920 collapsed.", "build", "patient=house time=1920"),
        ("The mayor opened the school and praised the teachers.", "praise", "agent=mayor patient=teacher"),
        ("Farmers and fishermen blocked the road.", "block", "agent=farmer agent=fisherman"),
        ("Mara Lindqvist, the captain, scored twice.", "score", "agent=lindqvist agent=captain"),
        ("Mara Lindqvist, the captain, scored twice.", "be", "agent=lindqvist attribute=captain"),
        ("The council plans to sell the land.", "sell", "agent=council patient=land"),
        ("The judge persuaded the firm to pay the fine.", "pay", "agent=firm patient=fine"),
        ("The school closed because of the snow.", "close", "cause=snow"),
        ("The bank gave the town a loan.", "give", "recipient=town patient=loan"),
        ("when did the ferry leave?", "leave", "time=when agent=ferry"),
    ],
)
def test_roles(text, predicate, wanted):
    found = {f"{argument.role}={argument.head}" for argument in frame(parse(text), predicate).arguments}
    assert found >= set(wanted.split())


def test_a_phrase_leaves_out_its_own_clause():
    agent = frame(parse("The old woman who found the coins lives nearby."), "find").arguments[0]
    assert agent.text == "The old woman"


@pytest.mark.parametrize(
    ("text", "asserted"),
    [
        ("The mayor stole the money.", True),
        ("The mayor managed to steal the money.", True),
        ("The mayor, who stole the money, did not resign.", True),
        ("The mayor resigned after stealing the money.", True),
        ("The mayor did not steal the money.", False),
        ("The mayor never stole the money.", False),
        ("Nobody stole the money.", False),
        ("No official stole the money.", False),
        ("The mayor may have stolen the money.", False),
        ("The mayor allegedly stole the money.", False),
        ("If the mayor stole the money, he must go.", False),
        ("Did the mayor steal the money?", False),
        ("Critics say the mayor stole the money.", False),
        ("The mayor stole the money, police said.", False),
        ("According to police, the mayor stole the money.", False),
        ("The mayor denied stealing the money.", False),
        ("The mayor is accused of stealing the money.", False),
        ("The mayor tried to steal the money.", False),
        ("There are rumours that the mayor stole the money.", False),
        ("Police say the mayor, who stole the money, has fled.", False),
    ],
)
def test_only_plain_statements_are_asserted(text, asserted):
    assert frame(parse(text), "steal").asserted is asserted


def test_the_middle_of_a_quotation_is_somebodys_claim():
    sentences = read("Row at the hall", '"It is plain. The mayor stole the money. We know," Ruiz said.')
    assert not frame(sentences[2], "steal").asserted
    assert frame(sentences[3], "say").asserted
