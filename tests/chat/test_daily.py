import re
from datetime import timedelta

import discord
import pytest

from bot.engine.variants import PENGUIN
from bot.features.daily.challenges import Challenges
from bot.games.dealing import UNPLAYED_KEPT
from tests.chat.reading import alt_text, buttons, files, menus, text

HOUR = 3600
DAY = 24 * HOUR


def posts(member):
    return [message for message in member.channel.history() if "Play" in buttons(message)]


def number_of(post):
    return int(re.search(r"## .* Daily #(\d+)", text(post))[1])


@pytest.fixture
async def post(world, adelie):
    await adelie.slash("setup", channel=world.channel)
    return posts(adelie)[0]


async def pick(member, message, label):
    (menu,) = menus(message)
    (value,) = (option.value for option in menu.options if option.label.startswith(label))
    return await member.select(message, value, menu)


async def todays(world):
    challenges = Challenges(world.app.services.database, world.app.services.searches)
    return await challenges.on_day(PENGUIN, world.env.now().date())


async def test_setup_posts_at_once_and_shows_the_next_post(world, adelie):
    settings = await adelie.slash("setup", channel=world.channel, time="9pm", timezone="tokyo")
    assert "21:00 `Asia/Tokyo`" in text(settings)
    next_post = world.env.now().replace(hour=12, minute=0, second=0) + timedelta(days=1)
    assert f"<t:{int(next_post.timestamp())}:F>" in text(settings)
    (post,) = posts(adelie)
    assert files(post) == ["board.png"]
    assert str((await todays(world)).deal) not in text(post) + alt_text(post)
    assert text(settings).endswith(text(await adelie.slash("setup")))


async def test_only_managers_are_offered_setup(world, adelie, gentoo):
    assert "setup" in adelie.actor.available_commands(world.channel)
    assert "setup" not in gentoo.actor.available_commands(world.channel)


async def test_a_role_is_pinged_and_nobody_else(world, adelie):
    role = world.channel.guild.create_role("Puzzlers")
    await adelie.slash("setup", channel=world.channel, role=role)
    (sent,) = [r for r in world.env.http_requests if r.method == "POST" and "/channels/" in r.path]
    assert sent.json["allowed_mentions"]["parse"] == []
    assert list(map(int, sent.json["allowed_mentions"]["roles"])) == [role.id]


async def test_a_missing_permission_is_named_and_not_retried_for_ever(world, adelie):
    guild = world.channel.guild
    muted = {guild.me: discord.PermissionOverwrite(send_messages=False)}
    closed = guild.create_text_channel("closed", overwrites=muted)
    assert "Send Messages" in text(await adelie.slash("setup", channel=closed))
    await world.env.advance_time(5 * DAY)
    tries = [r for r in world.env.http_requests if r.path.endswith(f"{closed.id}/messages")]
    assert len(tries) == 3
    assert "paused" in text(await adelie.slash("setup"))
    await adelie.slash("setup", channel=world.channel)
    assert len(posts(adelie)) == 1


async def test_switching_off_and_on(world, adelie, post):
    settings = await adelie.click(await adelie.slash("setup"), "Switch off")
    await world.env.advance_time(2 * DAY)
    assert len(posts(adelie)) == 1
    await adelie.click(settings, "Switch on")
    assert [number_of(one) - number_of(post) for one in posts(adelie)] == [0, 2]


async def test_the_board_is_private_and_a_casual_game_is_kept(adelie, gentoo, post):
    await gentoo.slash("play", deal=1)
    await gentoo.move("3 to cell")
    public = len(adelie.sees())
    assert (await gentoo.click(post, "Play")).flags.ephemeral
    finished = await gentoo.win()
    assert len(adelie.sees()) == public
    await gentoo.click(finished, "Back to Penguin #1")
    assert "2 moves" in text(await gentoo.move("2 to 5"))


