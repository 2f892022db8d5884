"""Every kind of kept message: how it comes to be owed, and what is right afterwards."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from discord import Object

from bot.engine.deals import deal
from bot.engine.variants import PENGUIN
from bot.features.race import clocks, queries
from bot.features.reminders import rules as reminders
from bot.solver import search
from tests.features.puzzle.solving import answer
from tests.standin import Route

DEAL = 1_000_001  # of every daily and contest here
SEND = (Route.CREATE_MESSAGE,)
EDIT = Route.EDIT_MESSAGE, Route.EDIT_FOLLOWUP
REMOVE = Route.DELETE_MESSAGE, Route.DELETE_FOLLOWUP

CASES = []


class Case(NamedTuple):
    routes: tuple[Route, ...]  # of the request that meets the fault
    act: Callable
    is_right: Callable
    sends: int = 0  # how many messages the act posts
    message: object = None  # if the act changes others too


def case(prepare):
    CASES.append(prepare)
    return prepare


@cache
def solution():
    return search.shortest(deal(PENGUIN, DEAL))


def winning_moves():
    return ", ".join(step.move.text for step in solution().line)


def slash(scene, user, name, **options):
    return partial(scene.discord.slash, user, scene.channel, name, **options)


def click(scene, user, message, label):
    return partial(scene.discord.click, user, message, label)


# These turn the clock back, so they come before any that has a clock running.


async def win_daily(scene, user):
    await scene.slash(user, "daily")
    return await scene.slash(user, "move", move=winning_moves())


async def about_to_choose_champion(scene):
    role, discord = scene.discord.add_role(scene.guild, "Champion"), scene.discord
    discord.join(scene.ada, scene.guild, discord.add_role(scene.guild, "Staff", "manage_roles"))
    discord.grant_bot(scene.guild, "manage_roles")
    async with scene.earlier(days=7):
        await scene.slash(scene.ada, "setup", channel=scene.channel)
        await win_daily(scene, scene.bo)
    setup = await scene.slash(scene.ada, "setup", channel=scene.channel)
    more = await scene.click(scene.ada, setup, "More settings")
    return role, partial(discord.select_role, scene.ada, more, role)


@case
async def champions_role(scene):
    role, choose = await about_to_choose_champion(scene)
    return Case((Route.ADD_ROLE,), choose, lambda: role in scene.guild.roles_of[scene.bo])


@case
async def champions_role_after_erasure(scene):
    role, choose = await about_to_choose_champion(scene)
    await choose()
    erase = await scene.about_to_erase(scene.bo)
    return Case((Route.REMOVE_ROLE,), erase, lambda: role not in scene.guild.roles_of[scene.bo])


async def streak_at_stake(scene, routes):
    async with scene.earlier(days=1):
        await win_daily(scene, scene.bo)
    ask = partial(scene.bot.services.store.write, reminders.ask, scene.bo.id)
    dm = scene.discord.dm(scene.bo)
    return Case(
        routes, ask, lambda: ["your streak" in one.text for one in dm.messages] == [True], 1
    )


@case
async def reminder(scene):
    await scene.bot.app.bot.create_dm(Object(scene.bo.id))  # or it would queue behind the next
    return await streak_at_stake(scene, SEND)


@case
async def reminders_channel(scene):
    return await streak_at_stake(scene, (Route.OPEN_DM,))


@case
async def daily_post(scene):
    setup = slash(scene, scene.ada, "setup", channel=scene.channel)
    return Case(SEND, setup, lambda: scene.showing("Play"), sends=1)


@case
async def daily_post_in_another_channel(scene):
    await scene.slash(scene.ada, "setup", channel=scene.channel)
    other = scene.discord.add_channel(scene.guild, "daily")
    move = slash(scene, scene.ada, "setup", channel=other)
    return Case(SEND, move, lambda: other.messages and not scene.showing("Play"), sends=1)


@case
async def daily_post_after_erasure(scene):
    await scene.slash(scene.ada, "setup", channel=scene.channel)
    await win_daily(scene, scene.bo)
    (post,) = scene.showing("Play")
    return Case(EDIT, await scene.about_to_erase(scene.bo), lambda: "Bo" not in post.text, 0, post)


@case
async def shared_result(scene):
    share = click(scene, scene.bo, await win_daily(scene, scene.bo), "Share result")
    return Case(SEND, share, lambda: len(scene.showing("🟩")) == 1, sends=1)


@case
async def shared_result_after_erasure(scene):
    await (await shared_result(scene)).act().answered()
    await scene.bot.settled()
    (shared,) = scene.showing("🟩")
    return Case(REMOVE, await scene.about_to_erase(scene.bo), lambda: shared.deleted, 0, shared)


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


@case
async def invitation(scene):
    invite = slash(scene, scene.ada, "challenge", player=scene.bo)

    def pings_and_can_be_answered():
        cards = scene.showing("Decline")
        return [(one.pinged, one.mentioned) for one in cards] == [({scene.bo.id},) * 2]

    return Case(SEND, invite, pings_and_can_be_answered, sends=1)


@case
async def invitations_buttons(scene):
    return (await invitation(scene))._replace(routes=EDIT)


@case
async def withdrawn_invitation(scene):
    await scene.slash(scene.ada, "challenge", player=scene.bo)
    (card,) = scene.channel.messages
    return Case(EDIT, await scene.about_to_erase(scene.ada), lambda: "Ada" not in card.text)


@case
async def lobby(scene):
    return Case(SEND, slash(scene, scene.ada, "race"), lambda: scene.showing("Join"), sends=1)


async def open_lobby(scene):
    await scene.slash(scene.ada, "race")
    return scene.channel.messages[0]


@case
async def lobbys_start_button(scene):
    card = await open_lobby(scene)
    join = click(scene, scene.bo, card, "Join")
    return Case(EDIT, join, lambda: not any(one.get("disabled") for one in card.buttons))


@case
async def call_to_race(scene):
    await scene.click(scene.bo, card := await open_lobby(scene), "Join")

    def pings():
        calls = scene.showing("has started")
        return [(one.pinged, one.mentioned) for one in calls] == [({scene.bo.id},) * 2]

    return Case(SEND, click(scene, scene.ada, card, "Start"), pings, sends=1)


async def start_race(scene):
    await scene.click(scene.bo, card := await open_lobby(scene), "Join")
    await scene.click(scene.ada, card, "Start")
    await scene.click(scene.bo, card, "Open my board")
    return card


@case
async def race_card(scene):
    card = await start_race(scene)
    win = partial(scene.player(scene.bo).type, winning_moves())
    return Case(EDIT, win, lambda: card.alt_text.endswith(" 52"), message=card)


@case
async def call_after_erasure(scene):
    await start_race(scene)
    (call,) = scene.showing("has started")
    erase = await scene.about_to_erase(scene.bo)
    return Case(EDIT, erase, lambda: scene.bo.mention not in call.text, message=call)


@case
async def result(scene):
    await scene.slash(scene.ada, "challenge", player=scene.bo)
    await scene.click(scene.bo, scene.channel.messages[0], "Accept")
    await scene.slash(scene.bo, "move", move=winning_moves())
    return Case(SEND, scene.player(scene.ada).resign, lambda: scene.showing("Bo wins!"), sends=1)


async def announced(scene):
    await (await result(scene)).act()
    await scene.bot.settled()
    return scene.showing("Rematch")[0]


@case
async def result_after_a_void(scene):
    message = await announced(scene)
    void = click(
        scene, scene.ada, await scene.slash(scene.ada, "moderate", member=scene.bo), "Void 1"
    )
    return Case(EDIT, void, lambda: "voided" in message.text, message=message)


@case
async def result_after_erasure(scene):
    message, erase = await announced(scene), await scene.about_to_erase(scene.bo)
    return Case(EDIT, erase, lambda: not scene.showing("Bo"), message=message)


@case
async def tournament_card(scene):
    organise = slash(scene, scene.ada, "tournament")
    return Case(
        SEND, organise, lambda: ["Ends" in one.text for one in scene.showing("Play")] == [True], 1
    )


async def open_tournament(scene, **options):
    await scene.slash(scene.ada, "tournament", **options)
    return scene.channel.messages[-1]


@case
async def tournaments_tally(scene):
    await scene.click(scene.bo, card := await open_tournament(scene), "Play")
    return Case(EDIT, scene.player(scene.bo).resign, lambda: "1 of 3" in card.text, message=card)


async def end_tournament(scene, repeats_now=False):
    def end(tx):
        contest = queries.tournament_in(tx.db, scene.guild.id)
        queries.update(tx.db, contest, due_at=tx.now, repeat_at=tx.now if repeats_now else None)
        clocks.check_deadlines(tx, contest.id)

    await scene.bot.services.store.write(end)


@case
async def podium(scene):
    await scene.click(scene.bo, await open_tournament(scene, deals=1), "Play")
    await scene.slash(scene.bo, "move", move=winning_moves())
    return Case(SEND, partial(end_tournament, scene), lambda: scene.showing("🥇 **Bo**"), sends=1)


@case
async def podium_after_erasure(scene):
    await (await podium(scene)).act()
    erase = await scene.about_to_erase(scene.bo)
    (message,) = scene.showing("🥇")
    return Case(EDIT, erase, lambda: "Bo" not in message.text, message=message)


@case
async def next_weeks_card(scene):
    old = await open_tournament(scene, repeat=True)

    def is_open():
        return [one is not old and "Ends" in one.text for one in scene.showing("Play")] == [True]

    return Case(SEND, partial(end_tournament, scene, repeats_now=True), is_open, sends=2)


@case
async def puzzle_post(scene):
    await scene.slash(scene.bo, "puzzle")
    moves = ", ".join(move.text for move in answer(await scene.player(scene.bo).game()))
    share = click(scene, scene.bo, await scene.slash(scene.bo, "move", move=moves), "Share")
    return Case(SEND, share, lambda: scene.showing("1 of 1 member"), sends=1)


async def shared_puzzle(scene):
    await (await puzzle_post(scene)).act().answered()
    await scene.bot.settled()
    return scene.channel.messages[0]


@case
async def puzzles_tally(scene):
    await scene.click(scene.ada, post := await shared_puzzle(scene), "Try it in private")
    return Case(EDIT, scene.player(scene.ada).resign, lambda: "1 of 2" in post.text, message=post)


@case
async def puzzle_post_after_erasure(scene):
    post = await shared_puzzle(scene)
    return Case(REMOVE, await scene.about_to_erase(scene.bo), lambda: post.deleted, message=post)


@case
async def score_card(scene):
    await scene.slash(scene.bo, "play", deal=1, private=True)
    score = (await scene.player(scene.bo).win()).game.score
    post = click(scene, scene.bo, await scene.slash(scene.bo, "history"), f"Beat my {score}")
    return Case(SEND, post, lambda: len(scene.showing("🏁")) == 1, sends=1)


async def posted_score(scene):
    await (await score_card(scene)).act().answered()
    await scene.bot.settled()
    return scene.channel.messages[0]


@case
async def score_cards_tally(scene):
    await scene.click(scene.ada, card := await posted_score(scene), "Play")
    return Case(EDIT, scene.player(scene.ada).win, lambda: "won by 1" in card.text, message=card)


@case
async def score_card_after_erasure(scene):
    card = await posted_score(scene)
    return Case(REMOVE, await scene.about_to_erase(scene.bo), lambda: card.deleted, message=card)
