"""What a board offers beside moves: digs, free undos, More, and suits that can be read."""

from types import SimpleNamespace

import discord
import pytest

from bot.chat import emojis
from bot.chat.layout import Panel
from bot.games.actions import Button, Nothing
from bot.games.additions import Addition
from bot.games.tables import games
from tests.chat.reading import alt_text, buttons, menus, text


def as_sent(message):
    return "\n".join(one.content for one in message.components if hasattr(one, "content"))


def uploads(world):
    return [s for s in world.env.http_requests if s.method == "POST" and "emojis" in s.path]


async def test_a_dig_from_the_menu_costs_what_it_says_and_one_undo_takes_it_back(adelie):
    board = await adelie.slash("play", deal=1)
    (menu,) = menus(board)
    dig = next(option for option in menu.options if option.description.startswith("3 moves"))
    board = await adelie.select(board, dig.value, menu)
    assert (await adelie.game()).game.score == 3
    assert "Dug in 3 moves" in text(board)
    await adelie.click(board, "Undo")
    assert (await adelie.game()).game.depth == 0


async def test_a_buried_card_is_refused_with_a_button_that_digs(adelie):
    await adelie.slash("play", deal=1)
    await adelie.click(await adelie.move("3s"), "Dig 3♠")
    assert "Dug in 2 moves: 10♣ → cell, 6♦ → cell" in text(adelie.board)
    await adelie.slash("undo")
    typed = await adelie.move("dig 3s")
    assert "Column 3: 10♣ → cell A\n-# Column 3: 6♦ → cell B" in text(typed)


async def game_with_slips(world, member):
    """A known deal, as it was stored before undo was free in casual games."""
    await member.slash("play", deal=1)
    with_slips = games.update().values(free_undo=False, free_slips=3)
    await world.app.services.database.write(lambda db: db.execute(with_slips))
    await member.slash("board")


async def test_free_undos_are_counted_down_and_their_end_is_told_once(world, adelie):
    await game_with_slips(world, adelie)
    assert "Hard · 3 free undos" in text(adelie.board)
    said = []
    for _ in range(4):
        await adelie.move("3 to cell")
        said.append(text(await adelie.slash("undo")))
    assert all("Took back 10♣ → cell." in one for one in said)
    assert [one.rpartition(" · ")[2] for one in said] == [
        *("2 free undos", "1 free undo", "no free undo", "no free undo")
    ]
    assert ["last free undo" in one for one in said] == [False, False, True, False]
    assert (await adelie.game()).game.score == 1


async def test_an_undo_that_is_not_free_says_so(world, adelie):
    await game_with_slips(world, adelie)
    await adelie.move("3 to cell, 3 to cell")
    assert "Not free" not in text(await adelie.slash("undo"))
    assert "Not free" in text(await adelie.slash("undo"))


async def test_more_has_the_rules_for_anyone_and_the_ways_out_for_the_player(adelie, gentoo):
    await adelie.slash("play", deal=1, game="freecell")
    await adelie.move("3 to cell")
    assert list(buttons(await gentoo.click(adelie.board, "More"))) == ["How to play"]
    assert "FreeCell" in text(await gentoo.more(adelie.board, "How to play"))
    await adelie.more(adelie.board, "Restart")
    assert "At the start of the deal" in text(adelie.board)
    assert not adelie.board.flags.ephemeral


async def test_only_the_host_closes_a_table(adelie, gentoo):
    await adelie.slash("play", deal=1, together=True)
    assert "Only its host" in text(await gentoo.more(adelie.board, "Close table"))
    await adelie.click(await adelie.more(adelie.board, "Close table"), "Close table")
    assert "closed" in text(gentoo.channel.last_message)


async def test_buttons_with_no_room_on_the_board_are_under_more(world, adelie):
    crowd = Addition(buttons=[Button(f"Added {n}", Nothing(f"a{n}")) for n in range(12)])
    world.app.services.additions[:] = [lambda view, saved: crowd]
    board = await adelie.slash("play", deal=1)
    labels = [*buttons(board), *buttons(await adelie.click(board, "More"))]
    assert "Added 0" in buttons(board)
    assert {one.label for one in crowd.buttons} <= {*labels}


