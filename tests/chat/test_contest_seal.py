"""Every way that a duellist might look for help, or for the deal's number."""

import sqlalchemy as sa

from bot.games.settings import COACH
from bot.games.tables import games
from tests.chat.reading import alt_text, buttons, text
from tests.chat.test_duels import accepted

LOOKING = "board", "history", "hint", "review", "replay", "share", "stats", "leaderboard"


def live_board(member):
    return next(one for one in member.sees() if "Cards home:" in text(one))


async def test_nothing_helps_or_names_the_deal_until_both_have_finished(world, adelie, gentoo):
    await accepted(adelie, gentoo)
    await world.app.services.database.write(COACH.choose, adelie.id, "on")
    number = str((await adelie.game()).game.setup.deal)
    await adelie.move("1 to cell")
    await gentoo.win()
    for member in (adelie, gentoo):
        for name in LOOKING:
            await member.slash(name)
        refusal = "without hints" if member is adelie else "when the contest ends"
        assert refusal in text(await member.slash("replay", shortest=True))
        offered = buttons(await member.slash("history"))
        assert {label for label, one in offered.items() if not one.disabled} <= {"Resume"}
        for message in member.sees():
            ids = [one.custom_id for one in buttons(message).values()]
            assert number not in " ".join([text(message), alt_text(message), *ids])
            assert not [one for one in message.attachments if one.filename == "replay.gif"]
    board = await adelie.slash("board")
    assert "Hint" not in buttons(board)
    assert not buttons(live_board(gentoo))
    assert list(buttons(await adelie.more(board, "Watchers"))) == ["Stop showing"]
    marks = sa.select(games.c.hinted)
    assert await world.app.services.database.read(lambda db: db.scalars(marks).all()) == [False] * 2

    await adelie.click(await adelie.slash("resign"), "Resign")
    history = await gentoo.slash("history")
    assert "Penguin duel 1" in text(await gentoo.click(history, "Review"))
    assert f"#{number}" in text(await gentoo.click(history, "Try again"))
    table = text(await adelie.slash("leaderboard", ranking="duels"))
    assert table.index("Gentoo") < table.index("Adélie")
