"""Commands and buttons. Importing a module registers its handlers."""

from bot.chat.handlers import daily, moves, personal, records, setup, starting, study, watching
from bot.chat.routing import COMMANDS

__all__ = [
    "COMMANDS",
    "daily",
    "moves",
    "personal",
    "records",
    "setup",
    "starting",
    "study",
    "watching",
]
