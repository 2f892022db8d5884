"""Endings, shared results, leaderboards and settings, as members see them."""

import pytest

from bot.dates.zones import SeveralZones
from bot.features.daily_post import setup_commands
from bot.games.rankings import Page, Ranking, Standing
from tests.chat.reading import buttons, text
from tests.chat.test_daily import DAY, pick, posts, share


@pytest.fixture(autouse=True)
def a_ranking(monkeypatch):
    def page(db, guild_id, rows, user_id):
        own = Standing(1, user_id, 1520)
        return Page([own], 1, own)

    darts = Ranking("darts", "Darts", "A rule.", "Throw.", page)
    monkeypatch.setattr("bot.features.puzzle.records.RANKING", darts)


async def win(member):
    await member.slash("daily")
    return await member.win()


async def test_results_keep_their_own_day(world, adelie, gentoo):
    await adelie.slash("setup", channel=world.channel)
    assert "How to play" in buttons(posts(adelie)[0])
    first = await win(adelie)
    assert "Place 1 of 1** · 100 points\n🔥 Streak: 1 day\n-# Next challenge: <t:" in text(first)
    await world.env.advance_time(DAY)
    await win(gentoo)
    assert "Streak: 2 days" in text(await win(adelie))
    assert "🔥 1" in text(await share(adelie, first))
    assert "already posted" in text(await adelie.click(first, "Share result"))

    old = await gentoo.click(posts(adelie)[0], "Leaderboard")
    assert "#366" in text(old)
    assert "Gentoo" not in text(old)
    today = await gentoo.click(old, "Later")
    assert "Gentoo" in text(today)
    public = await gentoo.click(await gentoo.click(today, "Earlier"), "Post here")
    assert not public.flags.ephemeral
    assert "#366" in text(public)
    assert "Your place, of 1" in text(await adelie.click(public, "See my place"))


async def test_a_deleted_result_can_be_shared_again(adelie):
    ending = await win(adelie)
    await adelie.actor.delete(first := await share(adelie, ending))
    assert text(await share(adelie, ending)) == text(first)


async def test_deleting_ones_data_clears_posts_and_shared_results(world, adelie, gentoo):
    await adelie.slash("setup", channel=world.channel)
    await gentoo.click(await win(gentoo), "Share result")
    await world.env.advance_time(DAY)

    def naming_them():
        return [one for one in world.channel.history(viewer=adelie.actor) if "Gentoo" in text(one)]

    assert len(naming_them()) == 3
    await gentoo.click(
        await gentoo.click(await gentoo.slash("mydata"), "Delete…"), "Delete everything"
    )
    assert naming_them() == []


async def test_other_rankings_are_an_option_and_a_pick_away(adelie):
    table = await adelie.slash("leaderboard", ranking="darts")
    assert "1,520" in text(table)
    week = await pick(adelie, table, "This week")
    assert "This week" in text(week)
    darts = await pick(adelie, week, "Darts")
    assert "1,520" in text(await adelie.click(darts, "Post here"))


async def test_a_corrected_channel_gets_the_post_in_place_of_the_old(world, adelie):
    await adelie.slash("setup", channel=world.channel)
    await win(adelie)
    other = world.channel.guild.create_text_channel("puzzles")
    reply = text(await adelie.slash("setup", channel=other, timezone="Tokyo"))
    assert "Saved: the channel and the time zone." in reply
    assert "runs on until <t:" in reply
    assert posts(adelie) == []
    (moved,) = posts(adelie.at(other))
    assert "🥇 Adélie" in text(moved)


async def test_a_choice_of_zone_keeps_the_rest_of_the_setup(world, adelie, monkeypatch):
    def ambiguous(typed):
        raise SeveralZones(["Asia/Kolkata", "Europe/Dublin"])

    monkeypatch.setattr(setup_commands, "read_zone", ambiguous)
    question = await adelie.slash("setup", channel=world.channel, time="21.30", timezone="IST")
    assert posts(adelie) == []
    assert "21:30 `Europe/Dublin`" in text(await pick(adelie, question, "Europe/Dublin"))
    assert len(posts(adelie)) == 1
