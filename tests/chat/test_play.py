import asyncio

import discord
import pytest

from bot.chat.dispatcher import Dispatcher
from bot.engine.variants import VARIANTS
from bot.features.play.boards import BURIED_UNDER
from bot.games.throttle import Throttle
from bot.solver import search
from bot.solver.results import Verdict
from tests.chat.reading import alt_text, buttons, files, menus, text

DAY = 24 * 3600
EIGHT_ON_NINE = "♣8 ② → ⑤"  # in deal 1


async def test_a_whole_game_by_typing_leaves_one_board(world, adelie, shortest_line):
    await adelie.slash("play", deal=1)
    for number, step in enumerate(shortest_line):
        if number == 10:
            await world.restart()
        await adelie.move(step.move.text)
    (board,) = world.channel.history()
    assert "par, a perfect game" in text(board)
    assert files(board) == ["win.gif"]
    assert list(buttons(board)) == ["Review", "Replay", "Beat my 30", "New game"]


@pytest.mark.parametrize("game", VARIANTS)
async def test_a_whole_game_by_tapping(world, adelie, game):
    await adelie.slash("play", deal=2, game=game)
    first = adelie.board
    for number, step in enumerate(search.shortest((await adelie.game()).game.position).line):
        if number == 5:
            await world.restart()
            await world.env.advance_time(DAY)
        await adelie.tap(adelie.board, step.move)
    (board,) = world.channel.history()
    assert board.id == first.id
    assert "Won in" in text(board)


async def test_the_reply_says_how_the_text_was_read(adelie):
    await adelie.slash("play", deal=1)
    board = await adelie.move("3️⃣ to cell.")
    assert "Column 3: 10♣ → cell A" in text(board)
    assert "1 move · par" in text(board)
    assert files(board) == ["board.png"]
    assert alt_text(board)


async def test_par_is_filled_in_after_the_deal(adelie, shortest_line):
    await adelie.slash("play", deal=1)
    assert f"0 moves · par {sum(step.move.cost for step in shortest_line)}" in text(adelie.board)


async def test_a_deal_without_a_number_can_be_won(adelie):
    await adelie.slash("play", cells=4, difficulty="easy")
    position = (await adelie.game()).game.position
    assert len(position.cells) == 4
    assert search.solve(position).verdict is Verdict.WINNABLE


async def test_an_unwinnable_deal_says_so(adelie):
    board = await adelie.slash("play", deal=11982, game="freecell")
    assert "cannot be won" in text(board)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("3 to 5", "10♣ can only go on J♣"), ("3 to cell, 3 to 5", "can"), ("x" * 4001, "4,000")],
)
async def test_a_refusal_is_private_and_changes_nothing(adelie, typed, cause):
    await adelie.slash("play", deal=1)
    refusal = await adelie.move(typed)
    assert refusal.flags.ephemeral
    assert cause in text(refusal)
    assert (await adelie.game()).game.log == ""


@pytest.mark.parametrize("typed", ["@everyone", "<@&1234567890123456789>", "**a**", "`x`"])
async def test_quoted_text_stays_text(adelie, typed):
    await adelie.slash("play", deal=1)
    assert typed not in text(await adelie.move(typed))


async def test_two_readings_get_a_button_each(world, adelie, gentoo):
    await adelie.slash("play", deal=1)
    question = await adelie.move("3d")
    assert question.flags.ephemeral
    assert len(buttons(question)) == 2
    await adelie.click(question, next(label for label in buttons(question) if "3♦" in label))
    assert (await adelie.game()).game.log == "3DA"
    (public,) = gentoo.sees()
    assert "3♦ → cell A" in text(public)


async def test_a_card_that_has_just_gone_home_can_be_sent_again(adelie):
    await adelie.slash("play", deal=1)
    assert "Q♠ went home" in text(await adelie.move("6 to cell"))
    assert "already gone home" in text(await adelie.move("qs home"))
    assert (await adelie.game()).revision == 1


async def test_the_text_box(adelie):
    await adelie.slash("play", deal=1)
    board = await adelie.type_into(adelie.board, "2 to 5 then 5 to 3")
    assert "2 moves" in text(board)
    assert len(adelie.sees()) == 1


