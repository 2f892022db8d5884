"""Players' boards, passing replies and live boards."""

from functools import partial

from tests.kept_messages.cases.common import EDIT, REMOVE, SEND, Case, case, slash


@case
async def players_board(scene):
    board = await scene.slash(scene.bo, "play", deal=1)
    move = partial(scene.player(scene.bo).type, "3 to cell")
    return Case(EDIT, move, lambda: "-# 1 move" in board.text)


@case
async def players_board_after_erasure(scene):
    board = await scene.slash(scene.bo, "play", deal=1)
    return Case(REMOVE, await scene.about_to_erase(scene.bo), lambda: board.deleted)


@case
async def one_minute_reply(scene):
    await scene.slash(scene.bo, "play", deal=1)
    before = scene.showing("")
    say = partial(scene.discord.say, scene.bo, scene.channel, f"{scene.discord.bot.mention} undo")
    return Case(REMOVE, say, lambda: scene.showing("")[:-1] == before != scene.showing(""), sends=1)


@case
async def live_board(scene):
    await scene.slash(scene.bo, "play", deal=1, private=True)
    return Case(SEND, slash(scene, scene.bo, "share"), lambda: scene.channel.messages, sends=1)


@case
async def live_board_of_a_won_game(scene):
    await scene.slash(scene.bo, "play", deal=1, private=True)
    await scene.slash(scene.bo, "share")
    (live,) = scene.channel.messages
    win = scene.player(scene.bo).win
    return Case(EDIT, win, lambda: live.attachments[0].filename == "win.gif", message=live)
