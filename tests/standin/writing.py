"""The rules for the bot's messages, whichever route creates or edits them."""

from tests.standin import components
from tests.standin.errors import Refusal, Refused, require_valid
from tests.standin.model import (
    COMPONENTS_V2,
    EPHEMERAL,
    LOADING,
    MENTION,
    SILENT,
    Attachment,
    Message,
)
from tests.standin.payloads import MAX_UPLOAD_BYTES


def create_message(world, channel, body, uploads, *, interaction=None, loading=False):
    if channel.locked:
        raise Refused(Refusal.THREAD_LOCKED)
    message = Message(world.new_id(), channel, world.bot, interaction=interaction)
    if interaction and _is_private(channel, body):
        message.private_to = interaction.user
        message.flags |= EPHEMERAL
    if loading:
        message.flags |= LOADING
    else:
        _fill(world, message, body, uploads)
    message.nonce = body.get("nonce")
    message.reply_to = _replied_to(channel, body.get("message_reference"))
    message.pinged = message.mentioned = pinged_by(message, body.get("allowed_mentions"))
    message.notification = message.content
    world.publish(message)
    return message


def edit_message(world, message, body, uploads):
    if message.channel.archived:
        raise Refused(Refusal.THREAD_ARCHIVED)
    # A refused edit must leave the message as it was.
    draft = message.snapshot()
    _fill(world, draft, body, uploads)
    draft.flags &= ~LOADING
    draft.edits += 1
    # Whatever the message first allowed is forgotten.
    draft.mentioned = pinged_by(draft, body.get("allowed_mentions"))
    vars(message).update(vars(draft))
    world.announce(message, "MESSAGE_UPDATE")
    return message


def delete_message(world, message):
    if message.channel.archived:
        raise Refused(Refusal.THREAD_ARCHIVED)
    world.delete_message(message)


def pinged_by(message, allowed=None):
    """The ids of the users and roles whom a new message notifies."""
    if allowed is None:
        allowed = {"parse": ["users", "roles", "everyone"], "replied_user": True}
    parsed = allowed.get("parse") or ()
    text = message.text
    pinged = set()
    for mention in MENTION.finditer(text):
        kind = "roles" if mention["role"] else "users"
        if kind in parsed or mention["id"] in map(str, allowed.get(kind) or ()):
            pinged.add(int(mention["id"]))
    guild = message.channel.guild
    if guild and "everyone" in parsed and ("@everyone" in text or "@here" in text):
        # The @everyone role has its server's id.
        pinged.add(guild.id)
    if message.reply_to and allowed.get("replied_user"):
        pinged.add(message.reply_to.author.id)
    return pinged


def _is_private(channel, body):
    guild = channel.guild
    forced = not channel.has_app and guild and not guild.allows_external_apps
    return forced or (body.get("flags") or 0) & EPHEMERAL


def _replied_to(channel, reference):
    if not reference:
        return None
    if not channel.bot_permissions.read_message_history:
        raise Refused(Refusal.NO_PERMISSION, "Read Message History")
    earlier = channel.messages_by_id.get(int(reference["message_id"]))
    if earlier is None and reference.get("fail_if_not_exists", True):
        raise Refused(Refusal.INVALID_BODY, "the message replied to does not exist")
    return earlier


def _fill(world, message, body, uploads):
    """Apply the fields that the body has, then check the message that results."""
    # Once set, the V2 flag stays.
    message.flags |= (body.get("flags") or 0) & (COMPONENTS_V2 | SILENT)
    if "content" in body:
        message.content = body["content"] or ""
    if "embeds" in body:
        message.embeds = body["embeds"] or []
    message.attachments = _attachments(world, message, body.get("attachments"), uploads)
    if "components" in body:
        message.components = body["components"] or []
        components.check_controls(message.components)
        components.number(message.components)
        _link_media(message)
        _check_emojis(world, message)
    if message.flags & COMPONENTS_V2:
        components.check_v2_message(message)
    else:
        components.check_classic_message(message)
    if not (message.content or message.embeds or message.components or message.attachments):
        raise Refused(Refusal.EMPTY_MESSAGE)


def _attachments(world, message, listed, uploads):
    """The new uploads, after the old attachments that the list keeps (all, with no list)."""
    if uploads and not message.channel.bot_permissions.attach_files:
        raise Refused(Refusal.NO_PERMISSION, "Attach Files")
    if uploads and message.channel.guild and message.channel.guild.uploads_limited:
        raise Refused(Refusal.UPLOADS_LIMITED)
    entries = {int(entry["id"]): entry for entry in listed or ()}
    result = [old for old in message.attachments if listed is None or old.id in entries]
    for index, (filename, data) in uploads.items():
        if len(data) > MAX_UPLOAD_BYTES:
            raise Refused(Refusal.FILE_TOO_LARGE)
        new_id = world.new_id()
        url = f"{world.origin}/attachments/{new_id}/{filename}"
        description = entries.get(index, {}).get("description")
        result.append(Attachment(new_id, filename, url, description, data))
    return result


def _check_emojis(world, message):
    known = {emoji.id for emoji in world.application.emojis.values()}
    options = [option for menu in message.selects for option in menu["options"]]
    for control in message.buttons + options:
        if emoji_id := (control.get("emoji") or {}).get("id"):
            require_valid(int(emoji_id) in known, f"Invalid emoji {control['emoji']}")


def _link_media(message):
    by_name = {f"attachment://{file.filename}": file for file in message.attachments}
    for media in components.media_references(message.components):
        if media["url"].startswith("attachment://"):
            file = by_name.get(media["url"])
            require_valid(file, f"{media['url']} is not among the message's attachments")
            media.update(url=file.url, proxy_url=file.url, attachment_id=str(file.id))
