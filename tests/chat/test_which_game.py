"""An action goes to the game that the member is looking at, and none is lost unasked."""

import discord
import pytest

from bot.features.play.actions import ChooseGame
from bot.features.play.idle_tables import IDLE
from bot.games.tables import games
from bot.games.values import Status
from bot.settings import Settings
from tests.chat.reading import buttons, text


@pytest.fixture
def settings(sqlite_url):
    return Settings(database_url=sqlite_url, message_content=True)


@pytest.fixture
def lounge(world):
    return world.channel.guild.create_text_channel("lounge")


async def deal(member, **options):
    """A new game's id."""
    await member.slash("play", **options)
    return (await member.game()).id


async def log_of(world, game_id):
    return (await world.app.services.store.load(game_id)).game.log


async def is_playing(world, game_id):
    return (await world.app.services.store.load(game_id)).playing


async def resign(member, label="Resign"):
    return await member.click(await member.slash("resign"), label)


async def test_a_hosts_resign_under_her_table_is_for_the_table(world, adelie, lounge):
    table = await deal(adelie, deal=1, together=True)
    own = await deal(adelie.at(lounge), deal=2)
    question = await adelie.slash("resign")
    assert "Penguin #1" in text(question)
    assert await is_playing(world, table)
    await adelie.click(question, "Close table")
    assert [await is_playing(world, one) for one in (table, own)] == [False, True]


async def test_a_move_under_a_table_is_for_the_table(world, adelie, gentoo, lounge):
    table = await deal(adelie, deal=1, together=True)
    own = await deal(gentoo.at(lounge), deal=1)
    await gentoo.move("3 to cell")
    await gentoo.at(lounge).move("2 to 5")
    await gentoo.actor.send(world.channel, "1 to cell")
    assert len((await log_of(world, table)).split()) == 2
    assert await log_of(world, own) == "8C5"


@pytest.mark.parametrize("label", ["Penguin #1", "Penguin #1 · table"])
async def test_where_two_could_be_meant_the_answer_plays_the_move_once(
    world, adelie, gentoo, label
):
    own = await deal(gentoo, deal=1)
    table = await deal(adelie, deal=1, together=True)
    question = await gentoo.move("3 to cell")
    assert question.flags.ephemeral
    assert [await log_of(world, one) for one in (own, table)] == ["", ""]
    choice = buttons(question)[label].custom_id
    await gentoo.click(question, label)
    chosen, other = (table, own) if "table" in label else (own, table)
    assert [await log_of(world, one) for one in (chosen, other)] == ["TCA", ""]
    assert choice.startswith(f"which:{chosen}:0:")

    await gentoo.move("2 to 5")  # and it is not asked again
    assert await log_of(world, chosen) == "TCA 8C5"


async def test_a_question_plays_nothing_once_the_table_has_moved_on(world, adelie, gentoo):
    await deal(gentoo, deal=1)
    table = await deal(adelie, deal=1, together=True)
    question = await gentoo.move("3 to cell")
    await adelie.move("3 to cell")
    await gentoo.click(question, "Penguin #1 · table")
    assert await log_of(world, table) == "TCA"


async def test_a_question_in_the_channel_is_only_its_askers(world, adelie, gentoo):
    own = await deal(gentoo, deal=1)
    table = await deal(adelie, deal=1, together=True)
    await gentoo.actor.send(world.channel, "3 to cell")
    question = world.channel.last_message
    assert "no longer open" in text(await adelie.click(question, "Penguin #1 · table"))
    await gentoo.click(question, "Penguin #1")
    await world.env.advance_time(120)
    assert [await log_of(world, one) for one in (own, table)] == ["TCA", ""]
    assert "1 move" in text(gentoo.board)


async def test_after_a_restart_a_question_plays_nothing(world, adelie, gentoo):
    own = await deal(gentoo, deal=1)
    await deal(adelie, deal=1, together=True)
    question = await gentoo.move("3 to cell")
    await world.restart()
    assert "no longer open" in text(await gentoo.click(question, "Penguin #1"))
    assert await log_of(world, own) == ""


