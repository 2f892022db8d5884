"""The routes that take the bot's token: logging in, channels and their messages."""

from tests.standin import payloads, writing
from tests.standin.errors import Refusal, Refused, require_valid
from tests.standin.routes import Route


def login(world, request):
    return payloads.user(world.bot) | {"mfa_enabled": world.application.owner_has_two_factor}


def gateway(world, request):
    remaining = 1000 - world.gateway.identifies
    limit = {"total": 1000, "remaining": remaining, "reset_after": 86_400_000, "max_concurrency": 1}
    return {"url": world.gateway_url, "shards": world.shard_count, "session_start_limit": limit}


def open_dm(world, request):
    user = world.users.get(int(request.body["recipient_id"]))
    if user is None:
        raise Refused(Refusal.UNKNOWN_USER)
    return payloads.channel(world.dm(user), world.bot)


def get_channel(world, request):
    return payloads.channel(_channel(world, request), world.bot)


def reopen_thread(world, request):
    thread = _channel(world, request)
    if not thread.parent or request.body != {"archived": False}:
        raise Refused(Refusal.UNKNOWN_ROUTE, "any other change to a channel")
    _require(thread, "manage_threads" if thread.locked else "send_messages_in_threads")
    world.unarchive(thread)
    return payloads.channel(thread, world.bot)


def history(world, request):
    channel = _channel(world, request)
    query = request.query
    limit = int(query.get("limit", 50))
    require_valid(1 <= limit <= 100, "limit must be from 1 to 100")
    if "around" in query:
        raise Refused(Refusal.UNKNOWN_ROUTE, "history around a message")
    # Discord answers with an empty list, not an error.
    if not channel.bot_permissions.read_message_history:
        return []
    if "after" in query:
        found = [m for m in channel.messages if m.id > int(query["after"])][:limit]
    else:
        found = [m for m in channel.messages if m.id < int(query.get("before", 2**64))][-limit:]
    return [payloads.message(message, world.users) for message in reversed(found)]


def create_message(world, request):
    channel = _channel(world, request)
    _require(channel, "send_messages_in_threads" if channel.parent else "send_messages")
    if not all(user.accepts_dms for user in channel.recipients):
        raise Refused(Refusal.DMS_CLOSED)
    body = request.body
    nonce = body.get("nonce")
    message = _recent_message(world, nonce) if body.get("enforce_nonce") else None
    if message is None:
        message = writing.create_message(world, channel, body, request.uploads)
        if nonce is not None:
            world.nonces[nonce] = message, world.clock()
    # Only this response has the nonce: it cannot be found again in the channel's history.
    return payloads.message(message, world.users) | {"nonce": nonce}


def get_message(world, request):
    message = _message(world, request)
    _require(message.channel, "read_message_history")
    return payloads.message(message, world.users)


def edit_message(world, request):
    message = _message(world, request)
    if message.author is not world.bot:
        raise Refused(Refusal.NOT_THE_AUTHOR)
    writing.edit_message(world, message, request.body, request.uploads)
    return payloads.message(message, world.users)


def delete_message(world, request):
    message = _message(world, request)
    if message.author is not world.bot:
        _require(message.channel, "manage_messages")
    writing.delete_message(world, message)


def create_thread(world, request):
    message = _message(world, request)
    if message.channel.parent or not message.channel.guild:
        raise Refused(Refusal.WRONG_CHANNEL_TYPE)
    _require(message.channel, "create_public_threads")
    if message.thread:
        raise Refused(Refusal.HAS_A_THREAD)
    name = request.body["name"]
    require_valid(1 <= len(name) <= 100, "a thread's name has from 1 to 100 characters")
    return payloads.channel(world.add_thread(message.channel, name, under=message), world.bot)


def _recent_message(world, nonce):
    if nonce not in world.nonces:
        return None
    message, sent_at = world.nonces[nonce]
    return message if world.clock() - sent_at < world.limits.nonce_seconds else None


def _channel(world, request):
    channel = world.channels.get(request.channel_id)
    if channel is None:
        raise Refused(Refusal.UNKNOWN_CHANNEL)
    if not channel.bot_permissions.view_channel:
        raise Refused(Refusal.NO_ACCESS)
    return channel


def _message(world, request):
    message = _channel(world, request).messages_by_id.get(int(request.params["message_id"]))
    if message is None or message.private_to:
        raise Refused(Refusal.UNKNOWN_MESSAGE)
    return message


def _require(channel, permission):
    if not getattr(channel.bot_permissions, permission):
        raise Refused(Refusal.NO_PERMISSION, permission)


HANDLERS = {
    Route.LOGIN: login,
    Route.GATEWAY: gateway,
    Route.OPEN_DM: open_dm,
    Route.GET_CHANNEL: get_channel,
    Route.EDIT_CHANNEL: reopen_thread,
    Route.HISTORY: history,
    Route.CREATE_MESSAGE: create_message,
    Route.GET_MESSAGE: get_message,
    Route.EDIT_MESSAGE: edit_message,
    Route.DELETE_MESSAGE: delete_message,
    Route.CREATE_THREAD: create_thread,
}
