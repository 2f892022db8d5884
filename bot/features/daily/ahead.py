"""Drawing challenges days before they open, so that nobody waits for a search."""

from contextlib import suppress

from bot.engine.variants import VARIANTS
from bot.features.daily import queries, servers
from bot.features.daily.calendar import DAY
from bot.features.daily.challenges import Challenges, NotReady
from bot.games.model import Snapshot
from bot.games.searches import Busy
from bot.games.store import Store

DAYS_AHEAD = 3
FIRST_AFTER, _EVERY, RETRY_AFTER = 60, 6 * 3600, 600  # seconds; a start has enough to do


def _in_demand(view: Snapshot) -> list[str]:
    """The games that a server posts, or that were played in the last week."""
    played = queries.variants_offered(view.db, view.now.date() - DAY * 7)
    return sorted({*servers.variants_posted(view.db), *played})


async def draw_ahead(store: Store, challenges: Challenges) -> float:
    """Returns the seconds until the next round."""
    variants, today = await store.read(_in_demand), store.clock().date()
    for ahead in range(DAYS_AHEAD + 1):
        for variant in variants:
            with suppress(Busy, NotReady):  # there are more rounds before it is needed
                await challenges.on_day(VARIANTS[variant], today + DAY * ahead, pressing=False)
    return _EVERY
