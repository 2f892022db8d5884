import re

import discord
import pytest

from bot.features.puzzle import stock
from bot.features.watch import rules
from tests.chat.reading import alt_text, buttons, files, menus, text
from tests.chat.test_duels import accepted
from tests.chat.test_puzzles import miss
from tests.features.puzzle.solving import made, stock_up


@pytest.fixture
def lounge(world):
    return world.channel.guild.create_text_channel("lounge")


@pytest.fixture
async def watcher(adelie, gentoo, lounge):
    """Gentoo, watching Adélie's game from the lounge."""
    await adelie.slash("play", deal=1)
    await gentoo.at(lounge).slash("watch", player=adelie.actor)
    return gentoo.at(lounge)


def live(channel):
    (board,) = [message for message in channel.history() if not message.flags.ephemeral]
    return board


async def suggest(member, channel, code):
    offer = await member.click(live(channel), "Suggest")
    return await member.select(offer, code, menus(offer)[0])


async def test_a_live_board_follows_the_game_to_its_end(world, adelie, watcher, macaroni, lounge):
    await macaroni.at(lounge).slash("watch", player=adelie.actor)
    assert f"Shown live in <#{lounge.id}>" in text(adelie.board)
    await adelie.move("3 to cell, 2 to 5")
    assert "Last moves: 10♣ → cell, 8♣ → 5" in text(live(lounge))
    await world.restart()
    await world.env.advance_time(20 * 60)
    await adelie.slash("undo")
    assert alt_text(live(lounge)) == alt_text(adelie.board)
    await adelie.slash("restart")
    assert "At the start" in text(live(lounge))
    await adelie.win()
    assert "a perfect game" in text(live(lounge))
    assert files(await watcher.click(live(lounge), "Review")) == ["chart.png"]
    assert "Penguin #1" in text(await watcher.click(live(lounge), "Try this deal"))


async def test_watch_lists_what_can_be_watched(adelie, gentoo, macaroni, lounge):
    await adelie.slash("play", deal=1)
    await macaroni.slash("play", deal=2, private=True)
    games = await gentoo.at(lounge).slash("watch")
    assert f"<@{adelie.id}>" in text(games)
    assert f"<@{macaroni.id}>" not in text(games)
    await gentoo.click(games, "Watch 1")
    assert "Penguin #1" in text(live(lounge))


async def test_a_private_or_foreign_game_shows_only_once_shared(world, adelie, gentoo, lounge):
    await adelie.slash("play", deal=1, private=True)
    assert "/share" in text(await gentoo.slash("watch", player=adelie.actor))
    await adelie.at(lounge).slash("share")
    assert "/share" in text(await gentoo.slash("watch", player=adelie.actor))
    assert "Nobody is playing" in text(await gentoo.slash("watch"))
    assert "live in this" in text(await gentoo.at(lounge).slash("watch", player=adelie.actor))

    abroad, visitor = world.server("Elsewhere", *world.users[:2])
    assert "/share" in text(await visitor.slash("watch", player=abroad.actor))
    await abroad.slash("share")
    await adelie.move("3 to cell")
    assert "1 move" in text(live(abroad.channel))


async def test_the_player_can_stop_it(adelie, watcher, lounge):
    earlier = await watcher.click(live(lounge), "Earlier moves")
    await adelie.click(await adelie.more(adelie.board, "Watchers"), "Stop showing")
    assert "stopped showing" in text(live(lounge))
    assert files(live(lounge)) == []
    assert "Shown live" not in text(adelie.board)
    assert "no game that can be watched" in text(await watcher.slash("watch", player=adelie.actor))
    assert "not showing" in text(await watcher.click(earlier, "Analysis"))


async def test_stopping_after_the_end_closes_the_review(adelie, watcher, lounge):
    controls = await adelie.more(adelie.board, "Watchers")
    await adelie.win()
    assert "/share" not in text(await adelie.click(controls, "Stop showing"))
    assert "not showing" in text(await watcher.click(live(lounge), "Review"))


@pytest.mark.parametrize("where", ["board", "share", "history"])
async def test_a_shared_game_can_be_closed_to_others_after_its_end(
    world, adelie, gentoo, lounge, where
):
    await adelie.slash("play", deal=1, private=True)
    await adelie.at(lounge).slash("share")
    offer = await adelie.win()
    if where == "history":
        await adelie.slash("play", deal=2, private=True)
        await world.restart()
    if where != "board":
        offer = await adelie.slash(where)
    review = await gentoo.at(lounge).click(live(lounge), "Review")
    assert files(review) == ["chart.png"]

    assert "Nobody else" in text(await adelie.click(offer, "Stop showing"))
    assert "not showing" in text(await gentoo.at(lounge).click(live(lounge), "Review"))
    assert "not showing" in text(await gentoo.at(lounge).click(review, "Shortest win"))
    assert "Stop showing" not in buttons(await adelie.slash("history"))
    (board,) = [one for one in adelie.sees() if "🎉" in text(one)]
    assert "Stop showing" not in buttons(board)