async def test_a_members_own_game_answers_once_a_table_is_erased(world, adelie, gentoo):
    own = await deal(gentoo, deal=1)
    await deal(adelie, deal=2, together=True)
    await gentoo.click(await gentoo.move("1 to cell"), "Penguin #2 · table")
    menu = await adelie.slash("mydata")
    await adelie.click(await adelie.click(menu, "Delete…"), "Delete everything")
    await gentoo.actor.send(world.channel, "3 to cell")
    await gentoo.move("2 to 5")
    assert await log_of(world, own) == "TCA 8C5"


@pytest.mark.parametrize("end", ["closed", "won", "lapsed"])
async def test_an_ended_table_stays_the_target_of_those_who_sat_at_it(world, adelie, gentoo, end):
    await gentoo.slash("daily")
    await gentoo.move("1 to cell")
    daily = await gentoo.game()
    await deal(adelie, deal=1, together=True)
    await gentoo.click(await gentoo.move("2 to 5"), "Penguin #1 · table")
    if end == "closed":
        await resign(adelie, "Close table")
    elif end == "won":
        await adelie.win()
    await world.env.advance_time(IDLE.total_seconds() + 60 if end == "lapsed" else 600)

    await gentoo.actor.send(world.channel, "2 to cell")
    answers = [await gentoo.move("2 to cell")]
    answers += [await gentoo.slash(name) for name in ("undo", "restart", "hint", "resign")]
    assert {text(answer) for answer in answers} == {"Penguin #1 · table is over."}
    assert await log_of(world, daily.id) == daily.game.log

    await gentoo.click(answers[0], next(one for one in buttons(answers[0]) if "Daily" in one))
    await gentoo.slash("undo")
    assert await log_of(world, daily.id) == f"{daily.game.log} ~"


async def test_a_first_move_that_just_misses_a_table_goes_nowhere_else(
    world, adelie, gentoo, lounge
):
    own = await deal(gentoo.at(lounge), deal=1)
    await deal(adelie, deal=1, together=True)
    await adelie.win()
    await world.env.advance_time(60)
    assert "is over" in text(await gentoo.move("3 to cell"))
    assert await log_of(world, own) == ""
    await world.env.advance_time(600)
    await gentoo.move("3 to cell")
    assert await log_of(world, own) == "TCA"


async def test_a_doubt_between_two_boards_outlasts_the_table(world, adelie, gentoo):
    await deal(adelie, deal=1, together=True)
    own = await deal(gentoo, deal=1)
    await gentoo.click(adelie.board, next(iter(buttons(adelie.board))))
    await resign(adelie, "Close table")
    await gentoo.move("3 to cell")
    assert await log_of(world, own) == ""


async def test_a_new_table_takes_the_place_of_an_ended_one(world, adelie, gentoo):
    await deal(adelie, deal=2, together=True)
    await gentoo.move("1 to cell")
    await resign(adelie, "Close table")
    table = await deal(adelie, deal=1, together=True)
    await gentoo.move("3 to cell")
    assert await log_of(world, table) == "TCA"


async def test_a_table_closes_though_someone_has_moved_since(world, adelie, gentoo):
    table = await deal(adelie, deal=1, together=True)
    more = await adelie.click(adelie.board, "More")
    await gentoo.move("3 to cell")
    question = await adelie.click(more, "Close table")
    await gentoo.move("2 to 5")
    await adelie.click(question, "Close table")
    assert (await is_playing(world, table), await log_of(world, table)) == (False, "TCA 8C5")


async def test_a_table_won_since_the_question_stays_won(adelie, gentoo):
    await deal(adelie, deal=1, together=True)
    question = await adelie.slash("resign")
    await gentoo.win()
    assert "is over" in text(await adelie.click(question, "Close table"))
    assert (await adelie.game()).status is Status.WON


@pytest.mark.parametrize("lowest", ["table", "own"])
async def test_a_move_in_the_channel_offers_the_table_and_not_a_private_game(
    world, adelie, gentoo, lowest
):
    own = await deal(gentoo, deal=7, private=True)
    table = await deal(adelie, deal=1, together=True)
    if lowest == "own":
        await gentoo.click(await gentoo.slash("history"), "Resume")
    await gentoo.actor.send(world.channel, "3 to cell")
    question = world.channel.last_message
    assert list(buttons(question)) == ["Penguin #1 · table"]
    await gentoo.click(question, "Penguin #1 · table")
    assert [await log_of(world, one) for one in (own, table)] == ["", "TCA"]