async def test_standings_ties_and_hints(world, adelie, gentoo, macaroni, post):
    await macaroni.slash("daily")
    warning = await macaroni.slash("hint")
    assert "ranks below" in text(warning)
    assert not (await macaroni.game()).hinted
    await macaroni.click(warning, "Take the hint")
    await macaroni.win()
    for member in (adelie, gentoo):
        await member.slash("daily")
        await member.win()
    par = (await todays(world)).par
    standings = text(posts(adelie)[0])
    assert f"🥇 Adélie · {par} moves" in standings
    assert f"🥇 Gentoo · {par} moves" in standings
    assert f"🥉 \\*Macaroni\\* · {par} moves 💡" in standings


async def test_one_attempt_each(adelie, post):
    await adelie.slash("daily")
    question = await adelie.slash("resign")
    await adelie.click(question, "Resign")
    assert "Resigned" in text(await adelie.slash("daily"))
    assert "Resigned" in text(await adelie.click(post, "Play"))


async def share(member, ending):
    await member.click(ending, "Share result")
    (result,) = (one for one in member.sees() if "Play it too" in buttons(one))
    return result


async def test_a_shared_result_shows_moves_taken_back_as_costly(world, adelie, post):
    await adelie.slash("daily")
    result = text(await share(adelie, await adelie.win(detour=5)))
    assert sum(map(result.count, "🟩🟨🟥⬜⬛")) == (await adelie.game()).game.score
    assert "\n🟨🟨" in result
    assert result.count("🟩") == (await todays(world)).par


async def test_a_shared_result_spoils_nothing(world, adelie, gentoo, post):
    await adelie.slash("daily")
    result = await share(adelie, await adelie.win())
    assert not result.flags.ephemeral
    assert "level with par · 🔥 1" in text(result)
    assert text(result).count("🟩") == (await todays(world)).par
    assert not set("♣♦♥♠") & set(text(result))
    assert "0 moves" in text(await gentoo.click(result, "Play it too"))


@pytest.mark.parametrize(("name", "options"), [("review", {}), ("replay", {"shortest": True})])
async def test_a_spoiler_costs_the_ranking_after_a_warning(adelie, post, name, options):
    await adelie.slash("daily")
    await adelie.move("1 to cell")
    await adelie.slash("undo")
    warning = await adelie.slash(name, **options)
    assert "**Penguin Daily #366**" in text(warning)
    assert files(warning) == []
    assert files(await adelie.click(warning, "Give up my ranking"))
    assert "Not ranked: you gave up" in text(await adelie.win())
    assert "Standings" not in text(posts(adelie)[0])


async def test_giving_up_after_the_win_leaves_the_result(adelie, post):
    await adelie.slash("daily")
    await adelie.move("1 to cell")
    warning = await adelie.slash("review")
    await adelie.win()
    await adelie.click(warning, "Give up my ranking")
    said = " ".join(map(text, adelie.sees()))
    assert "had already ended" in said and "You have given up" not in said
    assert "Standings" in text(posts(adelie)[0])


async def test_no_other_command_is_a_way_round(world, adelie, post):
    challenge = await todays(world)
    assert "/daily" in text(await adelie.slash("play", deal=challenge.deal))
    assert "Challenges run from" in text(await adelie.slash("daily", date="2026-01-02"))
    await adelie.slash("daily")
    (game,) = (await adelie.export())["games"]
    assert game["deal"] is None

    menu = await adelie.slash("mydata")
    await adelie.click(await adelie.click(menu, "Delete…"), "Delete everything")
    assert "practice" in text(await adelie.slash("daily"))


async def test_yesterdays_solution_is_guarded_while_another_zone_plays_it(world, adelie, post):
    (far_west,) = world.server("Hawaii", world.users[1])
    await world.env.advance_time(12 * HOUR)
    await far_west.slash("setup", channel=far_west.channel, timezone="Honolulu")
    await world.env.advance_time(13 * HOUR)
    latest = posts(adelie)[-1]
    assert "give up your ranking" in text(await adelie.click(latest, "Recap of 1 Jan"))
    await world.env.advance_time(10 * HOUR)
    recap = await adelie.click(latest, "Recap of 1 Jan")
    assert files(await adelie.click(recap, "Solution")) == ["replay.gif"]


