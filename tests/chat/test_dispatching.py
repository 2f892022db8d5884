"""One member's requests taking turns."""

import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock

from bot.chat.dispatcher import Dispatcher
from bot.chat.requests import Request
from bot.games.background import Background
from bot.games.limits import Limits
from bot.games.members import Member
from bot.locales import ENGLISH
from bot.metrics import Metrics


class Silent(Request):
    def __init__(self):
        super().__init__(Member(1, None, "Adélie"), 2)

    async def send(self, panel, *, private=True):
        raise AssertionError("nothing should be refused")


async def test_a_move_does_not_wait_for_its_members_searches():
    metrics, languages = Metrics(), SimpleNamespace(of=AsyncMock(return_value=(ENGLISH, ENGLISH)))
    dispatcher = Dispatcher(Background(metrics), metrics, languages, Limits())
    found, moved = asyncio.Event(), asyncio.Event()

    async def move(request):
        moved.set()

    handlers = [lambda request: found.wait()] * 3 + [move]
    serving = asyncio.gather(*(dispatcher.serve(Silent(), handle) for handle in handlers))
    await asyncio.wait_for(moved.wait(), 10)
    found.set()
    await serving