async def test_a_word_in_the_channel_names_no_private_game(world, adelie, gentoo):
    await deal(gentoo, deal=7, private=True)
    await deal(adelie, deal=1, together=True)
    await gentoo.actor.send(world.channel, "undo")
    assert list(buttons(world.channel.last_message)) == ["Penguin #1 · table"]


async def test_a_board_that_may_not_have_arrived_leaves_a_doubt(world, adelie):
    casual = await deal(adelie, deal=1)
    await adelie.slash("daily")
    daily = await adelie.game()
    unrecorded = games.update().filter_by(id=daily.id).values(channel_id=None, message_id=None)
    await world.app.services.database.write(lambda db: db.execute(unrecorded))
    choices = buttons(await adelie.move("3 to cell")).values()
    assert [ChooseGame.parse(one.custom_id).game_id for one in choices] == [casual, daily.id]
    assert [await log_of(world, one) for one in (casual, daily.id)] == ["", ""]


async def test_resigning_asks_first_and_only_for_that_position(world, adelie):
    game = await deal(adelie, deal=1)
    await adelie.click(await adelie.slash("resign"), "Cancel")
    old_question = await adelie.slash("resign")
    await adelie.move("3 to cell")
    await adelie.click(old_question, "Resign")
    assert await is_playing(world, game)
    await resign(adelie)
    assert not await is_playing(world, game)


async def test_a_moderator_can_close_a_table_and_a_guest_cannot(world, adelie, gentoo, macaroni):
    table = await deal(gentoo, deal=1, together=True)
    assert "host or a moderator" in text(await macaroni.slash("resign"))
    role = world.channel.guild.create_role(
        "Mods", permissions=discord.Permissions(manage_messages=True)
    )
    moderator = world.channel.guild.add_member(world.env.create_user("King"), roles=[role])
    await resign(type(adelie)(world, moderator, world.channel), "Close table")
    assert not await is_playing(world, table)


async def test_an_idle_table_lapses_even_across_a_restart(world, adelie, gentoo):
    table = await deal(adelie, deal=1, together=True)
    await world.env.advance_time(IDLE.total_seconds() - 60)
    await gentoo.move("3 to cell")
    await world.restart()
    await world.env.advance_time(IDLE.total_seconds() - 60)
    assert await is_playing(world, table)
    await world.env.advance_time(120)
    assert "closed" in text(world.channel.last_message)
    assert "Penguin #2" in text(await gentoo.slash("play", deal=2, together=True))


async def test_watching_a_host_offers_the_table(world, adelie, gentoo, lounge):
    await deal(adelie, deal=1, together=True)
    assert f"<#{world.channel.id}>" in text(
        await gentoo.at(lounge).slash("watch", player=adelie.actor)
    )
    offer = await gentoo.click(await gentoo.slash("watch"), "Watch 1")
    assert "table" in text(await gentoo.click(offer, "Join it"))


async def test_new_game_keeps_the_cells_and_the_difficulty(adelie):
    await deal(adelie, cells=6, difficulty="easy")
    await adelie.move("1 to cell")
    await adelie.click(await resign(adelie), "New game")
    saved = await adelie.game()
    assert (saved.playing, saved.game.setup.cells, saved.difficulty) == (True, 6, "easy")


async def test_stats_leave_out_a_game_in_progress(adelie):
    await deal(adelie, deal=1)
    await adelie.win()
    await deal(adelie, deal=2)
    await adelie.move("1 to cell")
    assert "1 game · 1 win (100%)" in text(await adelie.slash("stats"))


async def test_deleting_data_takes_down_boards_and_credits(world, adelie, gentoo, lounge):
    await deal(adelie, deal=1, together=True)
    await gentoo.move("3 to cell")
    await deal(gentoo.at(lounge), deal=2)
    menu = await gentoo.slash("mydata")
    question = await gentoo.click(menu, "Delete…")
    assert "resigns any duel, race or tournament" in text(question)
    await gentoo.click(question, "Delete everything")
    assert lounge.history(viewer=adelie.actor) == []
    assert str(gentoo.id) not in text(adelie.board)
