"""What members are told when Discord will not have a contest's message as it is."""

from bot.features.race import clocks, queries
from tests.kept_messages.cases.contests import start_race
from tests.standin import Route, until


async def test_a_race_needs_the_bot_but_no_uploads(bot):
    scene, without_bot = await bot.new_scene(), bot.discord.add_guild(has_bot=False).general
    assert "add me" in (await bot.discord.slash(scene.ada, without_bot, "race")).message.text
    scene.guild.uploads_limited = True
    assert "Cards home, lane by lane" in (await start_race(scene)).text


async def test_a_host_learns_that_an_invitation_is_refused_or_late(bot):
    scene = await bot.new_scene()
    bot.discord.faults.fail(Route.CREATE_MESSAGE, 403, code=50013)
    assert "called off" in (await scene.slash(scene.ada, "challenge", player=scene.bo)).text

    outage = bot.discord.faults.fail(Route.CREATE_MESSAGE, 503, times=None)
    late = await bot.discord.slash(scene.ada, scene.channel, "challenge", player=scene.bo)
    assert "as soon as I can" in late.message.text
    outage.cancel()
    await bot.settled()
    (invitation,) = scene.showing("Decline")
    assert "Ada challenges you" in invitation.notification


async def test_an_unplayed_contest_is_stored_until_its_card_says_so(bot):
    scene, write = await bot.new_scene(), bot.services.store.write
    await scene.slash(scene.ada, "race")
    (card,) = scene.channel.messages
    outage = bot.discord.faults.fail(Route.EDIT_MESSAGE, 503, times=None)
    bot.discord.click(scene.ada, card, "Leave")
    await until(lambda: outage.hits)
    bot.behind -= clocks.UNPLAYED_KEPT
    await write(clocks.check_deadlines, 1)
    outage.cancel()
    await bot.settled()
    assert "called off" in card.text
    bot.behind -= clocks.UNPLAYED_KEPT
    await write(clocks.check_deadlines, 1)
    assert not await bot.services.database.read(queries.find, 1)
