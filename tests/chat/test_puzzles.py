import pytest

from bot.engine.variants import PENGUIN
from bot.features.puzzle import mistakes, queries, stock
from bot.wording.moves import move_label
from tests.chat.reading import buttons, files, text
from tests.features.acting import losing_moves
from tests.features.puzzle.solving import answer, made, stock_up, wrong_move


@pytest.fixture
async def stocked(world, monkeypatch):
    """Two known puzzles, and no others."""
    monkeypatch.setattr(stock, "MOST_MADE", 0)
    await stock_up(world.app.services, *made(count=2))


def typed(*moves):
    return ", ".join(move.text for move in moves)


async def solve(member):
    return await member.move(typed(*answer(await member.game())))


async def miss(member):
    return await member.move(typed(wrong_move(await member.game())))


def posts(member):
    return [message for message in member.sees() if "Try it in private" in buttons(message)]


async def test_the_first_puzzle_is_private_and_fills_the_stock(world, adelie, gentoo):
    database = world.app.services.database
    assert not await database.read(queries.is_stocked, PENGUIN)
    assert "**Win in 3.**" in text(await adelie.slash("puzzle"))
    assert not gentoo.sees()
    assert await database.read(queries.nearest_unseen, adelie.id, PENGUIN, 1500, 1)


async def test_solving_names_the_theme_and_leads_on(world, stocked, adelie):
    await adelie.slash("puzzle")
    first = await adelie.game()
    opener, *rest = answer(first)
    assert "3 moves to go" in text(await adelie.move(typed(opener)))
    await world.restart()
    assert "unfinished" in text(await adelie.slash("puzzle", game="freecell"))
    ending = await adelie.move(typed(*rest))
    assert all(words in text(ending) for words in ("Solved** in 4", "Theme:", "rating: **1", "(+"))
    assert list(buttons(ending)) == ["Solution", "Share", "Next puzzle"]
    assert "Win in 4" in text(await adelie.click(ending, "Next puzzle"))
    assert (await adelie.game()).mode.puzzle.id != first.mode.puzzle.id
    stats = await adelie.slash("stats")
    assert "1 of 1 rated puzzle solved" in text(stats)
    assert files(stats) == ["puzzle-rating.png"]


async def test_a_miss_says_why_and_offers_the_solution_and_a_retry(stocked, adelie):
    await adelie.slash("puzzle")
    saved = await adelie.game()
    ending = await miss(adelie)
    assert "❌ After **" in text(ending)
    assert "Theme" not in text(ending)
    assert list(buttons(ending)) == ["Solution", "Retry", "Next puzzle", "How to play"]
    shown = await adelie.click(ending, "Solution")
    for move in answer(saved):
        assert move_label(move).split("→")[1] in text(shown)
        if not buttons(shown)["Later ▶"].disabled:
            shown = await adelie.click(shown, "Later ▶")
    assert "Theme" in text(shown)
    assert "unrated" in text(await adelie.click(shown, "Retry"))
    assert "rating" not in text(await solve(adelie))


async def test_a_puzzle_is_solved_by_tapping_and_ranked(stocked, adelie):
    board = await adelie.slash("puzzle")
    for move in answer(await adelie.game()):
        board = await adelie.tap(board, move)
    assert "Solved" in text(board)
    assert "🥇 Adélie" in text(await adelie.slash("leaderboard", ranking="puzzles"))
    assert "Puzzle" not in text(await adelie.slash("history"))


async def test_giving_up_warns_of_the_cost(stocked, adelie):
    question = await adelie.click(await adelie.slash("puzzle"), "Give up")
    assert "lowers your rating" in text(question)
    assert "(−" in text(await adelie.click(question, "Give up"))


