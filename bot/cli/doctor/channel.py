"""Trying out a real channel, and leaving it as it was."""

import discord

from bot.chat.failures import (
    DISCORD_FAILURES,
    MISSING_ACCESS,
    MISSING_PERMISSIONS,
    UNKNOWN_CHANNEL,
    UPLOADS_LIMITED,
)
from bot.chat.layout import Panel
from bot.cli.doctor.report import Report
from bot.cli.failures import asks_to_wait
from bot.engine.game import Game, Setup
from bot.engine.variants import PENGUIN
from bot.solver import search
from bot.wording.scenes import scenes_of_game
from render.animations.replay import draw_replay
from render.scene import Deck

_HEADING = "A test by `penguin doctor`, which deletes it in a moment."
_CURES = {
    UNKNOWN_CHANNEL: "There is no such channel: turn on Developer Mode, and use Copy Channel ID.",
    MISSING_ACCESS: "The bot cannot see that channel: invite it, and give it View Channel there.",
    MISSING_PERMISSIONS: (
        "Give the bot Send Messages (or Send Messages in Threads) and Attach Files there."
    ),
    UPLOADS_LIMITED: "Discord has limited that server's uploads, so its boards will be text.",
}


def _cure(error: discord.HTTPException) -> str:
    reason = " ".join(error.text.split())
    return _CURES.get(error.code, f"Discord answered {error.status} (code {error.code}): {reason}")


async def check_channel(report: Report, client: discord.Client, channel_id: int) -> None:
    start = Game.new(Setup(PENGUIN, 1))
    win = start.play_all(step.move for step in search.solve(start.position).line)
    scenes = scenes_of_game(win, "Penguin #1", Deck.FOUR_COLOUR)
    first, second = [await Panel(_HEADING).scene(scene).render() for scene in scenes[:2]]
    replay = Panel(_HEADING).picture("replay.gif", lambda: draw_replay(scenes), "A win, replayed.")
    channel = client.get_partial_messageable(channel_id)
    posted: list[discord.Message] = []
    step = "Post"
    try:
        posted.append(await channel.send(**first.to_send()))
        report.ok(step, "A board was posted.")
        step = "Edit"
        await posted[0].edit(**second.to_edit())
        report.ok(step, "The board was edited.")
        step = "Animation"
        posted.append(await channel.send(**(await replay.render()).to_send()))
        report.ok(step, "A replay was uploaded.")
        step = "History"
        if [message async for message in channel.history(limit=1)]:
            report.ok(step, "The channel can be searched for a post.")
        else:  # Discord gives no error
            report.fail(step, "Give the bot Read Message History there, so no post is made twice.")
    except discord.HTTPException as error:
        report.fail(step, _cure(error))
    except discord.RateLimited as error:
        report.fail(step, asks_to_wait(error.retry_after))
    finally:
        await _delete(report, posted)


async def _delete(report: Report, posted: list[discord.Message]) -> None:
    left = []
    for message in posted:
        try:
            await message.delete()
        except discord.NotFound:
            pass
        except DISCORD_FAILURES:
            left.append(str(message.id))
    if left:
        report.fail("Delete", f"Discord refused: delete these by hand: {', '.join(left)}.")
    elif posted:
        report.ok("Delete", "The test messages are gone.")
