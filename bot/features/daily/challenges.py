"""Choosing each date's challenge."""

from datetime import date
from functools import lru_cache, partial

from bot.engine.variants import VARIANTS, Variant
from bot.features.daily import calendar, queries, servers
from bot.features.daily.tables import Challenge
from bot.games.dealing import NoSuchDeal, find_ranked_deal
from bot.games.model import Snapshot
from bot.games.refusals import Refusal
from bot.games.searches import Searches
from bot.locales import N_
from bot.solver.results import Difficulty, Solution
from bot.storage.database import Database


class NotReady(Refusal):
    sentence = N_("That challenge is not ready yet. Please try again in a moment.")


def difficulty_on(day: date) -> Difficulty:
    """Two days at each level from Monday, and the hardest on Sunday."""
    return list(Difficulty)[day.weekday() // 2]


def open_in(view: Snapshot, guild_id: int | None) -> tuple[Variant, date]:
    """The game and date open in a server, or outside any."""
    server = servers.get(view.db, guild_id or 0)
    day = calendar.open_day(server, view.now)
    post = servers.post_on(view.db, server.guild_id, day)
    if post:
        return VARIANTS[queries.challenge(view.db, post.challenge_id).variant], day
    return VARIANTS[calendar.open_variant(server, view.now)], day


def _choose(variant: Variant, day: date) -> tuple[int, Solution]:
    try:
        return find_ranked_deal(variant, difficulty_on(day))
    except NoSuchDeal:
        raise NotReady from None


class Challenges:
    def __init__(self, database: Database, searches: Searches) -> None:
        self._database, self._searches = database, searches
        # So that a search which was queued behind another for the same date has nothing to do.
        self._chosen = lru_cache(32)(lambda variant_id, day: _choose(VARIANTS[variant_id], day))

    async def on_day(
        self, variant: Variant, day: date, user_id: int | None = None, *, pressing: bool = True
    ) -> Challenge:
        """The date's challenge. Whoever finds none draws one, and the first to be stored stands.

        Nobody waits for another's draw, which may be far back in the queue of searches.
        """
        while not (challenge := await self._database.read(queries.challenge_on, variant.id, day)):
            draw = partial(self._chosen, variant.id, day)
            chosen = await self._searches.run(draw, user_id, pressing=pressing)
            await self._database.write(queries.add_challenge, variant.id, day, *chosen)
        return challenge