async def test_a_past_challenge_is_practice(world, adelie):
    board = await adelie.slash("daily", date="2025-12-01")
    assert "Daily #335 · practice" in text(board)
    await adelie.win()
    assert "No results" in text(await adelie.slash("leaderboard", period="all"))


async def test_unplayed_practice_is_not_kept_for_ever(adelie):
    for number in range(8):
        await adelie.slash("daily", date=f"2025-12-0{1 + number % 2}")
    assert len((await adelie.export())["games"]) == UNPLAYED_KEPT + 1


async def test_the_daily_works_in_a_dm_and_counts_where_it_is_opened(world, adelie):
    user = world.users[0]
    await user.slash("daily")
    await adelie.at(user.dm_channel).game()
    await user.send_dm(", ".join(f"{code[:2]} to {code[2:].replace('^', 'home')}"
                                 for code in (await todays(world)).line.split()))  # fmt: skip
    assert "No results" in text(await adelie.slash("leaderboard"))
    await adelie.slash("daily")
    assert "🥇 Adélie" in text(await adelie.slash("leaderboard"))


async def test_a_server_can_choose_another_game(world, adelie):
    await adelie.slash("setup", channel=world.channel, game="seahaven")
    assert "Seahaven Towers Daily" in text(posts(adelie)[0])
    await adelie.slash("daily")
    await adelie.win()
    assert "1 game · 1 win" in text(await adelie.slash("stats"))
    assert "No finished games yet" in text(await adelie.slash("stats", game="penguin"))
    (elsewhere,) = world.server("No daily", world.users[0])
    assert "Seahaven Towers" in text(await elsewhere.slash("stats"))
    await elsewhere.slash("setup", channel=elsewhere.channel, game="freecell")
    assert "FreeCell" in text(await elsewhere.slash("stats"))


async def test_a_fortnight_on_two_servers(world):
    """Adélie plays daily on both servers, Gentoo every other day, Macaroni until a lapse."""
    london = world.server("London", *world.users)
    sydney = world.server("Sydney", *world.users[:2])
    await world.env.advance_time(10 * HOUR)
    await london[0].slash("setup", channel=london[0].channel, time="9", timezone="London")
    await sydney[0].slash("setup", channel=sydney[0].channel, time="7:30pm", timezone="Sydney")
    over_par = []
    for day in range(14):
        if day:
            await world.env.advance_time(DAY)
        if day % 5 == 4:
            await world.restart()
        plays = [(london[0], 0), (sydney[1], 0)][: 2 - day % 2]
        for member, detour in plays + [(london[2], 5)] * (day not in (10, 13)):
            await member.click(posts(member)[-1], "Play")
            await member.win(detour)
            if detour:
                saved = await member.game()
                over_par.append(saved.game.score - saved.par.moves)
        await sydney[0].slash("daily")

    for server in (london, sydney):
        assert [number_of(post) for post in posts(server[0])] == list(range(366, 380))
    deals = {alt_text(posts(server[0])[5]).partition("Columns")[2] for server in (london, sydney)}
    assert len(deals) == 1 and all(deals)
    last = text(posts(london[0])[-1])
    assert last.index("🥇 Adélie") < last.index("🥈 \\*Macaroni\\*")
    assert "Server streak: 13 days" in last

    table = await london[2].slash("leaderboard", period="all")
    assert "🥇 Adélie · 1,400 points · 14 days" in text(table)
    points = sum(100 - 5 * extra for extra in over_par)
    assert f"Your place, of 2: 🥈 \\*Macaroni\\* · {points:,} points · 12 days" in text(table)
    assert "300 points · 3 days" in text(await pick(london[2], table, "This week"))
    assert "700 points · 7 days" in text(await sydney[1].slash("leaderboard", period="month"))
    assert "Daily streak: 14 (best 14)" in text(await london[0].slash("stats"))
    lapsed = await london[0].slash("stats", player=london[2].actor)
    assert "Daily streak: 2 (best 10)" in text(lapsed)
    assert f"best +{min(over_par)}, average +{sum(over_par) / 12:.1f}" in text(lapsed)
