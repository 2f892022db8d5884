import pytest

from bot.chat.requests import PASSING_SECONDS
from bot.settings import Settings
from bot.storage.errors import StorageError
from tests.chat.reading import buttons, text


def name_of(world):
    return world.bot.user.mention


def bots_messages(channel):
    return [message for message in channel.history() if message.author.bot]


async def test_a_game_in_a_dm_takes_bare_moves(world):
    user = world.users[0]
    await user.slash("play", deal=1)
    await user.send_dm("3 to cell")
    await user.send_dm("2 → 5")
    (board,) = bots_messages(user.dm_channel)
    assert "2 moves" in text(board)
    await user.send_dm("3 to 3")
    assert "already in column 3" in text(user.dm_channel.last_message)


async def test_a_move_after_a_mention(world, adelie):
    await adelie.slash("play", deal=1)
    await adelie.actor.send(world.channel, f"{name_of(world)}, 3 to cell")
    assert "10♣ → cell A" in text(adelie.board)


async def test_a_mentions_refusal_and_question_pass_in_the_channel(world, adelie):
    await adelie.slash("play", deal=1)
    await adelie.actor.send(world.channel, f"{name_of(world)} 3 to 5")
    assert "can only go on" in text(world.channel.last_message)
    await adelie.actor.send(world.channel, f"{name_of(world)} 3d")
    question = world.channel.last_message
    await adelie.click(question, next(label for label in buttons(question) if "3♦" in label))
    await world.env.advance_time(PASSING_SECONDS + 1)
    (board,) = bots_messages(world.channel)
    assert "3♦ → cell A" in text(board)
    assert not any("/users/@me/channels" in sent.path for sent in world.env.http_requests)


async def test_an_old_question_does_not_bring_back_a_replaced_deal(world, adelie):
    await adelie.slash("play", deal=1)
    await adelie.actor.send(world.channel, f"{name_of(world)} 3d")
    question = world.channel.last_message
    await adelie.slash("play", deal=2)
    answer = await adelie.click(question, next(iter(buttons(question))))
    assert "Back to Penguin #2" in buttons(answer)
    assert not any("Resigned" in text(message) for message in adelie.sees())


async def test_a_private_game_answers_a_mention_with_a_pointer(world, adelie):
    await adelie.slash("play", deal=1, private=True)
    await adelie.actor.send(world.channel, f"{name_of(world)} 1 to cell")
    assert "/move" in text(world.channel.last_message)
    assert (await adelie.game()).game.log == ""


async def test_command_words_do_what_they_say(adelie):
    await adelie.slash("play", deal=1)
    await adelie.move("3 to cell, 2 to 5, 1 to cell")
    for typed, depth in [("Undo!", 2), ("undo 2", 0), ("redo 2", 2), ("/restart", 0), ("redo", 1)]:
        await adelie.move(typed)
        assert (await adelie.game()).game.depth == depth
    assert "How to play" in text(await adelie.move("help"))
    assert "Penguin #1" in text(await adelie.move("board"))
    await adelie.move("hint")
    assert (await adelie.game()).hinted


async def test_bare_moves_in_a_channel_are_off_by_default(world, adelie):
    assert not world.bot.intents.message_content
    await adelie.slash("play", deal=1)
    await adelie.actor.send(world.channel, "3 to cell")
    assert (await adelie.game()).game.log == ""


async def test_a_game_in_a_thread(world, adelie):
    channel = world.bot.get_channel(world.channel.id)
    with world.env.time_context():
        await (await channel.send("A thread")).create_thread(name="Solitaire")
    await world.env.settle()
    in_thread = adelie.at(world.channel.threads[0])
    await in_thread.slash("play", deal=1)
    await in_thread.move("3 to cell")
    assert "1 move" in text(in_thread.board)


