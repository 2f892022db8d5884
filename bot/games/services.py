"""All that features share below any front end."""

import asyncio

from bot.games.additions import Additions
from bot.games.admission import Admission
from bot.games.background import Background
from bot.games.dealing import DealGuard, ParFinder
from bot.games.events import Events, GameStarted, TurnTaken
from bot.games.languages import LANGUAGE
from bot.games.limits import Limits
from bot.games.model import EditsExport
from bot.games.outbox import Outbox
from bot.games.rankings import Ranking
from bot.games.searches import Searches
from bot.games.settings import COACH, DECK, TEXT_BOARD, WATCHABLE, Setting
from bot.games.store import Clock, Store
from bot.games.turns import Turns
from bot.locales import load_catalogues
from bot.metrics import Metrics
from bot.storage.database import Database
from bot.storage.migrate import migrate


class Services:
    def __init__(self, database_url: str, clock: Clock) -> None:
        self.metrics = Metrics()
        self.background = Background(self.metrics)
        self.database, self.events = Database(database_url), Events(self.background.spawn)
        self.store = Store(self.database, clock, self.events)
        self.outbox = Outbox(self.store, self.background)
        self.limits, self.searches = Limits(), Searches(self.metrics)
        self.additions = Additions()
        self.turns = Turns(self.store, self.searches, self.additions)
        self.pars = ParFinder(self.store, self.searches)
        # Features add to these as they are installed.
        self.settings: list[Setting] = [DECK, TEXT_BOARD, WATCHABLE, LANGUAGE, COACH]
        self.rankings: list[Ranking] = []
        self.export_editors: list[EditsExport] = []
        self.deal_guards: list[DealGuard] = []
        self.admission = Admission([])

    async def start(self) -> None:
        await migrate(self.database)
        await asyncio.to_thread(load_catalogues)
        await self.searches.warm_up()

    def start_work(self) -> None:
        """From here on, what is owed is done and each deal's par is found."""
        self.outbox.start()
        self.events.after(GameStarted, self.pars.on_game_changed)
        self.events.after(TurnTaken, self.pars.on_game_changed)

    async def close(self) -> None:
        """Background work ends first, since it needs the rest."""
        await self.background.stop()
        self.searches.close()
        await self.database.aclose()
