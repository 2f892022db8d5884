"""The REST routes that are served, spelt as in Discord's OpenAPI file."""

from enum import Enum

API_PREFIX = "/api/v10"
_CHANNEL = "/channels/{channel_id}"
_APPLICATION = "/applications/{application_id}"
_MEMBER = "/guilds/{guild_id}/members/{user_id}"
_WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"


class Route(Enum):
    LOGIN = "GET", "/users/@me"
    APPLICATION = "GET", "/oauth2/applications/@me"
    CURRENT_APPLICATION = "GET", "/applications/@me"
    GATEWAY = "GET", "/gateway/bot"
    GET_COMMANDS = "GET", _APPLICATION + "/commands"
    PUT_COMMANDS = "PUT", _APPLICATION + "/commands"
    LIST_EMOJIS = "GET", _APPLICATION + "/emojis"
    CREATE_EMOJI = "POST", _APPLICATION + "/emojis"
    DELETE_EMOJI = "DELETE", _APPLICATION + "/emojis/{emoji_id}"
    OPEN_DM = "POST", "/users/@me/channels"

    GET_MEMBER = "GET", _MEMBER
    ADD_ROLE = "PUT", _MEMBER + "/roles/{role_id}"
    REMOVE_ROLE = "DELETE", _MEMBER + "/roles/{role_id}"

    GET_CHANNEL = "GET", _CHANNEL
    EDIT_CHANNEL = "PATCH", _CHANNEL
    HISTORY = "GET", _CHANNEL + "/messages"
    CREATE_MESSAGE = "POST", _CHANNEL + "/messages"
    GET_MESSAGE = "GET", _CHANNEL + "/messages/{message_id}"
    EDIT_MESSAGE = "PATCH", _CHANNEL + "/messages/{message_id}"
    DELETE_MESSAGE = "DELETE", _CHANNEL + "/messages/{message_id}"
    CREATE_THREAD = "POST", _CHANNEL + "/messages/{message_id}/threads"

    CALLBACK = "POST", "/interactions/{interaction_id}/{interaction_token}/callback"
    GET_ORIGINAL = "GET", _WEBHOOK + "/messages/@original"
    EDIT_ORIGINAL = "PATCH", _WEBHOOK + "/messages/@original"
    DELETE_ORIGINAL = "DELETE", _WEBHOOK + "/messages/@original"
    CREATE_FOLLOWUP = "POST", _WEBHOOK
    GET_FOLLOWUP = "GET", _WEBHOOK + "/messages/{message_id}"
    EDIT_FOLLOWUP = "PATCH", _WEBHOOK + "/messages/{message_id}"
    DELETE_FOLLOWUP = "DELETE", _WEBHOOK + "/messages/{message_id}"

    def __init__(self, method, template):
        self.method = method
        self.template = template
        # These need no bot token and are exempt from the global rate limit.
        self.uses_interaction_token = template.startswith(("/interactions", "/webhooks"))
