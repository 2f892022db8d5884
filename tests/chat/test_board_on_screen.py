"""In Chromium at 360 px, no part of a board moves on the screen while its game lasts."""

from itertools import pairwise

import pytest

from bot.engine.deals import deal
from bot.engine.variants import VARIANTS
from bot.features.play.actions import Reopen
from bot.features.play.board_panel import board_panel
from bot.features.puzzle import stock
from bot.games.actions import Button
from bot.games.additions import Addition
from bot.games.values import Preferences
from bot.games.views import GivenHint
from bot.locales import LANGUAGES, _, speaking
from bot.solver import search
from bot.wording.purposes import reason_for
from tests.chat.reading import plain, text
from tests.chat.screen import screen_of
from tests.chat.test_board_limits import DEAD_END, EVERY_PLACE_CAN_MOVE, MOST_MOVES, view_of
from tests.chat.test_coaching import choose_coach, losing_line
from tests.chat.test_duels import accepted
from tests.cli.browser import BROWSER
from tests.features.puzzle.solving import answer, made, stock_up

pytestmark = pytest.mark.skipif(not BROWSER, reason="there is no Chromium on the PATH")


def assert_fits(board):
    assert len(board["menus"]) == 1
    assert not board["cutOff"], board["words"]
    for row in board["rows"]:
        assert {(one["y"], one["height"]) for one in row} == {(row[0]["y"], 32)}, board["words"]


def levels(board):
    """Down the screen: the picture, each row, the menu, and the end of the message."""
    parts = (board["picture"], *(row[0] for row in board["rows"]), *board["menus"])
    return [*(part["y"] for part in parts), board["message"]["y"] + board["message"]["height"]]


def gaps(board):
    return tuple(lower - upper for upper, lower in pairwise(levels(board)))


async def assert_still(screen, *actions):
    """Each action comes with what the board then says."""
    first = None
    for action, expected in actions:
        await action()
        *_earlier, board = await screen.boards()
        first = first or board
        assert expected in " ".join(plain(board["words"]).split())
        assert_fits(board)
        # The chat scrolls by whole pixels, and other messages' heights are not whole.
        assert levels(board) == pytest.approx(levels(first), abs=1), board["words"]
        for row, then in zip(board["rows"][:-3], first["rows"], strict=False):
            # Ranks differ a little in width, and the daily's deal is drawn at random.
            assert row[1]["x"] == pytest.approx(then[1]["x"], abs=5)


@pytest.mark.slow
async def test_nothing_moves_in_any_mode(world, adelie, gentoo, monkeypatch):
    def slash(name, **options):
        return lambda: adelie.slash(name, **options)

    def move(typed):
        return slash("move", move=typed)

    async def refused():
        assert "can only go on" in text(await adelie.move("3 to 5"))
        await adelie.slash("board")

    async def watched():
        await gentoo.slash("watch", player=adelie.actor)
        await gentoo.type_into(
            await gentoo.click(gentoo.channel.last_message, "Suggest"), "1 to cell"
        )
        await adelie.slash("board")

    async def solved_in_part():
        await adelie.move(answer(await adelie.game())[0].text)

    monkeypatch.setattr(stock, "MOST_MADE", 0)
    await stock_up(world.app.services, *made(count=2))
    await choose_coach(adelie, "on")
    async with screen_of(adelie) as screen:
        await assert_still(
            screen,
            (slash("play", deal=1), "New to this?"),
            (slash("hint"), "Hint again"),
            (slash("hint"), "Play 8♣"),
            (move(losing_line()[0]), "no longer be won"),
            (slash("undo", count=20), "Took back"),
            (refused, "0 moves"),
            (watched, "Suggested"),
        )
        await assert_still(screen, (slash("daily"), "0 moves"), (move("1 to cell"), "1 move"))
        await assert_still(screen, (slash("learn"), "green"), (move("7 to cell"), "No harm done"))
        await assert_still(screen, (slash("puzzle"), "Rated"), (solved_in_part, "Right"))
        await assert_still(
            screen, (lambda: accepted(gentoo, adelie), "Fewest"), (move("1 to cell"), "Column 1")
        )
        await assert_still(
            screen,
            (slash("play", deal=1, together=True), "Anyone"),
            (lambda: gentoo.click(gentoo.channel.last_message, "♣8 ② → ⑤"), "Last turn"),
        )


def hardest_views():
    """The longest hint of a game, the most buttons, the most moves and none, on eight columns."""
    line = search.solve(deal(VARIANTS["freecell"], 1)).line
    at = max(range(len(line)), key=lambda at: len(reason_for(line[at:])))
    move, position = line[at].move, line[at].before
    hints = (
        GivenHint(40, True, move.card, move, reason_for(line[at:])),
        GivenHint(40, True, move.card, None),
    )
    views = [view_of(position)._replace(hint=hint) for hint in hints]
    views += map(view_of, (EVERY_PLACE_CAN_MOVE, MOST_MOVES))
    return [
        *views,
        view_of(DEAD_END)._replace(recent=line[:1], hint=GivenHint(None, True, None, None)),
    ]


@pytest.mark.slow
async def test_every_language_fits_and_keeps_one_height(world, adelie):
    channel, reader = world.bot.get_channel(adelie.channel.id), Preferences(text_board=True)
    for language in LANGUAGES:
        with speaking(language):
            added = [Addition(buttons=[Button(_("Watchers"), Reopen(1))])]
            panels = [board_panel(view._replace(reader=reader), added) for view in hardest_views()]
        for panel in panels:
            await channel.send(**(await panel.render()).to_send())
    async with screen_of(adelie) as screen:
        boards = await screen.boards()
    assert len(boards) == len(LANGUAGES) * len(panels)
    for board in boards:
        assert_fits(board)
    assert len({gaps(board)[1:] for board in boards}) == 1
    freecell = [board for board in boards if "H:" not in board["words"]]
    assert len({board["picture"]["height"] for board in freecell}) == 1
