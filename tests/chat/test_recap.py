"""Yesterday's daily, on the next post and in private."""

import pytest

from bot.engine.moves import Move
from bot.engine.options import legal_moves
from bot.engine.rules import play
from bot.features.daily import challenges
from bot.features.recap import mistakes
from bot.solver import search
from tests.chat.reading import alt_text, buttons, files, menus, text
from tests.chat.test_daily import DAY, HOUR, posts, todays

RECAP, FACT, TOO_FEW = "Recap of 1 Jan", "played in {} of the {} games", "need three finishers"


@pytest.fixture(scope="session")
def mistake(shortest_line):
    """A first move of Penguin #1 that costs one move."""
    start, par = shortest_line[0].before, sum(step.move.cost for step in shortest_line)
    steps = (play(start, move) for move in legal_moves(start))
    return next(step.move for step in steps if search.shortest(step.after).score == par)


@pytest.fixture
async def players(world, adelie, shortest_line, monkeypatch):
    """Four members of a server whose daily is Penguin #1."""
    win = search.shortest(shortest_line[0].before)
    monkeypatch.setattr(challenges, "_choose", lambda variant, day: (1, win))
    fourth = world.channel.guild.add_member(world.env.create_user("King"))
    await adelie.slash("setup", channel=world.channel)
    return [*world.members, type(adelie)(world, fourth, world.channel)]


async def finish(member, opening=None, allow=True):
    await member.slash("daily")
    if opening:
        await member.move(opening.text)
    ending = await member.win()
    return await member.click(ending, "Show my moves") if allow else ending


async def choose(member, value):
    settings = await member.slash("settings")
    menu = next(one for one in menus(settings) if "recaps" in one.options[0].label)
    await member.select(settings, value, menu)


async def erase(member):
    await member.click(
        await member.click(await member.slash("mydata"), "Delete…"), "Delete everything"
    )


async def recap_for(member):
    return await member.click(posts(member)[1], RECAP)


@pytest.fixture
async def yesterday(world, players, mistake):
    """The first played a perfect game, and the other three the same mistake. All allow it."""
    for member in players:
        await finish(member, None if member is players[0] else mistake)
    challenge = await todays(world)
    await world.env.advance_time(DAY)
    return challenge


async def test_the_post_has_a_picture_and_one_button_for_yesterday(world, players, mistake):
    adelie, gentoo, macaroni, king = players
    await finish(adelie, allow=False)
    await gentoo.slash("daily")
    question = await gentoo.slash("hint")
    await gentoo.click(question, next(iter(buttons(question))))
    await gentoo.move(mistake.text)
    await gentoo.win()
    await macaroni.slash("daily")
    await world.env.advance_time(DAY)
    post = posts(adelie)[1]
    assert list(buttons(post)) == ["Play", RECAP, "Leaderboard", "Remind me"]
    assert files(post) == ["recap.png", "board.png"]
    assert "3 began, 2 won. par: 1, +1: 1 (1 with hints), no win: 1." in alt_text(post)
    assert "🥇 Adélie\n🥈 Gentoo 💡" in text(post)

    own = await recap_for(gentoo)
    assert own.flags.ephemeral
    assert "Place 2 of 2** · 31 moves, 1 over par" in text(own)
    assert "no ranked win" in text(await recap_for(macaroni))
    assert "no result" in text(await recap_for(king))

    await erase(macaroni)
    assert "2 began, 2 won" in alt_text(posts(adelie)[1])


async def test_nobodys_moves_are_shown_without_consent(world, players, mistake):
    for member in players:
        await finish(member, mistake, allow=False)
    await world.env.advance_time(DAY)
    recap = text(await recap_for(players[0]))
    assert TOO_FEW in recap
    assert "**The shortest win**\nYour line left it at move 1" in recap

    for member in players[1:]:
        await choose(member, "on")
    assert FACT.format(3, 3) in text(await recap_for(players[0]))


async def test_consent_is_asked_at_one_ending(world, players):
    adelie, gentoo = players[:2]
    asked = await finish(adelie, allow=False)
    await adelie.slash("play", deal=2)
    assert "can change that in /settings" in text(await adelie.click(asked, "Show my moves"))
    assert (await adelie.game()).game.setup.deal == 2
    assert "Show my moves" not in buttons(await adelie.slash("daily"))
    assert {"name": "show_moves", "value": "on"}.items() <= next(
        one for one in (await adelie.export())["player_settings"] if one["name"] == "show_moves"
    ).items()

    unanswered = await finish(gentoo, allow=False)
    await world.env.advance_time(DAY)
    assert "Show my moves" not in buttons(await finish(gentoo, allow=False))
    assert len((await gentoo.export())["consent_questions"]) == 1
    await erase(gentoo)
    assert "deleted" in text(await gentoo.click(unanswered, "Show my moves"))
    left = await gentoo.export()
    assert left["consent_questions"] == left["player_settings"] == []


