"""The demo's server, whose members have been playing since yesterday."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from tempfile import TemporaryDirectory

import simcord
from simcord.preview import Preview

from bot.app import create_bot
from bot.chat import emojis
from bot.cli.demo.playing import position_on, winning_moves
from bot.settings import Settings
from bot.solver import search

_HOUR = 3600
_EMOJIS = "https://cdn.simcord.invalid/emojis"
_LONGEST_ANSWER = 120  # seconds that the simulator waits for the bot


class Colony:
    """A visitor can be Adélie or Gentoo. Macaroni is their rival, and plays every daily first."""

    def __init__(self, env: simcord.Env) -> None:
        self._env = env
        users = [env.create_user(name) for name in ("Adélie", "Gentoo", "Macaroni")]
        server = env.create_guild("Antarctica", owner=users[0])
        self._adelie, self._gentoo, self._macaroni = map(server.add_member, users)
        self._channel, self._backstage = map(server.create_text_channel, ("daily", "backstage"))

    async def play_yesterday(self) -> None:
        await self._env.advance_time(12 * _HOUR)
        await self._adelie.slash(self._backstage, "setup", channel=self._channel)
        for member, careless_moves in ((self._gentoo, 0), (self._adelie, 4), (self._macaroni, 9)):
            await self._win_daily(member, careless_moves)
        await self.next_day()
        await self._adelie.slash(self._channel, "play")

    async def next_day(self) -> None:
        await self._env.advance_time(24 * _HOUR)
        await self._win_daily(self._macaroni, careless_moves=9)

    def preview(self) -> Preview:
        viewers = [self._adelie, self._gentoo]
        # The simulator keeps an emoji's name, but not its picture.
        pictures = emojis.pictures()
        assets = {
            f"{_EMOJIS}/{emoji.id}.png": (f"{emoji.name}.png", pictures[emoji.name]())
            for emoji in self._env.backend.application_emojis.values()
        }
        return self._env.preview(self._channel, viewers=viewers, layout="channel", assets=assets)

    async def _win_daily(self, member: simcord.MemberActor, careless_moves: int) -> None:
        await member.slash(self._backstage, "daily")
        position = position_on(self._backstage.history(viewer=member))
        moves = await asyncio.to_thread(winning_moves, position, careless_moves)
        await member.slash(self._backstage, "move", move=", ".join(move.text for move in moves))


@asynccontextmanager
async def colony() -> AsyncIterator[Colony]:
    await asyncio.to_thread(search.warm_up)  # compiling can outlast the simulator's patience
    with TemporaryDirectory(prefix="penguin-demo-") as folder:
        # Built without the environment, so that the demo can never touch a real database.
        settings = Settings.model_construct(
            database_url=f"sqlite:///{folder}/demo.db", message_content=True
        )
        bot = create_bot(settings)
        try:
            async with simcord.run(bot, check_errors=False, settle_timeout=_LONGEST_ANSWER) as env:
                assert bot.user
                await bot.user.edit(username="Penguin")
                server = Colony(env)
                await server.play_yesterday()
                yield server
        finally:
            await bot.close()
