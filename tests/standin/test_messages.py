import os

import pytest
from discord import AllowedMentions, Object, ui
from discord.http import Route

from tests.standin import until
from tests.standin.model import COMPONENTS_V2
from tests.standin.tiny_bot import board, layout, picture

needs_openapi = pytest.mark.skipif(
    not os.environ.get("DISCORD_OPENAPI"), reason="DISCORD_OPENAPI is not set"
)


@pytest.fixture
def post(bot, channel):
    """Posts a Components V2 body that discord.py would not build."""
    route = Route("POST", "/channels/{channel_id}/messages", channel_id=channel.id)
    return lambda *components, **fields: bot.http.request(
        route, json={"flags": COMPONENTS_V2, "components": components, **fields}
    )


def text(content):
    return {"type": 10, "content": content}


def row(*custom_ids, label="Go"):
    buttons = [{"type": 2, "style": 1, "label": label, "custom_id": each} for each in custom_ids]
    return {"type": 1, "components": buttons}


async def test_a_nonce_returns_the_earlier_message_while_it_is_remembered(discord, sender, channel):
    first = await sender.send("Daily", nonce="day-1")
    assert (await sender.send("Daily", nonce="day-1")).id == first.id
    assert len(channel.messages) == 1
    discord.clock.now += discord.limits.nonce_seconds
    await sender.send("Daily", nonce="day-1")
    discord.forget_nonces()
    await sender.send("Daily", nonce="day-1")
    assert len(channel.messages) == 3


async def test_a_nonce_that_is_not_enforced_posts_twice(post, channel):
    await post(text("Daily"), nonce="day-1")
    await post(text("Daily"), nonce="day-1")
    assert len(channel.messages) == 2


async def test_forty_components_count_the_nested_ones(post, refused):
    rows = [row(*(f"{line}-{place}" for place in range(4))) for line in range(8)]
    await post(*rows)
    await refused(post(*rows, text("One more")), 50035, violation="41 components")


async def test_four_thousand_characters_are_shared_by_all_texts(post, refused):
    await post(text("a" * 2000), text("b" * 2000))
    await refused(post(text("a" * 2000), text("b" * 2001)), 50035, violation="4001 characters")


async def test_malformed_messages_are_refused(post, sender, channel, refused):
    await refused(post(row("a"), row("a")), 50035, violation="duplicate custom_id")
    await refused(post(text("Hi"), content="Hi"), 50035, violation="cannot have content")
    await refused(post(text("Hi"), flags=0), 50035, violation="without the Components V2 flag")
    await refused(sender.send(view=board()), 50035, violation="attachment://board.png")
    assert channel.messages == []


async def test_an_edit_to_v2_must_clear_the_content(sender, channel, refused):
    message = await sender.send("Plain")
    view = layout(ui.TextDisplay("Fancy"))
    await refused(message.edit(view=view), 50035, violation="cannot have content")
    assert channel.messages[0].text == "Plain"
    await message.edit(content=None, view=view)
    assert channel.messages[0].text == "Fancy"


@needs_openapi
async def test_the_openapi_file_is_applied(post, refused):
    await post(row("a", label="x" * 80))
    await refused(post(row("a", label="x" * 81)), 50035, violation="components[0].label")
    await refused(post({"type": 99}), 50035, violation="$.components[0]")
    await refused(post(text("Hi"), nonce="n" * 26), 50035, violation="$.nonce")


async def test_an_edit_drops_the_attachments_that_it_does_not_list(sender, channel):
    message = await sender.send(files=[picture("a.png"), picture("b.png")])
    await message.edit(attachments=[message.attachments[1], picture("c.png")])
    assert [file.filename for file in channel.messages[0].attachments] == ["b.png", "c.png"]


@pytest.mark.parametrize(
    ("permission", "code"),
    [("view_channel", 50001), ("send_messages", 50013), ("attach_files", 50013)],
)
async def test_posting_needs_permissions(discord, sender, channel, refused, permission, code):
    discord.deny_bot(channel, permission)
    await until(lambda: not getattr(sender.permissions_for(sender.guild.me), permission))
    await refused(sender.send(file=picture()), code)
    discord.deny_bot(channel)
    await sender.send(file=picture())
    assert len(channel.messages) == 1


async def test_threads_have_their_own_permission_and_archive(discord, bot, channel, refused):
    thread = discord.add_thread(channel, "games")
    sender = bot.get_partial_messageable(thread.id)
    discord.deny_bot(channel, "send_messages")
    message = await sender.send("Board")
    discord.archive(thread)
    await refused(message.edit(content="Moved"), 50083)
    await sender.send("Posting reopens it")
    await message.edit(content="Moved")
    discord.archive(thread, locked=True)
    await refused(sender.send("Locked"), 160005)
    discord.deny_bot(channel, "send_messages_in_threads")
    await refused(sender.send("Denied"), 50013)


async def test_deleted_things_are_unknown(discord, sender, channel, refused):
    message = await sender.send("Board")
    assert (await sender.fetch_message(message.id)).content == "Board"
    await message.delete()
    await refused(message.edit(content="Moved"), 10008)
    discord.delete_channel(channel)
    await refused(sender.send("Daily"), 10003)


async def test_history_pages_and_needs_its_permission(discord, ada, sender, channel):
    said = [discord.say(ada, channel, str(number)).id for number in range(130)]
    assert [message.id async for message in sender.history(limit=None)] == said[::-1]
    later = sender.history(limit=110, after=Object(said[9]))
    assert [message.id async for message in later] == said[10:120]
    discord.deny_bot(channel, "read_message_history")
    assert [message async for message in sender.history()] == []


async def test_dms_can_be_closed(discord, bot, ada, refused):
    dm = await bot.create_dm(Object(ada.id))
    await dm.send("Hello")
    ada.accepts_dms = False
    await refused(dm.send("Again"), 50007)
    assert [message.text for message in discord.dm(ada).messages] == ["Hello"]


async def test_only_allowed_mentions_ping(discord, ada, sender, channel):
    role = discord.add_role(channel.guild, "fans")
    words = f"{ada.mention} <@&{role.id}> @everyone"
    await sender.send(words)
    only_role = AllowedMentions(everyone=False, users=False, roles=[Object(role.id)])
    await sender.send(words, allowed_mentions=only_role)
    pinged = [message.pinged for message in channel.messages]
    assert pinged == [{ada.id, role.id, channel.guild.id}, {role.id}]
