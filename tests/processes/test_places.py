"""Every kind of message and of place, under Discord's own rules and schema."""

import sqlite3
from contextlib import closing

from bot.engine.deals import deal
from bot.engine.variants import PENGUIN, VARIANTS
from bot.solver import search
from tests.processes.players import button_for, daily_posts
from tests.standin import until


async def test_a_tour_breaks_none_of_discords_rules(discord, bot, adelie, channel):
    gentoo = discord.add_user("Gentoo")

    async def slash(name, user=adelie, **options):
        return (await discord.slash(user, channel, name, **options)).message

    async def click(message, label, user=adelie):
        return (await discord.click(user, message, label)).message

    await slash("setup", channel=channel, role=discord.add_role(channel.guild, "Puzzlers"))
    assert (await discord.autocomplete(adelie, channel, "setup", timezone="a")).choices
    assert (await discord.autocomplete(adelie, channel, "daily", date="")).choices
    for game in VARIANTS:
        await slash("help", game=game)
        await slash("play", game=game, deal=1)
        assert (await discord.autocomplete(adelie, channel, "move", move="")).choices
    board = await slash("play", deal=1)
    await until(lambda: "par" in board.text)
    await slash("watch", gentoo, player=adelie)
    live = next(message for message in channel.messages if "Suggest" in message.labels)
    offer = await click(live, "Suggest", gentoo)
    await discord.submit(await discord.click(gentoo, offer, "Type"), "2 to 5")
    await until(lambda: any("👍1" in label for label in board.labels))
    await click(live, "Analysis", gentoo)
    await discord.submit(await discord.click(adelie, board, "Type"), "1 to cell")
    await slash("undo")
    line = search.shortest(deal(PENGUIN, 1)).line
    won = await slash("move", move=", ".join(step.move.text for step in line))
    await click(await click(won, "Review"), "Shortest win")
    await click(won, "Replay")
    await click(daily_posts(channel)[0], "Play")
    await click(await slash("mydata"), "Export")
    await slash("share")
    assert [one for one in channel.messages if "Daily" in one.text and "Cards home" in one.text]
    for name in ("settings", "leaderboard", "stats", "watch"):
        await slash(name)
    await until(lambda: "Try this deal" in live.labels)

    discord.say(adelie, discord.dm(adelie), "a private remark")
    await until(lambda: len(discord.dm(adelie).messages) == 2)
    assert "private remark" not in bot.output
    assert not discord.unanswered
    assert {m.id for m in channel.messages if m.pinged} == {daily_posts(channel)[0].id}

    discord.remove_bot(channel.guild)
    with closing(sqlite3.connect(bot.database_file)) as stored:
        await until(lambda: not stored.execute("SELECT * FROM servers").fetchall())
        assert "private remark" not in "".join(stored.iterdump())


async def test_a_users_own_installation(discord, bot, adelie):
    strict = discord.add_guild(has_bot=False)
    strict.allows_external_apps = False
    group = discord.add_group_dm(adelie, discord.add_user("Gentoo"))
    for number, place in enumerate(
        [discord.add_guild(has_bot=False).general, strict.general, group]
    ):
        await discord.slash(adelie, place, "play", deal=1)
        board = (await discord.slash(adelie, place, "move", move="3 to cell")).message
        tapped = (await discord.click(adelie, board, custom_id=button_for(board, "8C5"))).message
        assert tapped is board
        assert "2 moves" in board.text
        refusal = (await discord.slash(adelie, place, "share")).message
        assert ("installed only for you" if number < 2 else "no live board") in refusal.text
        question = (await discord.slash(adelie, place, "resign")).message
        await discord.click(adelie, question, "Resign")
    assert not [request for request in discord.requests if request.status in (401, 403)]


async def test_an_archived_thread_ends_its_live_board(discord, bot, adelie, channel):
    thread = discord.add_thread(channel, "Gallery")
    await discord.slash(adelie, channel, "play", deal=1)
    await discord.slash(adelie, thread, "share")
    (live,) = [message for message in thread.messages if not message.private_to]
    assert "Penguin #1" in live.text
    await discord.slash(adelie, channel, "move", move="3 to cell")
    await until(lambda: "1 move" in live.text)
    with closing(sqlite3.connect(bot.database_file)) as stored:
        assert stored.execute("SELECT * FROM live_boards").fetchall()
        discord.archive(thread)
        await discord.slash(adelie, channel, "move", move="2 to 5")
        await until(lambda: not stored.execute("SELECT * FROM live_boards").fetchall())
    assert "1 move" in live.text
