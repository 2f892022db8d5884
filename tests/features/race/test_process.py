"""What only a real process shows: who is pinged, refused uploads, and what a kill leaves."""

from contextlib import aclosing

import sqlalchemy as sa

from bot.features.race.tables import contests
from bot.storage.database import Database
from tests.features.race.racing import started, winning_line
from tests.processes.players import rows_of
from tests.standin import BotProcess, Route, StandIn, until


async def test_pings_and_a_kill_in_the_middle_of_an_announcement():
    async with (
        StandIn() as discord,
        BotProcess(discord) as bot,
        aclosing(Database(bot.settings["DATABASE_URL"])) as database,
    ):
        host, guest = users = discord.add_user("@everyone"), discord.add_user("Gentoo")
        channel, without_bot = discord.add_guild().general, discord.add_guild(has_bot=False).general
        await discord.slash(guest, channel, "mydata")
        assert "not a member" in (await discord.slash(host, without_bot, "race")).message.text

        channel.guild.uploads_limited = True
        card = await started(discord, channel, users)
        assert "Cards home, lane by lane" in card.text
        (call,) = (one for one in channel.messages if one.pinged)
        assert set(call.pinged) == set(call.mentioned) == {guest.id}
        moves = ", ".join(step.move.text for step in await winning_line(database))
        await discord.slash(host, channel, "move", move=moves)
        discord.faults.hook(Route.CREATE_MESSAGE, lambda request: bot.kill(), after=True)
        discord.slash(guest, channel, "move", move=moves)
        await bot.exited()
        discord.limits.nonce_seconds = 0
        await bot.start()
        await until(lambda: "Result" in card.labels)
        (result,) = (one for one in channel.messages if "Rematch" in one.labels)
        assert await rows_of(database, sa.select(contests.c.result_id)) == [(result.id,)]
        assert not result.pinged

        await discord.slash(host, channel, "challenge", player=guest)
        await until(lambda: any("Accept" in one.labels for one in channel.messages))
        (invitation,) = (one for one in channel.messages if "Accept" in one.labels)
        assert set(invitation.pinged) == set(invitation.mentioned) == {guest.id}
        assert "challenges you" in invitation.notification
        assert "Traceback" not in bot.output