async def test_history_has_room_to_stop_showing_each_game(adelie, lounge):
    for number in range(1, 7):
        await adelie.slash("play", deal=number, private=True)
        await adelie.at(lounge).slash("share")
        await adelie.move("3 to cell")
        await adelie.click(await adelie.slash("resign"), "Resign")
    assert {"Stop showing", "Older ▶"} <= set(buttons(await adelie.slash("history")))


async def test_watching_can_be_turned_off(adelie, watcher, lounge):
    settings = await adelie.slash("settings")
    await adelie.select(settings, "off", menus(settings)[2])
    assert "stopped showing" in text(live(lounge))
    assert "no game that can be watched" in text(await watcher.slash("watch", player=adelie.actor))


async def test_suggestions_gather_votes_and_lapse(adelie, watcher, macaroni, lounge):
    await suggest(watcher, lounge, "TCA")
    await suggest(watcher, lounge, "8C5")
    offer = await macaroni.click(live(lounge), "Suggest")
    assert "can only go on" in text(await macaroni.type_into(offer, "3 to 5"))
    await macaroni.type_into(offer, "2 to 5")
    assert [label for label in buttons(adelie.board) if "👍" in label] == ["8♣ → 5 👍2"]

    late = await watcher.click(live(lounge), "Suggest")
    board = await adelie.click(adelie.board, "8♣ → 5 👍2")
    assert "helped" in text(board)
    assert not any("👍" in label for label in buttons(board))
    assert "lapsed" in text(await watcher.select(late, "TCA", menus(late)[0]))


async def test_spectators_study_in_private(adelie, watcher, lounge):
    await adelie.move("2 to 5, 5 to 3")
    analysis = await watcher.click(live(lounge), "Analysis")
    assert analysis.flags.ephemeral
    assert "Best move" in text(analysis)
    earlier = await watcher.click(analysis, "◀ Earlier")
    assert "before move 2 of 2" in text(earlier)
    await watcher.click(earlier, "Play from here")
    assert [move.code for move in (await watcher.game()).game.setup.opening] == ["8C5"]
    assert not (await adelie.game()).hinted


async def test_an_open_daily_shows_progress_only(adelie, gentoo, macaroni, lounge):
    await gentoo.slash("daily")
    await gentoo.win()
    await adelie.slash("daily")
    controls = await adelie.at(lounge).slash("share")
    await adelie.move("1 to cell")
    board = live(lounge)
    assert files(board) == ["progress.png"]
    assert "1 move" in text(board)
    assert "→" not in text(board)
    assert list(buttons(board)) == ["Try this deal"]

    await adelie.click(controls, "Let finishers see it")
    board = live(lounge)
    assert files(await gentoo.click(board, "See the board")) == ["board.png"]
    assert "give up your ranking" in text(await macaroni.click(board, "See the board"))
    await adelie.slash("undo")
    await adelie.win()
    assert "give up your ranking" in text(await macaroni.click(live(lounge), "Review"))


async def test_a_missed_puzzle_is_shown_with_nothing_that_would_refuse(
    world, adelie, lounge, monkeypatch
):
    monkeypatch.setattr(stock, "MOST_MADE", 0)
    await stock_up(world.app.services, *made())
    await adelie.slash("puzzle")
    assert list(buttons(await adelie.at(lounge).slash("share"))) == ["Stop showing"]
    assert (files(live(lounge)), buttons(live(lounge))) == (["progress.png"], {})
    await miss(adelie)
    assert text(live(lounge)).endswith("Not this time.")
    assert not buttons(live(lounge))


async def test_a_duel_is_shown_only_once_the_opponent_has_finished(adelie, gentoo, lounge):
    await accepted(adelie, gentoo)
    assert "while an opponent could" in text(await adelie.at(lounge).slash("share"))
    await adelie.win()
    assert lounge.history(viewer=gentoo.actor) == []

    assert list(buttons(await gentoo.at(lounge).slash("share"))) == ["Stop showing"]
    assert (files(live(lounge)), buttons(live(lounge))) == (["progress.png"], {})
    await gentoo.click(await gentoo.slash("resign"), "Resign")
    assert "Resigned." in text(live(lounge))


async def test_a_lesson_is_shown_with_nothing_that_would_refuse(adelie, lounge):
    board = await adelie.slash("learn")
    await adelie.at(lounge).slash("share")
    assert list(buttons(live(lounge))) == ["Suggest"]
    while asked := re.search(r"`/move (.+?)`", text(board)):
        board = await adelie.move(asked[1])
    assert text(live(lounge)).endswith("**Done!**")
    assert not buttons(live(lounge))