async def test_the_common_mistake_is_a_puzzle_with_a_reason(yesterday, players, mistake):
    gentoo = players[1]
    recap = await recap_for(gentoo)
    assert f"{FACT.format(3, 4)} that may be shown. It cost 1 move.\nYou played it too" in text(
        recap
    )
    assert "You played it too" not in text(await recap_for(players[0]))
    puzzle = await gentoo.click(recap, "As a puzzle")
    assert "Better" not in text(puzzle)
    puzzle = await gentoo.select(puzzle, mistake.code, menus(puzzle)[0])
    assert "is the move that was played" in text(puzzle)
    best = Move.from_code(yesterday.line.split()[0])
    solved = text(await gentoo.select(puzzle, best.code, menus(puzzle)[0]))
    assert "✅ Yes" in solved
    assert len(solved.partition("Better: ")[2].partition("**. ")[2]) > 10


async def test_the_best_game_is_stepped_through_while_its_player_allows(yesterday, players):
    adelie, gentoo = players[:2]
    recap = await recap_for(gentoo)
    assert "**The best game**\n🥇 Adélie · 30 moves\nYour line left it at move 1" in text(recap)
    assert "Your line" not in text(await recap_for(adelie))
    step = await gentoo.click(await gentoo.click(recap, "Step through"), "Later ▶")
    assert "before move 2 of 30" in text(step)
    assert "Adélie" not in alt_text(step)

    await choose(adelie, "off")
    assert "has changed" in text(await gentoo.click(step, "Later ▶"))
    assert "**The best game that may be shown**\n🥈 Gentoo" in text(await recap_for(gentoo))


@pytest.mark.parametrize("change", ["void", "exclusion", "withdrawal", "deletion"])
async def test_a_fact_goes_with_its_third_player(yesterday, players, change):
    adelie, king = players[0], players[3]
    recap, record = await recap_for(adelie), await adelie.slash("moderate", member=king.actor)
    match change:
        case "void":
            await adelie.click(record, "Void 1")
        case "exclusion":
            await adelie.click(record, "Exclude")
        case "withdrawal":
            await choose(king, "off")
        case "deletion":
            await erase(king)
    assert "has changed" in text(await adelie.click(recap, "As a puzzle"))
    assert "I found no costly move" in text(await recap_for(adelie))
    assert f"{4 if change == 'withdrawal' else 3} won" in alt_text(posts(adelie)[1])


async def test_it_is_worked_out_before_anyone_asks(yesterday, players, monkeypatch):
    monkeypatch.setattr(mistakes, "_Census", None)
    assert FACT.format(3, 4) in text(await recap_for(players[0]))


async def test_the_gate_holds_while_another_zone_plays(world, players):
    adelie, gentoo = players[:2]
    await finish(adelie)
    (far_west,) = world.server("Hawaii", world.users[1])
    await world.env.advance_time(12 * HOUR)
    await far_west.slash("setup", channel=far_west.channel, timezone="Honolulu")
    await world.env.advance_time(13 * HOUR)
    assert "The best game" in text(await recap_for(adelie))
    question = await recap_for(gentoo)
    assert "give up your ranking" in text(question)
    assert "The best game" in text(await gentoo.click(question, "Give up my ranking"))


@pytest.mark.parametrize("allowed", [True, False])
async def test_only_the_solvers_win_is_a_hint_for_the_deal(world, players, allowed):
    adelie, gentoo = players[:2]
    await finish(adelie, allow=allowed)
    await world.env.advance_time(3 * DAY)
    await gentoo.click(await recap_for(gentoo), "Step through")
    await gentoo.slash("daily", date="2026-01-01")
    assert (await gentoo.game()).hinted != allowed


async def test_the_solution_asks_before_it_marks_a_game_in_progress(yesterday, players):
    adelie = players[0]
    await adelie.slash("daily", date="yesterday")
    question = await adelie.click(await recap_for(adelie), "Solution")
    assert "marks that one as hinted" in text(question) and not (await adelie.game()).hinted
    assert "The shortest win: 30 moves" in text(await adelie.click(question, "Go ahead"))
    assert (await adelie.game()).hinted


async def test_a_right_guess_asks_before_it_shows_the_solvers_move(yesterday, players):
    adelie = players[0]
    await adelie.slash("daily", date="yesterday")
    puzzle = await adelie.click(await recap_for(adelie), "As a puzzle")
    question = await adelie.select(puzzle, yesterday.line.split()[0], menus(puzzle)[0])
    assert text(question).startswith("✅ Yes")
    assert "Better" not in text(question) and not (await adelie.game()).hinted
    await adelie.click(question, "Go ahead")
    assert "Better" in text(adelie.sees()[-1]) and (await adelie.game()).hinted
