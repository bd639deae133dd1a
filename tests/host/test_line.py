import asyncio

import pytest

from benchmarks import harness
from benchmarks.visitor import visiting


@pytest.mark.slow
def test_a_browser_that_reconnects_has_its_very_first_request_answered():
    async def reconnect(address):
        async with visiting(address) as before:
            await before.ask(page="explore", query="games=10")
        async with visiting(address) as after:
            after.element = before.element
            await after.ask(page="explore", query="games=20")
            return after.reply

    with harness.server() as (address, _):
        reply = asyncio.run(reconnect(address))
    assert (reply["number"], reply["query"]) == (1, "games=20")
