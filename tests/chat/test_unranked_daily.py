"""A daily that can no longer be ranked says so while it is being played."""

from tests.chat.reading import text
from tests.chat.test_daily import DAY


async def test_a_closed_daily_says_so_and_warns_of_no_ranking(world, adelie):
    assert "unranked" not in text(await adelie.slash("daily"))
    await world.env.advance_time(DAY)
    assert "Daily #366 · unranked" in text(await adelie.move("1 to cell"))
    assert "ranked attempt" not in text(await adelie.slash("resign"))
    await adelie.slash("hint")
    assert (await adelie.game()).hinted


async def test_it_is_ranked_while_one_of_its_servers_has_it_open(world, adelie):
    (far_west,) = world.server("Hawaii", world.users[0])
    await world.env.advance_time(DAY / 2)
    await far_west.slash("setup", channel=far_west.channel, timezone="Honolulu")
    await adelie.slash("daily")
    await world.env.advance_time(DAY / 2)
    assert "unranked" in text(await adelie.slash("board"))
    assert "unranked" not in text(await far_west.slash("daily"))
    await far_west.win()
    await world.env.advance_time(DAY)
    assert "unranked" not in (await far_west.game()).title


async def test_a_ranking_given_up_shows_on_the_board(adelie):
    await adelie.slash("daily")
    await adelie.click(await adelie.slash("replay", shortest=True), "Give up my ranking")
    assert "unranked" in text(await adelie.slash("board"))
