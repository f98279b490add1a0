from newsnav.training.policy.solving.cassandra import to_cassandra


def test_tiger_in_cassandras_format(tiger):
    text = to_cassandra(tiger, ["left", "right"], ["listen", "open-left", "open-right"], ["hear-left", "hear-right"])
    assert text.startswith(
        "discount: 0.95\nvalues: reward\nstates: left right\nactions: listen open-left open-right\n"
        "observations: hear-left hear-right\nstart: 0.500000 0.500000\n"
    )
    assert "\nT: listen\n1.000000 0.000000\n0.000000 1.000000\n" in text
    assert "\nO: listen\n0.850000 0.150000\n0.150000 0.850000\n" in text
    assert "\nR: open-left : left : * : * -100.000000\n" in text
