"""The messages of duels, races and tournaments."""

from functools import partial

from bot.features.race import clocks, queries
from tests.kept_messages.cases.common import EDIT, SEND, Case, case, click, slash, winning_moves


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
