"""What a board or a refusal says holds at the moment at which it is read."""

from tests.chat.reading import text


async def test_a_closed_table_invites_no_moves(adelie):
    table = await adelie.slash("play", deal=1, together=True)
    assert "Anyone in this channel may move" in text(table)
    await adelie.click(await adelie.slash("resign"), "Close table")
    (closed,) = [text(one) for one in adelie.sees() if "The table is closed" in text(one)]
    assert "may move" not in closed


async def test_a_long_line_is_counted_as_the_score_counts_it(adelie):
    await adelie.slash("play", deal=1)
    board = await adelie.move("8C to 5, 2H to cell, QS home, TH to cell, 4H to cell")
    assert "2 moves, then:" in text(board)
