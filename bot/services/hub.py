"""All the services, over one database, clock and search pool."""

from bot.metrics import Metrics
from bot.services.calendar import Clock
from bot.services.challenges import Challenges
from bot.services.daily import Daily
from bot.services.dealer import Dealer
from bot.services.games import Games
from bot.services.hints import Hints
from bot.services.leaderboards import Leaderboards
from bot.services.personal import Personal
from bot.services.posting import Posting
from bot.services.review import Reviews
from bot.services.searches import Searches
from bot.services.spectating import Spectating
from bot.services.stats import Stats
from bot.storage import notes
from bot.storage.database import Database
from bot.storage.migrate import migrate


class Services:
    def __init__(self, database: Database, clock: Clock, metrics: Metrics) -> None:
        self.database, self.clock = database, clock
        self.searches = Searches(metrics)
        self.games = Games(database, clock)
        self.dealer = Dealer(database, clock, self.games, self.searches)
        self.hints = Hints(self.games, self.searches)
        self.reviews = Reviews(self.searches)
        self.challenges = Challenges(database, clock, self.searches)
        self.daily = Daily(database, clock, self.games, self.dealer, self.challenges)
        self.posting = Posting(database, clock, self.challenges)
        self.leaderboards = Leaderboards(database)
        self.stats = Stats(database, clock)
        self.spectating = Spectating(database, clock, self.games, self.challenges)
        self.personal = Personal(database, clock)

    async def start(self) -> None:
        await migrate(self.database)
        await self.searches.warm_up()

    async def close(self) -> None:
        self.searches.close()
        await self.database.aclose()

    async def recall(self, name: str) -> str | None:
        async with self.database.read() as db:
            return await notes.get(db, name)

    async def remember(self, name: str, value: str) -> None:
        async with self.database.write() as db:
            await notes.save(db, name, value)
