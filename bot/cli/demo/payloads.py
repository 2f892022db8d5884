"""The model as JSON: in Discord's form for the bot, and in a shorter one for the page."""

from base64 import b64encode
from collections.abc import Iterable

from discord import ChannelType, InteractionType
from discord.utils import snowflake_time

from bot.cli.demo.model import (
    ADELIE,
    BACKSTAGE,
    BOT,
    BOT_ROLE,
    CHAMPION,
    DAILY,
    EVERYONE,
    GUILD_ID,
    MEMBERS,
    Channel,
    Interaction,
    Json,
    Member,
    Message,
    Role,
)

UPLOAD_BYTES = 10 * 2**20
_LOCALE = "en-US"


def user(who: Member) -> Json:
    account = {"id": str(who.id), "username": who.name, "discriminator": "0", "avatar": None}
    return account | {"bot": who == BOT}


def member(who: Member, roles: Iterable[int] = ()) -> Json:
    held = {"roles": [str(one) for one in roles], "permissions": str(who.permissions.value)}
    return {"user": user(who), "flags": 0, **held}


def role(held: Role) -> Json:
    rights = {"position": held.position, "permissions": str(held.permissions.value)}
    return {"id": str(held.id), "name": held.name, "mentionable": True, **rights}


def place(where: Channel) -> Json:
    return {"channel_id": str(where.id)} | ({} if where.recipient else {"guild_id": str(GUILD_ID)})


def channel(where: Channel) -> Json:
    payload = {"id": str(where.id), "type": where.type.value, "name": where.name, **place(where)}
    if where.recipient:
        return payload | {"recipients": [user(where.recipient)]}
    if where.type is ChannelType.text:
        return payload | {"position": 0}
    opened = snowflake_time(where.id).isoformat()
    return payload | {
        "parent_id": str(DAILY.id),
        "owner_id": str(BOT.id),
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": {
            "archived": False,
            "auto_archive_duration": 1440,
            "archive_timestamp": opened,
        },
    }


def application() -> Json:
    return {
        "id": str(BOT.id),
        "name": BOT.name,
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": user(ADELIE),
        "verify_key": "",
        "flags": 0,
    }


def guild() -> Json:
    return {
        "id": str(GUILD_ID),
        "name": "Antarctica",
        "owner_id": str(ADELIE.id),
        "unavailable": False,
        "preferred_locale": _LOCALE,
        "member_count": len(MEMBERS),
        "members": [member(BOT, [BOT_ROLE.id])],
        "roles": [role(one) for one in (EVERYONE, CHAMPION, BOT_ROLE)],
        "channels": [channel(DAILY), channel(BACKSTAGE)],
    }


def resolved() -> Json:
    """All that an option or a menu could name."""
    return {
        "users": {str(one.id): user(one) for one in MEMBERS.values()},
        "members": {str(one.id): member(one) for one in MEMBERS.values()},
        "roles": {str(CHAMPION.id): role(CHAMPION)},
        "channels": {str(DAILY.id): channel(DAILY) | {"permissions": "0"}},
    }


def message(posted: Message) -> Json:
    payload = place(posted.channel) | {
        "id": str(posted.id),
        "type": 0,
        "author": user(posted.author),
        "content": posted.content,
        "flags": posted.flags.value,
        "components": posted.components,
        "mentions": [user(BOT)] if f"<@{BOT.id}>" in posted.content else [],
    }
    if cause := posted.answers:
        payload["webhook_id"] = str(BOT.id)
        payload["interaction_metadata"] = {
            "id": str(cause.id),
            "type": cause.type,
            "user": user(cause.member),
        }
    return payload


def interaction(event: Interaction, roles: Iterable[int]) -> Json:
    payload = place(event.channel) | {
        "id": str(event.id),
        "token": str(event.id),
        "application_id": str(BOT.id),
        "type": event.type,
        "version": 1,
        "data": event.data | {"resolved": resolved()},
        "channel": channel(event.channel),
        "locale": _LOCALE,
        "app_permissions": str(BOT.permissions.value),
        "attachment_size_limit": UPLOAD_BYTES,
        "authorizing_integration_owners": {"0": str(GUILD_ID)},
    }
    if event.pressed:
        payload["message"] = message(event.pressed)
    if event.channel.recipient:
        return payload | {"context": 1, "user": user(event.member)}
    return payload | {"context": 0, "member": member(event.member, roles), "guild_locale": _LOCALE}


def on_screen(posted: Message) -> Json:
    """Files travel with their message, so that a picture is never older than its buttons."""
    cause, quoted = posted.answers, posted.reply_to
    shown: Json = {
        "id": str(posted.id),
        "author": posted.author.name,
        "byBot": posted.author == BOT,
        "time": snowflake_time(posted.id).isoformat(),
        "elsewhere": None if posted.channel == DAILY else posted.channel.name,
        "content": posted.content,
        "components": posted.components,
        "files": {name: b64encode(data).decode() for name, data in posted.files.items()},
        "private": posted.flags.ephemeral,
        "thinking": posted.flags.loading,
    }
    if quoted:
        shown["cause"] = {"member": quoted.author.name, "words": quoted.content}
    elif cause:
        typed = cause.type == InteractionType.application_command.value
        words = f"used /{cause.data['name']}" if typed else ""
        shown["cause"] = {"member": cause.member.name, "words": words}
    return shown
