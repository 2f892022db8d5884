import pytest
from discord import ui

from tests.standin import Answer, Impossible, Unanswered
from tests.standin.tiny_bot import PICTURE, board, picture


@pytest.fixture
def play(discord, bot, ada, channel):
    """Sends /play, and returns it as the stand-in and as the bot see it."""

    async def play(where=channel):
        return discord.slash(ada, where, "play"), await bot.inbox.get()

    return play


@pytest.fixture
async def private_board(play):
    sent, received = await play()
    await received.response.send_message(view=board(), file=picture(), ephemeral=True)
    return (await sent).message


async def test_a_private_board_is_read_as_its_player_sees_it(discord, ada, channel, private_board):
    assert private_board.text == "Your move"
    assert private_board.labels == ["Undo"]
    assert private_board.alt_text == "Cards"
    assert [file.data for file in private_board.attachments] == [PICTURE]
    assert channel.seen_by(ada) == [private_board]
    assert channel.messages == []
    with pytest.raises(Impossible, match="cannot see"):
        discord.click(discord.add_user("Bob"), private_board, "Undo")


async def test_a_private_message_is_out_of_the_channels_reach(sender, private_board, refused):
    await refused(sender.get_partial_message(private_board.id).edit(view=board()), 10008)


async def test_a_stale_tap_shows_the_old_board_and_updates_the_live_one(
    discord, bot, ada, private_board
):
    stale = private_board.snapshot()
    for text in ("First", "Second"):
        tap = discord.click(ada, stale, "Undo")
        received = await bot.inbox.get()
        assert received.data["custom_id"] == "undo"
        assert received.message.components[0].children[0].content == "Your move"
        await received.response.edit_message(view=board(text), attachments=[picture()])
        assert (await tap).answer is Answer.UPDATE
        assert private_board.text == text


async def test_a_menu_is_answered_after_a_deferral(discord, bot, ada, private_board):
    pick = discord.select(ada, private_board, "Eight")
    received = await bot.inbox.get()
    discord.clock.now += 1
    await received.response.defer()
    with pytest.raises(Unanswered, match="after its deferral"):
        await pick.replied(within=0)
    discord.clock.now += 4
    await received.edit_original_response(view=board(received.data["values"][0]))
    assert (await pick).message.text == "8"
    assert (pick.answer_seconds, pick.reply_seconds) == (1, 5)


async def test_a_modal_is_filled_in_and_cannot_open_another(
    discord, bot, ada, private_board, refused
):
    class MoveBox(ui.Modal, title="Move"):
        move = ui.Label(text="Move", component=ui.TextInput())

    tap = discord.click(ada, private_board, "Undo")
    await (await bot.inbox.get()).response.send_modal(box := MoveBox())
    submit = discord.submit(await tap, "3 to cell")
    received = await bot.inbox.get()
    await box.wait()
    await refused(received.response.send_modal(MoveBox()), 50035, violation="cannot answer")
    await received.response.edit_message(view=board(box.move.component.value))
    assert (await submit).message.text == "3 to cell"


async def test_autocomplete(discord, bot, ada, channel):
    typing = await discord.autocomplete(ada, channel, "play", deal="7")
    assert typing.choices == [{"name": "Deal 70", "value": "70"}]


async def test_subcommands_resolve_their_options_for_those_allowed(discord, bot, ada, channel):
    guild = discord.add_guild(managers=[ada])
    options = {"channel": guild.general, "role": discord.add_role(guild, "fans"), "host": ada}
    setup = await discord.slash(ada, guild.general, "daily setup", **options)
    assert setup.message.text == "general fans Ada"
    with pytest.raises(Impossible, match="lacks the permissions"):
        discord.slash(ada, channel, "daily setup", **options)


async def test_an_answer_after_three_seconds_is_too_late(discord, play, refused):
    (punctual, first), (late, second) = await play(), await play()
    discord.clock.now += 3
    await first.response.send_message("In time")
    discord.clock.now += 0.1
    await refused(second.response.send_message("Late"), 10062, violation="after 3.1 s")
    assert punctual.answer_seconds == 3
    assert discord.unanswered == [late]


async def test_two_processes_cannot_both_answer(connect, play, refused):
    twin = await connect()
    _, received = await play()
    await received.response.defer()
    await refused((await twin.inbox.get()).response.defer(), 40060, violation="already")


async def test_a_token_lasts_fifteen_minutes(discord, play, refused):
    _, received = await play()
    await refused(received.followup.send("Before any answer"), 10015)
    await received.response.send_message("Hello")
    discord.clock.now += 900
    assert (await received.original_response()).content == "Hello"
    discord.clock.now += 1
    await refused(received.edit_original_response(content="Bye"), 50027)


async def test_a_token_can_be_expired_early(discord, play, refused):
    _, received = await play()
    await received.response.defer()
    discord.expire_tokens()
    await refused(received.followup.send("Hello"), 50027)


async def test_the_first_followup_takes_the_deferrals_place_and_privacy(play, ada, channel):
    _, received = await play()
    await received.response.defer(ephemeral=True)
    await received.followup.send("First")
    second = await received.followup.send("Second")
    await second.edit(content="Edited")
    assert [message.text for message in channel.seen_by(ada)] == ["First", "Edited"]
    assert [message.text for message in channel.messages] == ["Edited"]
    await second.delete()
    await received.delete_original_response()
    assert channel.seen_by(ada) == []


@pytest.mark.parametrize("in_server", [True, False])
async def test_a_user_install_has_five_followups_and_no_channel(
    discord, ada, play, refused, in_server
):
    away = discord.add_guild(has_bot=False).general if in_server else discord.add_group_dm(ada)
    _, received = await play(away)
    assert received.is_user_integration()
    assert not received.is_guild_integration()
    await received.response.send_message(view=board(), file=picture())
    for _ in range(5):
        await received.followup.send("More")
    await refused(received.followup.send("Sixth"), 40094, violation="follow-ups")
    await refused(received.channel.send("Direct"), 50001)
    assert len(away.messages) == 6


async def test_a_server_can_force_a_user_installs_replies_private(discord, ada, play):
    guild = discord.add_guild(has_bot=False)
    guild.allows_external_apps = False
    sent, received = await play(guild.general)
    response = await received.response.send_message("Hello")
    assert response.is_ephemeral()
    assert sent.message.private_to is ada


async def test_an_answer_needs_attach_files_too(discord, channel, play, refused):
    discord.deny_bot(channel, "attach_files")
    sent, received = await play()
    assert not received.app_permissions.attach_files
    await refused(received.response.send_message(file=picture()), 50013)
    await received.response.send_message("A text board")
    assert (await sent).message.text == "A text board"