async def test_a_shared_puzzle_counts_first_tries(world, stocked, adelie, gentoo, macaroni):
    await adelie.slash("puzzle")
    ending = await solve(adelie)
    await adelie.click(ending, "Share")
    assert "already posted" in text(await adelie.click(ending, "Share"))
    (post,) = posts(gentoo)
    assert "1 of 1 member" in text(post)
    assert "Theme" not in text(post)
    await world.restart()
    await gentoo.click(post, "Try it in private")
    await gentoo.click(await miss(gentoo), "Retry")
    await gentoo.click(await solve(gentoo), "Share")
    await macaroni.click(post, "Try it in private")
    assert len(macaroni.sees()) == 2
    await solve(macaroni)
    assert ["2 of 3 members" in text(post) for post in posts(gentoo)] == [True]

    async def erase(member):
        question = await member.click(await member.slash("mydata"), "Delete…")
        await member.click(question, "Delete everything")

    await erase(macaroni)
    assert "1 of 2 members" in text(posts(gentoo)[0])
    await erase(adelie)
    assert not posts(gentoo)


async def test_a_deleted_post_can_be_shared_again(stocked, adelie):
    await adelie.slash("puzzle")
    ending = await solve(adelie)
    await adelie.click(ending, "Share")
    await adelie.actor.delete(posts(adelie)[0])
    await adelie.click(ending, "Share")
    assert len(posts(adelie)) == 1


async def test_a_live_board_gives_neither_deal_nor_cards(stocked, adelie, gentoo):
    await adelie.slash("puzzle")
    await adelie.slash("share")
    (live,) = gentoo.sees()
    assert files(live) == ["progress.png"]
    assert "#" not in text(live).replace("-#", "")
    assert not buttons(live)
    assert "without hints, reviews or replays" in text(await adelie.slash("review"))


async def blunder(member):
    await member.move(typed(*losing_moves((await member.game()).game.position)))


async def first_mistake(member, review):
    return await member.click(review, "Step through mistakes")


async def test_a_reviews_losing_move_becomes_a_puzzle(adelie):
    await adelie.slash("play", deal=1)
    await blunder(adelie)
    review = await adelie.click(await adelie.slash("review"), "Go ahead")
    board = await adelie.click(await first_mistake(adelie, review), "As a puzzle")
    assert "find a move that keeps the win" in text(board)
    assert (await adelie.export())["puzzles"][0]["line"] is None
    ending = await adelie.tap(board, *answer(await adelie.game()))
    assert "keeps the win" in text(ending)
    assert (await adelie.export())["puzzles"][0]["line"]
    assert list(buttons(ending)) == ["Solution", "Next puzzle", "Back to Penguin #1"]
    assert "solution" in text(await adelie.click(ending, "Solution"))


async def test_the_solution_of_ones_own_mistake_is_a_hint_on_that_deal(adelie):
    await adelie.slash("play", deal=1)
    await blunder(adelie)
    resigned = await adelie.click(await adelie.slash("resign"), "Resign")
    mistake = await first_mistake(adelie, await adelie.click(resigned, "Review"))
    puzzle = await adelie.click(mistake, "As a puzzle")
    ending = await adelie.click(await adelie.click(puzzle, "Give up"), "Give up")
    await adelie.slash("play", deal=1)
    question = await adelie.click(ending, "Solution")
    assert "marks that one as hinted" in text(question) and not (await adelie.game()).hinted
    await adelie.click(question, "Go ahead")
    assert "solution" in text(adelie.sees()[-1]) and (await adelie.game()).hinted


async def test_only_its_player_is_offered_a_mistake(adelie, gentoo):
    await adelie.slash("play", deal=1)
    await blunder(adelie)
    await adelie.click(await adelie.slash("resign"), "Resign")
    ending = next(message for message in gentoo.sees() if "Review" in buttons(message))
    for reader in (adelie, gentoo):
        mistake = await first_mistake(reader, await reader.click(ending, "Review"))
        assert ("As a puzzle" in buttons(mistake)) == (reader is adelie)


async def test_a_mistake_that_cannot_be_proved_is_not_offered(adelie, monkeypatch):
    monkeypatch.setattr(mistakes, "out_of_mistake", lambda mistake: None)
    await adelie.slash("play", deal=1)
    await blunder(adelie)
    review = await adelie.click(await adelie.slash("review"), "Go ahead")
    assert "As a puzzle" not in buttons(await first_mistake(adelie, review))
