"""Reading back the buttons and menus of a message that Discord has sent."""

import discord

from bot.games.actions import Action, OnGame


def control_ids(message: discord.Message) -> list[str]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [item.custom_id for row in rows for item in row.children if item.custom_id]


def action_in(custom_id: str) -> Action | None:
    try:
        return Action.parse(custom_id)
    except ValueError:
        return None


def games_named(message: discord.Message) -> set[int]:
    actions = map(action_in, control_ids(message))
    return {action.game_id for action in actions if isinstance(action, OnGame)}