class TestWithMessageContent:
    @pytest.fixture
    def settings(self, sqlite_url):
        return Settings(database_url=sqlite_url, message_content=True)

    async def test_bare_moves_work_in_the_games_channel_only(self, world, adelie):
        await adelie.slash("play", deal=1)
        await adelie.actor.send(world.channel.guild.create_text_channel("other"), "1 to cell")
        await adelie.actor.send(world.channel, "3 to cell")
        await adelie.actor.send(world.channel, "2 to 5")
        await adelie.actor.send(world.channel, "undo")
        assert [step.move.code for step in (await adelie.game()).game.line] == ["TCA"]

    async def test_talk_about_a_table_changes_nothing(self, world, adelie, gentoo):
        await adelie.slash("play", deal=1, together=True)
        await adelie.move("3 to cell, 2 to 5")
        for chat in ("restart?", "hint?", "undo 😂", f"undo <@{adelie.id}>"):
            await gentoo.actor.send(world.channel, chat)
            assert not world.channel.last_message.author.bot
        await gentoo.actor.send(world.channel, f"{name_of(world)} undo <@{adelie.id}>")
        assert "is not a card" in text(world.channel.last_message)
        table = await adelie.game()
        assert (table.game.log, table.hinted) == ("TCA 8C5", False)

    async def test_a_long_list_needs_no_spaces(self, world, adelie, shortest_line):
        await adelie.slash("play", deal=1)
        moves = (step.move for step in shortest_line[:20])
        typed = ",".join(f"{move.card.code}>{move.to.label}" for move in moves)
        await adelie.actor.send(world.channel, typed)
        assert (await adelie.game()).game.depth == 20

    async def test_a_bare_move_for_a_private_game_gets_a_pointer(self, world, adelie):
        await adelie.slash("play", deal=1, private=True)
        await adelie.actor.send(world.channel, "3 to cell")
        assert "/move" in text(world.channel.last_message)
        assert (await adelie.game()).game.log == ""

    async def test_only_a_move_gets_that_pointer_however_long_the_text(self, world, adelie):
        await adelie.slash("play", deal=1, private=True)
        for chat in ("ha " * 20, "k " * 1000, "1586061746072715264 1586061746072715264"):
            await adelie.actor.send(world.channel, chat)
            assert not world.channel.last_message.author.bot
        await adelie.actor.send(world.channel, "3 to cell, " * 20)
        assert "/move" in text(world.channel.last_message)

    @pytest.mark.parametrize("trouble", ["restarting", "database"])
    async def test_only_a_move_hears_of_trouble(self, world, adelie, monkeypatch, trouble):
        async def fail(*_arguments):
            raise StorageError("it did not answer")

        services = world.app.services
        world.expected_errors.add("database")
        causes = {
            "restarting": (services.background, "closing", True),
            "database": (services.database, "read", fail),
        }
        with monkeypatch.context() as patch:
            patch.setattr(*causes[trouble])
            for chat in ("ha " * 20, "!" * 120, "2024 2025 2026 2027 2028 2029"):
                await adelie.actor.send(world.channel, chat)
                assert not bots_messages(world.channel)
            await adelie.actor.send(world.channel, "3 to cell, " * 20)
        assert trouble in text(world.channel.last_message)

    async def test_help_is_given_beside_a_private_game_and_nothing_else_is(self, world, adelie):
        await adelie.slash("play", deal=1, private=True)
        for typed, answer in [("help", "How to play"), ("board", "private"), ("hint", "private")]:
            await adelie.actor.send(world.channel, typed)
            assert answer in text(world.channel.last_message)
        assert not (await adelie.game()).hinted

    async def test_chat_is_never_answered(self, world, adelie, gentoo):
        await adelie.slash("play", deal=1)
        before = len(world.env.http_requests)
        for chat in ("hello", "ah", "k", "3", "me too", "going home", "3 to go!", "10/10"):
            await adelie.actor.send(world.channel, chat)
        for chat in ("3 to cell", "help", "undo"):
            await gentoo.actor.send(world.channel, chat)
        assert len(world.env.http_requests) == before
