"""The application, as its owner has left it in the developer portal."""

from dataclasses import dataclass, field

from discord import Permissions

from tests.standin.model import MEMBER_PERMISSIONS


@dataclass(eq=False)
class Emoji:
    id: int
    name: str
    data: bytes = field(repr=False)


@dataclass
class Application:
    """Set up correctly by default. A test may change any of it at any time."""

    # Default Install Settings. None: that way of installing is switched off.
    server_scopes: tuple[str, ...] | None = ("applications.commands", "bot")
    user_scopes: tuple[str, ...] | None = ("applications.commands",)
    server_permissions: Permissions = field(
        default_factory=lambda: Permissions(MEMBER_PERMISSIONS.value)
    )
    public: bool = True
    requires_code_grant: bool = False
    interactions_endpoint_url: str | None = None
    owner_has_two_factor: bool = True
    privacy_policy_url: str | None = None
    # Switching Activities on adds an Entry Point command, which a bulk sync may not drop.
    has_activities: bool = False
    emojis: dict[str, Emoji] = field(default_factory=dict)
