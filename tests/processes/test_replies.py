"""Replies under Discord's own faults and limits."""

import asyncio

import pytest

from bot.engine.deals import deal
from bot.engine.variants import PENGUIN
from bot.solver import search
from tests.standin import Answer, BotProcess, Route, StandIn, until
from tests.storage.relay import relayed


def boards(*channels):
    return [one for channel in channels for one in channel.messages if "More" in one.labels]


async def only_board(shows, *channels):
    await until(lambda: [shows in board.text for board in boards(*channels)] == [True])
    return boards(*channels)[0]


async def dealt(discord, user, channel):
    board = (await discord.slash(user, channel, "play", deal=1)).message
    await until(lambda: "par" in board.text)
    return board


async def test_a_slow_reply_neither_outlasts_nor_holds_up_the_next(discord, bot, adelie, channel):
    await dealt(discord, adelie, channel)
    slow = discord.faults.hold(Route.CALLBACK, after=True)
    discord.slash(adelie, channel, "move", move="3 to cell")
    await until(lambda: slow.hits)
    second = await discord.slash(adelie, channel, "move", move="2 to 5").answered()
    slow.release()
    assert await only_board("2 moves", channel) is second.original
    assert not discord.unanswered


async def test_a_slow_reply_from_another_process_does_not_stay(sqlite_url):
    async with (
        StandIn(shard_count=2) as discord,
        BotProcess(discord, SHARD_IDS="0", DATABASE_URL=sqlite_url),
        BotProcess(discord, SHARD_IDS="1", DATABASE_URL=sqlite_url),
    ):
        discord.limits.answer_seconds = 30
        adelie = discord.add_user("Adélie")
        here, there = (discord.add_guild(shard=shard).general for shard in (0, 1))
        await dealt(discord, adelie, here)
        slow = discord.faults.hold(Route.CALLBACK)
        first = discord.slash(adelie, here, "move", move="3 to cell")
        await until(lambda: slow.hits)
        second = await discord.slash(adelie, there, "move", move="2 to 5")
        await until(lambda: not boards(here))
        slow.release()
        await first
        assert await only_board("2 moves", here, there) is second.message


async def test_a_reply_accepted_with_a_502_leaves_one_board(discord, bot, adelie, channel):
    await dealt(discord, adelie, channel)
    discord.faults.fail(Route.CALLBACK, 502, after=True)
    await discord.slash(adelie, channel, "move", move="3 to cell")
    await only_board("1 move", channel)

    discord.faults.fail(Route.CREATE_MESSAGE, 502, after=True)
    discord.say(adelie, channel, f"<@{discord.bot.id}> 2 to 5")
    board = await only_board("2 moves", channel)

    for _ in range(5):  # a buried board comes down, after a deferral as a follow-up
        discord.say(adelie, channel, "chatter")
    slow = discord.faults.hold(Route.CALLBACK, after=True)
    discord.click(adelie, board, custom_id=board.buttons[0]["custom_id"])
    await until(lambda: slow.hits)
    tap = await discord.click(adelie, board, "Undo").answered()
    discord.faults.fail(Route.CREATE_FOLLOWUP, 502, after=True)
    slow.release()
    await until(lambda: len(tap.followups) == 2)
    await until(lambda: boards(channel) == tap.followups[1:])
    assert not [one for one in channel.messages if "trouble" in one.text]


async def test_a_commit_that_cannot_be_confirmed_is_called_unsure(
    discord, adelie, channel, postgres_url
):
    async with relayed(postgres_url) as relay, BotProcess(discord, DATABASE_URL=relay.url) as bot:
        await dealt(discord, adelie, channel)
        await until(lambda: "Ready as" in bot.output)
        await asyncio.sleep(0.5)  # for the scheduler's first round, which commits too
        relay.at_commit, relay.silent_after_commit = "cut after", True
        answer = await discord.slash(adelie, channel, "move", move="3 to cell")
        assert "can't tell whether that was saved" in answer.message.text
        relay.silent = False
        relay.cut()
        await discord.slash(adelie, channel, "board")
        await only_board("1 move", channel)


async def test_posting_is_for_servers_that_have_the_bot(discord, bot, adelie):
    setup, play = discord.commands["setup"], discord.commands["play"]
    assert (setup["contexts"], setup["integration_types"]) == ([0], [0])
    assert (play["contexts"], play["integration_types"]) == ([0, 1, 2], [0, 1])
    channel = discord.add_guild(managers=[adelie], has_bot=False, has_commands=True).general
    for name, options in ("setup", {}), ("setup", {"channel": channel}), ("share", {}):
        answer = (await discord.slash(adelie, channel, name, **options)).message
        assert "not my bot" in answer.text
        assert f"client_id={discord.bot.id}&scope=bot" in answer.text


