from newsnav.language import parser, workers
from newsnav.language.analysis import Analysis


def test_an_article_that_trips_the_rules_keeps_its_headline_and_stops_no_other(monkeypatch):
    split = parser.split
    monkeypatch.setattr(parser, "split", lambda text: [][0] if "trap" in text else split(text))
    results = workers.analyse_all([("Bridge shuts", "This is a trap."), ("Bridge opens", "It opened on Monday.")])
    assert [(headline, len(Analysis.from_bytes(stored).sentences)) for headline, stored in results] == [
        ("Bridge shuts", 1),
        ("Bridge opens", 2),
    ]