@pytest.mark.parametrize(
    ("deck", "name"), [("four-colour", "clubs"), ("classic", "clubs_two_colour")]
)
async def test_suits_are_emojis_in_the_readers_deck(adelie, deck, name):
    settings = await adelie.slash("settings")
    await adelie.select(settings, deck, menus(settings)[0])
    await adelie.slash("play", deal=1)
    board = await adelie.move("3 to cell")
    assert f"10<:{name}:" in as_sent(await adelie.click(board, "More"))
    assert buttons(board)["♣8 ② → ⑤"].emoji.name == name
    assert next(o for o in menus(board)[0].options if o.label == "8♣ → 5").emoji.name == name
    assert "<:" not in alt_text(board)


async def test_no_label_has_its_suit_twice(adelie):
    await adelie.slash("play", deal=1)
    board = await adelie.move("3 to cell, 3 to cell, 1 to cell, 2 to 5")
    controls = [one for row in board.components for one in getattr(row, "children", ())]
    faces = [*controls[:-1], *controls[-1].options]
    assert any("Dig" in one.label and "♠" in one.label for one in faces)
    assert not [one for one in faces if one.emoji and {*"♣♦♥♠"} & {*one.label}]


async def test_redo_is_there_only_when_it_can_be_used(adelie):
    await adelie.slash("play", deal=1)
    assert "Redo" not in buttons(await adelie.move("3 to cell"))
    assert "Redo" not in buttons(await adelie.click(await adelie.slash("undo"), "Redo"))


async def test_freecell_has_two_colours_unless_a_deck_was_chosen(adelie):
    def inks(board):
        return {one.emoji.name for one in buttons(board).values() if one.emoji}

    assert "clubs_two_colour" in inks(await adelie.slash("play", deal=1, game="freecell"))
    settings = await adelie.slash("settings")
    await adelie.select(settings, "four-colour", menus(settings)[0])
    assert "clubs" in inks(adelie.board)


async def test_code_keeps_its_signs_and_a_long_text_its_limit(world):
    async def sent(words):
        return (await Panel(words).render()).view.children[0].content

    shown = await sent("`8♣` 9♠ ```\n7♦\n```")
    assert shown.startswith("`8♣` 9<:spades:")
    assert shown.endswith("```\n7♦\n```")
    assert await sent("♣" * 200) == "♣\ufe0e" * 200
    assert await sent("♣" * 4000) == "♣" * 4000


async def test_the_emojis_are_uploaded_once(world):
    await world.restart()
    assert len(uploads(world)) == len(emojis.pictures())


async def test_without_emojis_suits_are_letterforms_until_the_next_start(world, adelie):
    for emoji in await world.bot.fetch_application_emojis():
        await emoji.delete()
    world.env.inject_error("POST", "*/emojis", status=403, code=50013)
    await world.restart()
    await adelie.slash("play", deal=1)
    board = await adelie.move("3 to cell")
    assert "10♣\ufe0e" in as_sent(board)
    assert buttons(board)["♣8 ② → ⑤"].emoji is None
    await world.restart()
    assert buttons(await adelie.slash("board"))["♣8 ② → ⑤"].emoji.name == "clubs"


async def test_a_menu_shows_the_emojis_that_replace_deleted_ones(world, adelie):
    await adelie.slash("play", deal=1)
    for emoji in await world.bot.fetch_application_emojis():
        await emoji.delete()
    await emojis.upload_suits(world.bot)  # as on a new gateway session
    (menu,) = menus(await adelie.slash("board"))
    existing = {emoji.id for emoji in await world.bot.fetch_application_emojis()}
    assert {option.emoji.id for option in menu.options if option.emoji} <= existing


async def test_an_emoji_that_another_process_uploads_first_is_used(world, adelie, monkeypatch):
    for emoji in await world.bot.fetch_application_emojis():
        await emoji.delete()
    create = world.bot.create_application_emoji

    async def beaten_to_it(**emoji):
        await create(**emoji)
        raise discord.HTTPException(SimpleNamespace(status=400, reason=""), "Name taken")

    monkeypatch.setattr(world.bot, "create_application_emoji", beaten_to_it)
    await emojis.upload_suits(world.bot)
    await adelie.slash("play", deal=1)
    assert buttons(adelie.board)["♣8 ② → ⑤"].emoji.name == "clubs"


async def test_a_game_with_no_free_undos_never_speaks_of_them(world, adelie):
    await adelie.slash("play", deal=1)
    as_in_the_first_release = games.update().values(free_undo=False)
    await world.app.services.database.write(lambda db: db.execute(as_in_the_first_release))
    await adelie.move("3 to cell")
    board = await adelie.slash("undo")
    assert "1 move" in text(board)
    assert "free" not in text(board)