async def test_autocomplete_offers_legal_moves_and_what_was_typed(adelie):
    async def offered(typed):
        choices = await adelie.actor.autocomplete(adelie.channel, "move", "move", typed)
        return [choice["value"] for choice in choices]

    assert await offered("") == []
    await adelie.slash("play", deal=1)
    assert {"8C to 5", "TC to cell"} <= set(await offered(""))
    assert set(await offered("8c")) == {"8c", "8C to cell"}
    assert (await offered("2 to 5, 5 to 3"))[0] == "2 to 5, 5 to 3"


async def test_undo_redo_and_restart_cost_nothing(adelie):
    await adelie.slash("play", deal=1)
    start = (await adelie.game()).game.position
    await adelie.move("6 to cell")
    await adelie.click(adelie.board, "Undo")
    assert (await adelie.game()).game.position == start
    await adelie.click(adelie.board, "Redo")
    await adelie.move("2 to 5")
    board = await adelie.slash("restart")
    assert (await adelie.game()).game.position == start
    assert "0 moves" in text(board)
    assert "no move to take back" in text(await adelie.slash("undo"))
    assert "2♥" in text(await adelie.slash("redo"))


async def test_someone_elses_tap_is_refused(adelie, gentoo):
    await adelie.slash("play", deal=1)
    for label in (EIGHT_ON_NINE, "Hint", "Type"):
        refusal = await gentoo.click(adelie.board, label)
        assert refusal.flags.ephemeral
        assert "someone else's game" in text(refusal)
    assert (await adelie.game()).revision == 0


async def test_a_tap_on_an_old_board_plays_nothing(world, adelie):
    old = await adelie.slash("play", deal=1)
    world.env.inject_error("DELETE", "*", status=403, code=50013, times=2)
    await adelie.move("3 to cell")
    answer = await adelie.click(old, EIGHT_ON_NINE)
    assert "not played" in text(answer)
    assert (await adelie.game()).game.log == "TCA"
    assert adelie.board.id == old.id


async def test_a_buried_board_moves_to_the_bottom(world, adelie, gentoo):
    await adelie.slash("play", deal=1)
    for _ in range(BURIED_UNDER):
        await gentoo.actor.send(world.channel, "nice weather")
    await adelie.click(adelie.board, EIGHT_ON_NINE)
    assert world.channel.last_message.id == adelie.board.id


async def test_an_old_board_is_removed_after_its_token_has_expired(world, adelie):
    await adelie.slash("play", deal=1)
    await world.env.advance_time(DAY)
    await adelie.move("3 to cell")
    assert len(world.channel.history()) == 1


async def test_play_asks_before_ending_a_game(adelie):
    await adelie.slash("play", deal=1)
    await adelie.move("3 to cell")
    question = await adelie.slash("play", deal=2)
    assert (await adelie.game()).game.setup.deal == 1
    await adelie.click(question, "Resume it")
    assert "Penguin #1" in text(adelie.board)
    await adelie.click(question, "Resign and deal")
    assert "Penguin #2" in text(adelie.board)
    assert not adelie.board.flags.ephemeral


async def test_an_untouched_deal_makes_way_with_a_word(world, adelie):
    await adelie.slash("play", deal=1)
    await adelie.slash("play", deal=2)
    (board,) = world.channel.history()
    assert "takes the place of Penguin #1" in text(board)


async def test_a_game_with_no_move_says_so(adelie):
    await adelie.slash("play", deal=1, cells=1)
    board = await adelie.move("2 to 5, 5 to 3")
    while moves := [
        name for name, one in buttons(board).items() if "→" in name and not one.disabled
    ]:
        board = await adelie.click(board, moves[0])
    assert "No legal move" in text(board)
    assert {"Undo", "Restart"} <= set(buttons(board))
    await adelie.click(board, "Restart")
    assert (await adelie.game()).game.depth == 0


async def test_the_free_beak_is_the_obvious_button(adelie, shortest_line):
    await adelie.slash("play", deal=1)
    beak = shortest_line[0].before.beak
    turn = next(n for n, step in enumerate(shortest_line) if step.after.columns[0] == (beak,))
    board = await adelie.move(", ".join(step.move.text for step in shortest_line[: turn + 1]))
    assert buttons(board)["♥J ① → 🏠"].style is discord.ButtonStyle.success
    assert "The beak" in text(board)


