"""A race in a real bot process, on the stand-in."""

import sqlalchemy as sa

from bot.engine.deals import deal
from bot.engine.variants import PENGUIN
from bot.features.race.tables import contest_deals
from bot.solver import search
from tests.processes.players import rows_of
from tests.standin import until


async def started(discord, channel, users):
    """The public card of a race in which everyone has opened their board."""
    host, *others = users
    await discord.slash(host, channel, "race", minutes=60)
    card = channel.messages[-1]
    for user in others:
        await discord.click(user, card, "Join").answered()
    await until(lambda: f"**{len(users)} of 25" in card.text)
    await discord.click(host, card, "Start")
    await until(lambda: "Open my board" in card.labels, within=60)
    for user in others:
        await discord.click(user, card, "Open my board")
    return card


async def winning_line(database):
    ((number,),) = await rows_of(database, sa.select(contest_deals.c.deal))
    return search.shortest(deal(PENGUIN, number)).line
