import re

import pytest

from bot.chat.layout import Panel
from bot.engine.deals import deal
from bot.engine.variants import PENGUIN
from bot.features.daily.actions import ShowSolution
from bot.games.actions import Button
from bot.games.turns import resigned
from bot.solver import search
from tests.chat.reading import alt_text, buttons, files, menus, text
from tests.features.acting import losing_moves


async def test_a_review_puts_the_losing_move_first_and_asks_for_a_better(adelie):
    moves = losing_moves(deal(PENGUIN, 1))
    await adelie.slash("play", deal=1)
    await adelie.move(", ".join(move.text for move in moves))
    game = (await adelie.game()).game
    review = await adelie.click(await adelie.slash("review"), "Go ahead")
    first = next(line for line in text(review).split("\n") if " It " in line)
    assert f"Move {game.score}:" in first
    assert "lost the game" in first
    mistake = await adelie.click(review, "Step through mistakes")
    assert "Better" not in text(mistake)
    mistake = await adelie.select(mistake, moves[-1].code, menus(mistake)[0])
    assert "the move that was played" in text(mistake)
    best = search.shortest(game.last_step.before).line[0].move
    mistake = await adelie.select(mistake, best.code, menus(mistake)[0])
    assert "Yes" in text(mistake)
    assert "Better" in text(mistake)
    assert "practice" in text(await adelie.click(mistake, "Play from here"))
    assert len((await adelie.game()).game.setup.opening) == len(moves) - 1


async def test_a_review_starts_at_a_losing_move_that_a_free_undo_took_back(adelie):
    moves = losing_moves(deal(PENGUIN, 1))
    await adelie.slash("play", deal=1)
    await adelie.move(", ".join(move.text for move in moves))
    await adelie.slash("undo")
    assert (await adelie.game()).game.log.endswith("<1")
    review = await adelie.click(await adelie.win(), "Review")
    first, second, *_ = (line for line in text(review).split("\n") if " It " in line)
    assert first.startswith(f"🟥 Before move {len(moves)}: {moves[-1].card}".replace("\ufe0e", ""))
    assert first.endswith("It lost the game. ↩️")
    assert "It cost" in second
    assert "🟥 1 losing move" in text(review)
    assert "1 of these taken back" in text(review)
    mistake = await adelie.click(review, "Step through mistakes")
    assert first in text(mistake)
    assert "Better" in text(await adelie.click(mistake, "Show me"))


async def test_a_perfect_game_lists_the_moves_on_its_score(adelie):
    await adelie.slash("play", deal=1)
    review = await adelie.click(await adelie.win(), "Review")
    assert f"🟩 {(await adelie.game()).game.score} best" in text(review)
    assert "Step through mistakes" not in buttons(review)
    history = await adelie.slash("history")
    assert list(buttons(history)) == ["Review", "Replay", "Try again", "Beat my 30"]
    assert "Penguin #1" in text(await adelie.click(history, "Try again"))


@pytest.mark.parametrize(("name", "options"), [("review", {}), ("replay", {"shortest": True})])
async def test_the_solver_asks_once_before_marking_a_game(adelie, name, options):
    await adelie.slash("play", deal=1)
    await adelie.move("3 to cell")
    await adelie.click(await adelie.slash(name, **options), "Cancel")
    assert not (await adelie.game()).hinted
    assert files(await adelie.click(await adelie.slash(name, **options), "Go ahead"))
    assert (await adelie.game()).hinted
    assert files(await adelie.slash(name, **options))


async def test_a_second_practice_that_is_not_confirmed_marks_nothing(world, adelie):
    async def practise(deal):
        await adelie.slash("play", deal=deal)
        await adelie.move("3 to cell")
        source, replay = await adelie.game(), await adelie.slash("replay")
        step = await adelie.click(replay, "Step through")
        question = await adelie.click(step, "Play from here")
        return source.id, await adelie.click(question, "Go ahead")

    store = world.app.services.store
    first, _ = await practise(1)
    await adelie.move("3 to cell")
    await store.write(lambda tx: tx.save(old := tx.load(first), resigned(old)))
    second, question = await practise(2)
    assert not (await store.load(second)).hinted
    await adelie.click(question, "Resign and deal")
    assert not any("Go ahead" in buttons(one) for one in adelie.sees())
    assert (await store.load(second)).hinted


async def test_a_replay_and_the_shortest_win_can_be_stepped_through(adelie):
    await adelie.slash("play", deal=1)
    assert "no move to replay" in text(await adelie.slash("replay"))
    await adelie.win()
    replay = await adelie.slash("replay")
    assert files(replay) == ["replay.gif"]
    for shown in (replay, await adelie.click(replay, "Shortest win")):
        step = await adelie.click(shown, "Step through")
        assert "0 moves" in alt_text(step)
        assert "before move 2 of" in text(await adelie.click(step, "Later ▶"))


async def test_anyone_at_a_table_is_asked_before_it_is_marked(adelie, gentoo):
    await adelie.slash("play", deal=1, together=True)
    await gentoo.move("3 to cell")
    question = await gentoo.slash("review")
    assert not (await adelie.game()).hinted
    await gentoo.click(question, "Go ahead")
    assert (await adelie.game()).hinted


async def test_history_turns_its_pages_latest_first(adelie):
    def deals(page):
        return [int(number) for number in re.findall(r"Penguin #(\d+)", text(page))]

    assert "no games yet" in text(await adelie.slash("history"))
    for number in range(1, 7):
        await adelie.slash("play", deal=number)
        await adelie.move("3 to cell")
        await adelie.click(await adelie.slash("resign"), "Resign")
    first = await adelie.slash("history")
    assert deals(first) == [6, 5, 4, 3]
    assert buttons(first)["◀ Newer"].disabled
    last = await adelie.click(first, "Older ▶")
    assert deals(last) == [2, 1]
    assert buttons(last)["Older ▶"].disabled
    assert deals(await adelie.click(last, "◀ Newer")) == [6, 5, 4, 3]


async def test_a_step_of_an_open_dailys_solution_is_as_guarded_as_the_whole(world, adelie):
    await adelie.slash("daily")
    step = Button("Later", ShowSolution((await adelie.game()).mode.challenge.id, step=1))
    passed_on = await Panel("A step").buttons(step).render()
    message = await world.bot.get_channel(world.channel.id).send(**passed_on.to_send())
    answer = await adelie.click(message, "Later")
    assert "give up your ranking" in text(answer)
    assert not files(answer)
    assert not (await adelie.game()).hinted