async def test_a_private_game_is_never_public(adelie, gentoo):
    await adelie.slash("play", deal=1, private=True)
    await adelie.move("3 to cell")
    await adelie.click(adelie.board, EIGHT_ON_NINE)
    await adelie.slash("hint")
    await adelie.slash("replay")
    assert gentoo.sees() == []
    await adelie.click(await adelie.slash("resign"), "Resign")
    assert gentoo.sees() == []


async def test_resigning_ends_the_game(world, adelie):
    await adelie.slash("play", deal=1)
    await adelie.move("3 to cell")
    await adelie.click(await adelie.more(adelie.board, "Resign"), "Resign")
    assert "Resigned" in text(world.channel.last_message)
    over = await adelie.move("2 to 5")
    assert "is over" in text(over)
    assert "0 moves" in text(await adelie.click(over, "New game"))


async def test_settings_change_the_board(adelie):
    await adelie.slash("play", deal=1)
    panel = await adelie.slash("settings")
    panel = await adelie.select(panel, "colour-blind", menus(panel)[0])
    assert (await adelie.game()).preferences.deck == "colour-blind"
    await adelie.select(panel, "on", menus(panel)[1])
    assert files(adelie.board) == []
    assert "```" in text(adelie.board)


async def test_without_attach_files_the_board_is_text(world, adelie):
    guild = world.channel.guild
    no_files = {guild.me: discord.PermissionOverwrite(attach_files=False)}
    plain = adelie.at(guild.create_text_channel("plain", overwrites=no_files))
    board = await plain.slash("play", deal=1)
    assert files(board) == []
    assert "Attach Files" in text(board)
    assert "```" in text(board)


@pytest.mark.parametrize("game", VARIANTS)
async def test_help_teaches_each_game(adelie, game):
    guide = await adelie.slash("help", game=game)
    assert VARIANTS[game].name in text(guide)
    assert files(guide) == ["guide.png"]
    await adelie.click(guide, f"Play {VARIANTS[game].name}")
    assert not adelie.board.flags.ephemeral


async def test_a_flood_is_slowed_for_that_user_alone(world, adelie, gentoo):
    world.app.services.limits.actions = Throttle(burst=2, per_second=0.001)
    await adelie.slash("play", deal=1)
    await adelie.move("1 cell")
    assert "Too fast" in text(await adelie.move("2 cell"))
    assert "Penguin #1" in text(await gentoo.slash("play", deal=1))


async def test_a_bug_is_answered_and_counted(world, adelie, monkeypatch):
    await adelie.slash("play", deal=1)
    world.expected_errors = {"bug"}
    monkeypatch.setattr("bot.engine.game.Game.play_code", lambda *_: 1 / 0)
    assert "Something broke" in text(await adelie.click(adelie.board, EIGHT_ON_NINE))
    assert "Something broke" in text(await adelie.move("3 to cell"))
    assert (
        world.app.services.metrics.registry.get_sample_value(
            "penguin_errors_total", {"kind": "bug"}
        )
        == 2
    )


@pytest.mark.parametrize("private", [False, True])
async def test_a_slow_answer_is_deferred_with_the_right_privacy(
    adelie, gentoo, monkeypatch, private
):
    admit = Dispatcher._admit

    async def admit_late(*arguments):
        await asyncio.sleep(0.02)
        await admit(*arguments)

    monkeypatch.setattr("bot.chat.requests.DEFER_AFTER", 0.01)
    monkeypatch.setattr(Dispatcher, "_admit", admit_late)
    await adelie.slash("play", deal=1, private=private)
    (callback,) = [sent for sent in adelie.world.env.http_requests if "callback" in sent.path]
    assert callback.json["type"] == discord.InteractionResponseType.deferred_channel_message.value
    await adelie.move("3 to cell")
    await adelie.click(adelie.board, EIGHT_ON_NINE)
    await adelie.move("hello")
    assert "2 moves" in text(adelie.board)
    assert len(adelie.sees()) == 2
    assert len(gentoo.sees()) == (0 if private else 1)


async def test_commands_are_synced_only_when_they_change(world):
    await world.restart()
    syncs = [sent for sent in world.env.http_requests if sent.method == "PUT"]
    assert len(syncs) == 1
