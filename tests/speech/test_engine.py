import asyncio

from newsnav.errors import Unavailable
from newsnav.speech.engine import MOST_WAITING, Speech
from tests.speaking import encoded, quiet


def test_a_burst_is_refused_past_the_queue_and_then_forgotten(settings):
    async def burst():
        speech, body = Speech(settings), encoded(quiet(1))
        results = await asyncio.gather(*(speech.decode(body) for _ in range(MOST_WAITING + 3)), return_exceptions=True)
        assert [isinstance(result, Unavailable) for result in results] == [False] * MOST_WAITING + [True] * 3
        assert len(await speech.decode(body))
        speech.close()

    asyncio.run(burst())
