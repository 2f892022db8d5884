"""Discord's refusals, by the status and code that it gives them."""

from enum import Enum


class Refusal(Enum):
    UNAUTHORIZED = 401, 0, "401: Unauthorized"
    UNKNOWN_ROUTE = 404, 0, "The stand-in does not serve this route"
    UNKNOWN_CHANNEL = 404, 10003, "Unknown Channel"
    UNKNOWN_GUILD = 404, 10004, "Unknown Guild"
    UNKNOWN_MEMBER = 404, 10007, "Unknown Member"
    UNKNOWN_MESSAGE = 404, 10008, "Unknown Message"
    UNKNOWN_ROLE = 404, 10011, "Unknown Role"
    UNKNOWN_USER = 404, 10013, "Unknown User"
    UNKNOWN_EMOJI = 404, 10014, "Unknown Emoji"
    UNKNOWN_WEBHOOK = 404, 10015, "Unknown Webhook"
    TOO_LATE = 404, 10062, "Unknown interaction"
    TOO_MANY_EMOJIS = 400, 30008, "Maximum number of emojis reached"
    FILE_TOO_LARGE = 413, 40005, "Request entity too large"
    ANSWERED_TWICE = 400, 40060, "Interaction has already been acknowledged"
    TOO_MANY_FOLLOWUPS = 400, 40094, "This interaction has hit the maximum number of follow-ups"
    NO_ACCESS = 403, 50001, "Missing Access"
    NOT_THE_AUTHOR = 403, 50005, "Cannot edit a message authored by another user"
    EMPTY_MESSAGE = 400, 50006, "Cannot send an empty message"
    DMS_CLOSED = 403, 50007, "Cannot send messages to this user"
    NO_PERMISSION = 403, 50013, "Missing Permissions"
    WRONG_CHANNEL_TYPE = 400, 50024, "Cannot execute action on this channel type"
    TOKEN_EXPIRED = 401, 50027, "Invalid Webhook Token"
    INVALID_BODY = 400, 50035, "Invalid Form Body"
    # Not a mistake: two processes that start together may both upload it.
    EMOJI_NAME_TAKEN = 400, 50035, "Invalid Form Body: an emoji already has this name"
    THREAD_ARCHIVED = 400, 50083, "Thread is archived"
    DROPS_ENTRY_POINT = 400, 50240, "You cannot remove this app's Entry Point command in bulk"
    HAS_A_THREAD = 400, 160004, "A thread has already been created for this message"
    THREAD_LOCKED = 403, 160005, "Thread is locked"
    UPLOADS_LIMITED = 403, 400001, "Access to file uploads has been limited for this guild"

    def __init__(self, status, code, text):
        self.status = status
        self.code = code
        self.text = text


# A correct bot never earns these. The rest follow from what people do to their servers.
BOT_MISTAKES = {
    Refusal.UNKNOWN_ROUTE,
    Refusal.TOO_LATE,
    Refusal.FILE_TOO_LARGE,
    Refusal.ANSWERED_TWICE,
    Refusal.TOO_MANY_FOLLOWUPS,
    Refusal.NOT_THE_AUTHOR,
    Refusal.EMPTY_MESSAGE,
    Refusal.INVALID_BODY,
}


class Refused(Exception):
    """Raised by a route to answer with one of Discord's errors."""

    def __init__(self, refusal, detail=None):
        super().__init__(f"{refusal.text}: {detail}" if detail else refusal.text)
        self.refusal = refusal


def require_valid(condition, detail):
    if not condition:
        raise Refused(Refusal.INVALID_BODY, detail)
