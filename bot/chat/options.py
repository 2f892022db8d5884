"""Options that offer a fixed choice, and arrive as the thing chosen."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands

from bot.engine.variants import VARIANTS, Variant
from bot.locales import N_
from bot.solver.results import Difficulty

DIFFICULTIES = {
    Difficulty.EASY: N_("Easy"),
    Difficulty.MEDIUM: N_("Medium"),
    Difficulty.HARD: N_("Hard"),
    Difficulty.EXPERT: N_("Expert"),
}


class OneOf(app_commands.Transformer):
    def __init__(self, names: Mapping[Any, str], meanings: Mapping[str, Any] | None = None) -> None:
        """Each value with its name. A value stands for itself, unless it is given a meaning."""
        self._names = {str(value): name for value, name in names.items()}
        self._meanings = meanings or {str(value): value for value in names}

    @property
    def choices(self) -> list[app_commands.Choice[int | float | str]]:
        return [app_commands.Choice(name=name, value=value) for value, name in self._names.items()]

    async def transform(self, interaction: discord.Interaction, value: str, /) -> Any:
        return self._meanings[value]


_GAMES = OneOf({variant.id: variant.name for variant in VARIANTS.values()}, VARIANTS)
_LEVELS = OneOf(DIFFICULTIES)
GameOption = app_commands.Transform[Variant, _GAMES]
DifficultyOption = app_commands.Transform[Difficulty, _LEVELS]
