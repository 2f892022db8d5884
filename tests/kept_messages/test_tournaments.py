"""A tournament in chat: who may do what, and what follows when its card is lost."""

import discord

from bot.features.race.tables import Draw
from bot.games.values import Par
from tests.kept_messages.cases.common import DEAL, solution, winning_moves
from tests.kept_messages.cases.contests import end_tournament, open_tournament
from tests.standin import Route, until


async def test_organising_takes_either_permission_and_anyone_may_look(bot):
    scene = await bot.new_scene()
    assert "**Manage Events**" in (await scene.slash(scene.bo, "tournament")).text
    host = bot.discord.add_user("Cy")
    bot.discord.join(host, scene.guild, bot.discord.add_role(scene.guild, "Host", "manage_events"))
    assert "is posted" in (await scene.slash(host, "tournament", repeat=True)).text
    assert (await scene.slash(scene.bo, "tournament")).labels == ["Play"]

    again = await scene.slash(scene.ada, "tournament", deals=5)
    assert "one tournament at a time" in again.text
    (card,) = scene.channel.messages
    assert "every week" in card.text
    await scene.click(scene.ada, again, "Stop repeating")
    assert "every week" not in card.text

    question = await scene.click(host, await scene.slash(host, "tournament"), "Call off…")
    await scene.click(host, question, "Call it off")
    assert "called off" in card.text
    assert not card.labels


async def test_a_member_plays_through_and_reviews_after_the_end(bot, monkeypatch):
    drawn = (Draw(DEAL + n, Par.found_by(solution())) for n in range(2))
    monkeypatch.setattr("bot.features.race.rules.draw", lambda contest: next(drawn))
    scene = await bot.new_scene()
    card = await open_tournament(scene, deals=2)
    await scene.click(scene.bo, card, "Play")
    won = await scene.slash(scene.bo, "move", move=winning_moves())
    assert "Review" not in won.labels
    assert (await scene.slash(scene.bo, "move", move="3d")).labels == ["Next deal"]
    assert "2/2" in (await scene.click(scene.bo, won, "Next deal")).text
    await scene.player(scene.bo).resign()
    last = await scene.click(scene.bo, card, "Play")
    assert "1 of 2 won · level with par" in last.text
    assert "result comes when" in (await scene.click(scene.bo, last, "Result")).text
    assert "**Played 2 of 2:** Bo" in card.text

    await end_tournament(scene)
    await bot.settled()
    (result,) = scene.showing("🥇 **Bo**")
    own = await scene.click(scene.bo, result, "Review")
    assert own.labels == ["Review", "Try this deal"] * 2
    assert (await scene.click(scene.ada, card, "Result")).labels == ["Try this deal"] * 2


async def test_next_weeks_card_comes_below_the_podium(bot):
    scene = await bot.new_scene()
    await scene.click(scene.bo, await open_tournament(scene, deals=1, repeat=True), "Play")
    await scene.slash(scene.bo, "move", move=winning_moves())
    bot.discord.faults.fail(Route.CREATE_MESSAGE, 503)
    await end_tournament(scene, repeats_now=True)
    await until(lambda: len(scene.channel.messages) == 3)
    assert [one.labels for one in scene.channel.messages[1:]] == [["Review"], ["Play"]]


async def test_calling_it_off_tells_the_boards_in_play(bot):
    scene = await bot.new_scene()
    board = await scene.click(scene.bo, await open_tournament(scene), "Play")
    assert "Ends <t:" in board.text
    question = await scene.click(scene.ada, await scene.slash(scene.ada, "tournament"), "Call off…")
    await scene.click(scene.ada, question, "Call it off")
    await bot.settled()
    assert "called off" in board.text
    assert "Ends <t:" not in board.text


async def test_a_refused_card_calls_it_off_and_a_deleted_one_can_be_posted_again(bot):
    scene = await bot.new_scene()
    bot.discord.faults.fail(Route.CREATE_MESSAGE, 403, code=50013)
    assert "called off" in (await scene.slash(scene.ada, "tournament")).text

    card = await open_tournament(scene)
    await scene.click(scene.bo, card, "Play")
    channel = bot.app.bot.get_partial_messageable(scene.channel.id)
    await discord.PartialMessage(channel=channel, id=card.id).delete()
    await scene.slash(scene.bo, "tournament")
    assert not scene.channel.messages
    await scene.slash(scene.ada, "tournament")
    assert scene.showing("**Begun:** Bo")
