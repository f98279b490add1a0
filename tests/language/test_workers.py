from newsnav.language import parser, workers
from newsnav.language.analysis import Analysis
from newsnav.language.workers import Task


def test_an_article_that_trips_the_rules_keeps_its_headline_and_stops_no_other(monkeypatch):
    split = parser.split
    monkeypatch.setattr(parser, "split", lambda text: [][0] if "trap" in text else split(text))
    results = workers.analyse_all(
        [Task("Bridge shuts", "This is a trap."), Task("Bridge opens", "It opened on Monday.")]
    )
    assert [(headline, len(Analysis.from_bytes(stored).sentences)) for headline, stored, *_ in results] == [
        ("Bridge shuts", 1),
        ("Bridge opens", 2),
    ]