async def test_no_edit_makes_a_mention(discord, bot, adelie, channel):
    board = await dealt(discord, adelie, channel)
    discord.expire_tokens()
    await discord.slash(adelie, channel, "share")
    await discord.click(adelie, board, custom_id=board.buttons[0]["custom_id"])
    await until(lambda: any(one.edits and not one.interaction for one in channel.messages))
    edits = [one for one in discord.requests if one.route.method == "PATCH"]
    assert Route.EDIT_MESSAGE in {one.route for one in edits}
    assert all(one.body["allowed_mentions"] == {"parse": []} for one in edits)


async def test_a_large_upload_is_deferred_first(discord, bot, adelie, channel):
    await dealt(discord, adelie, channel)
    line = search.shortest(deal(PENGUIN, 1)).line
    await discord.slash(adelie, channel, "move", move=", ".join(step.move.text for step in line))
    discord.limits.upload_bytes_per_second = 100_000
    replay = await discord.click(adelie, channel.messages[-1], "Replay")
    await until(lambda: replay.followups)
    assert replay.answer is Answer.DEFERRED_UPDATE
    assert len(replay.message.attachments[0].data) > 300_000


async def test_limited_uploads_get_text_boards(discord, bot, adelie, channel):
    channel.guild.uploads_limited = True
    board = await dealt(discord, adelie, channel)
    assert "```" in board.text
    discord.say(adelie, discord.add_channel(channel.guild, "other"), f"<@{discord.bot.id}> 3 to a")
    await until(lambda: board.deleted)
    assert "```" in (await discord.slash(adelie, channel, "move", move="2 to 5")).message.text
    assert sum(request.status == 403 for request in discord.requests) == 2  # one for each channel

    data = (await discord.slash(adelie, channel, "mydata")).message
    for _ in range(2):
        assert "limited uploads" in (await discord.click(adelie, data, "Export")).message.text


async def test_a_short_cap_on_edits_reposts_a_live_board(discord, bot, adelie, channel):
    await dealt(discord, adelie, channel)
    gallery = discord.add_channel(channel.guild, "gallery")
    await discord.slash(adelie, gallery, "share")
    (old,) = [message for message in gallery.messages if not message.private_to]
    cap = discord.faults.cap_edits(old, retry_after=20)
    await discord.slash(adelie, channel, "move", move="3 to cell")
    await until(lambda: old.deleted)
    assert len(cap.hits) == 1
    await until(lambda: any("1 move" in message.text for message in gallery.messages))


@pytest.mark.parametrize("denied", [(), ("read_message_history",)])
async def test_a_chat_moves_refusal_and_question_pass(discord, bot, adelie, channel, denied):
    await dealt(discord, adelie, channel)
    discord.deny_bot(channel, *denied)
    typed = discord.say(adelie, channel, f"<@{discord.bot.id}> 3 to 3")
    await until(lambda: "already in column 3" in channel.messages[-1].text)
    unclear = discord.say(adelie, channel, f"<@{discord.bot.id}> 3d")
    await until(lambda: channel.messages[-1].buttons)
    question = channel.messages[-1]
    await discord.click(adelie, question, custom_id=question.buttons[0]["custom_id"])
    board = await only_board("1 move", channel)
    assert await bot.terminate() == 0
    await bot.start()  # which removes them without waiting for their minute
    await until(lambda: channel.messages == [typed, unclear, board])
    assert not discord.dms_sent


async def test_no_chat_move_is_played_unseen(discord, bot, adelie, channel):
    board = await dealt(discord, adelie, channel)
    discord.faults.fail(Route.CREATE_MESSAGE, 403)
    discord.say(adelie, channel, f"<@{discord.bot.id}> 3 to cell")
    assert await only_board("1 move", channel) is board

    discord.deny_bot(channel, "send_messages")
    discord.say(adelie, channel, f"<@{discord.bot.id}> 3 to cell")
    assert "1 move" in (await discord.slash(adelie, channel, "board")).message.text


async def test_an_old_button_of_a_dropped_deal_is_answered(discord, bot, adelie, channel):
    old = (await dealt(discord, adelie, channel)).snapshot()
    discord.faults.fail([Route.DELETE_FOLLOWUP, Route.DELETE_MESSAGE], 403, times=None)
    for number in range(2, 8):
        await discord.slash(adelie, channel, "play", deal=number)
    assert "has been deleted" in (await discord.click(adelie, old, "Hint")).message.text
