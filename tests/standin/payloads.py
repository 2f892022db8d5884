"""The model as the JSON that Discord sends."""

from discord import ChannelType
from discord.utils import snowflake_time

from tests.standin.model import MEMBER_PERMISSIONS, Role, User

MAX_UPLOAD_BYTES = 10 * 2**20
OWNER = User(10**17, "owner")


def timestamp(snowflake):
    return snowflake_time(snowflake).isoformat()


def user(someone):
    return {
        "id": str(someone.id),
        "username": someone.name,
        "global_name": someone.global_name,
        "discriminator": "0",
        "avatar": None,
        "bot": someone.bot,
    }


def application(settings, bot, flags):
    installs = {
        str(kind): {"oauth2_install_params": _install(scopes, permissions)} if scopes else {}
        for kind, scopes, permissions in (
            (0, settings.server_scopes, settings.server_permissions.value),
            (1, settings.user_scopes, 0),
        )
        if scopes is not None
    }
    return {
        "id": str(bot.id),
        "name": bot.name,
        "description": "",
        "icon": None,
        "bot_public": settings.public,
        "bot_require_code_grant": settings.requires_code_grant,
        "interactions_endpoint_url": settings.interactions_endpoint_url,
        "owner": user(OWNER),
        "verify_key": "",
        "flags": flags,
        "privacy_policy_url": settings.privacy_policy_url,
        "integration_types_config": installs,
    }


def _install(scopes, permissions):
    return {"scopes": list(scopes), "permissions": str(permissions)}


def emoji(uploaded):
    return {"id": str(uploaded.id), "name": uploaded.name, "animated": False, "available": True}


def member(someone, server):
    return {
        "user": user(someone),
        "nick": server.nicknames.get(someone),
        "roles": [str(held.id) for held in server.roles_of[someone]],
        "joined_at": timestamp(server.id),
        "flags": 0,
        "permissions": str(server.permissions_of(someone).value),
    }


def role(held):
    return {
        "id": str(held.id),
        "name": held.name,
        "permissions": str(held.permissions.value),
        "position": held.position,
        "managed": held.managed,
        "mentionable": True,
    }


def channel(place, bot):
    payload = {"id": str(place.id), "type": place.type.value, "name": place.name}
    if place.guild is None:
        recipients = [user(recipient) for recipient in place.recipients]
        return payload | {"recipients": recipients, "owner_id": recipients[0]["id"], "icon": None}
    payload["guild_id"] = str(place.guild.id)
    if place.parent is None:
        denied = str(place.denied_to_bot.value)
        overwrite = {"id": str(bot.id), "type": 1, "allow": "0", "deny": denied}
        return payload | {"position": 0, "permission_overwrites": [overwrite]}
    return payload | {
        "parent_id": str(place.parent.id),
        "owner_id": str(OWNER.id),
        "message_count": len(place.messages_by_id),
        "member_count": 1,
        "thread_metadata": {
            "archived": place.archived,
            "locked": place.locked,
            "auto_archive_duration": 1440,
            "archive_timestamp": timestamp(place.id),
        },
    }


def guild(server, bot):
    everyone = role(Role(server.id, "@everyone", permissions=MEMBER_PERMISSIONS))
    return {
        "id": str(server.id),
        "name": server.name,
        "owner_id": str(OWNER.id),
        "preferred_locale": server.locale,
        "member_count": len(server.members) + 1,
        "roles": [everyone, *map(role, server.roles)],
        # Without the members intent, a bot is told only of itself.
        "members": [member(bot, server)],
        "channels": [channel(c, bot) for c in server.channels if not c.parent],
        "threads": [channel(c, bot) for c in server.channels if c.parent and not c.archived],
    }


def attachment(file):
    return {
        "id": str(file.id),
        "filename": file.filename,
        "description": file.description,
        "size": len(file.data),
        "url": file.url,
        "proxy_url": file.url,
    }


def message(posted, users, *, with_reply=True):
    payload = {
        "id": str(posted.id),
        "channel_id": str(posted.channel.id),
        "type": 19 if posted.reply_to else 0,
        "author": user(posted.author),
        "content": posted.content,
        "flags": posted.flags,
        "components": posted.components,
        "embeds": posted.embeds,
        "attachments": [attachment(file) for file in posted.attachments],
        "mentions": [user(users[one]) for one in posted.mentioned if one in users],
        "mention_roles": [str(one) for one in posted.mentioned if one not in users],
        "timestamp": timestamp(posted.id),
        "edited_timestamp": None,
    }
    if cause := posted.interaction:
        payload["webhook_id"] = payload["application_id"] = str(posted.author.id)
        payload["interaction_metadata"] = {
            "id": str(cause.id),
            "type": cause.type.value,
            "user": user(cause.user),
            "authorizing_integration_owners": _installation(cause),
        }
    if earlier := posted.reply_to:
        payload["message_reference"] = {
            "message_id": str(earlier.id),
            "channel_id": str(earlier.channel.id),
        }
        if with_reply:
            payload["referenced_message"] = (
                None if earlier.deleted else message(earlier, users, with_reply=False)
            )
    return payload


def interaction(event, bot):
    place = event.channel
    payload = {
        "id": str(event.id),
        "application_id": str(bot.id),
        "type": event.type.value,
        "token": event.token,
        "version": 1,
        "data": event.data,
        "channel_id": str(place.id),
        "channel": channel(place, bot),
        "context": context(place),
        "locale": event.user.locale,
        "app_permissions": str(place.bot_permissions.value),
        "attachment_size_limit": MAX_UPLOAD_BYTES,
        "authorizing_integration_owners": _installation(event),
    }
    if place.guild is None:
        return payload | {"user": user(event.user)}
    return payload | {
        "guild_id": str(place.guild.id),
        "guild": {"id": str(place.guild.id), "locale": place.guild.locale, "features": []},
        "guild_locale": place.guild.locale,
        "member": member(event.user, place.guild),
    }


def context(place):
    """0 in a server, 1 in a DM with the bot, 2 in other people's DMs."""
    if place.guild:
        return 0
    return 1 if place.type is ChannelType.private else 2


def _installation(event):
    place = event.channel
    if not place.has_app:
        return {"1": str(event.user.id)}
    return {"0": str(place.guild.id) if place.guild else "0"}
