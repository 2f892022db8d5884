"""Posts and tables stay true through deletions, voids, changes of game and the passing of days."""

from datetime import timedelta

import pytest

from bot.features.daily import revising
from bot.features.daily_post import rules as post_rules
from bot.games import outbox
from bot.storage.errors import StorageError
from tests.features.ranking import rank
from tests.standin import Route, until


async def test_setup_brings_back_a_deleted_post(club):
    await club.slash(club.ada, "setup", role=club.prize)
    await club.rank((club.bo, 0))
    post = await club.pass_days(1)
    club.discord.delete_message(post)
    await club.rank((club.cy, 0))
    assert len(club.posts) == 1

    assert "sent it again" in (await club.slash(club.ada, "setup")).text
    assert "sent it again" not in (await club.slash(club.ada, "setup")).text
    _first, again = club.posts
    assert "🥇 Cy" in again.text
    assert not again.pinged
    await club.rank((club.bo, 1))
    assert "🥈 Bo" in again.text
    assert "Server streak: 2 days" in (await club.pass_days(1)).text


async def test_a_post_is_not_repeated_on_a_guess_or_while_the_daily_is_off(club):
    club.discord.faults.fail(Route.GET_MESSAGE, 403)
    assert "daily challenge is on" in (await club.slash(club.ada, "setup")).text
    (post,) = club.posts
    club.discord.delete_message(post)
    await club.slash(club.ada, "setup", enabled=False)
    assert club.posts == []
    await club.slash(club.ada, "setup", enabled=True)
    assert len(club.posts) == 1


async def test_an_edit_keeps_the_first_ping_and_adds_none(club):
    await club.slash(club.ada, "setup", role=club.prize)
    await club.rank((club.bo, 0))
    assert not club.posts[0].mentioned
    post = await club.pass_days(1)
    await club.slash(club.ada, "setup", role=club.staff)
    await club.rank((club.bo, 0))
    assert "🥇 Bo" in post.text
    assert post.mentioned == post.pinged == {club.prize.id}


async def test_server_streaks_follow_a_void_and_an_exclusion(club):
    def streaks():
        return [post.text.partition("Server streak: ")[2][:1] or "-" for post in club.posts]

    async def void(user, challenge_id, voided=True):
        where = club.guild.id, challenge_id, user.id
        await club.services.store.write(revising.set_voided, *where, voided)
        await club.idle()

    bo, cy, days = club.bo, club.cy, []
    for solvers in ([bo], [bo], [bo], [bo, cy], [], [cy], [cy]):
        days += [[await rank(club.services, one.id, 0, club.guild.id) for one in solvers]]
        await club.pass_days(1)
    await club.idle()
    assert streaks() == [*"-1234-12"]
    await void(bo, days[0][0])
    assert streaks() == [*"--123-12"]
    await void(bo, days[0][0], False)
    assert streaks() == [*"-1234-12"]
    await club.click(club.ada, await club.slash(club.ada, "moderate", member=bo), "Exclude")
    assert streaks() == [*"----1-12"]


async def test_an_earlier_table_is_that_of_the_game_posted_then(club):
    await club.rank((club.bo, 0))
    await club.slash(club.ada, "setup", game="freecell")
    assert "Penguin: the week of" in (await club.pass_days(7)).text
    await club.rank((club.cy, 0))
    for period in ("week", "today"):
        table = await club.slash(club.cy, "leaderboard", period=period)
        earlier = (await club.click(club.cy, table, "Earlier")).text
        assert earlier.startswith("**Penguin Daily")
        assert "🥇 Bo" in earlier
        later = (await club.click(club.cy, table, "Later")).text
        assert later.startswith("**FreeCell Daily")
        assert "🥇 Cy" in later
    named = await club.slash(club.cy, "leaderboard", period="week", game="freecell")
    assert "Earlier" not in [button["label"] for button in named.buttons]


async def test_messages_that_stay_name_dates(club):
    await club.rank((club.bo, 0))
    day = club.now()
    date = f"{day.day} {day:%B %Y}"
    for period, when in (("today", date), ("week", f"week of {date}"), ("month", f"{day:%B %Y}")):
        table = await club.slash(club.cy, "leaderboard", period=period)
        assert f"· {when}**" in (await club.click(club.cy, table, "Post here")).text
    assert f"**{day.day} {day:%b}" in (await club.pass_days(1)).text


@pytest.mark.parametrize("arrived", [True, False])
async def test_a_podium_is_named_once_after_a_lost_answer_and_a_day_down(club, arrived):
    await club.rank((club.bo, 0))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(outbox, "FIRST_RETRY", 0.01)
        patch.setattr(post_rules, "record_sent", unreachable)
        fault = None if arrived else club.discord.faults.fail(Route.CREATE_MESSAGE, 409, times=None)
        await club.pass_days(7)
        club.ahead += timedelta(days=1)
    if fault:
        fault.cancel()
    await club.pass_days(0)
    expected = [False, True, False] if arrived else [False, True]
    await until(lambda: ["the week of" in post.text for post in club.posts] == expected)


def unreachable(*_arguments):
    raise StorageError("the connection is closed")
