"""Two weeks of dailies in London and Sydney, against a tally kept beside the services."""

from collections import defaultdict
from datetime import date, time, timedelta

from bot.engine.options import legal_moves
from bot.engine.variants import PENGUIN
from bot.features.account.stats_panel import chart_of
from bot.features.daily import results
from bot.features.daily.periods import Period
from tests.features.acting import (
    CHANNEL,
    HERE,
    THERE,
    Player,
    configure,
    leaderboard,
    post_due,
    snowflake,
)

LONDON, SYDNEY = HERE, THERE
FIRST = date(2026, 3, 23)  # a Monday; the month ends, and both cities change their clocks
BOT_DOWN = "-"
# A digit wins with that many wasted moves; h wins at par with hints; r resigns; o only opens.
SCHEDULE = {
    "emperor": ((LONDON, SYDNEY), "00000-00000000"),
    "king": ((LONDON,), "0121 -1r11h111"),
    "gentoo": ((LONDON,), "h 2o9-   3 1 1"),
    "little": ((SYDNEY,), "10 1 -22  r 0h"),
}
IDS = {name: snowflake(number) for number, name in enumerate(SCHEDULE, 1)}
NAMES = {user_id: name for name, user_id in IDS.items()}


def winners(guild_id, index):
    """Each winner's mark on one day. As text, digits sort before h, just as they rank."""
    marks = {name: row[index] for name, (homes, row) in SCHEDULE.items() if guild_id in homes}
    return {name: mark for name, mark in marks.items() if mark in "0123456789h"}


def places(lower_is_better):
    values = lower_is_better.values()
    return {name: 1 + sum(v < own for v in values) for name, own in lower_is_better.items()}


def points(guild_id, days):
    tally = defaultdict(int)
    for index in days:
        for name, mark in winners(guild_id, index).items():
            tally[name] += 10 if mark == "h" else 100 - 5 * int(mark)
    return dict(tally)


def waste_a_move(game):
    """By restarting, which is never a free slip."""
    return game.play(next(move for move in legal_moves(game.position) if move.cost)).restart()


async def play(services, name, mark):
    player, homes = Player(services, IDS[name]), SCHEDULE[name][0]
    await player.daily(homes[0])
    if mark == "h":
        await player.hint()
    if mark == "r":
        await player.type("1 to cell")
        await player.resign()
    elif mark != "o":
        for _ in range(0 if mark == "h" else int(mark)):
            await player.change(waste_a_move)
        await player.win()
    for guild_id in homes[1:]:
        await player.daily(guild_id)


async def check_boards(services, guild_id, index, day):
    async def board(period):
        return (await leaderboard(services, guild_id, PENGUIN, period, day)).rows

    today = await board(Period.TODAY)
    assert {NAMES[row.user_id]: row.place for row in today} == places(winners(guild_id, index))
    so_far = range(index + 1)
    for period, days in (
        (Period.WEEK, [n for n in so_far if n // 7 == index // 7]),
        (Period.MONTH, [n for n in so_far if (FIRST + timedelta(n)).month == day.month]),
        (Period.ALL, so_far),
    ):
        rows, expected = await board(period), points(guild_id, days)
        assert {NAMES[row.user_id]: row.value for row in rows} == expected, (period, day)
        ranked = places({name: -total for name, total in expected.items()})
        assert [row.place for row in rows] == sorted(ranked.values())


async def test_a_fortnight(services, clock):
    clock.set(f"{FIRST} 11:00")
    for guild_id, zone, hour in ((LONDON, "Europe/London", 9), (SYDNEY, "Australia/Sydney", 19)):
        await configure(
            services, guild_id, channel_id=CHANNEL, enabled=True, zone=zone, opens_at=time(hour)
        )
    posted = []
    for index, emperors_mark in enumerate(SCHEDULE["emperor"][1]):
        day = FIRST + timedelta(index)
        clock.set(f"{day} 11:00")
        if emperors_mark == BOT_DOWN:
            continue
        posts = {post.guild_id: post for post in await post_due(services)}
        assert [posts[LONDON].day, posts[SYDNEY].day] == [day, day]
        assert posts[LONDON].challenge_id == posts[SYDNEY].challenge_id
        for name, (_, row) in SCHEDULE.items():
            if row[index] != " ":
                await play(services, name, row[index])
        for guild_id in (LONDON, SYDNEY):
            await check_boards(services, guild_id, index, day)
            if recap := await services.database.read(results.recap, guild_id, day):
                podium = {NAMES[row.user_id]: row.place for row in recap.podium}
                assert podium == places(winners(guild_id, posted[-1]))
                assert recap.group_streak == len(posted)
            assert bool(recap) == bool(posted)
        posted.append(index)

    stats = {name: await Player(services, IDS[name]).stats() for name in SCHEDULE}
    assert {name: tuple(one.dailies.streak) for name, one in stats.items()} == {
        "emperor": (13, 13),
        "king": (6, 6),
        "gentoo": (1, 1),
        "little": (2, 2),
    }
    assert {name: (one.games, one.wins, one.assisted_wins) for name, one in stats.items()} == {
        "emperor": (13, 13, 0),
        "king": (12, 11, 1),
        "gentoo": (6, 6, 1),
        "little": (8, 7, 1),
    }
    assert stats["gentoo"].over_par == [0, 2, 9, 3, 1, 1]
    assert tuple(stats["king"].win_streak) == (6, 6)
    chart = chart_of(stats["gentoo"])
    assert [wins for _, wins in chart.distribution] == [1, 3, 1, 1, 0, 0]
    assert chart.days[-15:-7] == (
        *("none", "hinted", "missed", "won"),
        *("played", "won", "none", "missed"),
    )
