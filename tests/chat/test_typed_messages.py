import pytest

from bot.settings import Settings
from tests.chat.reading import buttons, text


def name_of(world):
    return world.bot.user.mention


async def test_a_game_in_a_dm_takes_bare_moves(world):
    user = world.users[0]
    await user.slash("play", deal=1)
    await user.send_dm("3 to cell")
    await user.send_dm("2 → 5")
    (board,) = [message for message in user.dm_channel.history() if message.author.bot]
    assert "2 moves" in text(board)
    await user.send_dm("3 to 3")
    assert "already in column 3" in text(user.dm_channel.last_message)


async def test_a_move_after_a_mention(world, adelie):
    await adelie.slash("play", deal=1)
    await adelie.actor.send(world.channel, f"{name_of(world)}, 3 to cell")
    assert "10♣ → cell A" in text(adelie.board)


async def test_a_mentions_refusal_and_question_come_by_dm(world, adelie):
    user = world.users[0]
    await adelie.slash("play", deal=1)
    await adelie.actor.send(world.channel, f"{name_of(world)} 3 to 5")
    assert "can only go on" in text(user.dm_channel.last_message)
    await adelie.actor.send(world.channel, f"{name_of(world)} 3d")
    question = user.dm_channel.last_message
    await user.click(question, label=next(label for label in buttons(question) if "3♦" in label))
    assert "3♦ → cell A" in text(adelie.board)
    assert sum(message.author.bot for message in world.channel.history()) == 1


async def test_a_private_board_never_answers_a_mention_in_public(world, adelie, gentoo):
    await adelie.slash("daily")
    await adelie.actor.send(world.channel, f"{name_of(world)} 1 to cell")
    assert not any(message.author.bot for message in gentoo.sees())
    assert "1 move" in text(world.users[0].dm_channel.last_message)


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
        return Settings(_env_file=None, database_url=sqlite_url, message_content=True)

    async def test_bare_moves_work_in_the_games_channel_only(self, world, adelie):
        await adelie.slash("play", deal=1)
        await adelie.actor.send(world.channel.guild.create_text_channel("other"), "1 to cell")
        await adelie.actor.send(world.channel, "3 to cell")
        assert (await adelie.game()).game.log == "TCA"

    async def test_chat_is_never_answered(self, world, adelie, gentoo):
        await adelie.slash("play", deal=1)
        before = len(world.env.http_requests)
        for chat in ("hello", "ah", "k", "3", "me too", "going home", "3 to go!", "10/10"):
            await adelie.actor.send(world.channel, chat)
        await gentoo.actor.send(world.channel, "3 to cell")
        assert len(world.env.http_requests) == before
