import numpy as np
import pytest

from newsnav.pomdp.model import Pomdp, Rewards


@pytest.fixture(scope="session")
def tiger():
    """Kaelbling, Littman and Cassandra's problem. The tiger is left or right; listen, open left or open right."""
    even = np.full((2, 2), 0.5)
    table = np.array([[-1.0, -100, 10], [-1, 10, -100]])
    return Pomdp.exact(
        start=even[0],
        transition=np.array([np.eye(2), even, even]),
        emission=np.array([[[0.85, 0.15], [0.15, 0.85]], even, even]),
        rewards=Rewards(table, np.zeros(table.shape, dtype=int), discount=0.95),
    )