@pytest.mark.parametrize(("status", "code"), [(404, 10008), (403, 50013), (400, 50083)])
async def test_a_board_that_cannot_be_edited_ends_quietly(world, adelie, watcher, status, code):
    path = f"/channels/{watcher.channel.id}/*"
    world.env.inject_error("PATCH", path, status=status, code=code, times=None)
    await adelie.move("3 to cell")
    await adelie.move("2 to 5")
    assert sum(r.method == "PATCH" and path[:-1] in r.path for r in world.env.http_requests) == 1
    assert "Shown live" not in text(adelie.board)


async def test_a_board_too_old_to_edit_is_posted_afresh(world, adelie, watcher, lounge):
    old = live(lounge)
    world.env.inject_error("PATCH", f"/channels/*/{old.id}", status=429, code=30046)
    await adelie.move("3 to cell")
    assert live(lounge).id != old.id
    assert "1 move" in text(live(lounge))


async def test_an_idle_board_closes(world, watcher, lounge):
    await world.env.advance_time(40 * 60)
    assert "No move for a while. /watch" in text(live(lounge))


async def test_a_private_game_is_out_of_sight_once_its_board_closes(world, adelie, gentoo, lounge):
    await adelie.slash("play", deal=1, private=True)
    await adelie.at(lounge).slash("share")
    await adelie.move("3 to cell")
    earlier = await gentoo.at(lounge).click(live(lounge), "Earlier moves")
    await world.env.advance_time(40 * 60)
    assert "/watch" not in text(live(lounge))
    await adelie.move("2 to 5")
    assert "not showing" in text(await gentoo.at(lounge).click(earlier, "◀ Earlier"))
    await adelie.win()
    assert "not showing" in text(await gentoo.at(lounge).click(earlier, "◀ Earlier"))


async def test_stopping_takes_the_suggestions_with_it(adelie, watcher, lounge):
    await suggest(watcher, lounge, "8C5")
    await adelie.click(await adelie.at(lounge).slash("share"), "Stop showing")
    assert "Suggested" not in text(adelie.board)
    assert not any("👍" in label for label in buttons(adelie.board))
    await adelie.at(lounge).slash("share")
    await adelie.move("2 to 5")
    assert not (await adelie.game()).helped


@pytest.mark.parametrize(
    ("typed", "helped"), [("3 to cell", True), ("3 to c, 2 to 5", True), ("2 to 5", False)]
)
async def test_a_suggested_move_is_help_however_it_is_played(
    adelie, watcher, lounge, typed, helped
):
    await suggest(watcher, lounge, "TCA")
    assert ("helped" in text(await adelie.move(typed))) is helped


async def test_a_channel_that_refuses_is_explained(world, adelie, gentoo):
    guild = world.channel.guild
    muted = {guild.me: discord.PermissionOverwrite(send_messages=False)}
    await adelie.slash("play", deal=1)
    there = gentoo.at(guild.create_text_channel("closed", overwrites=muted))
    assert "Send Messages" in text(await there.slash("watch", player=adelie.actor))
    assert "Shown live" not in text(await adelie.slash("board"))


async def test_a_share_that_a_full_channel_refuses_shows_nothing(adelie, gentoo, monkeypatch):
    monkeypatch.setattr(rules, "BOARDS_PER_CHANNEL", 1)
    for member in (adelie, gentoo):
        await member.slash("play", deal=1, private=True)
        answer = await member.slash("share")
    assert "the limit" in text(answer)
    assert not (await gentoo.game()).on_show


async def test_a_table_credits_each_move_and_stays_out_of_records(world, adelie, gentoo):
    await gentoo.slash("play", deal=2, private=True)
    await adelie.slash("play", deal=1, together=True)
    await gentoo.click(await gentoo.move("2 to 5"), "Penguin #1 · table")
    assert f"Last turn: <@{gentoo.id}>" in text(adelie.board)
    await gentoo.move("5 to 3")
    await adelie.move("1 to cell")
    assert f"<@{gentoo.id}> 2, <@{adelie.id}> 1" in text(await adelie.click(adelie.board, "More"))
    assert "already has a table" in text(await gentoo.slash("play", together=True))
    assert "Only its host" in text(await gentoo.more(adelie.board, "Close table"))
    await adelie.click(await adelie.more(adelie.board, "Close table"), "Close table")
    assert "closed" in text(world.channel.last_message)
    assert "No finished games" in text(await adelie.slash("stats"))
    assert "Penguin #2" in text(await gentoo.slash("board"))
