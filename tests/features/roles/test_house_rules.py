"""The rest of /setup's second page."""

from bot.features.account.data import erase
from tests.features.acting import Player


async def test_private_by_default(club):
    bo = club.bo
    await club.click(club.ada, await club.settings(), "Make them private")
    assert (await club.slash(bo, "play", deal=1)).private_to == bo
    assert (await club.slash(club.cy, "play", deal=1, together=True)).private_to is None
    assert (await club.slash(bo, "play", deal=1, private=False)).private_to is None
    guide = await club.slash(club.ada, "help")
    (play,) = (one["label"] for one in guide.buttons if one["custom_id"].startswith("new:"))
    assert (await club.click(club.ada, guide, play)).private_to == club.ada


async def test_results_are_gathered_in_a_thread(club):
    await club.click(club.ada, await club.settings(), "Gather them in a thread")
    for user in (club.bo, club.cy):
        await Player(club.services, user.id).win_daily(club.guild.id)
        ending = await club.slash(user, "daily")
        assert "Posted in" in (await club.click(user, ending, "Share result")).text
    assert "already" in (await club.click(club.cy, ending, "Share result")).text
    await club.services.store.write(erase, club.bo.id)
    await club.idle()
    assert ["Cy" in one.text for one in club.posts[0].thread.messages] == [True]

    club.discord.deny_bot(club.channel, "create_public_threads")
    await club.pass_days(1)
    assert "Create Public Threads" in (await club.slash(club.ada, "setup")).text
    await Player(club.services, club.cy.id).win_daily(club.guild.id)
    ending = await club.slash(club.cy, "daily")
    for tap in [club.discord.click(club.cy, ending, "Share result") for _ in range(2)]:
        await tap.answered()
    await club.idle()
    assert ["Cy" in one.text for one in club.channel.messages if "🟩" in one.text] == [True]
