"""The bot in the demo's server, whose members have been playing since yesterday."""

import asyncio
import secrets
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from tempfile import TemporaryDirectory
from typing import TypeVar

from bot.app import App
from bot.cli.demo import slash
from bot.cli.demo.api import api
from bot.cli.demo.model import ADELIE, BACKSTAGE, DAILY, GENTOO, RIVALS, Channel, Member, Message
from bot.cli.demo.playing import winning_moves
from bot.cli.demo.server import Server
from bot.cli.demo.sockets import serving
from bot.engine.variants import PENGUIN
from bot.features.play.actions import ShowMore
from bot.features.race.actions import PlayTournament
from bot.features.race.tables import LIVE, contests
from bot.features.recap.actions import AllowMoves
from bot.features.score_card.actions import PostCard
from bot.games.actions import Action
from bot.settings import Settings
from bot.web.commands import FullScreen

_DAY = timedelta(days=1)
AnyAction = TypeVar("AnyAction", bound=Action)


class Simulation:
    """A visitor can be Adélie or Gentoo. Their three rivals play every daily first."""

    def __init__(self, server: Server, app: App) -> None:
        self.server, self._bot, self._store = server, app.bot, app.services.store
        self._turning_the_day = asyncio.Lock()

    async def play_yesterday(self) -> None:
        async with self._daily_post():
            await self._slash(ADELIE, f"/setup channel:{DAILY.name}")
        await self._win_daily(GENTOO, careless_moves=None)  # Adélie's first is left to the visitor
        await self._let_rivals_win()
        async with self._daily_post():
            await self.next_day()
        await self._post_a_score(RIVALS[0])
        await self._slash(ADELIE, "/play", DAILY)

    async def next_day(self) -> None:
        async with self._turning_the_day:
            await self._let_rivals_play_tournament()
            # Or the skipped day would pass for an outage, and contests would be given it back.
            skipped = contests.update().where(contests.c.stage.in_(LIVE))
            times = dict.fromkeys(("seen_at", "wake_at"), self.server.now() + _DAY)
            await self._store.write(lambda tx: tx.db.execute(skipped, times))
            self.server.skip(_DAY)
            await self._bot.on_ready()  # at which it looks for all that has fallen due
            await self._let_rivals_win()

    async def _let_rivals_win(self) -> None:
        for rival, careless_moves in zip(RIVALS, (9, 0, 4), strict=True):
            await self._win_daily(rival, careless_moves)

    async def _let_rivals_play_tournament(self) -> None:
        """Each plays one more deal, if it is of Penguin, whose searches are quick."""
        for card in self.server.history(RIVALS[0]):
            if (play := _button(card, PlayTournament)) and PENGUIN.name in str(card.components):
                for rival, careless_moves in zip(RIVALS, (9, 2, 4), strict=True):
                    await self._win(rival, await self._tap(rival, card, play), careless_moves)

    async def full_screen_link(self) -> str:
        """Adélie's, for the lowest board that she has."""
        history = reversed(self.server.history(ADELIE))
        hers = (one for one in history if one.answers and one.answers.member == ADELIE)
        board = next((one for one in hers if _button(one, ShowMore)), None)
        board = board or await self._slash(ADELIE, "/play", DAILY)
        more = _button(board, ShowMore)
        assert more
        reply = await self._tap(ADELIE, board, FullScreen(more.game_id))
        self.server.delete(reply)
        return str(reply.components[-1]["components"][0]["url"])

    @asynccontextmanager
    async def _daily_post(self) -> AsyncIterator[None]:
        """Ends once the channel has a new message."""
        before = len(self.server.history(ADELIE))
        with self.server.screen(ADELIE) as events:
            yield
            while len(self.server.history(ADELIE)) == before:
                await events.get()

    async def _slash(self, member: Member, text: str, channel: Channel = BACKSTAGE) -> Message:
        return await slash.run(self.server, member, text, channel).replied()

    async def _post_a_score(self, member: Member) -> None:
        ending = await self._win(member, await self._slash(member, "/play deal:1"), 9)
        beat = _button(ending, PostCard)
        assert beat
        async with self._daily_post():
            self.server.tap(member, ending, beat.id, DAILY)

    async def _win_daily(self, member: Member, careless_moves: int | None) -> None:
        await self._win(member, await self._slash(member, "/daily game:Penguin"), careless_moves)

    async def _win(self, member: Member, board: Message, careless_moves: int | None) -> Message:
        # After /setup has moved the daily's time, the one that they have won may still be open.
        if not (more := _button(board, ShowMore)):
            return board
        position = (await self._store.load(more.game_id)).game.position
        moves = await asyncio.to_thread(winning_moves, position, careless_moves)
        ending = await self._slash(member, f"/move {', '.join(move.text for move in moves)}")
        allow = _button(ending, AllowMoves)
        return await self._tap(member, ending, allow) if allow else ending

    async def _tap(self, member: Member, message: Message, action: Action) -> Message:
        return await self.server.tap(member, message, action.id, message.channel).replied()


def _button(message: Message, kind: type[AnyAction]) -> AnyAction | None:
    items = (item for row in message.components for item in row.get("components", ()))
    actions = (Action.parse(item["custom_id"]) for item in items if "custom_id" in item)
    return next((action for action in actions if isinstance(action, kind)), None)


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@asynccontextmanager
async def simulation() -> AsyncIterator[Simulation]:
    server, secret = Server(), secrets.token_urlsafe()
    server.skip(-_DAY)
    listener = socket.create_server(("127.0.0.1", 0))
    with listener, TemporaryDirectory(prefix="penguin-demo-") as folder:
        async with serving(api(server, f"/{secret}"), listener) as origin:
            web_port = _free_port()
            # Built without the environment, so that the demo can touch nothing real.
            settings = Settings.model_construct(
                public_url=f"http://127.0.0.1:{web_port}",
                web_port=web_port,
                database_url=f"sqlite:///{folder}/demo.db",
                discord_api_url=f"{origin}/{secret}",
                discord_gateway_url=f"{origin.replace('http', 'ws')}/{secret}",
            )
            app = App(settings, server.now)
            async with app.bot as bot:
                await bot.login("demo")
                connection = asyncio.create_task(bot.connect())
                try:
                    await bot.wait_until_ready()
                    members = Simulation(server, app)
                    await members.play_yesterday()
                    yield members
                finally:
                    connection.cancel()
