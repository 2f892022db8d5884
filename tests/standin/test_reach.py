"""Whom a message reaches and what they are told: mentions, notifications, DMs and threads."""

from discord import AllowedMentions, ui

from tests.standin.tiny_bot import layout, picture

NOBODY = AllowedMentions.none()


def saying(words):
    return layout(ui.TextDisplay(words))


async def test_a_suppressed_mention_carries_no_user(ada, sender, channel):
    suppressed = await sender.send(ada.mention, allowed_mentions=NOBODY)
    allowed = await sender.send(ada.mention)
    assert [[user.id for user in one.mentions] for one in (suppressed, allowed)] == [[], [ada.id]]
    assert [message.unknown_users for message in channel.messages] == [{ada.id}, set()]


async def test_an_edit_without_allowed_mentions_allows_them_all(ada, sender, channel):
    words = f"{ada.mention} @everyone"
    sent = await sender.send(view=saying(words), allowed_mentions=NOBODY)
    (message,) = channel.messages
    await sent.edit(view=saying(words), allowed_mentions=NOBODY)
    assert not message.mentioned
    await sent.edit(view=saying(words))
    assert message.mentioned == {ada.id, channel.guild.id}
    assert not message.pinged


async def test_only_plain_text_reaches_a_lock_screen(discord, sender, channel, refused):
    role = discord.add_role(channel.guild, "Puzzlers")
    words = f"<@&{role.id}> The daily is up"
    await sender.send(view=saying(words))
    plain = await sender.send(words)
    await refused(plain.edit(view=saying(words)), 50035, violation="cannot have content")
    await plain.edit(content=None, view=saying(words))
    assert [message.notification for message in channel.messages] == ["", words]
    assert [(one.content, one.text, one.pinged) for one in channel.messages] == [
        ("", words, {role.id})
    ] * 2


async def test_dms_are_recorded_but_not_answers_in_one(discord, bot, ada, sender):
    await discord.slash(ada, discord.dm(ada), "where")
    await sender.send("In a server")
    discord.say(ada, discord.dm(ada), "From Ada")
    unasked = await (await bot.create_dm(ada)).send("Psst")
    await unasked.delete()
    assert [(one.channel, one.text) for one in discord.dms_sent] == [(discord.dm(ada), "Psst")]


async def test_a_server_with_limited_uploads_takes_only_text(
    discord, bot, ada, sender, channel, refused
):
    channel.guild.uploads_limited = True
    await refused(sender.send(file=picture()), 400001)
    command = discord.slash(ada, channel, "play")
    asked = await bot.inbox.get()
    assert asked.app_permissions.attach_files
    await refused(asked.response.send_message(file=picture()), 400001)
    await asked.response.send_message("Text")
    assert (await command).message.text == "Text"


async def test_a_thread_is_made_once_under_a_message(discord, bot, sender, channel, refused):
    post = await sender.send("The daily")
    discord.deny_bot(channel, "create_public_threads")
    await refused(post.create_thread(name="Results"), 50013)
    discord.deny_bot(channel)
    thread = await post.create_thread(name="Results")
    assert thread.id == post.id
    result = await thread.send("Par")
    assert [message.text for message in channel.messages[0].thread.messages] == ["Par"]
    assert (await post.fetch()).flags.has_thread
    await refused(post.create_thread(name="Again"), 160004)
    await refused(result.create_thread(name="Within"), 50024)
