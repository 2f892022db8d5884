"""What the bot puts right each time that it connects."""

import sqlite3
from contextlib import closing

from tests.standin import until


async def test_an_unavailable_server_is_not_a_removed_one(discord, adelie, bot):
    guilds = removed, unavailable = [discord.add_guild(managers=[adelie]) for _ in range(2)]

    def servers_in(table):
        with closing(sqlite3.connect(bot.database_file)) as db:
            return {row[0] for row in db.execute(f"SELECT guild_id FROM {table}")}

    for guild in guilds:
        await discord.slash(adelie, guild.general, "setup", channel=guild.general)
    await until(lambda: len(servers_in("joined_servers")) == 2)
    await bot.terminate()
    discord.remove_bot(removed)
    discord.start_outage(unavailable)
    await bot.start()
    await until(lambda: removed.id not in servers_in("servers"))
    await bot.terminate()
    assert servers_in("servers") == {unavailable.id}
